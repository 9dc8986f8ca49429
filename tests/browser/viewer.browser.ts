import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { generateClass } from '../../bench/graphs.ts';
import { classFile, TestProject } from '../support/project.ts';
import { AWKWARD, awkward, counter, mistyped, serve } from '../view/samples.ts';
import { open, written } from './browser.ts';

describe('a page in a file', () => {
  let url: string;
  let counterUrl: string;
  beforeAll(async () => {
    const project = new TestProject();
    for (const g of [counter(), mistyped(), awkward()]) project.writeClass(g.name, g.save());
    url = await written(project, ['graph']);
    counterUrl = `${url}#file=${classFile('Counter')}`;
  });

  test('the map opens a class, a call opens its macro, and the breadcrumb and Back return', async () => {
    const { page, clickNode, texts, textOf } = await open(url);
    const crumbs = async () => (await page.locator('.crumb').allTextContents()).slice(1);
    await clickNode('Counter', 2);
    await expect.poll(texts).toEqual(expect.arrayContaining(['Begin Play', '"counted"', 'Counts once']));
    await clickNode('twice', 2);
    await expect.poll(texts).toContain('Multiply');
    expect(await crumbs()).toEqual(['Counter', 'twice']);
    await page.reload();
    await expect.poll(crumbs).toEqual(['Counter', 'twice']);
    await page.locator('.crumb', { hasText: 'Counter' }).click();
    await expect.poll(textOf('.identity')).toBe('macro:twice · call');
    await page.goBack();
    await expect.poll(texts).toContain('Multiply');
  });

  test('a double click opens a macro that the panel of the first click moves', async () => {
    const { page, locate } = await open(counterUrl);
    const { x, y } = await locate('twice');
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(1300, 400);
    await page.mouse.up();
    await page.mouse.down();
    await page.mouse.up();
    await page.locator('.inspector').waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await locate('Multiply');
  });

  test('dragging pans, the wheel zooms about the pointer, and F fits', async () => {
    const { page, locate } = await open(counterUrl);
    const near = (x: number, y: number) => ({ x: expect.closeTo(x, -0.5), y: expect.closeTo(y, -0.5) });
    await locate('Println');
    await page.keyboard.press('f');
    const start = await locate('Println');
    await page.mouse.move(400, 80);
    await page.mouse.down();
    await page.mouse.move(340, 130);
    await page.mouse.up();
    await expect.poll(() => locate('Println')).toMatchObject(near(start.x - 60, start.y + 50));
    const zoom = await page.locator('.zoom').textContent();
    await page.mouse.move(start.x - 60, start.y + 50);
    await page.mouse.wheel(0, -100);
    await expect.poll(() => page.locator('.zoom').textContent()).not.toBe(zoom);
    expect(await locate('Println')).toMatchObject(near(start.x - 60, start.y + 50));
    await page.keyboard.press('f');
    await expect.poll(() => locate('Println')).toMatchObject(near(start.x, start.y));
  });

  test('a node shows its Rust and bytecode, and code leads back to its node', async () => {
    const { page, clickNode, textOf } = await open(counterUrl);
    await clickNode('Println');
    await expect.poll(textOf('.marked')).toContain('println(cx, "counted")');
    await page.locator('.code .call', { hasText: 'wrapping_mul' }).click();
    await expect.poll(textOf('.identity')).toBe('multiply · product');
    await page.getByRole('button', { name: 'Bytecode' }).click();
    await expect.poll(textOf('.marked')).toContain('multiply');
    expect(await textOf('.marked')()).not.toContain('println');
  });

  test('search finds classes, literals, and nodes inside macros', async () => {
    const { search, textOf, locate } = await open(url);
    await locate('Counter');
    await search('counter');
    await locate('Println');
    await search('counted');
    await expect.poll(textOf('.identity')).toBe('println · say');
    await search('multip');
    await expect.poll(textOf('.identity')).toBe('multiply · product');
  });

  test('a problem in the list jumps to its marked node', async () => {
    const { page, texts, textOf } = await open(url);
    await page.locator('.findings .row', { hasText: 'E0001' }).click();
    await expect.poll(textOf('.identity')).toBe('for_loop · loop');
    expect(await textOf('.fault')()).toContain('E0001');
    expect(await texts()).toEqual(expect.arrayContaining(['For Loop', '!']));
  });

  test("the theme is the system's until it is switched", async () => {
    const { page } = await open(url, { theme: 'light' });
    const brightness = () =>
      page.evaluate(() => document.querySelector('canvas')!.getContext('2d')!.getImageData(0, 0, 1, 1).data[0]);
    await expect.poll(brightness).toBeGreaterThan(200);
    await page.getByRole('button', { name: 'Light or dark' }).click();
    await expect.poll(brightness).toBeLessThan(50);
  });

  test("a graph's text stays text", async () => {
    const { page, clickNode, textOf } = await open(`${url}#file=${classFile('Awkward')}`);
    await clickNode('Println');
    await expect.poll(textOf('.identity')).toContain(AWKWARD.slice(0, 40));
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.evaluate('window.ran')).toBeUndefined();
  });
});

test('a picture is well-formed whatever text its graph holds', async () => {
  const project = new TestProject({ [classFile('Awkward')]: awkward().save() });
  const { page, textOf } = await open(await written(project, ['graph', 'Awkward'], 'x.svg'));
  expect(await page.locator('parsererror, img, script').count()).toBe(0);
  expect(await textOf('title')()).toContain(AWKWARD.slice(0, 40));
});

test('a served page follows saves, broken ones too, and keeps its view', async () => {
  const project = new TestProject({ [classFile('Counter')]: counter().save() });
  const server = await serve(project, 'Counter');
  onTestFinished(async () => void (await server.stop()));
  const { page, locate, textOf } = await open(server.url);
  await locate('Begin Play');
  await page.keyboard.press('f');
  const fitted = await locate('"counted"');
  await page.keyboard.press('-');
  await expect.poll(() => locate('"counted"')).not.toEqual(fitted);
  const { x, y } = await locate('"counted"');
  project.writeClass('Counter', counter('done').save());
  expect(await locate('"done"')).toMatchObject({ x, y });
  project.writeClass('Counter', '{');
  await expect.poll(textOf('.notice')).toContain('Counter cannot be read.');
  project.writeClass('Counter', counter('again').save());
  expect(await locate('"again"')).toMatchObject({ x, y });
  project.writeClass('Counter', counter('again').save().replace('Counts once', 'Only a comment changed'));
  await locate('Only a comment changed');
  project.writeClass('Mistyped', mistyped().save());
  await expect.poll(textOf('.documents')).toContain('Mistyped1');
  await server.stop();
  await expect.poll(textOf('.connection')).toContain('stopped');
});

test('of a class of 5,000 nodes, only what is in view is drawn or listed', async () => {
  const project = new TestProject({ [classFile('Huge')]: generateClass({ nodes: 5000, name: 'Huge' }) });
  const { page, search, texts, textOf } = await open(await written(project, ['graph', 'Huge']));
  await expect.poll(textOf('.caption')).toMatch(/^[45],\d{3} nodes/);
  await search('n4000');
  await expect.poll(textOf('.identity')).toMatch(/ n4000$/);
  expect(await texts()).toContain(await textOf('.details .title')());
  expect((await texts()).length).toBeLessThan(500);
  await expect.poll(() => page.locator('.line').count()).toBeGreaterThan(0);
  expect(await page.locator('.line').count()).toBeLessThan(100);
});
