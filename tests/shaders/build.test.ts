import { execa } from 'execa';
import { expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardShaderNodes } from '../../src/nodes/library/standard-shaders.ts';
import { TestProject } from '../support/project.ts';
import { from, materialOf, type Nodes } from './materials.ts';

const graphFile = (name: string) => `assets/${name}.material/shader_graph_save.json`;
const shaderFile = (name: string, stage = 'fragment') => `assets/${name}.material/.build/${stage}.wgsl`;
const flat = (opacity: unknown, more: Nodes = {}) => materialOf({ out: ['fragment_output', { opacity }], ...more });
const NODES_FILE = 'assets/game.nodes.wgsl';
const glow = (value: string) =>
  `/// @node\nfn glow() -> f32 { return level(); }\nfn level() -> f32 { return ${value}; }\n`;
const GLOWING = flat(from('g'), { g: ['glow'] });

function emptyClass() {
  const g = new GraphBuilder();
  g.node('begin_play');
  return g.save();
}

test('materials are cached, mended, pruned and cleaned as classes are', async () => {
  const project = new TestProject({
    [graphFile('Water')]: flat(0.5, { v: ['vertex_output'] }),
    [graphFile('Rock')]: flat(1),
  });
  project.writeClass('Water', emptyClass());
  expect(await project.json(['check'])).toMatchObject({ ok: true, written: [] });
  expect((await project.json(['build', '--verify'])).diagnostics).toHaveLength(4);
  expect(await project.json(['build', '--jobs', '2'])).toMatchObject({
    ok: true,
    compiled: ['Rock', 'Water', 'Water'],
  });
  expect(await project.json(['build'])).toMatchObject({ compiled: [], cached: 3 });

  project.write(shaderFile('Rock'), 'altered');
  project.write(graphFile('Water'), flat(0.5));
  expect(await project.json(['build'])).toMatchObject({
    written: [shaderFile('Rock')],
    removed: [shaderFile('Water', 'vertex')],
  });

  project.write(graphFile('Water'), flat('half'));
  expect(await project.json(['build'])).toMatchObject({ exitCode: 1, diagnostics: [{ node: 'out', class: 'Water' }] });
  expect(project.read(shaderFile('Water'))).toContain('0.5, 1.0);');

  project.remove(graphFile('Water'));
  project.remove('.pulsar-cache');
  expect(await project.json(['build'])).toMatchObject({ ok: true, removed: [shaderFile('Water')] });
  await project.run(['clean']);
  expect(project.list('**/*.wgsl')).toEqual([]);
});

test("a material follows the game's nodes and the library macros that it uses", async () => {
  const library = (factor: number) => {
    const g = new GraphBuilder('Looks', { nodes: standardShaderNodes });
    const dim = g.macro('dim', { inputs: {}, outputs: { y: 'f32' } });
    dim.exit.with({ y: dim.node('constant_f32', { value: factor }) });
    return g.saveLibrary();
  };
  const project = new TestProject({
    [graphFile('Glow')]: GLOWING,
    [graphFile('Dim')]: flat(from('m', 'y'), { m: ['macro:dim'] }),
    'libraries/Looks.json': library(0.25),
  });
  expect((await project.json(['build'])).diagnostics).toMatchObject([{ code: 'E0002', node: 'g' }]);
  const rebuiltAfter = async (file: string, text: string) => {
    project.write(file, text);
    return (await project.json(['build'])).compiled;
  };
  expect(await rebuiltAfter(NODES_FILE, glow('1.0'))).toEqual(['Glow']);
  expect(await rebuiltAfter(NODES_FILE, `// A remark.\nconst OTHER = 1;\n${glow('1.0')}`)).toEqual([]);
  expect(await rebuiltAfter(NODES_FILE, glow('2.0'))).toEqual(['Glow']);
  expect(await rebuiltAfter('libraries/Looks.json', library(0.75))).toEqual(['Dim']);
  expect(project.read(shaderFile('Dim'))).toContain('constant_f32(0.75)');

  expect((await project.json(['explain', 'Glow'])).dependsOn).toEqual([{ kind: 'shader', name: 'glow', found: true }]);
  expect((await project.json(['inspect', 'Glow.material'])).text).toContain(project.read(shaderFile('Glow')));
  expect((await project.run(['nodes', 'glow'])).stdout).toContain("glow() -> f32  shader, General, the game's");

  project.write(NODES_FILE, glow('missing()'));
  const { diagnostics } = await project.json(['build']);
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'E0608', file: NODES_FILE, line: 3 }));
  expect(project.read(shaderFile('Glow'))).toContain('return 2.0;');
});

