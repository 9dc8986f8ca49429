import type { ClassEntry } from '../cache/manifest.ts';
import type { Config, TargetName } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { declarationsOf, NO_DECLARATIONS } from '../graph/model.ts';
import type { CompileOptions } from '../passes/environment.ts';
import type { Declarer } from '../project/project-environment.ts';
import type { ClassSource } from '../project/scan.ts';
import type { SharedInputs } from '../project/shared-inputs.ts';

/* The unit of work, as plain data that can cross to a worker and back. */

/** `check` touches no output. `verify` compares outputs, and lists what it would change. */
export type BuildMode = 'write' | 'check' | 'verify';

/** What all the jobs of a round share. */
export interface JobContext {
  readonly root: string;
  readonly mode: BuildMode;
  readonly targets: readonly TargetName[];
  readonly options: CompileOptions;
  readonly levels: Config['diagnostics'];
  readonly plugins: Config['plugins'];
  /** The hash of all that decides a class's result, besides its files and its look-ups. */
  readonly settings: string;
  readonly shared: SharedInputs;
  readonly declarers: readonly Declarer[];
  /** Some of the jobs are materials. */
  readonly hasMaterials?: boolean;
}

/** Bring one class up to date. */
export interface Job {
  readonly source: ClassSource;
  readonly previous: ClassEntry | undefined;
  /** Why it must be compiled. If null, the job looks at its files and decides. */
  readonly reason: string | null;
  /** Where each target's files go. Null if its name is in dispute, so that it is only read. */
  readonly folders: readonly string[] | null;
}

export interface JobResult {
  readonly entry: ClassEntry;
  readonly compiled: boolean;
  readonly written: readonly string[];
  /** Trouble that is not the class's own, such as a full disk. It is not cached, and the next build tries again. */
  readonly faults: readonly Diagnostic[];
}

/** Keeps the last good outputs, and leaves nothing that a later build could take for a result. */
export function failedJob({ source, previous }: Job, fault: Diagnostic): JobResult {
  const declarations = declarationsOf(previous ?? NO_DECLARATIONS);
  const outputs = previous?.outputs ?? {};
  const entry = {
    file: source.file,
    inputs: [],
    isGraph: true,
    ...declarations,
    compilation: null,
    diagnostics: [],
    outputs,
  };
  return { entry, compiled: false, written: [], faults: [fault] };
}
