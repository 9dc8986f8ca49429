import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { readFloatAsEngine } from './checker/format.ts';
import { play } from './compile.ts';

it("the checker reads a long float one step off, as the engine's parser does", () => {
  expect(['423.20917087271323', '-0.25', '1e22'].map(readFloatAsEngine)).toEqual([423.2091708727132, -0.25, 1e22]);
});

it('every float reaches the engine exactly, as a literal, a default and a part of a DVec3', async () => {
  const edges = [423.20917087271323, Math.PI, Number.MIN_VALUE, Number.MAX_VALUE, 1e23, -1e-23, 2 ** 63, 2 ** 64];
  const everyday = fc.integer().map((seed) => Math.sin(seed) * 10 ** (seed % 7));
  const anywhere = fc.double({ noNaN: true, noDefaultInfinity: true });
  const values = [...edges, ...(await fc.sample(fc.oneof(everyday, anywhere), { numRuns: 800, seed: 1 }))];
  const g = new GraphBuilder();
  const stores = values.flatMap((value, at) => {
    g.variable(`default${at}`, 'f64', value).variable(`literal${at}`, 'f64');
    g.variable(`vector${at}`, 'DVec3', [1, value, 0]);
    return g.set(`literal${at}`, value);
  });
  g.node('begin_play').next(...stores);
  const { get } = play(g, { bodies: { 'DVec3::new': (parts) => [...parts] } });
  expect(values.map((_, at) => [get(`default${at}`), get(`literal${at}`), get(`vector${at}`)])).toEqual(
    values.map((value) => [value, value, [1, value, 0]]),
  );
});

it("a level's value beats a default that has to be computed", () => {
  const g = new GraphBuilder().variable('tiny', 'f64', 1.2345678901234567e-200);
  const { machine, world } = play(g);
  const placed = world.spawn('Placed', machine);
  placed.variables.get('tiny')!.value = 0;
  world.frame(0.125);
  expect(placed.variables.get('tiny')!.value).toBe(0);
});
