// Writes src/nodes/library/standard*.json from their source, so that a build never parses the standard nodes.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import glob from 'fast-glob';
import { readStandardNodes } from '../src/nodes/rust/standard-source.ts';
import { readShaderLibrary } from '../src/nodes/wgsl/read-library.ts';

const cwd = fileURLToPath(new URL('..', import.meta.url));
const folder = 'runtime/core/src/nodes';
const roots = [`${folder}/mod.rs`, `${folder}/declared/*.rs`].flatMap((pattern) => glob.sync(pattern, { cwd }).sort());

const { library, diagnostics } = readStandardNodes(roots, (path) =>
  existsSync(cwd + path) ? readFileSync(cwd + path, 'utf8') : undefined,
);
writeFileSync(`${cwd}src/nodes/library/standard.json`, JSON.stringify(library));

const shaderFiles = glob.sync('templates/shaders/*.wgsl', { cwd }).sort();
const shaders = readShaderLibrary(shaderFiles.map((file) => ({ file, text: readFileSync(cwd + file, 'utf8') })));
writeFileSync(`${cwd}src/nodes/library/standard-shaders.json`, JSON.stringify(shaders.library));
diagnostics.push(...shaders.diagnostics);

for (const { file, line, column, message } of diagnostics) console.error(`${file}:${line}:${column}: ${message}`);
if (diagnostics.length > 0) process.exitCode = 1;
