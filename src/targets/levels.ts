import { levelKind } from '../project/kinds/level.ts';
import type { Placement, Target } from './target.ts';

export const LEVELS_FOLDER = 'levels';

/** Puts each resolved level into the generated crate. It is built with the `rust` target. */
export const levelsTarget: Target = {
  name: 'rust-levels',
  takes: levelKind.name,
  place: (sources, { crateFolder }): Placement[] =>
    sources.map(({ file }) => ({ folder: `${crateFolder}/${LEVELS_FOLDER}/${file.replaceAll('../', '')}` })),
  ledgerFolder: ({ crateFolder }) => `${crateFolder}/${LEVELS_FOLDER}`,
  // The `rust` target's globs match these files too.
  globs: () => [],
};
