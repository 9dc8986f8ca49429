import { symlinkSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { build } from '../../src/build/build.ts';
import { bytecodeFile, classFile, TestProject } from '../support/project.ts';
import { announcer, codesOf, configOf, greeter, hostCaller, library, projectOf } from './classes.ts';

test('finds class folders and lone graphs, and takes no other JSON for a class', async () => {
  const project = new TestProject({
    'assets/blueprints/deep/er/A.class/graph_save.json': greeter(),
    'assets/blueprints/deep/er/A.class/backup.json': greeter(),
    'assets/blueprints/Lone.json': greeter(),
    'assets/blueprints/data/A.json': { gold: 5 },
    'assets/blueprints/Lone.test.json': '{',
    'assets/blueprints/.trash/Old.class/graph_save.json': greeter(),
    'src/classes/Plain/graph_save.json': greeter(),
    'elsewhere/B.class/graph_save.json': greeter(),
  });
  expect(await build(project)).toMatchObject({
    ok: true,
    compiled: ['A', 'Lone', 'Plain'],
    cached: 0,
    written: [
      'assets/blueprints/Lone/events/.build/bytecode.json',
      'assets/blueprints/deep/er/A.class/events/.build/bytecode.json',
      'src/classes/Plain/events/.build/bytecode.json',
    ],
  });
});

test('takes folders, globs, exclusions, Windows separators and folders outside the root', async () => {
  const sources = ['one', 'two\\*.class', '../shared/**', 'Single.json', '!one/drafts'];
  const files = ['one/A.class', 'one/drafts/X.class', 'two/B.class', 'two/Y', '../shared/C.class'];
  const project = new TestProject({
    'game/pulsar.config.ts': configOf({ sources })['pulsar.config.ts'],
    'game/Single.json': greeter(),
    ...Object.fromEntries(files.map((folder) => [`game/${folder}/graph_save.json`, greeter()])),
  });
  expect(await build({ root: project.path('game') })).toMatchObject({ ok: true, compiled: ['A', 'B', 'C', 'Single'] });
});

test('refuses names that clash, also by letter case alone, and builds the one that is left', async () => {
  const other = 'src/classes/door/graph_save.json';
  const project = projectOf({ Door: greeter(), Key: greeter() }, { [other]: greeter() });
  const result = await build(project);
  expect(result).toMatchObject({ ok: false, compiled: ['Key'], diagnostics: [{ code: 'E0305' }] });
  expect(result.diagnostics[0]!.message).toContain(`\`${classFile('Door')}\` and \`${other}\``);
  project.remove(other);
  expect(await build(project)).toMatchObject({ ok: true, compiled: ['Door'] });
});

test('refuses a graph beside a script', async () => {
  const project = projectOf({ A: greeter() }, { 'assets/blueprints/A.class/class.ts': '' });
  expect(await build(project)).toMatchObject({ written: [], diagnostics: [{ code: 'E0306', class: 'A' }] });
});

test('follows links, and names those that loop or lead nowhere', async () => {
  const project = projectOf(
    { A: greeter() },
    { 'vendor/B.class/graph_save.json': greeter(), 'assets/blueprints/C.class/x': '' },
  );
  symlinkSync('../../vendor', project.path('assets/blueprints/vendor'));
  symlinkSync('..', project.path('assets/blueprints/A.class/up'));
  symlinkSync('self', project.path('assets/blueprints/self'));
  symlinkSync('nowhere', project.path(classFile('C')));
  const result = await build(project);
  expect(result.compiled).toEqual(['A', 'B']);
  expect(result.diagnostics).toMatchObject([
    { code: 'W0301', file: 'assets/blueprints/A.class/up' },
    { code: 'E0304', file: classFile('C') },
    { code: 'W0301', file: 'assets/blueprints/self' },
  ]);
  expect((await build(project)).diagnostics).toEqual(result.diagnostics);
});

test('names a file that is too large, UTF-16 or no graph, and builds the rest', async () => {
  const project = projectOf({ Huge: '', Good: greeter(), List: '[]' });
  project.writeClass('Wide', Buffer.from(`\ufeff${greeter()}`, 'utf16le'));
  truncateSync(project.path(classFile('Huge')), 300 * 2 ** 20);
  const { diagnostics, written } = await build(project);
  expect(diagnostics.map(({ message }) => message)).toEqual(
    [/256 MiB/, /list/, /UTF-16/].map((text) => expect.stringMatching(text)),
  );
  expect(written).toEqual([bytecodeFile('Good')]);
});

test('is not brought down by a value nested thousands deep, in a class or in a library', async () => {
  const deepen = (text: string) =>
    text
      .replace('"properties": {', `"properties": { "hint": ${'['.repeat(50_000)}${']'.repeat(50_000)}, "x": 1`)
      .replace('"x": 1\n', '"x": 1,\n');
  const project = projectOf(
    { Deep: deepen(greeter()), Good: greeter() },
    { 'libraries/deep.json': deepen(library({ step: 'one' })) },
  );
  const result = await build(project);
  expect(result.written).toContain(bytecodeFile('Good'));
  expect(JSON.stringify(result.diagnostics)).not.toMatch(/call stack|E0101/);
});

test('reports two classes that disagree about a host function, also from the cache', async () => {
  const project = projectOf({ A: hostCaller('f64'), B: hostCaller('f64'), C: hostCaller('i64') });
  for (const options of [{}, {}, { targets: ['rust' as const] }]) {
    const { diagnostics } = await build({ root: project.root, ...options });
    expect(diagnostics).toMatchObject([{ code: 'E0310', file: classFile('C'), node: 'n2', line: expect.any(Number) }]);
  }
});

test('keeps the last good outputs of classes that disagree about a host function, until they agree again', async () => {
  const project = projectOf({ A: hostCaller('f64'), B: hostCaller('f64') });
  const both = { root: project.root, targets: ['bytecode', 'rust'] };
  await build(both);
  project.writeClass('A', hostCaller('i64'));
  const disputed = await build(both);
  expect([codesOf(disputed), disputed.written, disputed.removed]).toEqual([['E0310', 'E0310'], [], []]);
  project.writeClass('B', hostCaller('i64'));
  expect(await build(both)).toMatchObject({ ok: true, written: expect.arrayContaining(['A', 'B'].map(bytecodeFile)) });
});

test('a class that cannot be read gives no error in those that use its events', async () => {
  const sound = announcer({ message: 'ours' });
  const conflicted = sound.replace(/^.*"ours".*$/m, (line) => `<<<<<<< HEAD\n${line}\n=======\n${line}\n>>>>>>> topic`);
  for (const [text, written] of [
    [conflicted, [bytecodeFile('Listener')]],
    [conflicted.replaceAll('\n', '\r\n'), [bytecodeFile('Listener')]],
    [sound.slice(0, 100), []],
  ] as const) {
    const project = projectOf({ Door: text, Listener: announcer({ hears: ['Door'] }) });
    expect(await build(project)).toMatchObject({ ok: false, written, diagnostics: [{ class: 'Door' }] });
    project.writeClass('Door', sound);
    expect(await build(project)).toMatchObject({ ok: true });
  }
});

test("does not take over somebody's crate, or remove bytecode that it did not write", async () => {
  const mine = {
    'generated/Cargo.toml': '[package]',
    'assets/blueprints/Gone.class/events/.build/bytecode.json': '{}',
  };
  const project = projectOf({ A: greeter() }, mine);
  expect(codesOf(await build({ root: project.root, targets: ['bytecode', 'rust'] }))).toEqual(['E0308']);
  expect((await build(project)).ok).toBe(true);
  expect(project.list()).toEqual([classFile('A'), bytecodeFile('A'), ...Object.keys(mine)].sort());
});

test('removes nothing outside the crate for a ledger that says so', async () => {
  const project = projectOf(
    { A: greeter() },
    { 'generated/.pulsar-outputs': '../precious.txt\n', 'precious.txt': 'mine' },
  );
  expect(await build({ root: project.root, targets: ['rust'] })).toMatchObject({ ok: true, removed: [] });
});
