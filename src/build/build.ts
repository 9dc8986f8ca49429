import type { BuildOptions, BuildResult } from './build-types.ts';
import { Builder } from './builder.ts';
import { findRoot, loadConfig } from './config.ts';
import { ModuleLoader } from './load-module.ts';
import { Stopwatch } from './stopwatch.ts';

export type { BuildOptions, BuildResult, BuiltClass, Progress } from './build-types.ts';

/** Brings a project's outputs up to date. Faults in its graphs are diagnostics; a wrong config throws a `UsageError`. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  const clock = new Stopwatch();
  const config = await loadConfig(options, new ModuleLoader(findRoot(options), options.mode !== 'verify'));
  clock.lap('config');
  const result = await new Builder(config, options).build({}, clock);
  return result.ok && wantsCargo(options)
    ? (await import('./release.ts')).finishRelease(config, options, result)
    : result;
}

export function wantsCargo({ release = false, cargo = true, mode = 'write' }: BuildOptions): boolean {
  return release && cargo && mode === 'write';
}
