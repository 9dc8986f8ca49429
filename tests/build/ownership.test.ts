import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { type BuildOptions, build } from '../../src/build/build.ts';
import { clean } from '../../src/build/clean.ts';
import { loadConfig } from '../../src/config/config.ts';
import { bytecodeFile, classFile, type TestProject } from '../support/project.ts';
import { codesOf, configOf, greeter, projectOf, snapshotOf } from './classes.ts';

const MARKDOWN = { plugins: ['pulsar-blueprints/plugins/markdown'], targets: ['markdown'] };
const RUST: BuildOptions = { targets: ['rust'] };
const CACHES = ['with', 'without'] as const;

const run = (project: TestProject, options: BuildOptions = {}) => build({ root: project.root, ...options });
const cleanUp = async ({ root }: TestProject, config?: string) => clean(await loadConfig({ root, config }));
const reconfigure = (project: TestProject, config: object, cache: (typeof CACHES)[number] = 'with') => {
  project.write('pulsar.config.ts', configOf(config)['pulsar.config.ts']);
  if (cache === 'without') project.remove('.pulsar-cache');
};

describe("somebody else's file", () => {
  test.each([
    ['docs/classes/A/README.md', MARKDOWN],
    ['generated/.gitignore', RUST],
    ['generated/rustfmt.toml', RUST],
    ['generated/src/classes/a/mod.rs', RUST],
  ])('at %s is named by build and check, and outlives clean', async (file, config) => {
    const project = projectOf({ A: greeter() }, { ...configOf(config), [file]: 'mine' });
    const before = snapshotOf(project);
    for (const mode of ['check', 'write', 'write', 'check'] as const) {
      expect((await run(project, { mode })).diagnostics).toMatchObject([{ code: 'E0308', file }]);
    }
    await cleanUp(project);
    expect(snapshotOf(project)).toEqual(before);
    project.remove(file);
    expect(await run(project)).toMatchObject({ ok: true, written: expect.arrayContaining([file]) });
  });

  test('that has the very text of an output stays theirs', async () => {
    const project = projectOf({ A: greeter() }, { 'generated/.gitignore': '/target/\n' });
    for (const force of [false, true]) expect((await run(project, { ...RUST, force })).ok).toBe(true);
    await cleanUp(project);
    expect(project.list('generated/**')).toEqual(['generated/.gitignore']);
  });

  test("in a class's generated folder stays, through errors and the class's deletion", async () => {
    const mine = 'generated/src/classes/a/helpers.rs';
    const project = projectOf({ A: '{' }, { [mine]: 'mine' });
    await run(project, RUST);
    project.writeClass('A', greeter());
    await run(project, RUST);
    project.remove('assets/blueprints/A.class');
    await run(project, RUST);
    expect(project.list('generated/src/classes/a/**')).toEqual([mine]);
  });

  test('that is a link to nowhere is in the way too', async () => {
    const project = projectOf({ A: greeter() }, { ...configOf(MARKDOWN), 'docs/classes/A/notes.md': '' });
    symlinkSync('elsewhere.md', project.path('docs/classes/A/README.md'));
    expect(codesOf(await run(project))).toEqual(['E0308']);
  });

  test("that is the source of a nodes crate is not replaced by the crate's copy, whatever a ledger says", async () => {
    const crate = {
      'code/nodes/loot/Cargo.toml': '[package]\nname = "loot"\nversion = "0.1.0"\nedition = "2024"\n',
      'code/nodes/loot/src/lib.rs': 'mod plain;\n#[blueprint(type: NodeTypes::fn_)]\npub fn roll() {}\n',
      'code/nodes/loot/src/plain.rs': 'pub fn plain() {}\n',
    };
    const ledger = Object.keys(crate).map((file) => `${file.slice('code/'.length)}\n`);
    for (const more of [{}, { 'code/.pulsar-outputs': ledger.join('') }]) {
      const config = configOf({ nodes: ['code/nodes/loot'], rust: { outDir: 'code' } });
      const project = projectOf({ A: greeter() }, { ...config, ...crate, ...more });
      expect(codesOf(await run(project, RUST))).toContain('E0308');
      await cleanUp(project);
      expect(snapshotOf(project)).toMatchObject(crate);
    }
  });
});

