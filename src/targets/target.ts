import type { BuildMode } from '../build/job.ts';
import type { TrackedClass } from '../build/plan.ts';
import type { Listing, Manifest } from '../cache/manifest.ts';
import type { OutputWriter } from '../cache/writer.ts';
import { type BuiltInTarget, type Config, isBuiltInTarget, type TargetName } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { ClassSource } from '../project/scan.ts';
import type { SharedInputs } from '../project/shared-inputs.ts';

/** Where a build's outputs go. */
export interface Layout {
  readonly config: Config;
  /** For a variant: the folder in the cache that takes all outputs, in place of the project's own. */
  readonly variantFolder: string | null;
}

/** A build as a target sees it. */
export interface TargetBuild extends Layout {
  readonly mode: BuildMode;
  readonly writer: OutputWriter;
  readonly listing: Listing;
  readonly shared: SharedInputs;
  /** What the last build left. */
  readonly previous: Manifest;
  /** Those that failed are here too, so that their last good outputs stay. */
  readonly classes: readonly TrackedClass[];
  readonly materials: readonly TrackedClass[];
  /** The target's place in each class's `folders`. */
  readonly index: number;
  /** A target adds the other files that it read, so that the watcher follows them. */
  readonly alsoRead: Set<string>;
}

/** The half of a target that sees the whole project, on the main thread. The other half is in `emitters.ts`. */
export interface Target {
  /** The folder for each class's files. */
  folders(classes: readonly ClassSource[], layout: Layout): string[];
  /** Runs whenever the set of classes has changed, before any of their files is written. An error stops the build. */
  prepare(build: TargetBuild): Diagnostic[];
  /** Writes what belongs to the whole project, and removes what no class gives any more. */
  finish(build: TargetBuild): Promise<readonly Diagnostic[]>;
  /** Removes every output. */
  clean(build: Omit<TargetBuild, 'index' | 'shared' | 'alsoRead' | 'mode' | 'materials'>): void;
}

const TARGETS: Readonly<Record<BuiltInTarget, () => Promise<Target>>> = {
  bytecode: async () => (await import('./bytecode.ts')).bytecodeTarget,
  rust: async () => (await import('./rust.ts')).rustTarget,
  engine: async () => (await import('./engine/engine.ts')).loadEngineTarget(),
};

export async function loadTarget(name: TargetName, { plugins }: Config): Promise<Target> {
  if (isBuiltInTarget(name)) return TARGETS[name]();
  const { outDir } = plugins.flatMap(({ targets }) => targets).find((target) => target.name === name)!;
  return (await import('./plugin.ts')).pluginTarget(name, outDir);
}

export function crateFolderOf({ config, variantFolder }: Layout): string {
  return variantFolder === null ? config.rust.outDir : `${variantFolder}/generated`;
}
