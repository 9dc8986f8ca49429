import { beforeAll, expect, it } from 'vitest';
import type { GraphBuilder, Input, PinTypes } from '../../src/nodes/builder/graph-builder.ts';
import type { TestOutcome } from '../../src/run/test.ts';
import { draw, engineProject } from '../engine/project-files.ts';
import { instance, level, object, role } from './level-files.ts';

const say = (g: GraphBuilder, message: Input) => g.node('println', { message });

/** A class that prints the name of each entry point and each of these methods as it runs. */
function probe(name: string, trait: string, methods: Record<string, PinTypes>, more?: (g: GraphBuilder) => unknown) {
  const fill = (g: GraphBuilder) => {
    g.node('begin_play').next(say(g, `${name} begins`));
    g.node('on_end_play').next(say(g, `${name} ends`));
    for (const [method, fields] of Object.entries(methods)) {
      const heard = g.listen(`${name}.${method}`, fields);
      const [field] = Object.keys(fields);
      const text = `${name}.${method}`;
      heard.next(say(g, field ? g.node('string_concat', { a: `${text} `, b: heard.out(field) }) : text));
    }
    more?.(g);
  };
  return draw(name, fill, trait ? [`pulsar.${trait}`] : []);
}

const CLASSES = [
  probe('Game', 'GameInstance', { on_init: {}, on_level_loaded: { level: 'String' }, on_shutdown: {} }, (g) => {
    const adopt = g.event('adopt');
    adopt.next(g.node('native::world::spawn_child', { parent: g.node('native::game::instance'), class: 'Pet' }));
  }),
  probe('Pet', '', {}),
  probe('Mode', 'GameMode', { on_game_start: {}, on_player_joined: { player_id: 'i64' }, on_game_end: {} }),
  probe('State', 'GameState', {
    on_init: {},
    on_player_added: { player_id: 'i64' },
    on_player_removed: { player_id: 'i64' },
  }),
  probe('Pad', 'PlayerController', {
    on_possess: { pawn_id: 'i64' },
    on_unpossess: {},
    on_input: { delta_seconds: 'f64' },
  }),
  probe('Hero', 'PlayerCharacter', { on_spawned: {}, on_possessed: { controller_id: 'i64' }, on_unpossessed: {} }),
  probe('Door', '', {}, (g) => {
    g.variable('speed', 'f64', 1).variable('twin', 'Entity').variable('found', 'Entity').variable('to', 'String');
    g.event('look').next(g.set('found', g.node('native::world::find_by_stable_id', { stable_id: 'id-7' })));
    g.event('leave').next(g.node('native::game::load_level', { level: g.get('to') }));
  }),
];

const HALL = level(
  [
    object('id-7', { name: 'Floor', transform: { position: [0, 5, 0] } }),
    object(
      'Door',
      { parent: 'id-7', transform: { position: [1, 1, 0] } },
      instance('Door', { variable_overrides: { speed: 2.5, twin: 'Floor', to: 'maps/cave.level' } }),
    ),
  ],
  {
    player_start: [0, 1, 2],
    game_mode_blueprint: role('Mode'),
    game_state_blueprint: role('State'),
    player_controller_blueprint: role('Pad'),
    player_character_blueprint: role('Hero'),
  },
);
const CAVE = level([object('Exit', {}, instance('Door')), object('Ghost', {}, instance('Typed'))], {
  player_character_blueprint: role('Hero'),
});

const frames = (count: number) => ({ frames: count });
const printed = (...lines: string[]) => ({ printed: lines });
const FIRST_FRAME = [
  ...['Game begins', 'Game.on_init', 'Mode begins', 'State begins', 'Pad begins', 'Door begins'],
  ...['Mode.on_game_start', 'State.on_init', 'Mode.on_player_joined 0', 'State.on_player_added 0'],
  'Game.on_level_loaded maps/hall.level',
];
const SECOND_FRAME = ['Hero begins', 'Hero.on_spawned', 'Pad.on_possess 7', 'Hero.on_possessed 4'];
const ENDING = ['Pad.on_unpossess', 'Hero.on_unpossessed', 'Mode.on_game_end'];