describe('our own files', () => {
  test('are still ours without the cache, and when git has changed their line ends', async () => {
    const project = projectOf({ A: greeter() }, configOf({ ...MARKDOWN, targets: ['bytecode', 'rust', 'markdown'] }));
    const { written } = await run(project);
    for (const file of written) project.write(file, project.read(file).replaceAll('\n', '\r\n'));
    project.remove('.pulsar-cache');
    expect(await run(project, { mode: 'verify' })).toMatchObject({ ok: true });
    expect(await run(project)).toMatchObject({ ok: true, written: [] });
    project.remove('.pulsar-cache');
    expect(await cleanUp(project)).toEqual(written);
  });

  test('are taken over from a ledger of the first release, which names no config', async () => {
    const old = { 'A/README.md': 'old', 'Gone/README.md': 'old', '.pulsar-outputs': 'A/README.md\nGone/README.md\n' };
    const files = Object.entries(old).map(([file, text]) => [`docs/classes/${file}`, text]);
    const project = projectOf({ A: greeter() }, { ...configOf(MARKDOWN), ...Object.fromEntries(files) });
    expect(await run(project)).toMatchObject({ ok: true, removed: ['docs/classes/Gone/README.md'] });
    expect(project.read('docs/classes/A/README.md')).toContain('# A');
  });

  test('of a crate that has lost its ledger are listed again', async () => {
    const project = projectOf({ A: greeter() });
    await run(project, RUST);
    const before = snapshotOf(project);
    project.remove('generated/.pulsar-outputs');
    expect(await run(project, RUST)).toMatchObject({ ok: true, written: ['generated/.pulsar-outputs'] });
    expect(snapshotOf(project)).toEqual(before);
  });

  test.each(CACHES)('go with their plugin, %s the cache', async (cache) => {
    const project = projectOf({ A: greeter() }, configOf(MARKDOWN));
    await run(project);
    reconfigure(project, {}, cache);
    await run(project);
    expect(project.exists('docs')).toBe(false);
  });

  test.each(CACHES)('go when `sources` excludes their class, %s the cache', async (cache) => {
    const project = projectOf({ A: greeter(), B: greeter() }, { 'assets/blueprints/Lone.json': greeter() });
    await run(project);
    reconfigure(project, { sources: ['assets/blueprints/**', '!**/B.class/**', '!**/Lone.json'] }, cache);
    await run(project);
    expect(project.list('**/bytecode.json')).toEqual([bytecodeFile('A')]);
  });

  test.each(CACHES)('leave no empty folder behind a deleted class, %s the cache', async (cache) => {
    const file = 'assets/blueprints/enemies/Orc.class/graph_save.json';
    const project = projectOf({}, { [file]: greeter() });
    await run(project);
    project.remove(file);
    reconfigure(project, {}, cache);
    await run(project);
    expect(readdirSync(project.path('assets/blueprints'))).toEqual([]);
  });

  test('outlive a rename by letter case, where the file system ignores it', async () => {
    const project = projectOf({ Door: greeter() }, configOf(MARKDOWN));
    // A stand-in for such a file system: below `docs`, every path is folded to lower case.
    project.write(
      'fold-case.cjs',
      String.raw`const fs = require('node:fs');
      const fold = (path) => (typeof path === 'string' ? path.replace(/\/docs\/.*/, (rest) => rest.toLowerCase()) : path);
      for (const name of Object.keys(fs).filter((name) => name.endsWith('Sync'))) {
        const call = fs[name];
        fs[name] = (first, second, ...rest) => call(fold(first), name === 'renameSync' ? fold(second) : second, ...rest);
      }`,
    );
    const folding = { NODE_OPTIONS: '--require ./fold-case.cjs' };
    await project.json(['build'], folding);
    renameSync(project.path('assets/blueprints/Door.class'), project.path('assets/blueprints/door.class'));
    for (const command of ['check', 'build'])
      expect(await project.json([command], folding)).toMatchObject({ ok: true });
    expect(project.read('docs/classes/door/readme.md')).toContain('# door');
  });
});

test.each(CACHES)("two configs in one root leave each other's outputs alone, %s the cache", async (cache) => {
  const side = (name: string, other: string) =>
    configOf({
      sources: ['assets/blueprints/**', `!**/${other}.class/**`],
      targets: ['bytecode', 'rust', 'engine'],
      rust: { outDir: `generated-${name}` },
    })['pulsar.config.ts'];
  const project = projectOf(
    { Client: greeter(), Server: greeter(), Both: greeter() },
    { 'pulsar.config.ts': side('client', 'Server'), 'server.config.ts': side('server', 'Client') },
  );
  const configs = [undefined, 'server.config.ts'];
  const ofClient = (await run(project)).written.filter((file) => !file.endsWith('class.json'));
  await run(project, { config: 'server.config.ts' });
  for (const config of configs) {
    if (cache === 'without') project.remove('.pulsar-cache');
    expect(await run(project, { config })).toMatchObject({ ok: true, written: [], removed: [] });
  }
  await run(project);
  await cleanUp(project, 'server.config.ts');
  expect(ofClient.filter((file) => !project.exists(file))).toEqual([]);
  expect([project.exists('generated-server'), project.exists(bytecodeFile('Server'))]).toEqual([false, false]);
});

describe("the engine's `.pulsar` folder", () => {
  const ASSET_IDS = '.pulsar/asset_ids.json';

  test('outlives every command, and loses only the `.gitignore` that pulsar once put there', async () => {
    for (const [text, stays] of [
      ['*\n', false],
      ['cache/\n', true],
    ] as const) {
      const project = projectOf({ A: greeter() }, { [ASSET_IDS]: '{}', '.pulsar/.gitignore': text });
      await run(project);
      await cleanUp(project);
      expect([project.exists(ASSET_IDS), existsSync(project.path('.pulsar/.gitignore'))]).toEqual([true, stays]);
    }
  });

  test('gets a warning for as long as git ignores its asset ids', async () => {
    const project = projectOf({}, { [classFile('A')]: greeter(), [ASSET_IDS]: '{}', '.gitignore': '.pulsar/\r\n' });
    await execa('git', ['init', '--quiet'], { cwd: project.root });
    expect((await run(project)).diagnostics).toMatchObject([{ code: 'W0303', file: '.gitignore' }]);
    project.write('.gitignore', '.pulsar/*\n!.pulsar/asset_ids.json\n');
    expect((await run(project)).diagnostics).toEqual([]);
  });
});
