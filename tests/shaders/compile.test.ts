import { describe, expect, test } from 'vitest';
import { floatLiteral } from '../../src/emit/wgsl/literals.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardShaderNodes } from '../../src/nodes/library/standard-shaders.ts';
import { hasShared, readShared } from '../support/shared.ts';
import { compile, compileText, from, materialOf, type Nodes, statementsOf } from './materials.ts';

const output = (inputs: Record<string, unknown>): Nodes => ({ out: ['fragment_output', inputs] });

test('only what feeds the output is emitted, and a shared value once', () => {
  const { fragment, files, faults } = compile({
    ...output({ metallic: from('sum'), roughness: from('t') }),
    sum: ['add', { a: from('t'), b: from('t') }],
    unused: ['perlin_2d'],
    t: ['time'],
  });
  expect(faults).toEqual([]);
  expect(Object.keys(files)).toEqual(['.build/fragment.wgsl']);
  expect(statementsOf(fragment)).toEqual([
    'let node_t_result = time();',
    'let node_sum_result = add(node_t_result, node_t_result);',
    'return fragment_output(vec4(1.0), node_sum_result, node_t_result, vec4(0.0), in_normal, 1.0, 1.0, 1.0);',
  ]);
  expect(fragment).not.toMatch(/noise|sampler/);
});

test('a wire beats a literal, which beats the default', () => {
  const material = materialOf({ v: ['vertex_output', { uv: [1, 2], normal: from('n') }], n: ['vertex_normal'] });
  material.main_graph.nodes.v!.properties.normal = { Vector3: [7, 7, 7] };
  const { vertex } = compileText(JSON.stringify(material));
  expect(statementsOf(vertex).at(-1)).toBe(
    'return vertex_output(vec4<f32>(0.0, 0.0, 0.0, 1.0), vec2<f32>(1.0, 2.0), node_n_result, vec3<f32>(0.0, 0.0, 0.0));',
  );
  expect(vertex.match(/@location\(\d\) \w+_attribute/g)).toEqual(['@location(1) normal_attribute']);
});

test('the order of keys does not change a shader', () => {
  const nodes: Nodes = { b: ['sin'], a: ['cos'], ...output({ metallic: from('a'), opacity: from('b') }) };
  expect(compile(Object.fromEntries(Object.entries(nodes).reverse())).files).toEqual(compile(nodes).files);
});

test('macros and reroutes leave only their nodes', () => {
  const g = new GraphBuilder('Test', { nodes: standardShaderNodes });
  const scale = g.macro('scale', { inputs: { x: 'f32', by: 'f32' }, outputs: { y: 'f32' }, defaults: { by: 2 } });
  scale.exit.with({ y: scale.node('multiply', { a: scale.entry.out('x'), b: scale.entry.out('by') }).named('m') });
  const first = g.call(scale, { x: 3 }).named('one');
  const knot = g.custom('reroute', { inputs: { input: '?' }, outputs: { output: '?' } }, { input: first });
  g.node('fragment_output', { metallic: g.call(scale, { x: knot, by: 5 }).named('two') });
  const { fragment, faults } = compileText(g.save());
  expect(faults).toEqual([]);
  expect(statementsOf(fragment).slice(0, -1)).toEqual([
    'let node_one__m_result = multiply(3.0, 2.0);',
    'let node_two__m_result = multiply(node_one__m_result, 5.0);',
  ]);
});

test('older graphs load', () => {
  const g = new GraphBuilder('Test', { nodes: standardShaderNodes });
  const pins = { inputs: { texture: 'TextureSrc', sampler: 'sampler' }, outputs: { result: 'vec4<f32>' } };
  const sample = g.custom('sample_texture', pins, { texture: 'a.png', sampler: g.node('time') }).named('s');
  const sink = g.custom('fragment_output', { inputs: { exec: 'exec', color: 'vec4<f32>' } }, { color: sample });
  g.custom('fragment_main', { outputs: { Body: 'exec' } }).next(sink);
  const { fragment, faults } = compileText(g.save());
  expect(faults).toEqual([]);
  expect(statementsOf(fragment)).toEqual([
    'let node_s_result = sample_texture(material_texture_0, vec2<f32>(0.0, 0.0));',
    expect.stringContaining('fragment_output(node_s_result, '),
  ]);
  expect(compile(output({ color: [1, 0, 0, 1] })).fragment).toContain('output(vec4<f32>(1.0, 0.0, 0.0, 1.0), ');
});

