import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import glob from 'fast-glob';
import { createJiti } from 'jiti';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

if (existsSync('scripts/extract-nodes.ts')) await createJiti(import.meta.url).import('./extract-nodes.ts');
await Promise.all([bundleForNode(), bundleViewerPage()]);
stampBuild();
emitDeclarations();

/** Every dynamic import becomes its own chunk, so that a command loads only the code that it runs. */
function bundleForNode() {
  const commands = glob.sync('src/cli/commands/*.ts').map((file) => basename(file, '.ts'));
  return build({
    entryPoints: { index: 'src/index.ts', cli: 'src/cli/main.ts', worker: 'src/build/worker.ts' },
    // As deep as src/build/, which src/build/package-files.ts relies on.
    outdir: 'dist/bundle',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
    define: { COMMAND_NAMES: JSON.stringify(commands.sort()) },
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: { js: 'const require = (name) => process.getBuiltinModule(name);' },
    logLevel: 'warning',
  });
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
  const files = glob.sync(['dist/bundle/**', 'templates/**'], { ignore: ['**/target/**', '**/Cargo.lock'] });
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  writeFileSync('dist/build-id', hash.digest('hex').slice(0, 16));
}

function emitDeclarations() {
  const compiler = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
  execFileSync(process.execPath, [compiler, '--noCheck'], { stdio: 'inherit' });
}
