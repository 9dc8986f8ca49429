import type { Stamp } from '../cache/stamp.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';

/** A search for sources, which holds for as long as each folder that it read lists the same names. */
export interface Listing {
  /** The globs searched for. */
  readonly key: string;
  readonly folders: readonly FolderState[];
  /** The symbolic links that it met. */
  readonly links: readonly string[];
  readonly sources: readonly string[];
  readonly libraries: readonly string[];
  /** Their graphs, and the files of the game's shader nodes. */
  readonly materials: readonly string[];
  /** Traits, input actions and the like. */
  readonly assets: readonly string[];
  /** Folders that hold `events/.build`, but no graph. */
  readonly built: readonly string[];
  /** Likewise the folders of materials that hold `.build`. */
  readonly builtMaterials: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A folder's path from the root, its stamp, and the hash of the names in it. */
export type FolderState = readonly [path: string, stamp: Stamp, names: string];
