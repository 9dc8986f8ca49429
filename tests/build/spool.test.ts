import { expect, test } from 'vitest';
import { Spool } from '../../src/build/jobs/spool.ts';

test('gives back the files that did not fit in memory', () => {
  using spool = new Spool(10);
  const builds: Record<string, string>[] = [{ a: 'fits' }, { b: 'Tür 🚪 does not', empty: '' }, { c: 'nor this' }];
  const kept = builds.map((texts) => spool.keep(texts));
  expect(kept.map((texts, at) => texts === builds[at])).toEqual([true, false, false]);
  expect(kept.map((texts) => ({ ...texts }))).toEqual(builds);
});
