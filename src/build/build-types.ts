import type { ConfigLocation } from '../config/config.ts';
import type { TargetName } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';

export type BuildMode = 'write' | 'check' | 'verify';

export interface BuildOptions extends ConfigLocation {
  /** Default: the config's. */
  readonly targets?: readonly TargetName[];
  /** Also write the Rust crate, and run cargo. */
  readonly release?: boolean;
  /** With `release`, false stops before cargo. */
  readonly cargo?: boolean;
  /** `check` writes no outputs. `verify` writes nothing, and reports each stale output as an error. Default: `write`. */
  readonly mode?: BuildMode;
  /** Compile every class, whatever the cache says. */
  readonly force?: boolean;
  /** The most threads that compile, the main one included. Default: as many as the work can use. */
  readonly jobs?: number;
  /** Default: true. */
  readonly optimize?: boolean;
  /** Compile for tracing. */
  readonly trace?: boolean;
  /** Compile for profiling. */
  readonly profile?: boolean;
  /** Report warnings as errors. */
  readonly denyWarnings?: boolean;
  /** Keep all outputs, and their cache, in `.pulsar-cache/variants/<variant>/`, and leave the project's alone. */
  readonly variant?: string;
  /** The process exists for this build alone, so V8 may be tuned for it. */
  readonly ownsProcess?: boolean;
  /** Aborting rejects the build, once its workers and cargo have stopped. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export type Progress =
  | { readonly kind: 'waiting' }
  | { readonly kind: 'compiling'; readonly done: number; readonly total: number }
  | { readonly kind: 'cargo'; readonly text: string };

/** Paths are relative to the root, with `/`, unless said otherwise. Lists are sorted. */
export interface BuildResult {
  readonly ok: boolean;
  /** Where it looked for classes. */
  readonly sources: readonly string[];
  /** The classes and materials whose compiler passes ran. */
  readonly compiled: readonly string[];
  /** How many did not need them. */
  readonly cached: number;
  /** How many assets the project has of each kind. */
  readonly counts: readonly AssetCount[];
  readonly written: readonly string[];
  readonly removed: readonly string[];
  readonly ms: number;
  readonly diagnostics: readonly Diagnostic[];
  /** Milliseconds by phase. */
  readonly timings: Readonly<Record<string, number>>;
  /** Whether cargo ran. */
  readonly ranCargo: boolean;
  /** Absolute. */
  readonly root: string;
  /** Absolute. Where the Rust crate is, if it was a target. */
  readonly crateDir: string;
  readonly classes: readonly BuiltClass[];
}

export interface BuiltClass {
  readonly name: string;
  readonly file: string;
  readonly ok: boolean;
  /** Absolute. Where its bytecode is, if that was a target. */
  readonly bytecodeFile: string;
}

export interface AssetCount {
  readonly kind: string;
  readonly plural: string;
  readonly count: number;
}
