import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { Consumer, TARBALL } from './consumer.ts';

const CONFIG = `import { defineConfig, type UserConfig } from 'pulsar-blueprints';
const rust: UserConfig['rust'] = { crateName: 'scripts' };
export default defineConfig({ rust, plugins: ['pulsar-blueprints/plugins/house-rules'] });`;

test.each([
  ['the tarball', TARBALL],
  ['a git URL', `git+${pathToFileURL(process.env.PULSAR_SOURCE!)}`],
])('installed from %s, it is whole and builds a release', async (_source, specifier) => {
  const game = new Consumer({ 'package.json': { name: 'game', private: true }, 'pulsar.config.ts': CONFIG });
  await game.install(specifier);
  const inPackage = (pattern: string) =>
    glob.sync(pattern, { cwd: game.path('node_modules/pulsar-blueprints'), dot: true }).sort();
  const templates = glob
    .sync('{templates,runtime}/**', { dot: true, ignore: ['**/target/**', '**/Cargo.lock'] })
    .sort();
  expect(inPackage('{templates,runtime}/**')).toEqual(templates);
  expect(inPackage('{src,tests,examples,bench}/**')).toEqual([]);
  expect(game.exists('node_modules/nx')).toBe(false);

  const installed = () => game.list('node_modules/**').map((file) => [file, statSync(game.path(file)).mtimeMs]);
  const before = installed();
  await game.exec('pulsar', ['init', '--class', 'Door']);
  await game.exec('pulsar', ['init', '--class', 'Key']);
  const { stdout } = await game.launch('pulsar', ['build', '--release', '--jobs', '2', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, compiled: ['Door', 'Key'], ranCargo: true, diagnostics: [] });
  expect(game.exists('generated/target/release/libscripts.rlib')).toBe(true);
  expect(await game.exec('pulsar', ['completion'])).toContain('complete');
  await game.exec('pulsar', ['graph', '--out', 'graph.html']);
  expect(game.read('graph.html')).toContain('Door');
  expect(installed()).toEqual(before);
});
