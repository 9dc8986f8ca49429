const { readFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const FOLDER = `${__dirname}/../dist/cli`;
const importMeta = { url: pathToFileURL(`${FOLDER}/cli.js`).href };
const loaded = new Map();

/**
 * Loads a chunk that scripts/build.js made, with the bytecode that V8 compiled for it then. Node 20 has no such cache for
 * modules, and compiling them takes longer than most builds. Another version of V8 ignores the bytecode.
 */
module.exports = function loadChunk(name) {
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) {
    const filename = FOLDER + name.slice(1);
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: readFileSync(`${filename}.v8`) });
    const chunk = { exports: {} };
    script.runInThisContext()(chunk, loadChunk, importMeta);
    // Plain properties are quicker than the bundler's getters. So a chunk cannot export a variable that it later assigns.
    loaded.set(name, Object.defineProperty({ ...chunk.exports }, '__esModule', { value: true }));
  }
  return loaded.get(name);
};
