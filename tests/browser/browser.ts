import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const OFFLINE_FLAGS = [
  '--disable-gpu',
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

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE_FLAGS });
});
afterAll(() => browser.close());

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
export async function open(url: string, colorScheme: 'dark' | 'light' = 'dark') {
  const page = await browser.newPage({ viewport: { width: 1500, height: 900 }, colorScheme });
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
