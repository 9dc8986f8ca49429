import type { SystemAsset } from '../assets/read-system-asset.ts';
import type { ResolvedAssets } from '../assets/resolve-assets.ts';
import type { FileState } from '../cache/stamp.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { AssetContent } from '../graph/engine/asset-index.ts';
import type { NodeCrate, NodeLibrary } from '../nodes/library/library.ts';
import type { ShaderLibrary } from '../nodes/library/shader-library.ts';
import type { SystemName } from '../nodes/library/systems.ts';

/** What classes share: macro libraries, assets and the game's nodes. Plain data. */
export interface SharedInputs {
  readonly libraries: readonly LibraryEntry[];
  readonly assets: readonly AssetEntry[];
  /** The names of the classes that are written in TypeScript, which only the engine can run. */
  readonly scriptClasses: readonly string[];
  readonly gameNodes: GameNodes | null;
  readonly shaderNodes: ShaderNodesEntry | null;
  /** Null if no system is on. */
  readonly systems: SystemInputs | null;
}

export interface GameNodes {
  /** Every file that was asked for, found or not. */
  readonly inputs: readonly FileState[];
  /** The editor's struct, enum and alias files, which are among the inputs too. */
  readonly typeFiles: readonly string[];
  readonly library: NodeLibrary;
  readonly crates: readonly NodeCrate[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface SystemInputs extends ResolvedAssets {
  readonly enabled: readonly SystemName[];
  readonly entries: readonly SystemEntry[];
}

export interface SystemEntry extends SystemAsset {
  readonly state: FileState;
}

export interface LibraryEntry {
  readonly state: FileState;
  readonly macros: readonly (readonly [id: string, meaning: string])[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ShaderNodesEntry {
  readonly inputs: readonly FileState[];
  readonly library: ShaderLibrary;
  readonly diagnostics: readonly Diagnostic[];
}

export interface AssetEntry extends AssetContent {
  readonly state: FileState;
  /** It was read by the engine's stricter rules. */
  readonly isForEngine: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export const NO_SHARED_INPUTS: SharedInputs = {
  libraries: [],
  assets: [],
  scriptClasses: [],
  gameNodes: null,
  shaderNodes: null,
  systems: null,
};

/** Every file that they were read from. */
export function sharedStates({ libraries, assets, gameNodes, shaderNodes, systems }: SharedInputs): FileState[] {
  const states = [...libraries, ...assets, ...(systems?.entries ?? [])].map(({ state }) => state);
  return [...states, ...(gameNodes?.inputs ?? []), ...(shaderNodes?.inputs ?? [])];
}