test('both stages number their textures alike', () => {
  const { fragment, vertex } = compile({
    z: ['sample_texture', { texture: 'z.png' }],
    again: ['sample_texture', { texture: 'z.png' }],
    a: ['sample_texture_level', { texture: 'a.png' }],
    v: ['vertex_output', { position: from('a') }],
    ...output({ base_color: from('z'), emissive_color: from('again') }),
  });
  const textures = (shader: string) => shader.match(/\/\/ ".*"\n.*binding\(\d+\)/g);
  expect(textures(vertex)).toEqual(['// "a.png"\n@group(0) @binding(2)']);
  expect(textures(fragment)).toEqual(['// "z.png"\n@group(0) @binding(3)']);
});

test.each<[string, Nodes, string[]]>([
  ['a mismatch', { n: ['time'], ...output({ base_color: from('n') }) }, ['E0001 out base_color']],
  [
    'a number as a texture',
    { n: ['time'], s: ['sample_texture_level', { texture: from('n') }], ...output({ base_color: from('s') }) },
    ['E0001 s texture'],
  ],
  [
    'a float as an index',
    { n: ['time'], b: ['break_vec2', { index: from('n') }], ...output({ opacity: from('b') }) },
    ['E0001 b index'],
  ],
  [
    'a cycle',
    { a: ['sin', { x: from('b') }], b: ['cos', { x: from('a') }], ...output({ opacity: from('b') }) },
    ['E0008 a'],
  ],
  ['an unknown node', { n: ['println'], ...output({ opacity: from('n') }) }, ['E0002 n']],
  ['no output', { a: ['time'], b: ['sin', { x: from('a') }] }, ['E0601 b']],
  ['no node', {}, ['E0601']],
  ['an event without its output', { e: ['vertex_main'], ...output({}) }, ['E0601 e']],
  ['two outputs', { ...output({}), second: ['fragment_output'] }, ['E0602 second']],
  ['a vertex node in the fragment stage', { n: ['vertex_color'], ...output({ base_color: from('n') }) }, ['E0603 n']],
  [
    'a node that feeds its own stage and the other',
    { n: ['frag_normal'], v: ['vertex_output', { normal: from('n') }], ...output({ normal: from('n') }) },
    ['E0603 n'],
  ],
  ['derivatives in the vertex stage', { n: ['normal_map'], v: ['vertex_output', { normal: from('n') }] }, ['E0603 n']],
  ['numbers outside f32', output({ metallic: 1e39, opacity: 'NaN' }), ['E0604 out metallic', 'E0604 out opacity']],
  ['a vector of the wrong length', output({ normal: [1, 2] }), ['E0007 out normal']],
  [
    'a texture that is not text',
    { s: ['sample_texture', { texture: 7 }], ...output({ base_color: from('s') }) },
    ['E0007 s texture', 'W0602 s texture'],
  ],
  ['a fault that feeds nothing', { n: ['nothing'], ...output({}) }, ['W0601 n']],
  ['a texture without a name', { s: ['sample_texture'], ...output({ base_color: from('s') }) }, ['W0602 s texture']],
])('reports %s', (_, nodes, expected) => {
  const { faults, diagnostics } = compile(nodes);
  expect(faults).toEqual(expected);
  expect(diagnostics[0]).toMatchObject({ file: 'shader_graph_save.json', line: expect.any(Number) });
});

