import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { FAULTS } from '../../src/diagnostics/catalogue/index.ts';
import { explainCode } from '../../src/diagnostics/explain.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const codes = FAULTS.map(({ code }) => code);

function readAll(pattern: string) {
  const files = glob.sync(pattern, { cwd: root, absolute: true, ignore: ['**/catalogue.test.ts', '**/target/**'] });
  return files.map((file) => readFileSync(file, 'utf8')).join('\n');
}

test('codes are well formed and unique', () => {
  expect(codes.filter((code) => !/^[EW]\d{4}$/.test(code))).toEqual([]);
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test('every fault that is defined is in the index', () => {
  const defined = readAll('src/**/*.ts').match(/(?<=\bcode: ')[EW]\d{4}(?=')/g)!;
  expect(defined.filter((code) => !codes.includes(code))).toEqual([]);
});

test('every code is named by a test or a fixture', () => {
  const named = new Set(readAll('tests/**').match(/\b[EW]\d{4}\b/g));
  expect(codes.filter((code) => !named.has(code))).toEqual([]);
});

test('a code is explained in either letter case', () => {
  expect(explainCode('e0105')).toMatch(/^E0105: The file is a Git LFS pointer\n[\s\S]*git lfs pull/);
  expect(explainCode('W0103')).toContain("diagnostics: { W0103: 'off' }");
  expect(explainCode('Door')).toBeUndefined();
});
