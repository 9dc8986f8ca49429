import { describe, expect, test } from 'vitest';
import { emitBytecode } from '../../src/emit/bytecode/emit.ts';
import { listBytecode } from '../../src/emit/bytecode/listing.ts';
import { mapBytecode } from '../../src/emit/bytecode/source-map.ts';
import { type DraftNode, GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { AugustEngine, checkWrapper } from './august-engine.ts';
import { programOf } from './compile.ts';
import { add, FRAMES, log, logging, portableCases } from './portable-classes.ts';

const emit = (graph: GraphBuilder, options = {}) => emitBytecode(programOf(graph, options));

function counter() {
  const g = new GraphBuilder('Counter').variable('n', 'i64', 5);
  g.node('on_tick').next(add(g, 'n', 1));
  return g;
}

test('the wrapper and the instructions are spelt as the engine reads them', () => {
  const file = JSON.parse(emit(counter()));
  expect(file).toMatchObject({ version: 1, pulsar_format: 2, source_class: 'Counter', arena_size: 1024 });
  expect(file.variables).toMatchObject([
    { name: 'n', data_type: 'i64', size: 8, align: 8, offset: 0, default_value: [5, 0, 0, 0, 0, 0, 0, 0] },
  ]);
  const call = { fn_ptr: 0, node_type: 'add', input_offsets: [0, 8], output_offset: 0, has_output: true };
  expect(file.event_programs.tick.instructions).toEqual([
    { InitBytes: { offset: 8, bytes: [1, 0, 0, 0, 0, 0, 0, 0] } },
    { Call: { ...call, type_slot_offsets: [] } },
    'Return',
  ]);
});

describe.each([true, false])('the August engine, with optimize: %s', (optimize) => {
  test.each(portableCases().map((each) => [each.graph.name, each] as const))('runs %s', (_, { graph, variables }) => {
    expect(new AugustEngine(emit(graph, { optimize })).play(FRAMES)).toEqual(variables);
  });
});

const REFUSED: Record<string, (g: GraphBuilder, tick: DraftNode) => unknown> = {
  division: (g, tick) => tick.next(g.set('n', g.node('divide', { a: g.get('n'), b: 2 }))),
  'a remainder': (g, tick) => tick.next(g.set('n', g.node('modulo', { a: 7, b: g.get('n') }))),
  delta_time: (g, tick) => tick.next(g.set('x', tick.out('delta_time'))),
  get_delta_time: (g, tick) => tick.next(g.set('x', g.node('get_delta_time'))),
  'an f32 parameter': (g, tick) => tick.next(g.set('x', g.node('smoothstep', { edge0: 0, edge1: 1, x: g.get('x') }))),
  'int to float': (g, tick) => tick.next(g.set('x', g.get('n'))),
  'a clamp that may fail': (g, tick) => tick.next(g.set('x', g.node('clamp', { value: 1, min: g.get('x'), max: 2 }))),
  'an assertion': (g, tick) => tick.next(g.node('assert_eq_int', { actual: g.get('n'), expected: 1 })),
  'a native': (g, tick) => tick.next(g.set('x', g.node('native::math::sin', { x: g.get('x') }))),
  'a placeholder': (g, tick) => tick.next(g.set('n', g.node('current_year'))),
  'a string constant': (g, tick) => tick.next(g.node('println', { message: 'hello' })),
  'a string variable': (g) => g.variable('name', 'String', 'Ada'),
  'a wait': (g, tick) => tick.next(g.node('delay', { milliseconds: 5 }).on('Completed', add(g, 'n', 1))),
  'an engine event': (g) => g.listen('KeyDown', { key: 'i64' }).next(add(g, 'n', 1)),
  recursion: (g, tick) => {
    const again = g.node('branch', { condition: g.node('less_than', { a: g.get('n'), b: 9 }) });
    g.event('recurse').next(add(g, 'n', 1), again.on('True', g.dispatch('recurse')));
    tick.next(g.dispatch('recurse'));
  },
  'dispatches nested past the limit': (g, tick) => {
    g.event('e0').next(add(g, 'n', 1));
    for (let depth = 1; depth <= 256; depth++) g.event(`e${depth}`).next(g.dispatch(`e${depth - 1}`));
    tick.next(g.dispatch('e256'));
  },
};

test.each(Object.entries(REFUSED))('the August engine refuses a class with %s', (_, draw) => {
  const g = new GraphBuilder('Refused').variable('n', 'i64', 1).variable('x', 'f64', 1);
  draw(g, g.node('on_tick'));
  const text = emit(g);
  checkWrapper(JSON.parse(text));
  expect(() => new AugustEngine(text)).toThrow('unknown instruction RequireVm');
});

/** Each branch's two outputs run into the next branch. */
function diamonds(count: number) {
  const g = new GraphBuilder('Diamonds').variable('n', 'i64', 0);
  let ends = [g.node('begin_play')];
  for (let index = 0; index < count; index++) {
    const branch = g.node('branch', { condition: g.node('less_than', { a: g.get('n'), b: 10 }) });
    for (const end of ends) end.next(branch);
    ends = [add(g, 'n', 1), add(g, 'n', 2)];
    branch.on('True', ends[0]!).on('False', ends[1]!);
  }
  return g;
}

test('a thousand merges in a row stay portable, and grow linearly', () => {
  const [small, large] = [emit(diamonds(100)), emit(diamonds(1000))];
  expect(large.length / small.length).toBeLessThan(11);
  expect(new AugustEngine(large).play(0)).toEqual({ n: String(10 + 990 * 2) });
});

test('a long chain that many events share is not copied into each', () => {
  const sized = (count: number) => {
    const g = logging('Shared');
    const chain = Array.from({ length: count }, () => log(g, 1));
    g.event('first').next(...chain);
    for (let index = 0; index < count; index++) g.event(`e${index}`).next(chain[0]!);
    return emit(g).length;
  };
  expect(sized(2000) / sized(200)).toBeLessThan(11);
});

test('names and text stay text', () => {
  const odd = 'a"b\\\n\u0000}},';
  const g = new GraphBuilder(odd).variable(odd, 'String');
  g.node('begin_play').next(g.set(odd, odd), g.node('assert_true').named(odd));
  const file = JSON.parse(emit(g));
  expect([file.source_class, file.variables[0].name, file.constants[0][2]]).toEqual([odd, odd, odd]);
  expect(file.event_programs.begin_play.instructions.at(-2).Call.node).toBe(odd);
});

test('the source map names the node, pin and macro call of each instruction', () => {
  const g = new GraphBuilder('Mapped').variable('n', 'i64', 0);
  const macro = g.macro('triple', { inputs: { x: 'i64' }, outputs: { y: 'i64' } });
  macro.exit.with({ y: macro.node('bit_shift_left', { value: macro.entry.out('x'), bits: 3 }).named('shift') });
  g.node('on_tick').next(g.set('n', g.call(macro, { x: g.get('n') }).named('use')));
  const inMacro = { graph: 'triple', node: 'shift', call: { graph: 'main', node: 'use' } };
  expect(mapBytecode(programOf(g))).toMatchObject([
    { program: 'tick', index: 0, text: 'InitBytes 3 -> t8', origin: inMacro, pin: 'bits' },
    { program: 'tick', index: 1, text: 'Call bit_shift_left $n, t8 -> $n', origin: inMacro },
    { program: 'tick', index: 2, text: 'Return' },
  ]);
});

test.each([false, true])('the source map covers every instruction, with trace: %s', (trace) => {
  for (const { graph } of portableCases()) {
    const program = programOf(graph, { trace });
    const file = JSON.parse(emitBytecode(program));
    const lists = [
      ...Object.values<{ instructions: [] }>(file.event_programs).map((p) => p.instructions),
      ...file.routines,
    ];
    const tags = lists.flat().map((each) => (typeof each === 'string' ? each : Object.keys(each)[0]));
    expect(mapBytecode(program).map(({ text }) => text.split(' ')[0])).toEqual(tags);
  }
});

test('the listing shows names, values and nodes', () => {
  const listing = listBytecode(programOf(counter()));
  expect(listing).toContain('class Counter (also runs on the August 2026 engine)');
  expect(listing).toMatch(/tick:\n +0 +InitBytes 1 -> t8 +; n\d \(add\)\n +1 +Call add \$n, t8 -> \$n\n/);
});
