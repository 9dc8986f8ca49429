import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { generatedFiles } from '../scripts/generated-files.ts';

const read = (path: string) => readFileSync(path, 'utf8');
const pages = glob.sync(['*.md', 'docs/**/*.md', 'examples/README.md']);
const proseOf = (page: string) => read(page).replace(/^```.*?^```/gms, '');
const linksOn = (page: string) =>
  [
    ...proseOf(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g),
  ].map(([, path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));
const anchorsOn = (page: string) =>
  proseOf(page)
    .match(/(?<=^#+ ).*/gm)
    ?.map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test.each(Object.entries(generatedFiles()).map(([path, text]) => ({ path, text })))(
  '$path is current: if not, run `npm run generate`',
  ({ path, text }) => expect(read(path)).toBe(text),
);

test.each(pages)('each link on %s leads somewhere', (page) => {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOn(file)?.includes(anchor));
  expect(linksOn(page).filter(isBroken)).toEqual([]);
});

test('each page that the source names exists', () => {
  const files = glob.sync('{src,runtime,templates}/**/*.{ts,rs,json,template}', { ignore: ['**/target/**'] });
  const named = files.flatMap((file) => read(file).match(/\bdocs\/[\w/-]+\.md/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});

test("the manual's index leads to every page", () => {
  const listed = linksOn('docs/README.md').map(({ file }) => file);
  expect(glob.sync('docs/*/*.md').filter((page) => !listed.includes(join(page)))).toEqual([]);
});
