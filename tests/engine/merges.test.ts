import { expect, it } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { emit, play } from './compile.ts';

/** Events that each note their argument and then merge into one chain, which adds its length to `total`. */
function merging(events: number, length: number) {
  const g = new GraphBuilder('Merging').variable('total', 'i64', 0);
  const chain = Array.from({ length }, () => g.set('total', g.node('add', { a: g.get('total'), b: 1 })));
  chain[0].next(...chain.slice(1));
  const handlers = Array.from({ length: events }, (_, index) =>
    g.event(`e${index}`, index % 2 ? { text: 'String', count: 'i64' } : { count: 'i64', text: 'String', at: 'Vec3' }),
  );
  return { g, chain, handlers };
}

it('grows linearly when many events merge into one chain', () => {
  const [small, large] = [60, 240].map((size) => {
    const { g, chain, handlers } = merging(size, size);
    for (const handler of handlers) handler.next(chain[0]);
    return emit(g.name, g.save(0)).text!.length;
  });
  expect(large / small).toBeLessThan(5);
});

it('gives each merged event its own arguments, also across a wait', () => {
  const { g, chain, handlers } = merging(40, 100);
  for (const handler of handlers) {
    const say = (pin: string) => g.node('println', { message: handler.out(pin) });
    handler.next(say('text'), g.node('delay', { milliseconds: 100 }), say('count'), chain[0]);
  }
  const starts = [0, 39, 20].map((index) => g.dispatch(`e${index}`, { text: `to ${index}`, count: index }));
  g.node('begin_play').next(...starts);
  const { module, world, get } = play(g);
  expect(module.functions.length).toBe(handlers.length + 2);
  for (let frame = 0; frame < 4; frame++) world.frame(0.125);
  expect([world.printed, get('total')]).toEqual([['to 0', '0', 'to 39', '39', 'to 20', '20'], 300n]);
});

it('adds no call depth for each merged event that dispatches the next', () => {
  // The engine allows 256 nested calls.
  const { g, chain, handlers } = merging(200, 50);
  for (const [index, handler] of handlers.entries()) {
    handler.next(...(index + 1 < handlers.length ? [g.dispatch(`e${index + 1}`)] : []), chain[0]);
  }
  g.node('begin_play').next(g.dispatch('e0'));
  const { world, get } = play(g);
  expect([world.errors, get('total')]).toEqual([0, 200n * 50n]);
});
