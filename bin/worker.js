module.exports = require('./load-chunk.js')('./worker.js').runBatch;
