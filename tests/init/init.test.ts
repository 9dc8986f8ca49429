import { expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { TestProject } from '../support/project.ts';

const everything = (project: TestProject) => project.list().map((file) => [file, project.read(file)]);

test('an empty folder becomes a project that builds with no warning, and a second run changes nothing', async () => {
  const project = new TestProject();
  const args = ['init', '--class', 'Door', '--nodes', 'crates/nodes'];
  expect(await project.json(args)).toMatchObject({ ok: true, kept: [] });
  const before = everything(project);
  expect(await project.json(args)).toMatchObject({ ok: true, written: [] });
  expect(everything(project)).toEqual(before);
  expect(await project.json(['build'])).toMatchObject({ ok: true, compiled: ['Door'], diagnostics: [] });
  expect((await project.run(['nodes', 'armour'])).stdout).toContain('damage_after_armour');
});

test('the config fits where a repo keeps things', async () => {
  const library = new GraphBuilder('Shared');
  const macro = library.macro('pass', { inputs: { exec: 'exec' }, outputs: { done: 'exec' } });
  macro.entry.next(macro.exit);
  const door = new GraphBuilder('Door');
  door.node('begin_play').next(door.call(macro));
  const saved = { ...JSON.parse(door.save()), local_macros: [] };
  const project = new TestProject({
    "game/it's (new)/Door.class/graph_save.json": saved,
    'game/macros/Shared.json': library.saveLibrary(),
    'game/level.json': { tiles: [] },
    'other/pulsar.config.ts': 'export default {}',
    'other/Key.class/graph_save.json': saved,
    'rules/Cargo.toml': '[package]\nname = "rules"\nversion = "0.1.0"\nedition = "2021"\n',
    'rules/src/lib.rs': '#[blueprint]\npub fn ring() {}\n',
    'generated/theirs.rs': '',
    '.gitignore': 'target\r\nnotes',
  });
  await project.run(['init']);
  const config = project.read('pulsar.config.ts');
  for (const line of ["libraries: ['game/macros/**']", "nodes: ['rules']", "outDir: 'generated-blueprints'"]) {
    expect(config).toContain(line);
  }
  expect(project.read('.gitignore')).toBe(
    'target\r\nnotes\r\n\r\n# What pulsar builds\r\n**/events/.build/\r\n**/*.material/.build/\r\n/generated-blueprints/\r\n',
  );
  expect(await project.json(['build'])).toMatchObject({ ok: true, compiled: ['Door'] });
});

test('a repo that the newer engine made gets the engine target', async () => {
  const project = new TestProject({ 'src/classes/Door/class.json': '{}' });
  await project.run(['init']);
  expect(project.read('pulsar.config.ts')).toContain("targets: ['engine']");
});

test('what is there is kept, and a bad name writes nothing', async () => {
  const project = new TestProject({
    'pulsar.config.mjs': "export default { sources: ['logic'] }",
    'logic/deep/door.class/graph_save.json': '{}',
  });
  const before = everything(project);
  expect((await project.run(['init', '--class', '../Up'])).exitCode).toBe(2);
  expect((await project.run(['init', '--nodes', '../up'])).exitCode).toBe(2);
  expect(everything(project)).toEqual(before);
  expect(await project.json(['init', '--class', 'Door'])).toMatchObject({ written: ['.gitignore'] });
  expect(await project.json(['init', '--class', 'Key', '--nodes', 'n'])).toMatchObject({
    written: expect.arrayContaining(['logic/Key.class/graph_save.json']),
    notes: ["Add 'n' to `nodes` in pulsar.config.mjs."],
  });
});
