import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform } from 'esbuild';
import glob from 'fast-glob';
import { createJiti } from 'jiti';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

if (existsSync('scripts/extract-nodes.ts')) await createJiti(import.meta.url).import('./extract-nodes.ts');
await Promise.all([bundleLibrary(), bundleCommandLine(), bundleViewerPage()]);
stampBuild();
emitDeclarations();

/**
 * Every dynamic import becomes its own chunk, so that a command loads only the code that it runs. The folder must be as
 * deep as src/build/, which src/build/package-files.ts relies on.
 */
function bundleForNode(options) {
  const commands = glob.sync('src/cli/commands/*.ts').map((file) => basename(file, '.ts'));
  return build({
    ...options,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
    define: { COMMAND_NAMES: JSON.stringify(commands.sort().join()) },
    logLevel: 'warning',
  });
}

function bundleLibrary() {
  return bundleForNode({
    entryPoints: { index: 'src/index.ts' },
    outdir: 'dist/bundle',
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: { js: 'const require = (name) => process.getBuiltinModule(name);' },
  });
}

/** The command line and the workers start often, so their chunks are made ready for bin/load-chunk.js. */
async function bundleCommandLine() {
  const { outputFiles } = await bundleForNode({
    entryPoints: { cli: 'src/cli/main.ts', worker: 'src/build/worker.ts' },
    outdir: 'dist/cli',
    write: false,
  });
  mkdirSync('dist/cli', { recursive: true });
  for (const { path, text } of outputFiles) {
    if (text.includes('__esm('))
      throw new Error(`${path} starts a module lazily, which bin/load-chunk.js cannot follow.`);
    const { code } = await transform(text, {
      format: 'cjs',
      target: 'node20.19',
      supported: { 'dynamic-import': false },
      define: { 'import.meta': 'importMeta' },
      // V8 keeps the text of each script, and half of it would be indentation.
      minifyWhitespace: true,
      lineLimit: 200,
    });
    const source = `(function (module, require, importMeta) {'use strict';${code}})`;
    writeFileSync(path, source);
    writeFileSync(`${path}.v8`, compileEagerly(source, basename(path)));
  }
}

/** V8 takes a cache only if it was made under the flags in force, so the flag is back before the cache is made. */
function compileEagerly(source, filename) {
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

function bundleViewerPage() {
  if (!existsSync('src/view/page/main.ts')) return;
  return build({
    entryPoints: { page: 'src/view/page/main.ts' },
    outdir: 'dist/view',
    bundle: true,
    minify: true,
    format: 'iife',
    logLevel: 'warning',
  });
}

/** Caches hold this hash, so that any change to the compiler or its templates empties them. */
function stampBuild() {
  const hash = createHash('sha256');
  const files = glob.sync(['dist/{bundle,cli}/*.js', 'templates/**'], { ignore: ['**/target/**', '**/Cargo.lock'] });
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  writeFileSync('dist/build-id', hash.digest('hex').slice(0, 16));
}

function emitDeclarations() {
  const compiler = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
  execFileSync(process.execPath, [compiler, '--noCheck'], { stdio: 'inherit' });
}
