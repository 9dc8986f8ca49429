import type { FileState } from '../cache/stamp.ts';
import type { Config } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { CodeGenerator } from '../emit/code-generator.ts';
import type { AssetSource } from '../project/kinds/asset-source.ts';
import type { Layout } from '../project/layout.ts';
import type { Listing } from '../project/listing.ts';
import type { SharedInputs } from '../project/shared-inputs.ts';

/**
 * One kind of output. A target says what its files are and where they go, and never writes or removes one itself: the
 * build does that for all targets by one rule. Paths are relative to the root. Every build loads every descriptor, so
 * each imports its heavier parts lazily.
 */
export interface Target {
  readonly name: string;
  /** The kind of asset that it is made from. */
  readonly takes: string;

  /** Where each asset's files go. */
  place(sources: readonly AssetSource[], context: PlaceContext): Placement[] | Promise<Placement[]>;
  /** The back end, which runs for each class, perhaps in a worker. Other kinds of asset generate their own output. */
  loadGenerator?(): Promise<CodeGenerator>;
  /** Files of an asset that follow its raw bytes, and so change on saves that compile nothing. */
  loadRecorder?(): Promise<SourceRecorder>;
  /** Makes the files that belong to the whole project. */
  link?(context: LinkContext): Promise<LinkedCode>;

  /**
   * The folder whose ledger lists the files in an asset's folder, or else the project-wide files. Null for files that lie
   * among the sources, which have the `mark` instead.
   */
  ledgerFolder(layout: Layout, assetFolder?: string): string | null;
  /** Text in a file that shows that pulsar wrote it. */
  readonly mark?: string;
  /** The engine generates the same paths, so whatever is there may be replaced. */
  readonly replacesEngineFiles?: boolean;
  /** Where marked files may lie whose sources are gone. They are removed whichever config wrote them. */
  orphans?(listing: Listing, layout: Layout): string[];
  /** Where this config's marked files may lie. It is asked only when the cache has no list of them. */
  unlisted?(sources: readonly AssetSource[], layout: Layout): string[] | Promise<string[]>;
  /** Called when a build has written these files. */
  onWritten?(paths: readonly string[], layout: Layout): void;
  /** Called by `clean` for a folder with a ledger, to remove what other tools have made of its files. */
  onClean?(folder: string, layout: Layout): string[];
  /** Globs that match all its files. One that starts with `!` excludes. */
  globs(config: Config): string[];
}

/** It is plain data, since workers are sent it. */
export interface Placement {
  /** Null if the `faults` leave it nowhere to go. The asset is still compiled, for its diagnostics. */
  readonly folder: string | null;
  readonly faults?: readonly Diagnostic[];
  /** Whatever else the target has worked out, for its own later use. */
  readonly details?: Readonly<Record<string, string | undefined>>;
}

export interface PlaceContext extends Layout {
  /** Call this before reading a file that is not a source, so that a change to it calls for another build. */
  dependOn(path: string): void;
}

export type SourceRecorder = (
  root: string,
  source: AssetSource,
  inputs: readonly FileState[],
  placement: Placement,
) => Readonly<Record<string, string>>;

export interface LinkContext extends PlaceContext {
  readonly shared: SharedInputs;
  /** The assets of this target or of another, including those that failed. */
  assetsOf(target: string): readonly LinkedAsset[];
}

export interface LinkedAsset {
  readonly source: AssetSource;
  /** Undefined if its name is in dispute. */
  readonly placement: Placement | undefined;
  /** What is in its folder: this build's code, or else its last good code. Undefined if there is neither. */
  readonly code: { readonly summary?: unknown } | undefined;
}

export interface LinkedCode {
  readonly files?: Readonly<Record<string, string>>;
  /** New text for files of the user's. They are never listed in a ledger, or removed. */
  readonly edits?: Readonly<Record<string, string>>;
  readonly diagnostics?: readonly Diagnostic[];
}
