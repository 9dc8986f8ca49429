import { expect, test } from 'vitest';
import { findUsesOf } from '../../src/refactor/uses.ts';
import { draw } from '../run/classes.ts';
import { classFile } from '../support/project.ts';
import { LEVEL, newGame, SCENARIO } from './game.ts';

const game = newGame();

async function usesOf(subject: string, { root } = game) {
  const { uses } = await findUsesOf({ root }, subject);
  return uses.map((use) => `${use.node ? `${use.class ?? use.file} ${use.node}` : use.file} ${use.role}`);
}

test.each([
  [
    'Player.hp',
    [
      `${SCENARIO} reads`,
      `${SCENARIO} writes`,
      'Player gain writes',
      expect.stringMatching(/^Player n\d+ reads$/),
      `${LEVEL} writes`,
    ],
  ],
  [
    'Player.heal',
    [
      'Medic hearing hears',
      'Medic sending publishes',
      `${SCENARIO} calls`,
      `${SCENARIO} publishes`,
      'Player again calls',
      'Player healed handles',
      'Medic shout publishes',
    ],
  ],
  ['Player.regain', expect.arrayContaining(['Player later schedules'])],
  ['Player.twice', expect.arrayContaining(['Player double calls'])],
  ['summon', ['Medic summoning calls']],
  ['Ghost', []],
  [
    'Player',
    expect.arrayContaining([
      'Medic summoning spawns',
      'Medic text spawns',
      'Medic hearing hears',
      `${SCENARIO} spawns`,
      `${LEVEL} spawns`,
    ]),
  ],
  ['println', expect.arrayContaining(['Medic word calls', expect.stringMatching(/^libraries.Shared.json/)])],
])('%s, from the files and then from the cache', async (subject, expected) => {
  const first = await usesOf(subject);
  expect(first).toEqual(expected);
  expect(await usesOf(subject)).toEqual(first);
});

test('text that only looks like a name is no use', async () => {
  expect(await usesOf('Player')).not.toContain('Medic word spawns');
});

test('a save is seen, and a file that cannot be read is named', async () => {
  const project = newGame();
  expect(await usesOf('Ghost', project)).toEqual([]);
  const haunting = draw('Medic', (g) =>
    g.node('begin_play').next(g.node('native::world::spawn', { class: 'Ghost' }).named('boo')),
  );
  project.writeClass('Medic', haunting.save().replace('"Ghost"', '"\\u0047host"'));
  project.writeClass('Torn', '{ "Ghost');
  expect(await project.json(['uses', 'Ghost'])).toMatchObject({
    exitCode: 0,
    uses: [{ class: 'Medic', node: 'boo', pin: 'class' }],
    unreadable: [classFile('Torn')],
  });
});

test('traits, input actions and host functions', async () => {
  const project = newGame();
  const trait = (id: string, supertraits: string[]) => ({
    schemaVersion: 1,
    typeKind: 'trait',
    id,
    name: id.toUpperCase(),
    methods: [],
    supertraits,
  });
  project.write('types/Base.trait.json', trait('base', []));
  project.write('types/Wide.trait.json', trait('wide', ['base']));
  const pilot = draw('Pilot', (g) => {
    g.custom('event::family::input.action:6c0d3e4a-1b52-4a8f-9d21-0e7f5a3c6b03', {}).named('family');
    g.listen('input::IA_Jump.started', {}).named('single').next(g.host('native::ui::flash', {}).named('flash'));
  });
  project.writeClass('Pilot', pilot.save().replace('"implemented_trait_ids": []', '"implemented_trait_ids": ["wide"]'));
  expect(await usesOf('BASE', project)).toEqual([`${classFile('Pilot')} implements`]);
  expect(await usesOf('IA_Jump', project)).toEqual(['Pilot family calls', 'Pilot single hears']);
  expect(await usesOf('native::ui::flash', project)).toEqual(['Pilot flash calls']);
});

test('a misspelt name is wrong usage', async () => {
  expect(await game.run(['uses', 'Player.heel'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('`Player.heal`?'),
  });
});

test('`check --unused` lists what nothing that can run reads or reaches', async () => {
  const { exitCode, diagnostics } = await game.json(['check', '--unused']);
  expect(exitCode).toBe(0);
  expect(diagnostics.map(({ code, message }) => `${code} ${message}`)).toEqual([
    'W0310 Nothing reaches the class `Ghost`.',
    'W0310 Nothing reads the variable `Player.hp_max`.',
    'W0310 Nothing reads the variable `Player.written`.',
    'W0310 Nothing reaches the event `Player.forever`.',
    'W0310 Nothing reaches the macro `Player.spare`.',
    'W0310 Nothing reaches the macro `idle`.',
  ]);
  expect(await game.json(['check'])).toMatchObject({ diagnostics: [] });
  expect((await game.run(['check', '--unused', '--deny-warnings'])).exitCode).toBe(1);
});
