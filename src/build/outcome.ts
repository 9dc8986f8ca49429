import { resolve } from 'node:path';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import type { Stopwatch } from '../platform/stopwatch.ts';
import { MATERIAL_FILE } from '../project/folder-names.ts';
import type { Layout } from '../project/layout.ts';
import { BYTECODE_FILE, bytecodeFolderOf } from '../targets/bytecode.ts';
import type { AssetCount, BuildResult, BuiltClass } from './build-types.ts';

/** What a build reports of a project, whether or not it had anything to do. */
export interface Outcome {
  readonly counts: readonly AssetCount[];
  readonly diagnostics: readonly Diagnostic[];
}

export type ClassRow = readonly [name: string, file: string, folder: string, hasCompiled: boolean];

export type Work = Pick<BuildResult, 'compiled' | 'written' | 'removed'>;

export const NO_WORK: Work = { compiled: [], written: [], removed: [] };

export function resultOf(
  layout: Layout,
  { counts, diagnostics }: Outcome,
  classRows: () => readonly ClassRow[],
  work: Work,
  clock: Stopwatch,
): BuildResult {
  const { root } = layout.config;
  let classes: BuiltClass[] | undefined;
  return {
    ok: !hasErrors(diagnostics),
    ...work,
    cached: counts.reduce((sum, { count }) => sum + count, 0) - work.compiled.length,
    counts,
    ms: Math.round(clock.elapsed()),
    diagnostics,
    timings: clock.timings,
    ranCargo: false,
    root,
    sources: layout.config.sources,
    crateDir: resolve(root, layout.crateFolder),
    // Most callers never ask, and should not pay for a pass over every class.
    get classes(): BuiltClass[] {
      classes ??= builtClasses(layout, classRows(), diagnostics);
      return classes;
    },
  };
}

function builtClasses(layout: Layout, rows: readonly ClassRow[], diagnostics: readonly Diagnostic[]): BuiltClass[] {
  // A material's errors name it as their class too, and it may have a class's name.
  const errors = diagnostics.filter(({ severity, file }) => severity === 'error' && !file?.endsWith(MATERIAL_FILE));
  const failed = new Set(errors.map((error) => error.class));
  return rows.map(([name, file, folder, hasCompiled]) => ({
    name,
    file,
    ok: hasCompiled && !failed.has(name),
    get bytecodeFile(): string {
      return resolve(layout.config.root, bytecodeFolderOf({ name, folder }, layout), BYTECODE_FILE);
    },
  }));
}
