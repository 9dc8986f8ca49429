import type { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bump, draw, print, self } from './classes.ts';
import { LASTING_CASES } from './lasting-cases.ts';

/** A class, and a scenario that it must pass. Unless the scenario says otherwise, it spawns the class as `it`. */
export interface WorldCase {
  readonly title: string;
  readonly graph: GraphBuilder;
  readonly scenario: object;
}

const frames = (count: number) => ({ frames: count });
const printed = (...lines: string[]) => ({ printed: lines });

export const WORLD_CASES: WorldCase[] = [
  ...LASTING_CASES,
  {
    title: 'main follows a begin_play that waits, and waits resume before ticks',
    graph: draw('Order', (g) => {
      g.node('main').next(print(g, 'main'));
      g.node('on_tick').next(print(g, 'tick'));
      g.node('begin_play').next(print(g, 'begin'), g.node('delay', { milliseconds: 500 }), print(g, 'resumed'));
    }),
    scenario: { steps: [frames(2), printed('begin', 'tick', 'resumed', 'main', 'tick')] },
  },
  {
    title: 'a while loop begun in begin_play makes two passes in its first frame',
    graph: draw('Looper', (g) => {
      g.variable('n', 'i64', 0);
      const condition = g.node('less_than', { a: g.get('n'), b: 4 });
      g.node('begin_play').next(g.node('while_loop', { condition }).on('Body', bump(g, 'n')));
    }),
    scenario: { steps: [frames(1), { expect: { 'it.n': 2 } }, frames(5), { expect: { 'it.n': 4 } }] },
  },
  {
    title: 'each scope hears its own channel, a frame later',
    graph: draw('Scopes', (g) => {
      g.declareEvent('ping', { n: 'i64' });
      for (const scope of ['self', 'global', 'class'] as const) {
        g.listen('Scopes.ping', { n: 'i64' }, scope).next(print(g, scope));
      }
      g.event('shout').next(
        g.publish('to_class', 'Scopes.ping', { class: 'Scopes' }),
        g.publish('send', 'Scopes.ping', { target: self(g) }),
        g.publish('broadcast', 'Scopes.ping', {}),
      );
    }),
    scenario: {
      spawn: { it: 'Scopes', other: 'Scopes' },
      steps: [
        frames(1),
        { call: 'shout', on: 'it' },
        printed(),
        frames(1),
        printed('class', 'class', 'self', 'global', 'global'),
        { publish: 'Scopes.ping', to_class: 'Scopes' },
        frames(1),
        printed('class', 'class'),
      ],
    },
  },
  {
    title: "a component's event reaches the instance that listens to that component",
    graph: draw('Lamp', (g) => {
      const pins = { inputs: { component_ref: 'Light' }, outputs: { Body: 'exec', level: 'i64' } };
      const toggled = g.custom('event::on_component::Light.toggled', pins);
      toggled.properties.set('component_type', 'Light');
      toggled.next(print(g, toggled.out('level')));
    }),
    scenario: {
      spawn: { it: 'Lamp', other: 'Lamp' },
      steps: [
        frames(1),
        { publish: 'Light.toggled', to: 'it', fields: { level: 4 } },
        { publish: 'Light.toggled', to: ['it', 1], fields: { level: 5 } },
        frames(1),
        printed('4'),
      ],
    },
  },
  {
    title: 'timers and scheduled calls run until their owner is despawned',
    graph: draw('Clock', (g) => {
      g.variable('beats', 'i64', 0).variable('calls', 'i64', 0);
      g.listen('TimerFired', { timer: 'i64' }).next(bump(g, 'beats'));
      g.event('ring').next(bump(g, 'calls'));
      g.node('begin_play').next(
        g.node('native::timer::set', { seconds: 0.5, looping: true }),
        g.node('native::schedule::repeat', { function: 'on_ring', interval: 0.125 }),
      );
      g.node('on_end_play').next(print(g, 'end'));
    }),
    scenario: {
      steps: [
        frames(5),
        { expect: { 'it.beats': 2, 'it.calls': 10 } },
        { despawn: 'it' },
        { despawn: 'it' },
        printed(),
        frames(5),
        { end: true },
        printed('end'),
        { expect: { 'it.beats': 2, 'it.calls': 10 } },
      ],
    },
  },
  {
    title: 'waits for frames and for an event',
    graph: draw('Patient', (g) => {
      g.listen('KeyDown', { key: 'i64' }).next(print(g, 'key'));
      g.event('go').next(
        g.node('native::wait::frames', { count: 2 }),
        print(g, 'frames'),
        g.node('native::wait::event', { name: 'KeyDown' }),
        print(g, 'event'),
      );
    }),
    scenario: {
      steps: [
        ...[frames(1), { call: 'go', on: 'it' }, frames(1), printed(), frames(4), printed('frames')],
        ...[{ publish: 'KeyDown' }, frames(1), printed('key', 'event')],
      ],
    },
  },
  {
    title: 'after a despawn the running chain goes on, but not past a wait',
    graph: draw('Mayfly', (g) => {
      g.node('on_tick').next(
        g.node('native::entity::despawn', { entity: self(g) }),
        print(g, 'still here'),
        g.node('delay', { milliseconds: 0 }),
        print(g, 'never'),
      );
      g.node('on_end_play').next(print(g, 'end'));
    }),
    scenario: { steps: [frames(1), printed('still here'), { alive: { it: false } }, frames(3), printed('end')] },
  },
  {
    title: 'a graph spawns a class by name, and a child goes with its parent',
    graph: draw('Parent', (g) => {
      g.variable('child', 'Entity');
      const spawn = g.node('native::world::spawn_child', { parent: self(g), class: 'Mayfly', x: 1 });
      g.event('breed').next(spawn, g.set('child', spawn));
    }),
    scenario: {
      steps: [
        ...[frames(1), { call: 'breed', on: 'it' }, { expect: { 'it.child': '#2' } }, frames(1), printed()],
        ...[frames(2), printed('still here', 'end')],
        ...[{ call: 'breed', on: 'it' }, { alive: { '#3': true } }, { despawn: 'it' }, { alive: { '#3': false } }],
      ],
    },
  },
  {
    title: 'a failing node ends one invocation, and leaves its loop idle',
    graph: draw('Faulty', (g) => {
      g.variable('passes', 'i64', 0);
      const check = g.node('assert_true', { condition: false }).named('check');
      g.event('go').next(
        g.node('while_loop', { condition: true }).on('Body', bump(g, 'passes'), check, print(g, 'no')),
      );
    }),
    scenario: {
      steps: [
        ...[frames(1), { call: 'go', on: 'it' }, { errors: ['Faulty, node check'] }, frames(2)],
        ...[{ call: 'go', on: 'it' }, { errors: 1 }, { expect: { 'it.passes': 2 } }, printed()],
      ],
    },
  },
  {
    title: 'endless recursion stops 256 dispatches deep, across waits too',
    graph: draw('Recursive', (g) => {
      g.variable('depth', 'i64', 0).variable('slow', 'i64', 0);
      g.event('dive').next(bump(g, 'depth'), g.dispatch('dive').named('again'));
      g.event('sink').next(
        bump(g, 'slow'),
        g.node('native::wait::next_tick'),
        g.dispatch('sink').named('later'),
        print(g, 'never'),
      );
    }),
    scenario: {
      steps: [
        ...[frames(1), { call: 'dive', on: 'it' }, { errors: ['Recursive, node again'] }],
        ...[{ call: 'sink', on: 'it' }, frames(300), { errors: ['Recursive, node later'] }],
        { expect: { 'it.depth': 257, 'it.slow': 257 } },
      ],
    },
  },
  {
    title: 'a runaway loop uses up the budget, and the game goes on',
    graph: draw('Runaway', (g) => {
      g.variable('passes', 'i64', 0).variable('ticks', 'i64', 0);
      const loop = g.node('for_loop', { count: 2n ** 62n }).named('loop');
      g.node('begin_play').next(loop.on('Body', bump(g, 'passes')));
      g.node('on_tick').next(bump(g, 'ticks'));
    }),
    scenario: {
      budget: 1000,
      steps: [frames(2), { errors: ['Runaway, node loop'] }, { expect: { 'it.passes': 1000, 'it.ticks': 2 } }],
    },
  },
  {
    title: 'stubs answer in turn, and a call without one is an error that names it',
    graph: draw('Prober', (g) => {
      const ray = g.host('native::physics::ray', { params: { length: 'f64' }, returns: 'f64' }, { length: 2 });
      g.node('on_tick').next(ray, print(g, ray));
    }),
    scenario: {
      steps: [
        ...[frames(1), { errors: ['native::physics::ray'] }],
        { stubs: { 'native::physics::ray': [{ returns: 1.5 }, { fails: 'no ground' }, {}] } },
        ...[frames(4), printed('1.5', '0', '0'), { errors: ['no ground'] }],
        { called: [['native::physics::ray', 2], ...new Array(3).fill('native::physics::ray')] },
      ],
    },
  },
  {
    title: "a host function's arguments go by pin, in whatever order a node lists them",
    graph: draw('Shuffled', (g) => {
      g.node('begin_play').next(
        g.host('native::fx::burst', { params: { x: 'i64', y: 'i64' } }, { x: 1, y: 2 }),
        g.host('native::fx::burst', { params: { y: 'i64', x: 'i64' } }, { x: g.node('add', { a: 3 }), y: 4 }),
      );
    }),
    scenario: {
      stubs: { 'native::fx::burst': {} },
      steps: [
        frames(1),
        {
          called: [
            ['native::fx::burst', 1, 2],
            ['native::fx::burst', 3, 4],
          ],
        },
      ],
    },
  },
  {
    title: 'entities and tuples are keys',
    graph: draw('Keyed', (g) => {
      g.variable('threat', 'HashMap<Entity, i64>').variable(
        'cells',
        'HashSet<(i64, String)>',
        '[(10, "a"), (9, "b"), (9, "a"), (9, "b")]',
      );
      g.node('begin_play').next(print(g, g.get('cells')), print(g, g.get('threat')));
    }),
    scenario: {
      steps: [
        {
          set: {
            'it.threat': {
              map: [
                ['it', 2],
                [null, 1],
              ],
            },
          },
        },
        ...[frames(1), printed('[(9, a), (9, b), (10, a)]', '{Entity(none): 1, Entity(1): 2}')],
        {
          expect: {
            'it.threat': {
              map: [
                [null, 1],
                ['it', 2],
              ],
            },
          },
        },
      ],
    },
  },
  {
    title: "`call` takes a node's name or a declared one, and a wildcard parameter has its declared type",
    graph: draw('Callee', (g) => {
      g.declareEvent('heal', { amount: 'i64', why: 'String' });
      const heal = g.custom('custom_event:heal', { outputs: { Body: 'exec', amount: '?', pin_2: 'String' } });
      heal.next(print(g, heal.out('amount')), print(g, heal.out('pin_2')));
      g.node('on_end_play').next(print(g, 'end'));
    }),
    scenario: {
      steps: [
        ...[frames(1), { call: 'heal', on: 'it', fields: { amount: 5, why: 'a' } }],
        ...[
          { call: 'heal', on: 'it', fields: { pin_2: 'b' } },
          { call: 'on_end_play', on: 'it' },
        ],
        printed('5', 'a', '0', 'b', 'end'),
      ],
    },
  },
  {
    title: 'Transforms are written, moved and compared within a tolerance',
    graph: draw('Mover', (g) => {
      g.node('on_tick').next(g.node('native::Transform::translate', { delta: [0.1, 0, 0] }));
    }),
    scenario: {
      spawn: { it: { class: 'Mover', position: [1, 2, 3] } },
      steps: [
        ...[frames(3), { expect: { 'it.Transform.position': [1.3, 2, 3] }, tolerance: 1e-5 }],
        ...[{ set: { 'it.Transform.scale': [0.1, 1, 1] } }, { expect: { 'it.Transform.scale': [0.1, 1, 1] } }],
      ],
    },
  },
];
