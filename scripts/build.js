import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform } from 'esbuild';
import glob from 'fast-glob';

/** The steps of `pulsar build`. Splitting cuts them into dozens of chunks, and each script costs time to load. */
const STAGES = {
  start: ['src/cli/main.ts', 'src/cli/commands/build.ts'],
  plugins: ['src/config/load-plugins.ts'],
  plan: ['src/build/builder.ts'],
  compile: ['src/build/jobs/run-jobs.ts', 'src/build/jobs/job-runner.ts', 'src/project/kinds/class-compiler.ts'],
  bytecode: ['src/emit/bytecode/generator.ts'],
  engine: ['src/emit/engine/generator.ts', 'src/targets/engine/sources.ts'],
  rust: ['src/emit/rust/generator.ts'],
};

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

await import('./extract-nodes.ts');
await Promise.all([bundleLibrary(), bundleCommandLine(), bundleViewerPage()]);
stampBuild();
emitDeclarations();

/**
 * Every dynamic import becomes its own chunk, so that a command loads only the code that it runs. The folder must be as
 * deep as src/build/, which src/platform/package-files.ts relies on.
 */
function bundleForNode(options) {
  const commands = glob.sync('src/cli/commands/*.ts').map((file) => basename(file, '.ts'));
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  return build({
    ...options,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node26',
    mainFields: ['module', 'main'],
    external: Object.keys({ ...dependencies, ...peerDependencies }),
    define: { COMMAND_NAMES: JSON.stringify(commands.sort().join()) },
    logLevel: 'warning',
  });
}

function bundleLibrary() {
  return bundleForNode({
    entryPoints: {
      index: 'src/index.ts',
      toolkit: 'src/toolkit/index.ts',
      'house-rules': 'src/plugins/house-rules.ts',
      markdown: 'src/plugins/markdown.ts',
      'nx-plugin': 'src/nx/plugin.ts',
      'nx-step': 'src/nx/step.ts',
      'nx-build': 'src/nx/build-executor.ts',
      'nx-init': 'src/nx/init-generator.ts',
      'nx-class': 'src/nx/class-generator.ts',
    },
    outdir: 'dist/bundle',
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: { js: 'const require = (name) => process.getBuiltinModule(name);' },
  });
}

/** The command line and the workers start often, so their chunks are made ready for bin/load-chunk.js. */
async function bundleCommandLine() {
  const { outputFiles, metafile } = await bundleForNode({
    entryPoints: {
      cli: 'src/cli/main.ts',
      worker: 'src/build/jobs/worker.ts',
      'stamp-helper': 'src/cache/stamp-helper.ts',
    },
    outdir: 'dist/cli',
    write: false,
    metafile: true,
  });
  const scriptOf = assignScripts(metafile.outputs);
  const scripts = new Map();
  for (const { path, text } of outputFiles) {
    const name = `./${basename(path)}`;
    const script = scriptOf[name] ?? name;
    scripts.set(script, `${scripts.get(script) ?? ''}${JSON.stringify(name)}: ${await asFunction(name, text)},\n`);
  }
  mkdirSync('dist/cli', { recursive: true });
  writeFileSync('dist/cli/scripts.json', JSON.stringify(scriptOf));
  for (const [script, chunks] of scripts) {
    const source = `'use strict';({${chunks}})`;
    writeFileSync(`dist/cli/${script}`, source);
    writeFileSync(`dist/cli/${script}.v8`, compileEagerly(source, basename(script)));
  }
}

/** Gives each chunk that a stage needs to the first such stage's script. Any other chunk is a script of its own. */
function assignScripts(outputs) {
  const scriptOf = {};
  for (const [stage, sources] of Object.entries(STAGES)) {
    const chunks = new Set(
      sources.map((source) => Object.keys(outputs).find((path) => outputs[path].entryPoint === source)),
    );
    for (const chunk of chunks) {
      scriptOf[`./${basename(chunk)}`] ??= `./stage-${stage}.js`;
      for (const { path, kind, external } of outputs[chunk].imports) {
        if (kind === 'import-statement' && !external) chunks.add(path);
      }
    }
  }
  return scriptOf;
}

async function asFunction(name, text) {
  if (text.includes('__esm('))
    throw new Error(`${name} starts a module lazily, which bin/load-chunk.js cannot follow.`);
  const { code } = await transform(text, {
    format: 'cjs',
    target: 'node26',
    supported: { 'dynamic-import': false },
    define: { 'import.meta': 'importMeta' },
  });
  // Copying each export's getter twice over would take a tenth of a chunk's load, so bin/load-chunk.js calls them itself.
  const bare = code
    .replace(/__export\d*\(\s*stdin_exports,/, 'module.getters=(')
    .replace(/module\.exports\s*=\s*__toCommonJS\d*\(\s*stdin_exports\s*\)/, '');
  if (bare.includes('(stdin_exports')) throw new Error(`The exports of ${name} are not in the form that was expected.`);
  // V8 keeps the text of each script, and half of it would be indentation.
  const { code: compact } = await transform(bare, { minifyWhitespace: true, lineLimit: 200 });
  return `function (module, require, importMeta) {${compact}}`;
}

/** V8 takes a cache only if it was made under the flags in force, so the flag is back before the cache is made. */
function compileEagerly(source, filename) {
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

function bundleViewerPage() {
  return build({
    entryPoints: { page: 'src/view/page/main.tsx' },
    outdir: 'dist/view',
    bundle: true,
    minify: true,
    format: 'iife',
    logLevel: 'warning',
  });
}

/** Caches hold this hash, so that any change to the compiler, its templates or the runtime empties them. */
function stampBuild() {
  const hash = createHash('sha256');
  const files = glob.sync(['dist/{bundle,cli}/*.js', '{templates,runtime}/**'], {
    ignore: ['**/target/**', '**/Cargo.lock'],
  });
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  writeFileSync('dist/build-id', hash.digest('hex').slice(0, 16));
}

function emitDeclarations() {
  const compiler = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
  execFileSync(process.execPath, [compiler, '--noCheck'], { stdio: 'inherit' });
}
