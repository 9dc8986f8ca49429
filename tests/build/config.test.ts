import { afterEach, expect, test, vi } from 'vitest';
import { build } from '../../src/build/build.ts';
import { loadConfig } from '../../src/config/config.ts';
import type { UserError } from '../../src/platform/errors.ts';
import { TestProject } from '../support/project.ts';
import { configOf, projectOf, sloppy } from './classes.ts';

afterEach(() => vi.unstubAllEnvs());

async function faultsOf(source: string) {
  const project = new TestProject({ 'pulsar.config.ts': source });
  const error = (await loadConfig(project).catch((thrown) => thrown)) as UserError;
  expect(error.exitCode).toBe(2);
  return error.details!.diagnostics;
}

test('a project needs no config', async () => {
  expect(await loadConfig(new TestProject())).toMatchObject({
    sources: ['assets/blueprints/**', 'src/classes/**'],
    libraries: ['libraries/**'],
    materials: ['assets/**'],
    targets: ['bytecode'],
    rust: { outDir: 'generated' },
  });
});

test('a config imports this package without installing it, its own files, Node and packages, and runs every time', async () => {
  const project = new TestProject({
    'pulsar.config.ts': `
      import { basename } from 'node:path';
      import { defineConfig, type UserConfig } from 'pulsar-blueprints';
      import { capability } from 'house-rules';
      import { folder } from './tools/folders.js';
      import data from './data.json';
      const rust: UserConfig['rust'] = { crateName: basename(process.env.CRATE!) };
      export default defineConfig({ sources: [folder], nodes: data.nodes, capabilities: [capability], rust });`,
    'tools/folders.ts': "export const folder: string = 'one';",
    'data.json': { nodes: ['nodes'] },
    'node_modules/house-rules/package.json': { name: 'house-rules', type: 'module', exports: './index.js' },
    'node_modules/house-rules/index.js': "export const capability = 'fs';",
  });
  vi.stubEnv('CRATE', 'first');
  expect(await loadConfig(project)).toMatchObject({
    sources: ['one'],
    nodes: ['nodes'],
    capabilities: ['fs'],
    rust: { crateName: 'first' },
  });
  vi.stubEnv('CRATE', 'second');
  project.write('tools/folders.ts', "export const folder = 'two';");
  expect(await loadConfig(project)).toMatchObject({ sources: ['two'], rust: { crateName: 'second' } });
  expect(project.list('node_modules/**')).toHaveLength(2);
});

test('a config may use the rest of the package', async () => {
  const source =
    "import { compileSource } from 'pulsar-blueprints';\nexport default { sources: [typeof compileSource] };";
  expect(await loadConfig(new TestProject({ 'pulsar.config.ts': source }))).toMatchObject({ sources: ['function'] });
});

test('every mistake is reported at its line, with a near match', async () => {
  const source =
    "export default {\n  sorces: [],\n  targets: ['bytcode'],\n  rust: {\n    outDir: '..' },\n  diagnostics: { E0001: 'off' },\n  plugins: [() => 1] };";
  expect(await faultsOf(source)).toMatchObject([
    { code: 'E0302', file: 'pulsar.config.ts', line: 2, message: expect.stringContaining('`sources`?') },
    { code: 'E0303', line: 3, message: expect.stringContaining('`bytecode`?') },
    { code: 'E0303', line: 5, message: expect.stringContaining('rust.outDir') },
    { code: 'E0303', line: 6, message: expect.stringContaining('E0001') },
    { code: 'E0303', line: 7, message: expect.stringContaining('plugins[0]') },
  ]);
});

test.each([
  [
    'throws',
    "const a = 1;\n\nthrow new Error('no licence');",
    { code: 'E0301', line: 3, message: expect.stringContaining('no licence') },
  ],
  ['does not parse', 'export default {\n  a:, }', { code: 'E0301', line: 2 }],
  ['imports what is missing', "import './gone.ts';", { code: 'E0301', message: expect.stringContaining('gone.ts') }],
  [
    'exports nothing',
    'export const sources = [];',
    { code: 'E0303', message: expect.stringContaining('default export') },
  ],
])('a config that %s is named as the cause', async (_, source, fault) => {
  expect(await faultsOf(source)).toMatchObject([fault]);
});

test('a warning can be turned off, or into an error that holds back the output', async () => {
  const [{ code }] = (await build(projectOf({ A: sloppy() }))).diagnostics;
  const at = (level: string) => build(projectOf({ A: sloppy() }, configOf({ diagnostics: { [code]: level } })));
  expect(await at('off')).toMatchObject({ ok: true, diagnostics: [] });
  expect(await at('error')).toMatchObject({ ok: false, written: [], diagnostics: [{ code, severity: 'error' }] });
});

test.each([
  ['an enum', "enum Folder { Main = 'one' }\nexport default { sources: [Folder.Main] };"],
  [
    'a parameter property',
    "class Settings { constructor(readonly sources: string[]) {} }\nexport default { ...new Settings(['one']) };",
  ],
  [
    'a type imported as a value',
    "import { UserConfig } from 'pulsar-blueprints';\nconst config: UserConfig = { sources: ['one'] };\nexport default config;",
  ],
  [
    'the whole package',
    "import * as pulsar from 'pulsar-blueprints';\nconst { compileSource } = { ...pulsar };\nexport default pulsar.defineConfig({ sources: compileSource ? ['one'] : [] });",
  ],
  ['CommonJS', "module.exports = { sources: [require('./folder.cjs')] };"],
  ['await', "export default { sources: [await Promise.resolve('one')] };"],
])('a config may use %s', async (_, source) => {
  const project = new TestProject({ 'pulsar.config.ts': source, 'folder.cjs': "module.exports = 'one';" });
  expect(await loadConfig(project)).toMatchObject({ sources: ['one'] });
});

test('what a config requires is followed and loaded afresh, however deep', async () => {
  const project = new TestProject({
    'pulsar.config.ts': "export default { sources: [require('./outer.cjs')] };",
    'outer.cjs': "module.exports = require('./inner.cjs');",
    'inner.cjs': "module.exports = 'one';",
  });
  expect(await loadConfig(project)).toMatchObject({ files: ['pulsar.config.ts', 'outer.cjs', 'inner.cjs'] });
  project.write('inner.cjs', "module.exports = 'two';");
  expect(await loadConfig(project)).toMatchObject({ sources: ['two'] });
});
