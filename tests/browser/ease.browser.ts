import { beforeAll, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { classFile } from '../support/project.ts';
import { counter, counterTrace, mistyped, village } from '../view/samples.ts';
import { open, written } from './browser.ts';

let url: string;
const at = (name: string) => `${url}#file=${classFile(name)}`;
let replayUrl: string;

beforeAll(async () => {
  const long = new GraphBuilder('Long');
  long
    .node('begin_play')
    .next(
      ...Array.from({ length: 30 }, (_, step) => long.node('println', { message: `line ${step}` }).named(`say${step}`)),
    );
  const project = village(40);
  for (const g of [counter(), mistyped(), long]) project.writeClass(g.name, g.save());
  const failures = [
    { text: 'Step 2: expected `first.count` to be 1', after: 11, frame: 1, instance: 'first', variable: 'count' },
  ];
  project.write('trace.json', { ...counterTrace(), truncated: true, failures });
  url = await written(project, ['graph']);
  replayUrl = await written(project, ['graph', '--trace', 'trace.json'], 'replay.html');
});

test('a large graph opens at a readable size on its first event, and the minimap leads to the rest', async () => {
  const { page, texts, textOf, locate, showsGraphAt } = await open(at('Long'));
  expect(await showsGraphAt(await locate('Begin Play'))).toBe(true);
  expect(await textOf('.zoom')()).toBe('90%');
  const { x, y, width, height } = (await page.locator('.minimap').boundingBox())!;
  await page.mouse.click(x + width - 5, y + height / 2);
  await expect.poll(texts).toContain('"line 29"');
});

test.each([1500, 700])('at %i pixels no panel covers the selected node', async (width) => {
  const { page, locate, showsGraphAt } = await open(at('Long'), { width });
  const title = width > 1000 ? '"line 2"' : '"line 0"';
  const { x, y } = await locate(title);
  await page.mouse.click(x, y);
  await page.locator('.inspector .marked').first().waitFor();
  await expect.poll(async () => showsGraphAt(await locate(title))).toBe(true);
  const graph = (await page.locator('.surface').boundingBox())!;
  expect([graph.width >= 700, graph.height >= 400]).toEqual([true, true]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});

test('Tab visits every panel and comes round', async () => {
  const { page } = await open(`${at('Counter')}&node=say`);
  await page.locator('.code').waitFor();
  const visited: (string | undefined)[] = [];
  for (let press = 0; press < 40; press++) {
    await page.keyboard.press('Tab');
    const panel = await page.evaluate(
      () => document.activeElement?.closest('.top, .sidebar, .viewport, .dock, .inspector')?.className,
    );
    if (panel && panel !== visited.at(-1)) visited.push(panel);
  }
  expect(visited.slice(0, 6)).toEqual(['top', 'sidebar', 'viewport', 'dock', 'inspector', 'top']);
});

test('the keys go from node to node, pan, open macros and work lists, and the focus is never lost', async () => {
  const { page, textOf, locate } = await open(at('Counter'));
  const focused = () => page.evaluate(() => document.activeElement?.id);
  const press = async (key: string, identity: string) => {
    await page.keyboard.press(key);
    await expect.poll(textOf('.identity')).toBe(identity);
  };
  const { x } = await locate('Begin Play');
  await page.keyboard.press('a');
  await expect.poll(async () => Math.round((await locate('Begin Play')).x - x)).toBe(120);
  await press('ArrowRight', 'begin_play · start');
  await press('ArrowRight', 'set_count · store');
  await press('ArrowRight', 'println · say');
  await press('ArrowLeft', 'set_count · store');
  await press('ArrowDown', 'macro:twice · call');

  await page.getByRole('button', { name: 'Open macro' }).press('Enter');
  await locate('Multiply');
  await expect.poll(focused).toBe('surface');
  await page.locator('.documents').focus();
  for (const key of ['End', 'Enter']) await page.keyboard.press(key);
  await expect.poll(textOf('.breadcrumb')).toContain('Shared');
  expect(await focused()).toBe('documents');
});

test.each(['dark', 'light'] as const)('axe-core finds nothing wrong in the %s theme', async (theme) => {
  const { page, violations, search, clickNode, textOf } = await open(url, { theme });
  await clickNode('House0');
  await page.locator('.links').waitFor();
  expect(await violations()).toEqual([]);
  await page.locator('.findings .row', { hasText: 'E0001' }).click();
  await page.locator('.fault').waitFor();
  expect(await violations()).toEqual([]);
  await search('multiply');
  await page.getByRole('button', { name: 'Uses of multiply' }).click();
  await page.getByRole('searchbox').fill('house');
  await expect.poll(textOf('.results p')).toContain('results');
  expect(await violations()).toEqual([]);

  await page.goto(replayUrl);
  await page.locator('.marked').first().waitFor();
  expect(await violations()).toEqual([]);
  await page.setViewportSize({ width: 700, height: 900 });
  expect(await violations()).toEqual([]);
});
