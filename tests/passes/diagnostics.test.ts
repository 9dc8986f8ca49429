import { describe, expect, test } from 'vitest';
import type { Trait } from '../../src/graph/model.ts';
import { BOOL, INT } from '../../src/graph/types.ts';
import { macroBomb, nestedMacros } from '../support/limit-shapes.ts';
import { compile, type Draw, type Setup, say, withGameNodes } from './compile.ts';

const EXEC_PINS = { inputs: { exec: 'exec' }, outputs: { exec_out: 'exec' } };
const openable: Trait = {
  id: 'openable',
  name: 'Openable',
  file: 'Openable.trait.json',
  extends: [],
  methods: [{ name: 'open', params: [{ name: 'fast', typeText: 'bool' }], returnsValue: false, hasDefault: false }],
};
const withTrait: Setup = { traits: ['openable'], environment: { trait: () => openable } };
const truthy = { name: 'truthy', kind: 'pure', params: [{ name: 'n', type: INT }], returns: BOOL } as const;
const intoBranch: Draw = (g) => g.node('begin_play').next(g.node('branch', { condition: g.node('add') }).named('x'));
const widening: Draw = (g) => g.node('begin_play').next(g.node('print_number', { value: g.node('add') }).named('x'));

/** Each holds one mistake, on the node `x` if it is on a node, and must give exactly one diagnostic. */
const FIXTURES: [code: string, says: string, draw: Draw, setup?: Setup][] = [
  ['E0001', 'Pin `condition` takes `bool`, but its wire from `n2.result` carries `i64`', intoBranch],
  [
    'E0001',
    'takes `String`, but its wire from `n2.result` carries `Vec3`',
    (g) => g.node('begin_play').next(say(g, g.node('native::Vec3::new')).named('x')),
  ],
  [
    'E0001',
    'takes `Vec<i64>`, but its wire from `n2.result` carries `bool`',
    (g) => g.node('begin_play').next(say(g, g.node('array_length', { array: g.node('not') }).named('x'))),
  ],
  [
    'E0002',
    'no node `ad`. Did you mean `add`?',
    (g) => g.node('begin_play').next(say(g, g.custom('ad', { outputs: { result: 'i64' } }).named('x'))),
  ],
  [
    'E0003',
    'variable `helth`, which this class does not have. Did you mean `health`?',
    (g) => {
      g.variable('health', 'i64');
      g.node('begin_play').next(say(g, g.custom('get_helth', { outputs: { value: 'i64' } }).named('x')));
    },
  ],
  [
    'E0004',
    'the node `gone`',
    (g) => g.node('begin_play').named('x').next(say(g, 'a')),
    { edit: (text) => text.replace('"target_node": "n2"', '"target_node": "gone"') },
  ],
  [
    'E0005',
    'has no input `mesage`. It has `exec`, `message`. Did you mean `message`?',
    (g) => g.node('begin_play').next(g.node('add').out().to(g.node('println').named('x'), 'mesage')),
  ],
  [
    'E0005',
    'has no input `amont`',
    (g) => {
      const macro = g.macro('m', { inputs: { exec: 'exec', amount: 'i64' } });
      macro.entry.next(say(macro, macro.entry.out('amount')));
      g.node('begin_play').next(g.node('add').out().to(g.call(macro).named('x'), 'amont'));
    },
  ],
  [
    'E0006',
    'The exec output `n1.Body` is wired to the data input `message`',
    (g) => g.node('begin_play').out('Body').to(g.node('println').named('x'), 'message'),
  ],
  ['E0007', '`"2.0"` is not one', (g) => g.node('begin_play').next(g.node('for_loop', { count: '2.0' }).named('x'))],
  [
    'E0007',
    '3000000000 is outside its range',
    (g) => g.node('begin_play').next(say(g, g.node('make_literal_i32', { value: 3e9 }).named('x'))),
  ],
  [
    'E0008',
    '`x` → `y` → `x`',
    (g) => {
      const first = g.node('add').named('x');
      g.node('begin_play').next(say(g, first.with({ a: g.node('add', { a: first }).named('y') })));
    },
  ],
  [
    'E0008',
    '`x` → `y` → `x`',
    (g) => {
      const pins = { inputs: { input: '?' }, outputs: { output: '?' } };
      const first = g.custom('reroute', pins).named('x');
      g.node('begin_play').next(say(g, first.with({ input: g.custom('reroute', pins, { input: first }).named('y') })));
    },
  ],
  [
    'E0009',
    '`x` → `y` → `x`',
    (g) => {
      const first = say(g, 'a').named('x');
      g.node('begin_play').next(first, say(g, 'b').named('y'), first);
    },
  ],
  ['E0010', 'no macro `gone`', (g) => g.node('begin_play').next(g.custom('macro:gone', EXEC_PINS).named('x'))],
  [
    'E0011',
    '`a` → `b` → `a`',
    (g) => {
      const [a, b] = [g.macro('a', EXEC_PINS), g.macro('b', EXEC_PINS)];
      a.entry.next(a.call(b));
      b.entry.next(b.call(a).named('x'));
      g.node('begin_play').next(g.call(a));
    },
  ],
  [
    'E0013',
    'the id `call__inner`',
    (g) => {
      const macro = g.macro('m', EXEC_PINS);
      macro.entry.next(say(macro, 'a').named('inner'));
      g.node('begin_play').next(g.call(macro).named('call'), say(g, 'b').named('call__inner'));
    },
  ],
  ['E0014', 'cannot hold a value of `f46`', (g) => g.variable('speed', 'f46').node('begin_play')],
  ['E0014', 'keys of a map', (g) => g.variable('table', 'HashMap<f64, i64>').node('begin_play')],
  [
    'E0015',
    'cannot be told from its wires',
    (g) =>
      g.node('begin_play').next(say(g, g.node('array_length', { array: g.node('array_new').named('x') }).named('y'))),
  ],
  [
    'E0015',
    'contains itself',
    (g) => {
      const list = g.node('array_new').named('x');
      g.node('begin_play').next(g.node('array_push', { array: list, item: list }).named('y'));
    },
  ],
  [
    'E0015',
    'would be `Vec3`',
    (g) =>
      g
        .variable('l', 'Vec<Vec3>')
        .node('begin_play')
        .next(g.node('array_sort', { array: g.get('l') }).named('x')),
  ],
  [
    'E0016',
    'Reroute `x` is read',
    (g) => g.node('begin_play').next(say(g, g.custom('reroute', { outputs: { output: 'i64' } }).named('x'))),
  ],
  ['E0017', 'Did you mean `KeyDown`?', (g) => g.listen('KeyDwn', { key: 'i64' }).named('x').next(say(g, 'a'))],
  ['E0018', 'is `everyone`', (g) => g.listen('KeyDown', {}, 'everyone' as never).named('x')],
  ['E0019', 'handles `hit`', (g) => g.declareEvent('hit').node('begin_play').next(g.dispatch('hit').named('x'))],
  [
    'E0020',
    'has (), but the event has (damage: i64)',
    (g) => {
      g.event('hit', { damage: 'i64' });
      g.declareEvent('hit').node('begin_play').next(g.dispatch('hit').named('x'));
    },
  ],
  [
    'E0021',
    '`delta_time` of event',
    (g) => {
      const tick = g.node('on_tick');
      const print = say(g, tick.out('delta_time')).named('x');
      tick.next(print);
      g.node('begin_play').next(print);
    },
  ],
  ['E0022', '`set_timeout` cannot be used', (g) => g.node('begin_play').next(g.node('set_timeout').named('x'))],
  ['E0022', '`on_event` cannot be used', (g) => [g.node('begin_play'), g.node('on_event').named('x')]],
  ['E0023', 'needs the `fs` capability', (g) => g.node('begin_play').next(g.node('file_delete').named('x'))],
  [
    'E0024',
    '`(id: String) -> ()` here, but `(id: i64) -> ()` at node `a`',
    (g) => {
      const play = (id: string) => g.host('native::audio::play', { params: { id } });
      g.node('begin_play').next(play('i64').named('a'), play('String').named('x'));
    },
  ],
  ['E0025', 'needs the event `open(fast: bool)`, which', (g) => g.node('begin_play'), withTrait],
  ['E0025', "this class's takes (fast: i64)", (g) => g.event('open', { fast: 'i64' }).named('x'), withTrait],
  [
    'E0026',
    'cannot be suspended',
    (g) => {
      g.event('later').next(g.node('delay'));
      g.node('begin_play').next(g.node('each').named('x').on('Item', g.dispatch('later')));
    },
    {
      environment: {
        nodes: withGameNodes({ name: 'each', kind: 'control_flow', template: 'callback', execOutputs: ['Item'] }),
      },
    },
  ],
  ['E0027', 'converts `i64` to `f64`', widening, { coercions: { strict: 'error', custom: [] } }],
  [
    'E0029',
    'a value on the input `text`, which no longer exists. Did you mean `message`?',
    (g) => {
      const pins = { inputs: { exec: 'exec', text: 'String' }, outputs: { exec_out: 'exec' } };
      g.node('begin_play').next(g.custom('println', pins, { text: 'a' }).named('x'));
    },
  ],
  [
    'E0030',
    'names the class `Enmey`, which does not exist. Did you mean `Enemy`?',
    (g) => g.node('begin_play').next(g.node('native::world::spawn', { class: 'Enmey' }).named('x')),
    { environment: { hasClass: (name) => name === 'Enemy', names: () => ['Enemy'] } },
  ],
  ['W0001', 'No event reaches it', (g) => [g.node('begin_play'), g.node('for_loop', { count: true }).named('x')]],
  [
    'W0002',
    '`old` is deprecated: use new',
    (g) => g.node('begin_play').next(g.node('old').named('x')),
    { environment: { nodes: withGameNodes({ name: 'old', deprecated: 'use new' }) } },
  ],
  ['W0003', 'Class `Test` has no event node', (g) => say(g, 'a')],
  ['W0004', 'Did you mean `on_tick`?', (g) => g.custom('on_tik', { outputs: { Body: 'exec' } }).named('x')],
  ['W0004', 'this node hears `self`', (g) => g.listen('EntitySpawned', {}).named('x')],
  ['W0004', 'publishes KeyDown to the `global` scope', (g) => g.listen('KeyDown', {}, 'self').named('x')],
  [
    'W0005',
    'the one from `n2.result` is ignored',
    (g) =>
      g.node('begin_play').next(
        say(g, g.node('add'))
          .named('x')
          .with({ message: g.node('not') }),
      ),
  ],
  [
    'W0006',
    'before it has run',
    (g) => {
      const timer = g.node('native::timer::set');
      const sequence = g.node('sequence').on('Then0', g.node('do_once').on('Then', timer));
      g.node('begin_play').next(sequence.on('Then1', say(g, timer.out('result')).named('x')));
    },
  ],
  ['W0007', '-2.9 is cut to -2', (g) => g.node('begin_play').next(g.node('for_loop', { count: -2.9 }).named('x'))],
  [
    'W0008',
    'gives each a different value',
    (g) => {
      const roll = g.node('random_dice').named('x');
      g.node('begin_play').next(say(g, roll), say(g, roll));
    },
  ],
  ['W0009', 'holds `{}`', (g) => g.node('begin_play').next(g.node('print_formatted', { format: '{}' }).named('x'))],
  ['W0010', 'converts `i64` to `f64`', widening, { coercions: { strict: 'warning', custom: [] } }],
  [
    'W0010',
    'converts `i64` to `bool`',
    intoBranch,
    {
      environment: { nodes: withGameNodes(truthy) },
      coercions: { strict: false, custom: [{ from: 'i64', to: 'bool', node: 'truthy' }] },
    },
  ],
  ['W0011', '`native::log::info`?', (g) => g.node('begin_play').next(g.host('native::log::inof', {}).named('x'))],
  ['E0510', 'Trait `gone` was not found', (g) => g.node('begin_play'), { traits: ['gone'] }],
  [
    'W0013',
    'node `n1` spawned its target in the same frame',
    (g) => {
      const spawn = g.node('native::world::spawn', { class: 'Enemy' });
      g.node('begin_play').next(spawn, g.node('native::game::apply_damage', { target: spawn }).named('x'));
    },
  ],
];

