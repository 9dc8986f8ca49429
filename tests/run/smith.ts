import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';

/** Each tick it counts, and dispatches `forge`, whose loop calls a macro four times. Only the node `hot` in that macro is slow. */
export function smith() {
  const g = new GraphBuilder('Smith')
    .variable('ticks', 'i64', 0)
    .variable('ore', 'String', '')
    .variable('bar', 'String', '');
  const hammer = g.macro('hammer', { inputs: { exec: 'exec' }, outputs: { done: 'exec' } });
  const hot = hammer.node('string_replace', { text: hammer.get('ore'), from: 'ab', to: 'c' }).named('hot');
  hammer.entry.next(hammer.set('bar', hot), hammer.exit);

  g.node('main').next(g.set('ore', g.node('string_repeat', { text: 'ab', count: 10_000 })));
  const loop = g.node('for_loop', { count: 4 }).named('loop');
  loop.on('Body', g.call(hammer).named('strike'));
  g.event('forge').next(loop);
  const count = g.set('ticks', g.node('add', { a: g.get('ticks'), b: 1 })).named('count');
  g.node('on_tick').next(count, g.dispatch('forge').named('send'));
  return g;
}