test('a mismatch names the node that converts', () => {
  const { diagnostics } = compile({ n: ['rgb'], ...output({ base_color: from('n') }) });
  expect(diagnostics[0]!.help).toContain('`vec3_to_vec4`');
});

test('a chain of 50,000 nodes compiles', () => {
  const nodes: Nodes = { n0: ['time'], ...output({ opacity: from('n50000') }) };
  for (let index = 1; index <= 50_000; index++) nodes[`n${index}`] = ['sin', { x: from(`n${index - 1}`) }];
  expect(statementsOf(compileText(JSON.stringify(materialOf(nodes))).fragment)).toHaveLength(50_002);
});

test('a float has the fewest digits that give its f32', () => {
  const values = [0.1, 3, -0, 1e-60, 16777217, 1e30, 3.4028235e38];
  expect(values.map(floatLiteral)).toEqual([
    '0.1',
    '3.0',
    '-0.0',
    '0.0',
    '16777216.0',
    '1e+30',
    '3.4028234663852886e+38',
  ]);
});

test.skipIf(!hasShared)("the nodes are the engine's, pin for pin", () => {
  const catalog: { name: string; [key: string]: unknown }[] = JSON.parse(readShared('nodes/shader-catalog.json'));
  expect([...standardShaderNodes.nodeNames()].filter((name) => !name.endsWith('_parameter')).sort()).toEqual(
    catalog.map(({ name }) => name).sort(),
  );
  for (const { name, category, params, returns, conversion, upstream_stub } of catalog) {
    const node = standardShaderNodes.node(name)!;
    expect({
      name,
      category: node.category,
      params: node.params.map((pin) => ({ name: pin.name, type: pin.type.text })),
      returns: node.returns.kind === 'unit' ? null : node.returns.text,
      conversion: node.conversion ? (node.conversion.lossless ? 'lossless' : 'lossy') : undefined,
      upstream_stub: node.differsInEngine || undefined,
    }).toEqual({ name, category, params, returns, conversion, upstream_stub });
  }
});

describe('parameters', () => {
  const speed = (inputs: object = {}): Nodes[string] => ['float_parameter', { name: 'speed', value: 2, ...inputs }];

  test('become one block after the textures, and nodes with one name share a member', () => {
    const { fragment, vertex, faults } = compile({
      first: speed(),
      second: speed({ max: 9 }),
      tint: ['color_parameter', { name: 'Base Tint' }],
      unused: ['vector_parameter', { name: 'unused' }],
      texel: ['sample_texture', { texture: 'a.png' }],
      out: [
        'fragment_output',
        { metallic: from('first'), roughness: from('second'), base_color: from('tint'), emissive_color: from('texel') },
      ],
      v: ['vertex_output'],
    });
    expect(faults).toEqual([]);
    expect(fragment).toContain(
      '{\n    Base_Tint: vec4<f32>, // "Base Tint", at byte 0\n    speed: f32, // "speed", at byte 16\n}',
    );
    expect(fragment.match(/@binding\(\d\) var\S* \w+/g)?.slice(2)).toEqual([
      '@binding(2) var material_texture_0',
      '@binding(3) var<uniform> material_parameters',
    ]);
    expect(statementsOf(fragment)).toContain('let node_second_result = float_parameter(material_parameters.speed);');
    expect(vertex).not.toContain('material_parameters');
  });

  test.each<[string, Nodes[string]]>([
    ['E0609 b name', speed({ name: ' ' })],
    ['E0609 b value', speed({ name: 'other', value: from('a') })],
    ['E0610 b name', speed({ value: 3 })],
    ['E0610 b name', ['vector_parameter', { name: 'speed' }]],
    ['E0604 b value', speed({ name: 'other', value: 1e39 })],
  ])('%s', (fault, b) => {
    const pin = b[0] === 'float_parameter' ? 'roughness' : 'normal';
    const { faults } = compile({ a: speed(), b, out: ['fragment_output', { metallic: from('a'), [pin]: from('b') }] });
    expect(faults).toEqual([fault]);
  });
});
