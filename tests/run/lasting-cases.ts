import type { GraphBuilder, Input } from '../../src/nodes/builder/graph-builder.ts';
import { bump, draw, print, self } from './classes.ts';

/* Classes that run for ever, that run away, or that are saved in the middle of their work. */

const frames = (count: number) => ({ frames: count });
const printed = (...lines: string[]) => ({ printed: lines });
const delay = (g: GraphBuilder, milliseconds = 250) => g.node('delay', { milliseconds });
const join = (g: GraphBuilder, a: Input, b: Input) => g.node('string_concat', { a, b });

/** Plays the steps, goes back to where they began, and expects the same of them again. */
const twice = (name: string, ...steps: object[]) => [{ save: name }, ...steps, { restore: name }, ...steps];

export const LASTING_CASES = [
  {
    title: 'an event that waits and then dispatches itself runs for ever',
    graph: draw('Pulse', (g) => {
      g.variable('beats', 'i64', 0).variable('last', 'String');
      const beat = g.event('beat', { word: 'String' });
      const again = g.dispatch('beat', { word: beat.out('word') });
      beat.next(bump(g, 'beats'), delay(g), g.set('last', beat.out('word')), again);
      g.node('begin_play').next(g.dispatch('beat', { word: 'thump' }), print(g, 'never'));
    }),
    scenario: { steps: [frames(2000), { expect: { 'it.beats': 2001, 'it.last': 'thump' } }, printed()] },
  },
  {
    title: 'so do two events that dispatch each other through a merge, and their caller goes on when they stop',
    graph: draw('Rally', (g) => {
      g.variable('hits', 'i64', 0);
      const [ping, pong] = [g.event('ping'), g.event('pong')];
      const goesOn = g.node('branch', { condition: g.node('less_than', { a: g.get('hits'), b: 600 }) });
      const merged = delay(g);
      goesOn.on('True', merged);
      g.event('other').next(merged);
      merged.next(g.dispatch('pong'));
      ping.next(goesOn);
      pong.next(bump(g, 'hits'), g.dispatch('ping'));
      g.node('begin_play').next(g.dispatch('ping'), print(g, 'over'));
    }),
    scenario: {
      steps: [frames(400), ...twice('rally', frames(199), printed(), frames(1), printed('over'))],
    },
  },
  {
    title: 'a text and a list that double on every tick stop at their limits',
    graph: draw('Doubler', (g) => {
      g.variable('text', 'String', 'ab').variable('list', 'Vec<bool>', [true]).variable('size', 'i64');
      const list = g.node('array_concat', { a: g.get('list'), b: g.get('list') });
      g.node('on_tick').next(g.set('text', join(g, g.get('text'), g.get('text'))));
      g.event('grow').next(g.node('for_loop', { count: 99 }).on('Body', list, g.set('list', list)));
      g.event('measure').next(g.set('size', g.node('array_length', { array: g.get('list') })));
    }),
    scenario: {
      steps: [
        ...[frames(26), { errors: ['longer than 64 MiB'] }, frames(50), { errors: 50 }],
        ...[{ call: 'grow', on: 'it' }, { errors: ['more than 4000000 elements'] }],
        ...[{ call: 'measure', on: 'it' }, { expect: { 'it.size': 2 ** 21 } }],
      ],
    },
  },
  {
    title: 'a listener that broadcasts its own event twice fills the queue, and the world goes on',
    graph: draw('Echo', (g) => {
      g.variable('ticks', 'i64', 0).declareEvent('echo', {});
      const shout = () => g.publish('broadcast', 'Echo.echo', {});
      g.listen('Echo.echo', {}, 'global').next(shout(), shout());
      g.node('begin_play').next(shout());
      g.node('on_tick').next(bump(g, 'ticks'));
    }),
    // 2^17 handlers leave room for 100,000 of them, and then 200,000 do in each frame.
    scenario: { steps: [frames(21), { errors: 2 ** 17 - 100_000 + 2 * 100_000 }, { expect: { 'it.ticks': 21 } }] },
  },
  {
    title: 'a class that spawns itself on every tick stops at the limit of instances',
    graph: draw('Rabbit', (g) => g.node('on_tick').next(g.node('native::world::spawn', { class: 'Rabbit' }))),
    scenario: { steps: [frames(19), { errors: 2 ** 18 - 200_000 + 200_000 }] },
  },
  {
    title: 'a save holds loops, nested calls, their values and flow state',
    graph: draw('Patrol', (g) => {
      const walk = g.event('walk', { to: 'String' });
      const step = g.node('for_loop', { count: 2 });
      const flip = g.node('flip_flop').on('A', print(g, 'a')).on('B', print(g, 'b'));
      walk.next(step.on('Body', delay(g), print(g, join(g, walk.out('to'), step.out('index'))), flip));
      const lap = g.node('for_loop', { count: 2 });
      const target = join(g, lap.out('index'), ':');
      g.node('begin_play').next(lap.on('Body', g.dispatch('walk', { to: target })));
      g.node('main').next(print(g, 'home'));
    }),
    scenario: {
      steps: [
        ...twice('unstarted', frames(1), printed('0:0', 'b')),
        ...twice('midway', frames(2), printed('0:1', 'a', '1:0', 'b')),
        ...twice('last', frames(2), printed('1:1', 'a', 'home')),
      ],
    },
  },
  {
    title: 'a save holds timers, scheduled calls, queued events, busy delays, despawns and the scene',
    graph: draw('Keeper', (g) => {
      g.variable('count', 'i64', 0);
      g.listen('TimerFired', { timer: 'i64' }).next(bump(g, 'count', 100));
      g.event('ring').next(bump(g, 'count'));
      g.event('knock').next(delay(g, 500), print(g, 'opened'));
      g.event('listen').next(g.node('native::wait::event', { name: 'TimerFired' }), print(g, 'heard'));
      g.event('leave').next(g.node('native::world::destroy', { entity: self(g) }));
      g.node('on_end_play').next(print(g, 'end'));
      g.node('begin_play').next(
        g.node('native::timer::set', { seconds: 0.25, looping: true }),
        g.node('native::schedule::repeat', { function: 'on_ring', interval: 0.125 }),
      );
    }),
    scenario: {
      spawn: { it: 'Keeper', gone: 'Keeper' },
      steps: [
        ...[frames(1), { call: 'knock', on: 'it' }, { call: 'listen', on: 'it' }, { despawn: 'gone' }],
        ...twice(
          'busy',
          ...[{ call: 'knock', on: 'it' }, frames(3), printed('end', 'heard', 'opened')],
          { expect: { 'it.count': 308, 'gone.count': 2, 'it.Transform.position': [0, 0, 0] } },
          { set: { 'it.Transform.position': [1, 2, 3] } },
          { spawn: { late: 'Keeper' } },
        ),
        { call: 'leave', on: 'it' },
        ...twice('leaving', { alive: { it: true } }, frames(2), printed('end'), { alive: { it: false } }),
      ],
    },
  },
];
