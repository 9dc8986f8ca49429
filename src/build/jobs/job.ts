import type { Config } from '../../config/types.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { NO_DECLARATIONS } from '../../graph/model.ts';
import type { CompileOptions } from '../../passes/environment.ts';
import { type Entry, withOutputs } from '../../project/entry.ts';
import type { AssetSource } from '../../project/kinds/asset-source.ts';
import type { Declarer } from '../../project/project-environment.ts';
import type { SharedInputs } from '../../project/shared-inputs.ts';
import type { Placement } from '../../targets/target.ts';

/* The unit of work, as plain data that can cross to a worker and back. */

export interface JobSettings {
  readonly root: string;
  readonly targetNames: readonly string[];
  readonly options: CompileOptions;
  readonly levels: Config['diagnostics'];
  readonly plugins: Config['plugins'];
  /** The hash of all that decides an asset's result, besides its files and its look-ups. */
  readonly hash: string;
}

/** What all the jobs of a round share. */
export interface JobContext {
  readonly settings: JobSettings;
  /** The kinds of asset among the jobs. A thread loads the compilers of no others. */
  readonly kinds: readonly string[];
  readonly shared: SharedInputs;
  readonly declarers: readonly Declarer[];
  /** Whether a job looks for missing or altered outputs, and gives back the text of its files. */
  readonly wantsContent: boolean;
}

/** By target. */
export type Placements = Readonly<Record<string, Placement>>;

/** Brings one asset's entry up to date. */
export interface Job {
  readonly source: AssetSource;
  readonly entry: Entry | undefined;
  /** Why it must be compiled. If null, the job looks at its files and decides. */
  readonly reason: string | null;
  /** Null if its name is in dispute, so that it is only read. */
  readonly placements: Placements | null;
}

export interface JobResult {
  readonly entry: Entry;
  readonly wasCompiled: boolean;
  /** The text of the files that are yet to be written, by path. */
  readonly texts: Readonly<Record<string, string>>;
  /** Trouble that is not the asset's own, such as a file that cannot be read. The next build tries again. */
  readonly fault?: Diagnostic;
}

/** Keeps the last good outputs, and leaves nothing that a later build could take for a result. */
export function failedJob({ source, entry: before }: Job, fault: Diagnostic): JobResult {
  const declarations = before?.declarations ?? NO_DECLARATIONS;
  const unread = { file: source.file, inputs: [], isAsset: true, declarations, isIllegible: true } as const;
  const entry = withOutputs({ ...unread, compilation: null, diagnostics: [], outputs: {} }, {}, before);
  return { entry, wasCompiled: false, texts: {}, fault };
}
