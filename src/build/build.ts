import { type Config, findRoot, loadConfig } from '../config/config.ts';
import { ModuleLoader } from '../config/load-module.ts';
import { Stopwatch } from '../platform/stopwatch.ts';
import type { BuildOptions, BuildResult, BuildSummary } from './build-types.ts';
import { Shortcut } from './shortcut.ts';

export type { BuildOptions, BuildResult, BuiltClass, Progress } from './build-types.ts';

interface Start {
  readonly clock: Stopwatch;
  readonly config: Config;
  readonly shortcut: Shortcut | undefined;
  readonly sheet: ReturnType<Shortcut['check']>;
}

/** Brings a project's outputs up to date. Faults in its graphs are diagnostics; a wrong config throws a `UsageError`. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  return finish(options, await start(options));
}

/** The same, for a caller that needs no list of the classes. It is much quicker when there is nothing to do. */
export async function buildAndSummarize(options: BuildOptions): Promise<BuildSummary> {
  const started = await start(options);
  const { clock, config, sheet } = started;
  if (!sheet || sheet.touched.size > 0) return finish(options, started);
  const { ok, classes, materials, diagnostics } = sheet.note;
  const nothing = { compiled: [], written: [], removed: [], ranCargo: false };
  return {
    ok,
    cached: classes + materials,
    materials,
    diagnostics,
    ...nothing,
    ms: Math.round(clock.elapsed()),
    timings: clock.timings,
    root: config.root,
    sources: config.sources,
  };
}

async function start(options: BuildOptions): Promise<Start> {
  const clock = new Stopwatch();
  const config = await loadConfig(options, new ModuleLoader(findRoot(options), options.mode !== 'verify'));
  clock.lap('config');
  const shortcut = Shortcut.of(config, options);
  const sheet = options.force ? undefined : shortcut?.check();
  clock.lap('scan');
  return { clock, config, shortcut, sheet };
}

async function finish(options: BuildOptions, { clock, config, shortcut, sheet }: Start): Promise<BuildResult> {
  const { Builder } = await import('./builder.ts');
  const result = await new Builder(config, options, shortcut).build({ touched: sheet?.touched }, clock);
  if (!result.ok || !wantsCargo(options)) return result;
  return (await import('./release.ts')).finishRelease(config, options, result);
}

export function wantsCargo({ release = false, cargo = true, mode = 'write' }: BuildOptions): boolean {
  return release && cargo && mode === 'write';
}
