import { type DraftNode, GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';

/** A class, and its variables as text after `begin_play`, `FRAMES` ticks and `end_play`. */
export interface Case {
  graph: GraphBuilder;
  variables: Record<string, string>;
}

export const FRAMES = 3;

export const add = (g: GraphBuilder, name: string, b: Input) => g.set(name, g.node('add', { a: g.get(name), b }));

/** Appends a decimal digit to `log`, which records the order of what ran. */
export const log = (g: GraphBuilder, b: Input) =>
  g.set('log', g.node('add', { a: g.node('multiply', { a: g.get('log'), b: 10 }), b }));

export const logging = (name: string) => new GraphBuilder(name).variable('log', 'i64', 0);

/** Adds 1 to `n`, with a setter that has its `value` output. */
const increment = (g: GraphBuilder) =>
  g.custom(
    'set_n',
    { inputs: { exec: 'exec', value: 'i64' }, outputs: { exec_out: 'exec', value: 'i64' } },
    { value: g.node('add', { a: g.get('n'), b: 1 }) },
  );

function scalars(): Case {
  const g = new GraphBuilder('Scalars')
    .variable('on', 'bool', true)
    .variable('count', 'i32', -5)
    .variable('big', 'i64', 2n ** 63n - 2n)
    .variable('level', 'f32', 0.5);
  const halfway = g.node('lerp', { a: g.get('level'), b: 10, t: 0.5 });
  g.node('on_tick').next(
    add(g, 'count', -(2 ** 40)),
    add(g, 'big', 1),
    g.set('on', g.node('not', { value: g.get('on') })),
    g.set('level', g.node('clamp', { value: halfway, min: 0, max: 8.5 })),
  );
  return { graph: g, variables: { on: 'false', count: '-3298534883333', big: '-9223372036854775807', level: '8.5' } };
}

function entryPoints(): Case {
  const g = logging('EntryPoints');
  g.node('main').next(log(g, 2));
  g.node('on_end_play').next(log(g, 4));
  g.node('begin_play').next(log(g, 1));
  g.node('on_tick').next(log(g, 3));
  return { graph: g, variables: { log: '123334' } };
}

function mainAlone(): Case {
  const g = logging('MainAlone');
  g.node('main').next(log(g, 7));
  return { graph: g, variables: { log: '7' } };
}

function loops(): Case {
  const g = logging('Loops').variable('limit', 'i64', 4);
  const outer = g.node('for_loop', { count: g.get('limit') });
  const inner = g.node('for_loop', { count: outer.out('index') });
  inner.on('Body', log(g, g.node('add', { a: inner.out('index'), b: 1 })), g.set('limit', 0));
  g.node('begin_play').next(outer.on('Body', inner).on('completed', log(g, outer.out('index'))));
  return { graph: g, variables: { log: '1121233', limit: '0' } };
}

function switches(): Case {
  const g = logging('Switches').variable('n', 'i64', 2).variable('x', 'f64', 0);
  const onInt = g.node('switch_on_int', { value: g.get('n') });
  g.node('on_tick').next(add(g, 'n', 1), onInt.on('Case3', log(g, 8)).on('Case0', log(g, 0)).on('Default', log(g, 9)));
  const onRange = g.node('range_switch', { value: g.get('x') });
  for (const [digit, pin] of ['Negative', 'Low', 'Medium', 'High', 'Extreme'].entries()) {
    onRange.on(pin, log(g, digit + 1));
  }
  g.event('classify').next(onRange);
  const values = ['-inf', -5e-324, '-0.0', 9.999999999999998, 10, 50, 100, 'NaN'];
  g.node('begin_play').next(...values.flatMap((value) => [g.set('x', value), g.dispatch('classify')]), g.set('x', 1));
  return { graph: g, variables: { log: '11223455899', n: '5', x: '1' } };
}

function flowState(): Case {
  const g = logging('FlowState');
  const flip = g.node('flip_flop').on('A', log(g, 1)).on('B', log(g, 2));
  const twice = g.node('do_n', { n: 2 }).on('Then', log(g, 3));
  g.node('on_tick').next(g.node('sequence').on('Then0', flip).on('Then1', twice));
  g.node('on_end_play').next(flip);
  return { graph: g, variables: { log: '231321' } };
}

/** One chain that three events and five wires run into, with another behind it. */
function merges(): Case {
  const g = logging('Merges');
  const inner = log(g, 2);
  const shared = log(g, 1);
  shared.next(g.node('sequence').on('Then0', inner).on('Then1', inner));
  g.node('begin_play').next(g.node('sequence').on('Then0', shared).on('Then1', log(g, 3), shared).on('Then2', shared));
  g.node('on_end_play').next(log(g, 4), shared);
  g.event('unused').next(shared);
  return { graph: g, variables: { log: '12231221224122' } };
}

function events(): Case {
  const g = logging('Events');
  const pair = g.event('pair', { first: 'i64', second: 'i64' });
  const swap = g.event('swap', { first: 'i64', second: 'i64' });
  pair.next(log(g, pair.out('first')), log(g, pair.out('second')));
  swap.next(g.dispatch('pair', { first: swap.out('second'), second: swap.out('first') }), log(g, swap.out('first')));
  g.node('begin_play').next(g.dispatch('swap', { first: 1, second: 2 }), g.dispatch('pair', { first: 3, second: 4 }));
  g.node('on_tick').next(g.dispatch('swap', { first: 5, second: 6 }));
  return { graph: g, variables: { log: '21134655655655' } };
}

/** A setter's output is 0 until it has run in this call, although the arena still holds the last call's. */
function freshLocals(): Case {
  const g = logging('FreshLocals').variable('n', 'i64', 0);
  const setter = increment(g);
  g.node('on_tick').next(log(g, 9), log(g, setter.out('value')), setter, log(g, setter.out('value')));
  return { graph: g, variables: { log: '901902903', n: '3' } };
}

/** A dispatcher and its event both run one setter, and each call keeps its own output. */
export function sharedLocals(name: string, pause: (g: GraphBuilder) => DraftNode[] = () => []): Case {
  const g = logging(name).variable('n', 'i64', 0);
  const setter = increment(g);
  const read = () => log(g, setter.out('value'));
  const steps = (...rest: DraftNode[]) =>
    g
      .node('sequence')
      .on('Then0', read(), setter)
      .on('Then1', ...rest, read());
  g.event('inner').next(steps(...pause(g)));
  g.node('begin_play').next(log(g, 9), steps(g.dispatch('inner')));
  return { graph: g, variables: { log: '90021', n: '2' } };
}

/** Classes that the August engine runs right. */
export function portableCases(): Case[] {
  const makers = [scalars, entryPoints, mainAlone, loops, switches, flowState, merges, events, freshLocals];
  return [...makers.map((make) => make()), sharedLocals('SharedLocals')];
}
