const { readFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const FOLDER = `${__dirname}/../dist/cli`;
const importMeta = { url: pathToFileURL(`${FOLDER}/cli.js`).href };
/** The chunks that share a script with others. */
const scriptOf = JSON.parse(readFileSync(`${FOLDER}/scripts.json`, 'utf8'));
const starters = {};
const loaded = new Map();

/** Loads a chunk that scripts/build.js made, or one of Node's modules, or a dependency. */
module.exports = function loadChunk(name) {
  if (!name.startsWith('./')) return process.getBuiltinModule(name) ?? require(name);
  if (!loaded.has(name)) {
    if (!starters[name]) Object.assign(starters, runScript(`${FOLDER}/${scriptOf[name] ?? name}`));
    const chunk = { getters: {} };
    starters[name](chunk, loadChunk, importMeta);
    // Plain properties are quicker than the bundler's getters. So a chunk cannot export a variable that it later assigns.
    const values = Object.entries(chunk.getters).map(([key, get]) => [key, get()]);
    loaded.set(name, Object.defineProperty(Object.fromEntries(values), '__esModule', { value: true }));
  }
  return loaded.get(name);
};

/**
 * Runs a script from the bytecode that V8 compiled when the package was built, since compiling it takes longer than most
 * builds. Node's own compile cache is filled only by a first run. Another version of V8 ignores the bytecode.
 */
function runScript(filename) {
  const cachedData = readFileSync(`${filename}.v8`);
  return new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext();
}
