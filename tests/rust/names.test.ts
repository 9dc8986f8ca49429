import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { classFolders } from '../../src/emit/rust/index.ts';
import { classStructName, hostMethodName } from '../../src/emit/rust/names.ts';
import type { NodeMetadata } from '../../src/nodes/library/metadata.ts';

const runtimeSource = (file: string) =>
  readFileSync(new URL(`../../runtime/core/src/${file}`, import.meta.url), 'utf8');

test('no class hides a type of the prelude', () => {
  const imports = runtimeSource('prelude.rs')
    .match(/pub use [^;]+/g)!
    .join();
  const types = imports.match(/\b[A-Z]\w*/g)!;
  expect(types).toContain('Context');
  expect(types.filter((type) => classStructName(type) === type)).toEqual([]);
});

test("no host function takes the name of one of the host's own methods", () => {
  const trait = runtimeSource('host.rs').match(/pub trait Host.*?\n}/s)![0];
  const methods = trait.match(/(?<=fn )\w+/g)!;
  expect(methods).toContain('set_pose');
  expect(methods.filter((name) => hostMethodName({ name: `native::${name}` } as NodeMetadata) === name)).toEqual([]);
});

test('any class names get folders of their own, each a snake-case identifier', async () => {
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'aA_ 2'), maxLength: 4 }));
  await fc.assert(
    fc.property(fc.uniqueArray(name, { size: 'medium' }), (names) => {
      const folders = [...classFolders(names).values()];
      expect(new Set(folders).size).toBe(names.length);
      for (const folder of folders) expect(folder).toMatch(/^src\/classes\/[a-z][a-z\d]*(_[a-z\d]+)*_?$/);
    }),
    { seed: 1 },
  );
});