test.each(FIXTURES)('%s: %s', (code, says, draw, setup) => {
  const { diagnostics, program } = compile(draw, setup);
  expect(diagnostics).toEqual([
    expect.objectContaining({ code, class: 'Test', message: expect.stringContaining(says) }),
  ]);
  expect(diagnostics[0]!.node).toBeOneOf(['x', 'call__inner', undefined]);
  expect(program === null).toBe(code.startsWith('E'));
});

test('E0028: a coercion in the config names a node that does not fit', () => {
  const coercions = { strict: false, custom: [{ from: 'i64', to: 'bool', node: 'add' }] } as const;
  expect(compile(intoBranch, { coercions }).diagnostics.map(({ code }) => code)).toEqual(['E0028', 'E0001']);
});

test.each([
  ['has more than 1,000,000 nodes', macroBomb],
  ['nests macros more than 256 deep', () => nestedMacros(257, 1)],
])('E0012: the class %s', (says, shape) => {
  const { diagnostics } = compile(() => {}, { edit: () => shape().text });
  expect(diagnostics).toEqual([expect.objectContaining({ code: 'E0012', message: expect.stringContaining(says) })]);
});

describe('one run', () => {
  test('reports the faults of every pass, and still gives the rest of the program', () => {
    const { diagnostics, partial } = compile((g) => {
      const loop = g.node('add');
      loop.with({ a: loop });
      const chain = [g.custom('printn', EXEC_PINS), g.node('print_bool', { value: 3 }), say(g, loop), say(g, 'kept')];
      g.node('begin_play').next(...chain, g.custom('macro:gone', EXEC_PINS));
    });
    expect(diagnostics.map(({ pass }) => pass).sort()).toEqual([
      'data-flow',
      'expansion',
      'resolution',
      'type-checking',
    ]);
    expect(partial!.handlers[0]!.block.at(-1)).toMatchObject({ args: [{ value: 'kept' }] });
  });

  test('reports a fault in a macro once, with the calls that lead to it', () => {
    const { diagnostics } = compile((g) => {
      const [inner, outer] = [g.macro('inner', EXEC_PINS), g.macro('outer', EXEC_PINS)];
      inner.entry.next(inner.node('for_loop', { count: 'many' }).named('bad'), inner.exit);
      outer.entry.next(outer.call(inner).named('nested'), outer.exit);
      g.call(outer).named('a');
      g.node('begin_play').next(g.call(outer).named('b'), g.call(outer).named('c'));
    });
    const calls = [
      { graph: 'main', node: 'b' },
      { graph: 'outer', node: 'nested' },
    ];
    expect(diagnostics).toEqual([expect.objectContaining({ code: 'E0007', graph: 'inner', node: 'bad', calls })]);
  });

  test('does not warn of an output that every path has set, though the paths merge', () => {
    const { diagnostics } = compile((g) => {
      const timer = g.node('native::timer::set');
      const print = say(g, timer.out('result'));
      g.node('begin_play').next(timer, g.node('sequence').on('Then0', print).on('Then1', print));
    });
    expect(diagnostics).toEqual([]);
  });
});

test('a listener for an engine event on another scope is no mistake if the class publishes it there', () => {
  const { diagnostics } = compile((g) => {
    g.listen('KeyDown', {}, 'class').next(say(g, 'a'));
    g.node('begin_play').next(g.publish('to_class', 'KeyDown', { class: 'Other' }));
  });
  expect(diagnostics).toEqual([]);
});
