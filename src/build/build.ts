import { findRoot, loadConfig } from '../config/config.ts';
import { ModuleLoader } from '../config/load-module.ts';
import { Stopwatch } from '../platform/stopwatch.ts';
import type { BuildOptions, BuildResult } from './build-types.ts';
import { NO_WORK, resultOf } from './outcome.ts';
import { Shortcut } from './shortcut.ts';

export type { BuildOptions, BuildResult, BuiltClass, Progress } from './build-types.ts';

/** Brings a project's outputs up to date. Faults in its graphs are diagnostics; a wrong config throws a `UsageError`. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  const clock = new Stopwatch();
  const usesCache = options.mode !== 'verify';
  const config = await loadConfig(options, new ModuleLoader(findRoot(options), usesCache));
  clock.lap('config');
  const shortcut = usesCache ? new Shortcut(config, options) : undefined;
  const last = options.force ? undefined : shortcut?.check();
  clock.lap('scan');

  let result: BuildResult;
  if (shortcut && last?.touched.size === 0) {
    result = resultOf(shortcut.layout, last.outcome, last.classRows, NO_WORK, clock);
  } else {
    const builder = await (await import('./builder.ts')).Builder.create(config, options, shortcut);
    result = await builder.build({ last }, clock);
  }
  if (!result.ok || !wantsCargo(options)) return result;
  return (await import('./release.ts')).finishRelease(config, options, result);
}

export function wantsCargo({ release = false, cargo = true, mode = 'write' }: BuildOptions): boolean {
  return release && cargo && mode === 'write';
}