const SCENARIOS: Record<string, object[]> = {
  "the roles run in the engine's order": [
    ...[frames(1), printed(...FIRST_FRAME), frames(1), printed(...SECOND_FRAME)],
    ...[frames(1), printed('Pad.on_input 0.25'), { end: true }],
    printed(
      ...ENDING,
      'Game.on_shutdown',
      ...['Game', 'Mode', 'State', 'Pad', 'Door', 'Hero'].map((it) => `${it} ends`),
    ),
  ],
  'objects have their names, poses, parents and overrides': [
    frames(1),
    { call: 'look', on: 'Door' },
    { expect: { 'Door.speed': 2.5, 'Door.twin': 'Floor', 'Door.found': 'Floor' } },
    { expect: { 'Door.Transform.position': [1, 6, 0], 'Floor.Transform.position': [0, 5, 0] } },
    { expect: { 'player.Transform.position': [0, 1, 2] } },
    { despawn: 'Floor' },
    { alive: { Door: false, player: true } },
  ],
  'a graph changes the level, and the game instance and its children stay': [
    ...[frames(2), printed(...FIRST_FRAME, ...SECOND_FRAME), { call: 'adopt', on: 'game' }, frames(2)],
    printed('Pad.on_input 0.25', 'Pet begins', 'Pad.on_input 0.25'),
    ...[{ call: 'leave', on: 'Door' }, { called: [] }, frames(2)],
    printed(
      ...ENDING,
      ...['Mode ends', 'State ends', 'Pad ends', 'Door ends', 'Hero ends', 'Door begins'],
      ...['Game.on_level_loaded maps/cave.level', 'Hero begins', 'Hero.on_spawned', 'Hero.on_possessed 0'],
    ),
    { alive: { Floor: false, Exit: true, player: true, game: true } },
    { expect: { 'Exit.speed': 1, 'player.Transform.position': [0, 0, 0] } },
  ],
  'a save keeps the level, and how far it has come': [
    ...[frames(1), printed(...FIRST_FRAME), { save: 'early' }, frames(2), { call: 'leave', on: 'Door' }, frames(3)],
    ...[{ alive: { Exit: true } }, { restore: 'early' }, { alive: { Door: true, player: true } }],
    ...[frames(2), { expect: { 'player.Transform.position': [0, 1, 2] } }, { call: 'leave', on: 'Door' }, frames(1)],
    { alive: { Floor: false, Exit: true } },
  ],
  'a level that does not exist is an error, and the old one runs on': [
    ...[frames(2), { set: { 'Door.to': 'maps/none.level' } }, { call: 'leave', on: 'Door' }, frames(1)],
    { errors: ['there is no level `maps/none.level`'] },
    { alive: { Door: true } },
  ],
};

const project = engineProject(CLASSES, {
  'Pulsar/project.json': { startup_level: 'maps/hall.level', game_instance: 'classes/Game.class' },
  'maps/hall.level': HALL,
  'maps/cave.level': CAVE,
  'scripts/Typed.class/class.ts': '',
  'early.test.json': { level: 'maps/hall.level', steps: [{ alive: { player: true } }] },
  'broken.json': { objects: [{}] },
  'broken.test.json': { level: 'broken.json', steps: [] },
  'misnamed.test.json': { level: 'maps/hal.level', steps: [] },
  'request.test.json': {
    spawn: { it: { class: 'Door', variables: { to: 'elsewhere' } } },
    steps: [frames(1), { call: 'leave', on: 'it' }, { called: [['native::game::load_level', 'elsewhere']] }],
  },
});
const fileOf = (title: string) => `tests/${Object.keys(SCENARIOS).indexOf(title)}.test.json`;
let result: { tests: TestOutcome[]; diagnostics: { code: string }[] };
const failuresOf = (file: string) => result.tests.filter((test) => test.file === file).map(({ failures }) => failures);

beforeAll(async () => {
  for (const [title, steps] of Object.entries(SCENARIOS)) {
    project.write(fileOf(title), { level: 'maps/hall.level', dt: 0.25, steps });
  }
  result = await project.json(['test', '--backend', 'both']);
});

it.each(Object.keys(SCENARIOS))('%s', (title) => expect(failuresOf(fileOf(title))).toEqual([[], []]));

it('without a level, loading one is a request to the host', () => {
  expect(failuresOf('request.test.json')).toEqual([[], []]);
});

it('says what a scenario cannot have', () => {
  expect(failuresOf('early.test.json')[0]).toEqual([expect.stringContaining('`player` is not in the world yet')]);
  expect(failuresOf('misnamed.test.json')[0]).toEqual([expect.stringContaining('Did you mean `maps/hall.level`?')]);
  expect(result.diagnostics.map(({ code }) => code)).toEqual(expect.arrayContaining(['W0521', 'E0523', 'E0108']));
});

it('a bare --level runs the startup level, and no other instance', async () => {
  const run = await project.json(['run', '--level', '--frames', '2']);
  expect(run).toMatchObject({ exitCode: 0, variables: { Door: { speed: 2.5, twin: 'Floor' }, player: {} } });
  expect(run.printed.slice(0, 15)).toEqual([...FIRST_FRAME, ...SECOND_FRAME]);
  expect(await project.run(['run', '--level', 'maps/none.level'])).toMatchObject({ exitCode: 2 });
});

it('with --watch, a saved level starts again', async () => {
  const running = project.start(['run', '--level', 'maps/cave.level', '--watch']);
  const until = async (wanted: string) => {
    const lines = [await running.nextLine()];
    while (lines.at(-1) !== wanted) lines.push(await running.nextLine());
    return lines;
  };
  try {
    await until('Hero.on_possessed 0');
    project.write('maps/cave.level', level([object('Pet', {}, instance('Pet'))]));
    expect(await until('Pet begins')).toEqual(['Hero.on_unpossessed', 'Door ends', 'Hero ends', 'Pet begins']);
  } finally {
    await running.stop();
  }
});
