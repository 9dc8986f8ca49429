import { expect, test } from 'vitest';
import { AS_DECLARED, pinsText } from '../../src/nodes/library/search.ts';
import { createShaderProvider, standardShaderLibrary } from '../../src/nodes/library/standard-shaders.ts';
import { readShaderLibrary } from '../../src/nodes/wgsl/read-library.ts';

function read(...texts: string[]) {
  const files = texts.map((text, index) => ({ file: `${index}.nodes.wgsl`, text }));
  const { library, diagnostics } = readShaderLibrary(files, standardShaderLibrary);
  const faults = diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`);
  return { library, nodes: createShaderProvider(library), faults };
}

test('a function becomes a node', () => {
  const { nodes, faults } = read(`
    /// Aims.
    /// @node Look
    /// @default gain HALF * 3.0
    /// @outputs r, y
    @must_use fn mix_(target_: vec3f, map: texture_2d<f32>, /* a, /* b */ } */ gain: f32,) -> vec2<f32> {
      return target_.xy * gain;
    }
    const HALF = 0.5;`);
  expect(faults).toEqual([]);
  const node = nodes.node('mix')!;
  expect(node).toMatchObject({ category: 'Look', doc: 'Aims.', provider: 'game' });
  expect(pinsText(node, AS_DECLARED)).toBe('(target: vec3<f32>, map: TextureSrc, gain: f32) -> (r: f32, y: f32)');
  expect(nodes.code('mix')).toEqual({
    function: 'mix_',
    needs: ['mix_', 'HALF'],
    stage: null,
    parameter: null,
    defaults: [null, null, 'HALF * 3.0'],
  });
});

test('a node needs what it reaches in any file, and not what its locals hide', () => {
  const { nodes, faults } = read(
    `/// @node
    fn a(time: f32) -> f32 {
      { let K = 2.0; var<function> rgb = K; }
      let panner = b();
      let J = J + panner;
      return time * K * J * uniforms.time;
    }`,
    'const K = 1.0; const J = 1.0; const UNUSED = 1.0; fn b() -> f32 { return frag_uv().x; }',
  );
  expect(faults).toEqual([]);
  expect(nodes.code('a').needs.toSorted()).toEqual(['J', 'K', 'Uniforms', 'a', 'b', 'frag_uv', 'in_uv', 'uniforms']);
  expect(nodes.code('a').stage).toBe('fragment');
});

test('comments and line endings are no part of the code', () => {
  const plain = 'fn f() -> f32 {\n  return 1.0;\n}';
  const noisy = '\uFEFFfn f() -> f32 { // One.\r\n  // Always.\r\n\r\n  return 1.0;\r\n}\r\n';
  expect(read(noisy).library).toEqual(read(plain).library);
});

const ONE = '-> f32 { return 1.0; }';

test.each([
  ['fn f() {\n  let a = (1;\n}', 'E0605 3:1'],
  ['\nfn f() {', 'E0605 2:8'],
  ['/* open', 'E0605 1:1'],
  ['#import x', 'E0605 1:1'],
  ['enable f16;', 'E0605 1:1'],
  ['const A = 1\nfn f() {}', 'E0605 1:7'],
  ['fn f(a) {}', 'E0605 1:6'],
  ['@group(1) @binding(0) var map: texture_2d<f32>;', 'E0605 1:27'],
  ['@fragment fn main() {}', 'E0605 1:14'],
  ['/// @node\nfn f() {}', 'E0606 2:4'],
  [`/// @node\nfn f(m: mat2x2<f32>) ${ONE}`, 'E0606 2:6'],
  [`/// @node\nfn f(a: f32, a_: f32) ${ONE}`, 'E0606 2:14'],
  [`/// @node\n/// @defualt a 1.0\nfn f(a: f32) ${ONE}`, 'E0606 2:5'],
  [`/// @node\n/// @default b 1.0\nfn f(a: f32) ${ONE}`, 'E0606 2:5'],
  [`/// @node\n/// @outputs x\nfn f() ${ONE}`, 'E0606 2:5'],
  [`/// @node\n/// @conversion lossy\nfn f() ${ONE}`, 'E0606 2:5'],
  ['/// @node\nfn f() -> vec2f { return frag_uv() + vertex_uv(); }', 'E0606 2:4'],
  [`fn mix() ${ONE}`, 'E0607 1:4'],
  [`fn lerp() ${ONE}`, 'E0607 1:4'],
  [`fn normal() ${ONE}`, 'E0607 1:4'],
  [`/// @node\nfn lerp_() ${ONE}`, 'E0607 2:4'],
  [`fn f(target: f32) ${ONE}`, 'E0607 1:6'],
  ['const A = 1;\nconst A = 2;', 'E0607 2:7'],
  ['fn f() -> f32 {\n  return lrep(1.0);\n}', 'E0608 2:10'],
  ['fn f() -> f32 { return f(); }', 'E0608 1:4'],
])('%j is %s', (text, fault) => {
  const { faults, nodes } = read(text, `/// @node\nfn sound() ${ONE}`);
  expect(faults).toEqual([fault]);
  expect(nodes.node('sound')!.unavailable).toContain('0.nodes.wgsl');
});

test('a file that is cut off anywhere gives diagnostics, and never throws', () => {
  const text =
    'struct S { @size(16) a: f32 }\nvar<private> v: S;\n/// @node\n@must_use fn f(a: vec2<f32>) -> S { return v; }';
  const accepted = [...text].map((_, end) => text.slice(0, end + 1)).filter((part) => read(part).faults.length === 0);
  expect(accepted.filter((part) => !/([;}]\s*|\/\/.*\n?)$/.test(part))).toEqual([]);
});
