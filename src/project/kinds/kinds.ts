import { findClasses } from '../scan.ts';
import type { AssetKind } from './asset-kind.ts';
import { CLASS_KIND } from './asset-source.ts';
import { levelKind } from './level.ts';
import { materialKind } from './material.ts';

const classKind: AssetKind = {
  name: CLASS_KIND,
  plural: 'classes',
  suffix: '.class',
  find: findClasses,
  loadCompiler: async (tools) => (await import('./class-compiler.ts')).classCompiler(tools),
};

/** Where assets of several kinds have one name, commands take the first. */
export const ASSET_KINDS: readonly AssetKind[] = [classKind, materialKind, levelKind];

export function kindNamed(name: string): AssetKind {
  const kind = ASSET_KINDS.find((candidate) => candidate.name === name);
  if (!kind) throw new Error(`There is no kind of asset named ${name}.`);
  return kind;
}
