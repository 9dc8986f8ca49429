import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { AssetContent } from '../graph/engine/asset-index.ts';
import type { ClassDeclarations } from '../graph/model.ts';
import type { ShaderLibrary } from '../nodes/library/shader-library.ts';
import type { FileState, Stamp } from './stamp.ts';

/*
 * What a build remembers. Reuse is sound because each entry carries its own evidence, and all of it is checked again
 * before it is believed:
 *
 * - A class's result depends only on its meaning, the settings, and the answers to its look-ups (`uses`).
 * - Each input and each output is recorded with the hash of the very bytes that were compiled or written.
 * - The manifest is keyed by the compiler's own build, and is replaced whole.
 *
 * So an old manifest, or one from a build that raced with an edit, costs time and never gives a wrong output.
 */
export interface Manifest {
  readonly listing: Listing | null;
  /** Each of these three lists is sorted by file. The first has the classes, and then the materials. */
  readonly classes: readonly ClassEntry[];
  readonly libraries: readonly LibraryEntry[];
  readonly assets: readonly AssetEntry[];
  readonly shaderNodes: ShaderNodesEntry | null;
  /** Where the generated crate was last written, so that it can be removed when the config moves it. */
  readonly crateFolder: string | null;
}

export const EMPTY_MANIFEST: Manifest = {
  listing: null,
  classes: [],
  libraries: [],
  assets: [],
  shaderNodes: null,
  crateFolder: null,
};

/** A search for sources, which holds for as long as each folder that it read lists the same names. */
export interface Listing {
  /** The globs searched for. */
  readonly key: string;
  readonly folders: readonly FolderState[];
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

export type FolderState = readonly [path: string, stamp: Stamp, names: string];

export interface ClassEntry extends ClassDeclarations {
  readonly file: string;
  /** The graph file, then its sidecars. Empty if one could not be read. */
  readonly inputs: readonly FileState[];
  /** False for a lone JSON file that turned out to be something else. */
  readonly isGraph: boolean;
  /** Null if the class was only read, because its name is in dispute. */
  readonly compilation: Compilation | null;
  /** The reader's and the compilation's, at their lines in `inputs`. */
  readonly diagnostics: readonly TargetDiagnostic[];
  /** The library files that those lines are also good for. */
  readonly locatedIn?: string;
  /** By target. They outlive a compilation that fails. */
  readonly outputs: Readonly<Record<string, TargetOutput>>;
}

/** One with a `target` is reported only by builds of that target. */
export type TargetDiagnostic = Diagnostic & { readonly target?: string };

export interface Compilation {
  /** Why the passes ran, for `pulsar explain`. */
  readonly reason: string;
  readonly settings: string;
  /** Null if only the same bytes are sure to give the same result. */
  readonly meaning: string | null;
  readonly uses: readonly Use[];
  /** The passes' own, by node and pin. */
  readonly diagnostics: readonly TargetDiagnostic[];
  readonly failed: boolean;
  /** The host functions that it calls, with their signatures and the first node that calls each. */
  readonly hostCalls?: readonly HostCall[];
  /** A target that is `written` has this compilation's code in `outputs`. */
  readonly targets: Readonly<Record<string, 'written' | 'checked' | 'refused'>>;
}

/** A look-up, such as `macro:clamp`, and the hash of its answer, which is empty if nothing was found. */
export type Use = readonly [key: string, hash: string];

export interface TargetOutput {
  readonly folder: string;
  readonly files: readonly FileState[];
  /** What the target's project-level step needs to know of the class. */
  readonly summary?: unknown;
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

export interface HostCall {
  readonly name: string;
  readonly signature: string;
  readonly graph: string;
  readonly node: string;
}
