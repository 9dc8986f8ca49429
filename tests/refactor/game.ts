import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bump, draw, print, self } from '../run/classes.ts';
import { classFile, TestProject } from '../support/project.ts';

/* A small game in which each kind of thing is used in each way. */

const shared = new GraphBuilder('Shared');
const summon = shared.macro('summon', { inputs: { exec: 'exec', what: 'String' }, outputs: { done: 'exec' } });
summon.entry.next(summon.node('native::world::spawn', { class: summon.entry.out('what') }), summon.exit);
const cheer = shared.macro('cheer', { inputs: { exec: 'exec' } });
cheer.entry.next(
  cheer
    .custom('event::broadcast::Player.heal', { inputs: { exec: 'exec', amount: 'i64' } }, { amount: 1 })
    .named('shout'),
);
const idle = shared.macro('idle', { inputs: { exec: 'exec' } });
idle.entry.next(idle.node('println', { message: 'never' }));

const player = draw('Player', (g) => {
  g.variable('hp', 'i64', 10).variable('hp_max', 'i64', 99).variable('written', 'i64');
  const twice = g.macro('twice', { inputs: { value: 'i64' }, outputs: { value: 'i64' } });
  twice.exit.with({ value: twice.node('multiply', { a: twice.entry.out('value'), b: 2 }) });
  const spare = g.macro('spare', { outputs: { result: 'i64' } });
  spare.exit.with({ result: spare.get('hp_max') });
  const heal = g.event('heal', { amount: 'i64' }).named('healed');
  heal.next(bump(g, 'hp', g.call(twice, { value: heal.out('amount') }).named('double')).named('gain'));
  g.event('regain').next(
    g.dispatch('heal', { amount: 3 }).named('again'),
    g.set('written', g.call(twice, { value: 4 })),
  );
  g.node('begin_play').next(g.node('native::schedule::call', { function: 'regain', seconds: 0 }).named('later'));
  g.event('forever').next(g.node('delay', { milliseconds: 5 }), g.dispatch('forever'));
});

const medic = draw('Medic', (g) => {
  const viaWire = g.node('make_literal_string', { value: 'Player' }).named('text');
  g.node('begin_play').next(
    g.call(summon, { what: 'Player' }).named('summoning'),
    g.node('native::world::spawn', { class: viaWire }),
    print(g, 'Player').named('word'),
    g.node('delay', { milliseconds: 40 }),
    g
      .custom(
        'event::send::Player.heal',
        { inputs: { exec: 'exec', target: 'Entity', amount: 'i64' } },
        { target: self(g), amount: 7 },
      )
      .named('sending'),
  );
  g.node('main').next(g.call(cheer));
  const heard = g.listen('Player.heal', { amount: 'i64' }).named('hearing');
  heard.next(print(g, heard.out('amount')));
});

export const SCENARIO = 'assets/blueprints/Player.class/Player.test.json';
export const LEVEL = 'scenes/arena.level';

/** As an editor on Windows would leave it. */
const messy = (text: string) =>
  `// Saved on Monday\n\n${text.replace('{', '{ "later": [9007199254740993, 1.50],')}`.replaceAll('\n', '\r\n');

export function newGame() {
  const placed = {
    class_name: 'ClassInstance',
    data: { class: '', class_name: 'Player', variable_overrides: { hp: 5 } },
  };
  return new TestProject({
    'libraries/Shared.json': shared.saveLibrary(),
    [classFile('Player')]: messy(player.save()),
    'assets/blueprints/Player.class/prefab.json': {
      name: 'Player',
      blueprint_class: { variable_defaults: { hp: 20 } },
    },
    [classFile('Medic')]: messy(medic.save()),
    [classFile('Ghost')]: draw('Ghost', (g) => g.node('begin_play').next(print(g, 'boo'))).save(),
    [LEVEL]: {
      version: '2.2',
      objects: [{ id: 'a', name: 'Hero', object_type: 'Empty', component_instances: [placed] }],
      world_settings: { player_character_blueprint: 'assets/blueprints/Player.class/graph_save.json' },
    },
    [SCENARIO]: `{ "spawn": { "it": { "class": "Player", "variables": { "hp": 1 } }, "medic": "Medic" }, "steps": [
  { "frames": 2 }, { "expect": { "it.hp": 7 } },
  { "call": "heal", "on": "it", "fields": { "amount": 1 } },
  { "publish": "Player.heal", "to": "it", "fields": { "amount": 10 } },
  { "frames": 1 }, { "expect": { "it.hp": 29 } } ] }\n`,
  });
}
