import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Type, vectorLength } from '../../src/graph/types.ts';
import type { NodeMetadata } from '../../src/nodes/library/metadata.ts';
import { STAGES } from '../../src/nodes/library/shader-stages.ts';
import { standardShaderNodes as library } from '../../src/nodes/library/standard-shaders.ts';
import { TestProject } from '../support/project.ts';
import { compile, from, type Nodes, validate } from './materials.ts';

const RANDOM_GRAPHS = 100;

const VALUE_NODES = [...library.nodeNames()]
  .map((name) => library.node(name)!)
  .filter(({ returns, category }) => returns.kind !== 'unit' && category !== 'Parameter');
const worksIn = (stage: string) => (node: NodeMetadata) => (library.code(node.name).stage ?? stage) === stage;

/** Values that would break a constant expression, and text that would break out of a comment. */
const NUMBERS = [0, -0, 1, -1, 0.5, -2.5, 3.4028235e38, -3.4e38, 1e-45, 1e21];
const INTS = [0, 1, 3, -1, 2147483647, -2147483648];
const TEXTS = ['a.png', 'a_png', '*/ "\n}', 'x\u2028y\u0085z\vw', 'é\u202e😀', 'sampler'];
const IDS = ['a-b', 'a_b', 'a b', 'é', 'ü', '😀', '__', 'fn', '1', '\n', 'a_b_result_2'];

function literalOf(type: Type, pick: <T>(items: readonly T[]) => T) {
  if (type.kind === 'string') return pick(TEXTS);
  if (type.kind === 'bool') return pick([true, false]);
  if (type.kind === 'int') return pick(INTS);
  const length = vectorLength(type);
  return length ? Array.from({ length }, () => pick(NUMBERS)) : pick(NUMBERS);
}

/** Adds up the first component of each node, so that they all feed the output. */
function feedOutput(nodes: Nodes, output: string, sources: readonly [id: string, node: NodeMetadata][]) {
  let sum: unknown = 0;
  for (const [id, { returns }] of sources) {
    nodes[`${output}.x.${id}`] =
      returns.kind === 'float' ? ['abs', { x: from(id) }] : [`${returns.name}_to_f32`, { input: from(id) }];
    nodes[`${output}.sum.${id}`] = ['add', { a: sum, b: from(`${output}.x.${id}`) }];
    sum = from(`${output}.sum.${id}`);
  }
  nodes[`${output}.all`] = ['f32_to_vec3', { input: sum }];
  nodes[output] = [output, { normal: from(`${output}.all`) }];
}

function shadersOf(nodes: Nodes) {
  const { files, faults } = compile(nodes);
  expect(faults.filter((fault) => !fault.startsWith('W0602'))).toEqual([]);
  return Object.values(files);
}

test('each node is valid alone, in each stage that allows it, with its inputs unset and extreme', async () => {
  const shaders = VALUE_NODES.flatMap((node) => {
    const extreme = Object.fromEntries(
      node.params.map(({ name, type }) => [name, literalOf(type, (all) => all.at(-3) ?? all[0]!)]),
    );
    const nodes: Nodes = { unset: [node.name], extreme: [node.name, extreme] };
    for (const { stage, output } of STAGES) {
      if (worksIn(stage)(node))
        feedOutput(nodes, output, [
          ['unset', node],
          ['extreme', node],
        ]);
    }
    return shadersOf(nodes);
  });
  expect(VALUE_NODES).toHaveLength(126);
  expect(await validate(shaders)).toBe('');
});

async function randomMaterial(seed: number): Promise<Nodes> {
  const draws = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 4000 });
  const pick = <T>(items: readonly T[]) => items[draws.pop()! % items.length]!;
  const nodes: Nodes = {};
  const made: [id: string, node: NodeMetadata][] = [];
  const portable = new Set<string>();
  const ids = [...IDS];
  for (const { stage, output } of STAGES) {
    const usable = made.filter(([id]) => portable.has(id));
    for (let count = pick([3, 15, 40]); count > 0; count--) {
      const node = pick(VALUE_NODES.filter(worksIn(stage)));
      const id = ids.pop() ?? `n${made.length}`;
      const inputs: Record<string, unknown> = {};
      let isPortable = library.code(node.name).stage === null;
      for (const { name, type } of node.params) {
        const sources = usable.filter(([, source]) => source.returns === type);
        const how = pick(sources.length > 0 ? ['wire', 'wire', 'reroute', 'literal'] : ['literal', 'unset']);
        if (how === 'literal') inputs[name] = literalOf(type, pick);
        if (how === 'literal' || how === 'unset') continue;
        const [source] = pick(sources);
        isPortable &&= portable.has(source);
        if (how === 'reroute') nodes[`${id}.${name}`] = ['reroute', { input: from(source) }];
        inputs[name] = how === 'reroute' ? from(`${id}.${name}`, 'output') : from(source);
      }
      nodes[id] = [node.name, inputs];
      if (isPortable) portable.add(id);
      made.push([id, node]);
      usable.push([id, node]);
    }
    feedOutput(nodes, output, usable);
  }
  return nodes;
}

test('random graphs are valid', async () => {
  const materials = await Array.fromAsync({ length: RANDOM_GRAPHS }, (_, seed) => randomMaterial(seed));
  const shaders = materials.flatMap((nodes) => shadersOf(nodes));
  expect(shaders).toHaveLength(2 * RANDOM_GRAPHS);
  expect(await validate(shaders)).toBe('');
});

test('parameters are valid whatever their names', async () => {
  const kinds = ['float_parameter', 'vector_parameter', 'color_parameter'].map((type) => library.node(type)!);
  const names = [...TEXTS, ...IDS.filter((id) => id.trim()), 'discard', 'self', 'f32', 'p_fn', '_a'];
  const sources = names.map((_, index): [string, NodeMetadata] => [`p${index}`, kinds[index % kinds.length]!]);
  const nodes: Nodes = Object.fromEntries(sources.map(([id, { name }], index) => [id, [name, { name: names[index] }]]));
  for (const { output } of STAGES) feedOutput(nodes, output, sources);
  expect(await validate(shadersOf(nodes))).toBe('');
});

test('the examples are valid, as is the preview of a broken material, and a wrong shader is not', async () => {
  const project = new TestProject();
  const examples = fileURLToPath(new URL('../../examples/materials', import.meta.url));
  cpSync(examples, project.path('assets'), { recursive: true, filter: (path) => !path.endsWith('.build') });
  const { written, diagnostics } = await project.json(['build']);
  expect([written.length, diagnostics]).toEqual([3, []]);
  const preview = compile({
    loop: ['sin', { x: from('loop') }],
    wrong: ['vertex_normal'],
    out: [
      'fragment_output',
      { opacity: from('loop'), metallic: from('wrong'), normal: from('wrong'), roughness: 'inf' },
    ],
  });
  const wrong = 'fn f() -> f32 { return 1.0 / 0.0; }';
  const report = await validate([...written.map((file: string) => project.read(file)), preview.fragment, wrong]);
  expect([...new Set(report.match(/\d+\.wgsl/g))]).toEqual(['4.wgsl']);
});
