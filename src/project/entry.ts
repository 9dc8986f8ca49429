import { type FileState, MISSING } from '../cache/stamp.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { ClassDeclarations } from '../graph/model.ts';
import { needsAssets, type Use } from './facts.ts';
import type { HostCall } from './kinds/asset-kind.ts';

/**
 * What a build remembers of one asset. Reuse is sound because an entry carries its own evidence, and all of it is checked
 * again before it is believed:
 *
 * - The result depends only on the asset's meaning, the settings, and the answers to its look-ups (`uses`).
 * - Each input and each output is recorded with the hash of the very bytes that were compiled or written.
 * - The manifest of entries is keyed by the compiler's own build, and is replaced whole.
 *
 * So an old entry, or one from a build that raced with an edit, costs time and never gives a wrong output.
 */
export interface Entry {
  readonly file: string;
  /** The main file, then its sidecars. Empty if one could not be read. */
  readonly inputs: readonly FileState[];
  /** False for a lone JSON file that turned out to be something else. */
  readonly isAsset: boolean;
  /** What other assets can use of it. */
  readonly declarations: ClassDeclarations;
  /** The file is too damaged to say what it declares. */
  readonly isIllegible?: true;
  /** Null if the asset was only read, because its name is in dispute. */
  readonly compilation: Compilation | null;
  /** The reader's and the compilation's, at their lines in `inputs`. */
  readonly diagnostics: readonly TargetDiagnostic[];
  /** The hash of the library files that those lines are also good for. */
  readonly locatedIn?: string;
  /** What the compilation gave, by target. Null where the target refused it. */
  readonly outputs: Readonly<Record<string, Output | null>>;
  /** What an earlier compilation left on disk, for each target whose present output has not replaced it. */
  readonly lastGood?: Readonly<Record<string, Output>>;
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
  readonly hostCalls?: readonly HostCall[];
  /** The declarations that only compiling could find. */
  readonly declarations?: Partial<ClassDeclarations>;
}

export interface Output {
  /** Null if the target had nowhere to put it. */
  readonly folder: string | null;
  /** What else the target had worked out when it chose the folder. */
  readonly details?: Readonly<Record<string, string | undefined>>;
  /** A file that is yet to be written has the stamp `MISSING`. */
  readonly files: readonly FileState[];
  /** What the target's link step needs to know of the asset. */
  readonly summary?: unknown;
  /** Some of the files follow the raw bytes of the inputs, and not their meaning. */
  readonly followsBytes?: true;
}

export function isWritten({ files }: Output): boolean {
  return files.every((state) => state[1] !== MISSING);
}

/** What is on disk for each target, as far as the entry knows. */
export function outputsOnDisk(entry: Entry | undefined): Record<string, Output> {
  const outputs = { ...entry?.lastGood };
  for (const [target, output] of Object.entries(entry?.outputs ?? {})) {
    if (output && output.folder !== null && isWritten(output)) outputs[target] = output;
  }
  return outputs;
}

/** The entry with these outputs. Whatever was on disk before, and is not among them, becomes its last good output. */
export function withOutputs(entry: Entry, outputs: Entry['outputs'], before: Entry | undefined): Entry {
  const kept = Object.entries(outputsOnDisk(before)).filter(([target]) => {
    const output = outputs[target];
    return !output || output.folder === null || !isWritten(output);
  });
  return { ...entry, outputs, lastGood: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}

/** Whether one of them has asked for something that may lie anywhere in the project, such as a trait. */
export function usesDefinitions(entries: readonly Entry[]): boolean {
  return entries.some(({ compilation }) => compilation?.uses.some((use) => needsAssets(use[0])));
}
