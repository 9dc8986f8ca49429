import { parentOf } from '../../platform/paths.ts';
import { isLevel, LEVEL_SUFFIX } from '../assets.ts';
import type { AssetKind } from './asset-kind.ts';

export const levelKind: AssetKind = {
  name: 'level',
  plural: 'levels',
  suffix: LEVEL_SUFFIX,
  isOnlyData: true,

  // Graphs and settings name a level by its path, so two may have the same file name.
  find: ({ assets }) =>
    assets.filter(isLevel).map((file) => {
      const folder = parentOf(file);
      return { kind: levelKind.name, name: file, file, folder, isLone: false, sidecars: [], hasScript: false };
    }),

  loadCompiler: async (tools) => (await import('./level-compiler.ts')).levelCompiler(tools),
};