test('two materials of one name are an error', async () => {
  const project = new TestProject({ [graphFile('a/Rock')]: flat(1), [graphFile('b/rock')]: flat(1) });
  expect(await project.json(['build'])).toMatchObject({ written: [], diagnostics: [{ code: 'E0305' }] });
});

test('the watcher follows graphs and node files', async () => {
  const project = new TestProject({ [graphFile('Glow')]: flat(1), [NODES_FILE]: glow('1.0') });
  const watcher = project.start(['build', '--watch', '--format', 'json']);
  const until = async (text: string) => {
    do await watcher.nextLine();
    while (!project.read(shaderFile('Glow')).includes(text));
  };
  try {
    await until('fragment_main');
    project.write(graphFile('Glow'), GLOWING);
    await until('return 1.0;');
    project.write(NODES_FILE, glow('7.0'));
    await until('return 7.0;');
  } finally {
    await watcher.stop();
  }
  expect((await project.json(['build', '--verify'])).ok).toBe(true);
});

test('the crate holds each shader as a constant', async () => {
  const textured = materialOf({
    s: ['sample_texture', { texture: 'a "b".png' }],
    out: ['fragment_output', { base_color: from('s') }],
  });
  const project = new TestProject({
    [graphFile('Type')]: textured,
    [graphFile('Deep Sea')]: flat(1, {
      type: ['float_parameter', { name: 'type', value: 0.5 }],
      wind: ['vector_parameter', { name: 'Wind Speed', value: [1, 2, -3] }],
      tint: ['color_parameter', { name: 'tint' }],
      uv: ['vec2', { x: from('type') }],
      v: ['vertex_output', { position: from('tint'), normal: from('wind'), uv: from('uv') }],
    }),
    'main.rs': `#[path = "generated/src/shaders/mod.rs"] pub mod shaders;
      use shaders::deep_sea::Parameters;
      fn main() {
        let bytes = Parameters { wind_speed: [4.0, 5.0, 6.0], ..Default::default() }.to_bytes();
        let floats: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        print!("{} {:?} {floats:?} ", Parameters::BINDING, Parameters::DEFAULT.wind_speed);
        print!("{:?}{}{}", shaders::type_::TEXTURES, shaders::type_::FRAGMENT, shaders::deep_sea::VERTEX); }`,
  });
  expect((await project.json(['build', '--release', '--no-cargo'])).ok).toBe(true);
  expect(project.read('generated/src/lib.rs')).toContain('\npub mod shaders;');
  await execa('rustc', ['--edition', '2024', 'main.rs'], { cwd: project.root });
  const { stdout } = await execa(project.path('main'), { stripFinalNewline: false });
  const shaders = project.read(shaderFile('Type')) + project.read(shaderFile('Deep Sea', 'vertex'));
  expect(stdout).toBe(
    `2 [1.0, 2.0, -3.0] [4.0, 5.0, 6.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0] [(2, "a \\"b\\".png")]${shaders}`,
  );

  project.remove('assets/Type.material');
  expect((await project.json(['build', '--target', 'rust'])).removed).toEqual([
    'generated/src/shaders/type_/fragment.wgsl',
  ]);
});
