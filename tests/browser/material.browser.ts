import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { compile, from, materialOf, type Nodes } from '../shaders/materials.ts';
import { TestProject } from '../support/project.ts';
import { open, served, written } from './browser.ts';

const FILE = 'assets/Paint.material/shader_graph_save.json';
const [SPHERE, PLANE, BETWEEN] = [
  [128, 128],
  [384, 128],
  [256, 4],
] as const;

/** A material that glows in the colour of `source` and reflects nothing, so that its pixels are that colour exactly. */
const glowing = (nodes: Nodes, source: string) =>
  materialOf({
    ...nodes,
    out: ['fragment_output', { base_color: [0, 0, 0, 1], roughness: 1, emissive_color: from(source) }],
  });

/** Red, green, blue and alpha at a point of the material's picture, or of the node's, to the nearest tenth. */
const pixel =
  (page: Page, [x, y]: readonly [number, number], picture = 0) =>
  () =>
    page.evaluate(
      ([x, y, picture]) => {
        const canvas = document.querySelectorAll<HTMLCanvasElement>('.pictures canvas')[picture!];
        return [...(canvas?.getContext('2d')?.getImageData(x!, y!, 1, 1).data ?? [])].map(
          (byte) => Math.round(byte / 25.5) / 10,
        );
      },
      [x, y, picture],
    );

test('a material is drawn on a sphere and a plane, follows saves, and moves with time until it is paused', async () => {
  const project = new TestProject({ [FILE]: glowing({ colour: ['rgba', { r: 1, g: 0.4, a: 1 }] }, 'colour') });
  const { page } = await open(await served(project, 'Paint'), { hasGpu: true });
  await expect.poll(pixel(page, SPHERE)).toEqual([1, 0.4, 0, 1]);
  expect([await pixel(page, PLANE)(), await pixel(page, BETWEEN)()]).toEqual([
    [1, 0.4, 0, 1],
    [0, 0, 0, 0],
  ]);

  project.write(FILE, materialOf({ out: ['fragment_output', { base_color: [0, 0, 1, 1], roughness: 1 }] }));
  await expect.poll(pixel(page, PLANE)).toEqual([0, 0, 1, 1]);
  const [lit, shaded] = [await pixel(page, [90, 80])(), await pixel(page, [190, 195])()];
  expect(lit[2]! - shaded[2]!).toBeGreaterThan(0.3);

  project.write(
    FILE,
    glowing(
      { now: ['time'], cycle: ['fract', { x: from('now') }], colour: ['rgba', { r: from('cycle'), g: 1 }] },
      'colour',
    ),
  );
  await expect.poll(async () => (await pixel(page, PLANE)())[1]).toBe(1);
  await expect.poll(pixel(page, PLANE)).not.toEqual(await pixel(page, PLANE)());
  await page.getByRole('button', { name: 'Pause' }).click();
  const twice = async () => {
    const before = await pixel(page, PLANE)();
    await page.waitForTimeout(350);
    return String(before) === String(await pixel(page, PLANE)());
  };
  await expect.poll(twice).toBe(true);
});

test("any node's value is shown, parameters have controls, and colours have swatches", async () => {
  const nodes: Nodes = {
    tint: ['color_parameter', { name: 'tint', value: [0, 1, 0.2, 1] }],
    power: ['float_parameter', { name: 'power', value: 1, max: 2 }],
    scaled: ['color_multiply', { color: from('tint'), factor: from('power') }],
    stray_uv: ['vertex_uv'],
    stray_sum: ['add', { a: 0.2, b: from('power') }],
  };
  const project = new TestProject({ [FILE]: glowing(nodes, 'scaled') });
  const { page, search, violations } = await open(await written(project, ['graph', 'Paint']), { hasGpu: true });
  await expect.poll(pixel(page, PLANE)).toEqual([0, 1, 0.2, 1]);
  await page.getByRole('slider', { name: 'power' }).fill('0.4');
  await expect.poll(pixel(page, PLANE)).toEqual([0, 0.4, 0.1, 1]);
  await page.locator('[type=color]').fill('#ff0000');
  await expect.poll(pixel(page, PLANE)).toEqual([0.4, 0, 0, 1]);

  await search('stray_sum');
  await expect.poll(pixel(page, PLANE, 1)).toEqual([0.6, 0.6, 0.6, 1]);
  await search('stray_uv');
  await expect.poll(pixel(page, [384 + 87, 128 - 65], 1)).toEqual([0.9, 0.2, 0, 1]);
  await search('color_parameter');
  await expect.poll(() => page.locator('.pin .colour').getAttribute('style')).toContain('rgb(0, 255, 51)');
  expect(await violations()).toEqual([]);
  await page.getByRole('button', { name: 'Back to the defaults' }).click();
  await expect.poll(pixel(page, PLANE)).toEqual([0, 1, 0.2, 1]);
});

test("an error in the body of a game's node shows on that node alone, until it is mended", async () => {
  const library = (value: string) =>
    `/// @node\nfn glow() -> vec4<f32> {\n    return ${value};\n}\n/// @node\nfn sound(x: vec4<f32>) -> vec4<f32> {\n    return x;\n}\n`;
  const project = new TestProject({
    [FILE]: glowing({ first: ['glow'], second: ['sound', { x: from('first') }] }, 'second'),
    'assets/game.nodes.wgsl': library('vec3(1.0)'),
  });
  const { page, texts, textOf, search } = await open(await served(project, 'Paint'), { hasGpu: true });
  const badges = async () => (await texts()).filter((text) => text === '!').length;
  await expect.poll(textOf('.pictures')).toContain('Cannot be drawn');
  await page.keyboard.press('f');
  await expect.poll(badges).toBe(1);
  await search('first');
  await expect.poll(textOf('div.fault')).toMatch(/^WGSL glow does not compile: .*return vec3\(1.0\);/);
  project.write('assets/game.nodes.wgsl', library('vec4(1.0, 0.0, 1.0, 1.0)'));
  await expect.poll(pixel(page, SPHERE)).toEqual([1, 0, 1, 1]);
  await expect.poll(badges).toBe(0);
});

test('each output can go to a target of one, two or four channels', async () => {
  const project = new TestProject({ [FILE]: materialOf({ out: ['fragment_output'] }) });
  const { page } = await open(await written(project, ['graph', 'Paint']), { hasGpu: true });
  const refusals = await page.evaluate(
    async ({ vertex, fragment }) => {
      const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
      const formats = ['r8unorm', 'rg16float', 'rgba8unorm', 'rgba16float'] as const;
      const attempts = formats.flatMap((format) =>
        Array.from({ length: 8 }, (_, location) =>
          device.createRenderPipelineAsync({
            layout: 'auto',
            vertex: { module: device.createShaderModule({ code: vertex }) },
            fragment: {
              module: device.createShaderModule({ code: fragment }),
              targets: [...Array(location).fill(null), { format }],
            },
          }),
        ),
      );
      return (await Promise.allSettled(attempts)).flatMap((result) =>
        result.status === 'rejected' ? result.reason.message : [],
      );
    },
    compile({ out: ['fragment_output'], v: ['vertex_output'] }),
  );
  expect(refusals).toEqual([]);
});

test('without WebGPU the page says so', async () => {
  const project = new TestProject({ [FILE]: materialOf({ out: ['fragment_output'] }) });
  const { textOf } = await open(await written(project, ['graph', 'Paint']));
  await expect.poll(textOf('.material')).toContain('no WebGPU');
});
