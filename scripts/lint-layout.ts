// Holds `src/` to its layout: imports point one way between folders, and no folder holds too many files.
// Biome refuses rings of imports between files, and keeps the compiler's folders pure.
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** A folder may import only from those before it. CONTRIBUTING.md says what each is for. */
const LAYERS = `diagnostics graph nodes ir passes emit assets compiler toolkit plugins
  platform cache config project cargo targets build watch run refactor view init cli nx`.split(/\s+/);
/** A folder with more than this holds two things. */
const MAX_FILES = 20;

const files = globSync('src/*/**/*.ts').map((file) => file.replaceAll('\\', '/'));
const layerOf = (file: string): number => LAYERS.indexOf(file.split('/')[1] ?? '');

function importFaults(file: string): string[] {
  if (layerOf(file) < 0) return [`${file} is in a folder that scripts/lint-layout.ts does not list.`];
  const specifiers = readFileSync(file, 'utf8').match(/(?<=(?:from |import\()')\.\.\/[^']+/g) ?? [];
  return specifiers
    .map((specifier) => posix.join(posix.dirname(file), specifier))
    .filter((imported) => layerOf(imported) > layerOf(file))
    .map((imported) => `${file} imports ${imported}, from a later folder.`);
}

const crowded = [...Map.groupBy(files, (file) => posix.dirname(file))]
  .filter(([, held]) => held.length > MAX_FILES)
  .map(([folder, held]) => `${folder} holds ${held.length} files. Split it, since ${MAX_FILES} is the most.`);

for (const fault of [...files.flatMap(importFaults), ...crowded]) {
  console.error(fault);
  process.exitCode = 1;
}
