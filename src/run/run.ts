import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { UserError } from '../platform/errors.ts';
import { chooseClasses, chooseLevel, HeadlessGame, type RunOptions, readSetUp } from './headless-game.ts';
import { prepare } from './prepare.ts';
import type { SavedProfile } from './profile/files.ts';
import { Refusal, RunnerEnded } from './runner.ts';
import type { JsonValue } from './trace-format.ts';

export interface RunResult {
  /** How many ran. Fewer than asked for if a graph quit the game, and none if there was nothing to run. */
  readonly frames: number;
  /** By instance, after `end_play`. */
  readonly variables: Readonly<Record<string, Readonly<Record<string, JsonValue>>>>;
  /** Why the runner stopped before its time. */
  readonly crash?: string;
  readonly trace?: string;
  readonly profile?: SavedProfile;
}

/** Builds the project, and runs the chosen classes that have no errors, as fast as it can. */
export async function runProject(
  options: RunOptions,
  onDiagnostics: (diagnostics: readonly Diagnostic[], root: string) => Promise<void>,
): Promise<RunResult> {
  using prepared = await prepare(options, async (classes) => {
    const { root, sources } = classes.project.config;
    const chosen = chooseClasses(options, classes.build);
    if (chosen.length === 0 && (options.scenario ?? options.level) === undefined)
      throw new UserError(`There is no class to run under ${sources.join(' or ')}.`);
    await onDiagnostics(classes.build.diagnostics, root);
    const runnable = chosen.filter(({ ok }) => ok);
    const setUp = readSetUp(options, classes);
    const level = chooseLevel(options, classes) ?? setUp?.level;
    const content = classes.levels.contentOf([...(setUp?.classes ?? []), ...runnable.map(({ name }) => name)], level);
    await onDiagnostics(classes.levels.diagnostics, root);
    const canRun = level === undefined ? runnable.length > 0 || setUp : content.levels.has(level);
    return { runnable, setUp, backends: canRun ? [options.backend] : [], needed: content.classes };
  });
  const { classes, plan } = prepared;
  if (plan.backends.length === 0) return { frames: 0, variables: {} };
  await onDiagnostics(prepared.diagnostics, classes.build.root);
  const executable = prepared.executables.get(options.backend);
  if (!executable) return { frames: 0, variables: {}, crash: 'Cargo could not build the runner.' };

  const game = new HeadlessGame(executable, classes, options, plan.setUp);
  options.signal.addEventListener('abort', () => game.interrupt());
  try {
    await game.start(plan.needed.map(prepared.own), plan.runnable);
    const recording = await (options.profile ? game.advanceProfiling(options.frames) : game.advance(options.frames));
    const profile = recording
      ? (await import('./profile/files.ts')).saveProfile(recording, `run.${options.backend}`, classes.project)
      : undefined;
    await game.end();
    return { frames: game.frames, variables: await game.variables(), profile, trace: await game.close() };
  } catch (error) {
    const trace = await game.close();
    if (!(error instanceof Refusal || error instanceof RunnerEnded)) throw error;
    return { frames: game.frames, variables: {}, crash: error.message, trace };
  }
}
