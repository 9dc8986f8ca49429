import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { createNodeProvider } from '../../src/nodes/library/standard.ts';
import { readNodeCrates } from '../../src/nodes/rust/game-crates.ts';

const root = fileURLToPath(new URL('workspace', import.meta.url));
const paths = glob.sync('**/*.{rs,toml}', { cwd: root }).sort();
const tokens = new Map(paths.map((path) => [path, readFileSync(`${root}/${path}`, 'utf8').match(/\w+\s*|\S\s*/g)!]));

const mutation = fc.record({ at: fc.nat(), drop: fc.nat(3), copyFrom: fc.nat(), copy: fc.nat(3) });

test('a half-written crate gives diagnostics or usable nodes, and never a crash', async () => {
  const property = fc.property(
    fc.constantFrom(...paths),
    fc.array(mutation, { minLength: 1, maxLength: 3 }),
    (damaged, edits) => {
      const mutated = [...tokens.get(damaged)!];
      for (const { at, drop, copyFrom, copy } of edits) {
        const from = copyFrom % mutated.length;
        mutated.splice(at % mutated.length, drop, ...mutated.slice(from, from + copy));
      }
      const readFile = (path: string) => (path === damaged ? mutated : tokens.get(path))?.join('');
      const { library } = readNodeCrates({
        root,
        outDir: 'generated',
        folders: ['engine-nodes', 'plain-nodes'],
        readFile,
      });
      const nodes = createNodeProvider(library);
      const types = [
        ...library.nodes.map(([name]) => nodes.node(name)!).flatMap((node) => [...node.params, { type: node.returns }]),
        ...library.dataTypes.flatMap(([name]) => nodes.dataType(name)!.variants.flatMap(({ fields }) => fields)),
      ];
      // A type that cannot be read back would be the parser's complaint, a string.
      expect(types.filter(({ type }) => typeof type === 'string')).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.PULSAR_MUTATIONS ?? 150) });
});
