import { expect, test } from 'vitest';
import { applyChanges } from '../../src/refactor/changes.ts';
import { rename } from '../../src/refactor/rename.ts';
import { draw, print } from '../run/classes.ts';
import { classFile, TestProject } from '../support/project.ts';
import { LEVEL, newGame } from './game.ts';

const renameIn = ({ root }: TestProject, subject: string, name: string) =>
  rename({ root, subject, name, dryRun: false });
const contentsOf = (project: TestProject) =>
  Object.fromEntries(project.list('{assets,libraries,scenes}/**').map((file) => [file, project.read(file)]));

const RENAMES = [
  ['Player.hp', 'health'],
  ['Player.heal.amount', 'points'],
  ['Player.heal', 'mend'],
  ['Player.regain', 'recover'],
  ['Player.twice.value', 'number'],
  ['Player.twice', 'doubled'],
  ['summon.what', 'whom'],
  ['summon', 'conjure'],
  ['Player', 'Hero'],
] as const;

test('after every kind of rename the game plays the same, and renaming back restores every byte', async () => {
  const game = newGame();
  const before = contentsOf(game);
  const play = async () => {
    expect(await game.json(['test'])).toMatchObject({ ok: true, tests: [{ ok: true }], diagnostics: [] });
    return (await game.json(['run', 'Medic', '--frames', '8'])).printed;
  };
  const printed = await play();
  expect(printed).toEqual(['Player', '1']);

  for (const [subject, name] of RENAMES) await renameIn(game, subject, name);
  expect(await play()).toEqual(printed);
  expect(JSON.parse(game.read(LEVEL))).toMatchObject({
    objects: [{ component_instances: [{ data: { class_name: 'Hero', variable_overrides: { health: 5 } } }] }],
    world_settings: { player_character_blueprint: classFile('Hero') },
  });
  expect(JSON.parse(game.read('assets/blueprints/Hero.class/prefab.json')).blueprint_class.variable_defaults).toEqual({
    health: 20,
  });

  for (const [subject, name] of RENAMES.toReversed()) {
    await renameIn(game, subject.replace(/[^.]+$/, name), subject.replace(/.*\./, ''));
  }
  expect(contentsOf(game)).toEqual(before);
});

test.each([
  ['Player.hp', 'hp_max', 'is taken'],
  ['Player.heal', 'regain', 'is taken'],
  ['Player.heal', 'begin_play', 'is taken'],
  ['Player.heal.amount', 'target', 'is taken'],
  ['Player.twice', 'summon', 'is taken'],
  ['Player', 'medic', 'is taken'],
  ['Player', '../Hero', 'cannot be a class'],
  ['Player.hpp', 'life', 'Did you mean `Player.hp`?'],
  ['println', 'print_string', 'still exists'],
])('%s to %s is refused, and nothing changes', async (subject, name, reason) => {
  const game = newGame();
  const before = contentsOf(game);
  await expect(renameIn(game, subject, name)).rejects.toThrow(reason);
  expect(contentsOf(game)).toEqual(before);
});

test('a dry run lists the files, and a file that cannot be read stops a real one', async () => {
  const game = newGame();
  const before = contentsOf(game);
  const { changed } = await game.json(['rename', 'Player.heal', 'mend', '--dry-run']);
  expect(changed).toEqual([
    classFile('Medic'),
    'assets/blueprints/Player.class/Player.test.json',
    classFile('Player'),
    'libraries/Shared.json',
  ]);
  game.writeClass('Torn', '{ "event::send::Player.heal');
  expect(await game.run(['rename', 'Player.heal', 'mend'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Torn'),
  });
  expect(contentsOf(game)).toMatchObject(before);
});

test('a change that fails part way is undone', () => {
  const project = new TestProject({ a: 'old', b: 'old', 'full/file': '' });
  const edits = [{ file: 'a', before: 'old', after: 'new' }];
  const moves = [
    { from: 'b', to: 'c' },
    { from: 'a', to: 'full' },
  ];
  expect(() => applyChanges(project.root, { edits, moves })).toThrow('No file was changed');
  expect([project.list(), project.read('a')]).toEqual([['a', 'b', 'full/file'], 'old']);
});

test('graphs are moved over to a node and to pins that were renamed in Rust', async () => {
  const chest = draw('Chest', (g) => {
    const roll = g.custom('roll', { inputs: { luck: 'i64' }, outputs: { gold: 'i64' } }, { luck: 77 });
    g.node('begin_play').next(print(g, roll.out('gold')));
  });
  const project = new TestProject({
    'pulsar.config.ts': "export default { nodes: ['nodes'] };",
    'nodes/Cargo.toml': '[package]\nname = "nodes"\nversion = "0.1.0"\nedition = "2024"\n',
    'nodes/src/lib.rs':
      '#[blueprint(type: NodeTypes::pure, outputs: "coins: i64, gems: i64")]\npub fn loot(fortune: i64) -> (i64, i64) { (fortune, 0) }\n',
    [classFile('Chest')]: chest.save(),
  });
  await expect(renameIn(project, 'roll', 'lot')).rejects.toThrow('`loot`?');
  await renameIn(project, 'roll', 'loot');
  await expect(renameIn(project, 'loot.luck', 'fate')).rejects.toThrow('has no pin `fate`');
  await renameIn(project, 'loot.luck', 'fortune');
  await renameIn(project, 'loot.gold', 'coins');
  expect(await project.json(['check'])).toMatchObject({ ok: true, diagnostics: [] });
  expect(project.read(classFile('Chest'))).toContain('"fortune": 77');
});
