import { expect } from 'vitest';
import { GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';
import type { NodeMetadataProvider } from '../../src/nodes/library/metadata.ts';
import { add, type Case, log, logging, sharedLocals } from './portable-classes.ts';

export interface VmCase extends Case {
  errors?: string[];
  budget?: number;
}

/** Keeps each value's text in a variable, at the end of play. */
function texts(g: GraphBuilder, values: Record<string, [Input, string]>): VmCase {
  const entries = Object.entries(values);
  for (const [name] of entries) g.variable(name, 'String');
  g.node('on_end_play').next(...entries.map(([name, [value]]) => g.set(name, value)));
  return { graph: g, variables: Object.fromEntries(entries.map(([name, [, text]]) => [name, text])) };
}

const pause = (g: GraphBuilder) => g.node('native::wait::frames', { count: 1 });

function arithmetic(): VmCase {
  const g = new GraphBuilder('Arithmetic').variable('n', 'i64', -17).variable('zero', 'i64', 0);
  const by = (node: string, b: Input) => g.node(node, { a: g.get('n'), b });
  return texts(g, {
    quotient: [by('divide', 5), '-3'],
    remainder: [by('modulo', 5), '-2'],
    negative: [by('divide', -5), '3'],
    byZero: [by('modulo', g.get('zero')), '0'],
    byVariable: [g.node('divide', { a: 100, b: g.get('n') }), '-5'],
    remainderByVariable: [g.node('modulo', { a: 100, b: g.get('n') }), '15'],
    fused: [g.node('add', { a: 4, b: by('multiply', 3) }), '-47'],
    compared: [by('greater_equal', -17), 'true'],
    narrow: [g.node('smoothstep', { edge0: -20, edge1: 0, x: g.get('n') }), String(Math.fround(0.060750004))],
  });
}

function collections(): VmCase {
  const g = new GraphBuilder('Collections')
    .variable('list', 'Vec<i64>')
    .variable('copy', 'Vec<i64>')
    .variable('map', 'HashMap<String, String>')
    .variable('outcome', 'Result<i64, String>')
    .variable('turn', 'Quat');
  const push = g.node('array_push', { array: g.get('list'), item: g.node('array_length', { array: g.get('list') }) });
  const insert = g.node('hashmap_insert', { map: g.get('map'), key: g.get('list'), value: 'v' });
  g.node('on_tick').next(g.set('copy', g.get('list')), push, g.set('list', push), g.set('map', insert));
  const at = (index: number) => g.node('array_get', { array: g.get('list'), index });
  return texts(g, {
    whole: [g.get('list'), '[0, 1, 2]'],
    before: [g.get('copy'), '[0, 1]'],
    element: [at(2).out('value'), '2'],
    absent: [at(-1).out('value'), '0'],
    option: [at(5), '(false, 0)'],
    entries: [g.get('map'), '{[0, 1, 2]: v, [0, 1]: v, [0]: v}'],
    failure: [g.node('string_to_bool', { text: g.get('list') }).out('ok'), 'false'],
    success: [g.node('string_to_bool', { text: 'true' }), '(true, true, )'],
    parsed: [g.node('string_to_int', { text: g.node('array_length', { array: g.get('list') }) }).out('value'), '3'],
    unset: [g.get('outcome'), '(false, 0, )'],
    identity: [g.node('native::Quat::w', { q: g.get('turn') }), '1'],
  });
}

function listsInPlace(): VmCase {
  const g = new GraphBuilder('ListsInPlace')
    .variable('ints', 'Vec<i64>', [1, 2])
    .variable('floats', 'Vec<f64>', [0.5])
    .variable('flags', 'Vec<bool>', [false])
    .variable('sum', 'i64', 0);
  const change = (list: string, node: string, inputs: Record<string, Input>) => {
    const changed = g.node(node, { array: g.get(list), ...inputs });
    return [changed, g.set(list, changed)];
  };
  const loop = g.node('for_loop', { count: 4 });
  const element = g.node('array_get', { array: g.get('ints'), index: loop.out('index') });
  const both = g.node('select_number', { condition: element.out('present'), a: element.out('value'), b: -1 });
  g.node('begin_play').next(
    ...change('ints', 'array_set', { index: 1, value: 7 }),
    ...change('ints', 'array_set', { index: -1, value: 9 }),
    ...change('ints', 'array_set', { index: 2, value: 9 }),
    ...change('floats', 'array_set', { index: 0, value: 2.5 }),
    ...change('flags', 'array_set', { index: 0, value: true }),
    ...change('flags', 'array_push', { item: false }),
    loop.on('Body', add(g, 'sum', element.out('value')), ...change('floats', 'array_push', { item: both })),
  );
  const { variables } = texts(g, {
    intText: [g.get('ints'), '[1, 7]'],
    floatText: [g.get('floats'), '[2.5, 1, 7, -1, -1]'],
    flagText: [g.get('flags'), '[true, false]'],
  });
  return { graph: g, variables: { ...variables, sum: '8' } };
}

function stringStates(): VmCase {
  const g = logging('StringStates').variable('state', 'String', 'option1');
  const step = g.node('switch_on_string', { value: g.get('state') });
  step.on('Option1', log(g, 1), g.set('state', 'option3')).on('Option3', log(g, 3), g.set('state', 'end'));
  g.node('on_tick').next(step.on('Default', log(g, 9)));
  return { graph: g, variables: { log: '139', state: 'end' } };
}

function overflowingDivision(): VmCase {
  const g = new GraphBuilder('Overflow').variable('least', 'i64', -(2n ** 63n)).variable('by', 'i64', -1);
  g.node('begin_play').next(g.set('by', g.node('divide', { a: g.get('least'), b: g.get('by') }).named('halve')));
  return { graph: g, variables: { by: '-1' }, errors: [expect.stringMatching(/^Overflow, node halve: /)] };
}

/** The loop's step is copied to the end of each arm, and each copy must still name the loop. */
function runawayBranches(): VmCase {
  const g = new GraphBuilder('RunawayBranches').variable('passes', 'i64', 0).variable('up', 'bool', true);
  const arms = g
    .node('branch', { condition: g.get('up') })
    .on('True', add(g, 'passes', 1))
    .on('False', add(g, 'passes', -1));
  g.node('begin_play').next(g.node('for_loop', { count: 99 }).named('loop').on('Body', arms));
  return { graph: g, variables: { passes: '7' }, errors: [expect.stringContaining('node loop: ran more')], budget: 7 };
}

/** A list that is cloned on each push would take minutes. */
function longList(): VmCase {
  const g = new GraphBuilder('LongList').variable('list', 'Vec<String>').variable('length', 'i64', 0);
  const push = g.node('array_push', { array: g.get('list'), item: g.node('make_literal_string', { value: 'x' }) });
  const loop = g.node('for_loop', { count: 200_000 }).on('Body', push, g.set('list', push));
  const length = g.set('length', g.node('array_length', { array: g.get('list') }));
  g.node('begin_play').next(loop.on('completed', length, g.set('list', g.node('array_new'))));
  return { graph: g, variables: { length: '200000' }, budget: 200_000 };
}

function recursion(): VmCase {
  const g = logging('Recursion');
  const event = g.event('count', { n: 'i64', name: 'String' });
  const deeper = g.dispatch('count', { n: g.node('subtract', { a: event.out('n'), b: 1 }), name: event.out('n') });
  const test = g.node('branch', { condition: g.node('greater_than', { a: event.out('n'), b: 0 }) });
  const parsed = g.node('parse_int', { s: event.out('name') });
  event.next(test.on('True', deeper, log(g, event.out('n')), log(g, parsed)).on('False', pause(g)));
  g.node('begin_play').next(g.dispatch('count', { n: 3, name: '9' }));
  return { graph: g, variables: { log: '122339' } };
}

/** Each tick's loop waits with its own index, while the others run in the same registers. */
function overlappingWaits(): VmCase {
  const g = logging('OverlappingWaits');
  const loop = g.node('for_loop', { count: 5 });
  g.node('on_tick').next(loop.on('Body', log(g, g.node('add', { a: loop.out('index'), b: 1 })), pause(g)));
  return { graph: g, variables: { log: '121321' } };
}

function endlessRecursion(): VmCase {
  const g = new GraphBuilder('Endless').variable('depth', 'i64', 0);
  g.event('again').next(add(g, 'depth', 1), g.dispatch('again').named('deeper'));
  g.node('begin_play').next(g.dispatch('again'));
  const errors = ['Endless, node deeper: dispatches are nested more than 256 deep'];
  return { graph: g, variables: { depth: '256' }, errors, budget: 1000 };
}

function runaway(): VmCase {
  const g = new GraphBuilder('Runaway').variable('passes', 'i64', 0);
  g.event('step').next(add(g, 'passes', 1));
  g.node('begin_play').next(g.node('for_loop', { count: 1e15 }).named('loop').on('Body', g.dispatch('step')));
  const errors = ['Runaway, node loop: ran more than 10 loop passes and dispatches without waiting'];
  return { graph: g, variables: { passes: '5' }, errors, budget: 10 };
}

/** The loop fails in its first pass each time, so each tick finds it idle. */
function failingLoop(): VmCase {
  const g = logging('FailingLoop');
  g.event('fail').next(g.node('assert_true', { condition: false }).named('check'));
  g.node('on_tick').next(g.node('while_loop', { condition: true }).on('Body', log(g, 1), g.dispatch('fail')));
  const error = 'FailingLoop, node check: Blueprint assert_true failed: condition was false';
  return { graph: g, variables: { log: '111' }, errors: [error, error, error] };
}

function events(): VmCase {
  const g = logging('Published').variable('word', 'String', 'option2');
  const heard = g.event('ping', { digit: 'i64' });
  heard.next(log(g, heard.out('digit')));
  const key = g.listen('KeyDown', { key: 'i64' });
  key.next(log(g, key.out('key')), g.node('switch_on_string', { value: g.get('word') }).on('Option2', log(g, 2)));
  g.node('begin_play').next(
    g.publish('broadcast', 'KeyDown', { key: 7 }, { key: 'i64' }),
    g.publish('send', 'Published.ping', { digit: 5 }).named('lost'),
  );
  const errors = ['Published, node lost: cannot send `Published.ping` to the none entity'];
  return { graph: g, variables: { log: '72' }, errors };
}

/** `Sign::read` is a method of the probe's host. The other function is not, so it goes through `call_function`. */
export function hostCalls(withUnbound: boolean): VmCase {
  const g = new GraphBuilder('HostCalls');
  const params = { component_ref: 'Sign', prefix: 'String' };
  const read = g.host('comp_call::Sign::read', { params, returns: 'String' }, { prefix: '#' });
  g.variable('sign', 'String').node('begin_play').next(read, g.set('sign', read));
  if (!withUnbound) return { graph: g, variables: { sign: '#1' } };
  const unbound = g.host(
    'native::weather::report',
    { params: { day: 'i64' }, returns: 'String', pure: true },
    { day: 3 },
  );
  const { variables } = texts(g, { report: [unbound, 'native::weather::report [Int(3)]'] });
  return { graph: g, variables: { ...variables, sign: '#1' } };
}

function gameTypes(nodes: NodeMetadataProvider): VmCase {
  const g = new GraphBuilder('GameTypes', { nodes })
    .variable('items', 'Vec<Item>')
    .variable('counts', 'HashMap<i32, u32>')
    .variable('element', 'Element')
    .variable('n', 'i64', 4);
  const item = () => g.node('make_item', { name: 'axe', count: 2 });
  const push = g.node('array_push', { array: g.get('items'), item: item() });
  g.node('on_tick').next(
    push,
    g.set('items', push),
    g.set('counts', g.node('tally', { counts: g.get('counts'), key: 7 })),
  );
  const at = (index: number) => g.node('array_get', { array: g.get('items'), index });
  return texts(g, {
    total: [g.node('total_count', { items: g.get('items') }), '6'],
    second: [g.node('item_count', { item: at(1).out('value') }), '2'],
    missing: [g.node('item_count', { item: at(9).out('value') }), '0'],
    found: [g.node('array_contains', { array: g.get('items'), item: item() }), 'true'],
    tallied: [g.get('counts'), '{7: 3}'],
    initial: [g.node('show', { value: g.get('element') }), 'Fire'],
    variant: [g.node('show', { value: g.node('chill', { amount: 3 }) }), 'Ice(3)'],
    nested: [
      g.node('wrap', { value: g.node('array_get', { array: g.node('string_split'), index: 9 }) }),
      '(true, (false, ))',
    ],
    twice: [g.node('doubled', { value: g.get('n') }), '8'],
    first: [g.node('item_count', { item: g.node('first_or_default', { items: g.get('items') }) }), '2'],
    shownInt: [g.node('show', { value: g.get('n') }), '4'],
    shownMap: [g.node('show', { value: g.get('counts') }), '{7: 3}'],
  });
}

function gameFlow(nodes: NodeMetadataProvider): VmCase {
  const g = new GraphBuilder('GameFlow', { nodes }).variable('log', 'i64', 0).variable('word', 'String', 'ab');
  const buy = g
    .node('try_buy', { gold: g.get('log'), price: 1 })
    .on('Bought', log(g, 2))
    .on('TooPoor', log(g, 1));
  const letters = g.node('each_letter', { text: g.get('word') });
  letters.on('Letter', g.set('word', ''), buy).on('Done', log(g, 3));
  g.node('begin_play').next(
    g
      .node('sequence')
      .on('Then0', letters)
      .on('Then1', log(g, letters.out('result'))),
  );
  const failing = g.node('each_letter', { text: 'abc' }).on('Letter', log(g, 4), g.node('explode').named('bomb'));
  g.node('main').next(failing);
  g.node('on_end_play').next(
    g.set('word', g.node('item_count', { item: g.node('make_item', { count: g.get('log') }).named('narrow') })),
  );
  const errors = [
    'GameFlow, node bomb: panicked: boom',
    'GameFlow, node narrow: 12324 is out of range for an input of type u8',
  ];
  return { graph: g, variables: { log: '12324' }, errors };
}

/** Classes for pulsar's VM alone, by name. `nodes` has those of probe/nodes. */
export const EXTENDED_CASES: Record<string, (nodes: NodeMetadataProvider) => VmCase> = {
  arithmetic,
  collections,
  listsInPlace,
  stringStates,
  overflowingDivision,
  runawayBranches,
  longList,
  recursion,
  overlappingWaits,
  sharedLocalsAcrossAWait: () => sharedLocals('SharedAcrossAWait', (g) => [pause(g)]),
  endlessRecursion,
  runaway,
  failingLoop,
  events,
  hostCalls: () => hostCalls(true),
  gameTypes,
  gameFlow,
};
