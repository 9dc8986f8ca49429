import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import type { TestProject } from '../support/project.ts';
import { serve } from '../view/samples.ts';

/** WebGPU on the processor, for a machine that has no graphics card. */
const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-unsafe-swiftshader'];
const OFFLINE_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error('The browser tests need chromium on PATH, or its path in CHROMIUM.');
  return path;
}

/** By whether it has WebGPU. Each is started when a test first needs it. */
const browsers = new Map<boolean, Promise<Browser>>();
afterAll(() => Promise.all(browsers.values().map(async (browser) => (await browser).close())));

function launch(hasGpu: boolean) {
  const args = [...OFFLINE_FLAGS, ...(hasGpu ? WEBGPU_FLAGS : ['--disable-gpu'])];
  return chromium.launch({ executablePath: findChromium(), args });
}

/** Runs a command that writes a page or a picture, and gives the file's address. */
export async function written(project: TestProject, args: string[], file = 'page.html') {
  const { stderr } = await project.run([...args, '--out', file]);
  expect(project.exists(file), stderr).toBe(true);
  return pathToFileURL(project.path(file)).href;
}

/** Serves the project until the test ends, and gives its address. */
export async function served(project: TestProject, ...args: string[]) {
  const server = await serve(project, ...args);
  onTestFinished(async () => void (await server.stop()));
  return server.url;
}

interface DrawnText {
  text: string;
  x: number;
  y: number;
}

/** Runs in the page. A canvas has no elements to query, so this notes the texts of its latest frame and their places. */
function recordTexts() {
  const drawn: DrawnText[] = [];
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, resetTransform } = prototype;
  prototype.resetTransform = function () {
    drawn.length = 0;
    resetTransform.call(this);
  };
  prototype.fillText = function (text, x, y) {
    const { left, top } = this.canvas.parentElement!.getBoundingClientRect();
    const at = this.getTransform().transformPoint({ x, y });
    drawn.push({ text, x: left + at.x, y: top + at.y });
    fillText.call(this, text, x, y);
  };
  Object.assign(window, { drawn });
}

/** Opens a page for one test, which fails if the page reports an error. */
export async function open(url: string, options: { theme?: 'dark' | 'light'; width?: number; hasGpu?: boolean } = {}) {
  const { theme = 'dark', width = 1500, hasGpu = false } = options;
  const browser = await browsers.getOrInsertComputed(hasGpu, launch);
  const page = await browser.newPage({ viewport: { width, height: 900 }, colorScheme: theme });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.addInitScript(recordTexts);
  await page.goto(url);

  const drawn = () =>
    page.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return (window as unknown as { drawn: DrawnText[] }).drawn;
    });
  const texts = async () => (await drawn()).map(({ text }) => text);
  const locate = async (text: string) => {
    await expect.poll(texts).toContain(text);
    return (await drawn()).find((it) => it.text === text)!;
  };
  return {
    page,
    texts,
    locate,
    /** The texts of the rows that are in view in a list. */
    rows: (list: string) => () => page.locator(`.${list} [role=option]`).allTextContents(),
    /** Whether a point of the window shows the graph, with no panel over it. */
    showsGraphAt: ({ x, y }: { x: number; y: number }) =>
      page.evaluate(([x, y]) => Boolean(document.elementFromPoint(x!, y!)?.closest('.surface')), [x, y]),
    /** What axe-core finds wrong with the page as it is now. */
    async violations() {
      await page.evaluate(axe.source);
      const { violations } = (await page.evaluate('axe.run()')) as axe.AxeResults;
      return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
      );
    },
    textOf: (selector: string) => async () => (await page.locator(selector).allTextContents()).join(''),
    async clickNode(title: string, clickCount = 1) {
      const { x, y } = await locate(title);
      await page.mouse.click(x + 4, y - 3, { clickCount });
    },
    async search(words: string) {
      await page.getByRole('searchbox').fill(words);
      await page.keyboard.press('Enter');
    },
  };
}
