require('./load-chunk.js')('./stamp-helper.js');
