import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateClass, SHAPES } from '../../bench/graphs.ts';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { NODE_WIDTH } from '../../src/nodes/builder/editor-format.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';

const read = (text: string) => readDocument(text, { name: 'A', file: 'a.json' }).document!;
const diagnosticsOf = (text: string, name = 'A') => compileSource(text, { name, target: 'bytecode' }).diagnostics;

test('numbers are spelled as the editor spells them, and text is left alone', () => {
  const g = new GraphBuilder();
  g.node('add', { a: 9223372036854775807n, b: 3 });
  g.node('lerp', { a: 3, b: -0, t: Number.NaN });
  g.node('println', { message: '{"\0":"1"}' });
  const text = g.save(0);
  expect(text).toContain('{"a":9223372036854775807,"b":3}');
  expect(text).toContain('{"a":3.0,"b":-0.0,"t":"NaN"}');
  expect(read(text).main.nodes[2]!.properties.message).toBe('{"\0":"1"}');
});

test('a name that does not exist throws at once', () => {
  const g = new GraphBuilder();
  expect(() => g.node('printn')).toThrow('Did you mean `println`?');
  expect(() => g.node('add', { c: 1 })).toThrow('no input `c`. It has: a, b.');
  expect(() => g.node('branch').out('true')).toThrow('True, False');
  expect(() => g.node('begin_play').next(g.node('add'))).toThrow('no exec inputs');
  expect(() => g.get('speed')).toThrow('`speed`');
  expect(() => g.dispatch('hit')).toThrow('`hit`');
});

test('the layout runs rightwards with no overlap, and a comment holds its nodes', () => {
  const { nodes, connections } = read(generateClass({ nodes: 600 })).main;
  const boxes = new Map(
    nodes.map(({ id, position, inputs, outputs }) => {
      return [id, { ...(position as { x: number; y: number }), rows: Math.max(inputs.length, outputs.length) }];
    }),
  );
  const overlaps = [...boxes.values()].flatMap((a, _, all) =>
    all.filter((b) => a !== b && Math.abs(a.x - b.x) < NODE_WIDTH && b.y >= a.y && b.y < a.y + 50 + 26 * a.rows),
  );
  expect(overlaps).toEqual([]);
  const backwards = connections.filter(
    (wire) => wire.target_pin === 'exec' && boxes.get(wire.source_node)!.x >= boxes.get(wire.target_node)!.x,
  );
  expect(backwards).toEqual([]);

  const g = new GraphBuilder();
  const start = g.node('begin_play');
  g.comment('Greets.', start, start.next(g.node('println')));
  const { main_graph } = JSON.parse(g.save());
  const { position, size } = main_graph.comments[0];
  expect(position[0]).toBeLessThan(main_graph.nodes.n1.position.x);
  expect(position[0] + size[0]).toBeGreaterThan(main_graph.nodes.n2.position.x + NODE_WIDTH);
});

test('events, host functions and loop pins compile', () => {
  const g = new GraphBuilder('A').variable('total', 'i64').declareEvent('scored', { points: 'i64' });
  const key = g.listen('KeyDown', { key: 'i64' });
  const loop = g.node('for_loop', { count: key.out('key') });
  const volume = g.host('native::audio::loudness', { returns: 'f64', pure: true });
  key.next(loop, g.publish('broadcast', 'A.scored', { points: loop.out('index') }));
  loop.on('completed', g.host('native::audio::beep', { params: { gain: 'f64' } }, { gain: volume }));
  const scored = g.listen('A.scored', undefined, 'global');
  scored.next(g.set('total', scored.out('points')));
  expect(diagnosticsOf(g.save())).toEqual([]);
});

test('the example in the docs compiles', () => {
  const [, example] = readFileSync(new URL('../../docs/reference/files.md', import.meta.url), 'utf8').split(
    /```(?:ts)?/,
  );
  const text = new Function('GraphBuilder', `${example} return text;`)(GraphBuilder);
  expect(read(text).events).toHaveLength(1);
  expect(diagnosticsOf(text, 'Guard')).toEqual([]);
});

test.each(SHAPES)("the benchmark's %s classes have the asked size, repeat, and compile cleanly", (shape) => {
  for (const [seed, nodes] of [60, 100, 100, 200, 333, 1000].entries()) {
    const text = generateClass({ nodes, seed, shape });
    const { main, macros } = read(text);
    expect(macros.reduce((sum, { graph }) => sum + graph.nodes.length, main.nodes.length)).toBe(nodes);
    expect(generateClass({ nodes, seed, shape })).toBe(text);
    expect(diagnosticsOf(text)).toEqual([]);
  }
});
