import { build } from '../build/build.ts';
import { loadConfig } from '../config/config.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { UserError } from '../platform/errors.ts';
import { chooseClasses, HeadlessGame, type RunOptions } from './headless-game.ts';
import { buildOptionsOf, classesOf } from './headless-project.ts';
import { Refusal, RunnerEnded } from './runner.ts';
import { buildRunner } from './runner-crate.ts';
import type { JsonValue } from './trace-format.ts';

export interface RunResult {
  /** How many ran. Fewer than asked for if a graph quit the game, and none if there was nothing to run. */
  readonly frames: number;
  /** By instance, after `end_play`. */
  readonly variables: Readonly<Record<string, Readonly<Record<string, JsonValue>>>>;
  /** Why the runner stopped before its time. */
  readonly crash?: string;
  readonly trace?: string;
}

/** Builds the project, and runs the chosen classes that have no errors, as fast as it can. */
export async function runProject(
  options: RunOptions,
  onDiagnostics: (diagnostics: readonly Diagnostic[], root: string) => Promise<void>,
): Promise<RunResult> {
  const config = await loadConfig(options);
  const classes = await classesOf(config, await build(buildOptionsOf(options)), options.trace);
  const chosen = chooseClasses(options.classes, classes.build);
  if (chosen.length === 0) throw new UserError(`There is no class to run under ${config.sources.join(' or ')}.`);
  await onDiagnostics(classes.build.diagnostics, config.root);
  const runnable = chosen.filter(({ ok }) => ok);
  if (runnable.length === 0) return { frames: 0, variables: {} };
  const needed = classes.neededBy(runnable.map(({ name }) => name));
  const { executable, diagnostics } = await buildRunner(
    classes.project,
    classes.build,
    needed,
    options.backend,
    options,
  );
  await onDiagnostics(diagnostics, config.root);
  if (!executable) return { frames: 0, variables: {}, crash: 'Cargo could not build the runner.' };

  const game = new HeadlessGame(executable, classes, options);
  options.signal.addEventListener('abort', () => game.interrupt());
  try {
    await game.start(needed, runnable);
    await game.advance(options.frames);
    await game.end();
    return { frames: game.frames, variables: await game.variables(), trace: await game.close() };
  } catch (error) {
    const trace = await game.close();
    if (!(error instanceof Refusal || error instanceof RunnerEnded)) throw error;
    return { frames: game.frames, variables: {}, crash: error.message, trace };
  }
}
