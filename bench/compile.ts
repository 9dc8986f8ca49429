import { GraphBuilder } from '../src/nodes/builder/graph-builder.ts';
import { generateClass, SHAPES, type Shape } from './graphs.ts';
import { median, type Row } from './row.ts';

const SIZES = [200, 1000, 6400, 64_000];
const OTHER_SHAPES_SIZE = 1000;
const MERGE_SIZES = [100, 1000];
const TARGETS = ['bytecode', 'rust'] as const;
/** Each sample compiles about this many nodes, so that small classes are timed over many calls. */
const NODES_PER_SAMPLE = 20_000;
const WARM_UP_ROUNDS = 5;
const ROUNDS = 15;

/** Warm `compileSource`, as the package ships it, against `JSON.parse` of the same text. */
export async function compileRows(): Promise<Row[]> {
  const { compileSource } = await import(new URL('../dist/bundle/index.js', import.meta.url).href);
  const cases: [Shape, number][] = [
    ...SIZES.map((nodes): [Shape, number] => ['gameplay', nodes]),
    ...SHAPES.slice(1).map((shape): [Shape, number] => [shape, OTHER_SHAPES_SIZE]),
  ];
  const rows = cases.flatMap(([shape, nodes]) => {
    // Through a buffer, so that the text is flat, as one that is read from a file is.
    const text = Buffer.from(generateClass({ nodes, shape, seed: nodes })).toString();
    const json = text.slice(text.indexOf('{'));
    const compile = (target: string) => {
      const { files, diagnostics } = compileSource(text, { name: 'Generated', target });
      if (diagnostics.length > 0) throw new Error(diagnostics[0].message);
      // Joining a rope is part of the cost of making the text.
      for (const content of Object.values<string>(files)) Buffer.byteLength(content);
    };
    const [parse, ...compiles] = timeInTurn(
      [() => JSON.parse(json), ...TARGETS.map((target) => () => compile(target))],
      Math.ceil(NODES_PER_SAMPLE / nodes),
    );
    return TARGETS.map((target, index) => ({
      work: `Warm compileSource to ${target}, ${nodes.toLocaleString('en')} nodes${shape === 'gameplay' ? '' : `, ${shape}`}`,
      against: 'JSON.parse',
      value: compiles[index]! / parse!,
      target: shape === 'gameplay' ? 2 : undefined,
      detail: `${compiles[index]!.toFixed(2)} / ${parse!.toFixed(2)} ms`,
    }));
  });
  const merges = MERGE_SIZES.map((size) => {
    const text = mergingEvents(size);
    return () => compileSource(text, { name: 'Merging', target: 'engine' });
  });
  const [small = 0, large = 0] = timeInTurn(merges, 1);
  const work = 'Warm compileSource to engine, 1,000 events that merge into a chain of 1,000 nodes';
  const detail = `${large.toFixed(1)} / ${small.toFixed(1)} ms`;
  return [...rows, { work, against: 'a tenth of both', value: large / small, target: 12, detail }];
}

function mergingEvents(size: number) {
  const g = new GraphBuilder().variable('count', 'i64', 0);
  const [first, ...rest] = Array.from({ length: size }, (_, index) => g.set('count', index));
  first.next(...rest);
  for (let index = 0; index < size; index++) g.event(`event_${index}`).next(first);
  return g.save();
}

/** The median time of one call of each, in ms. They take turns, so that drift in the machine touches all alike. */
function timeInTurn(tasks: (() => unknown)[], calls: number) {
  const samples = tasks.map((): number[] => []);
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, task] of tasks.entries()) {
      const start = performance.now();
      for (let call = 0; call < calls; call++) task();
      if (round >= 0) samples[index]!.push((performance.now() - start) / calls);
    }
  }
  return samples.map(median);
}
