import { readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { systemReason, UsageError } from '../platform/errors.ts';
import { isWithin, projectPath } from '../platform/paths.ts';
import { type Backend, type HeadlessOptions, loadAssets, loadClass, saveTrace } from './headless-project.ts';
import { type Plan, type Prepared, prepare } from './prepare.ts';
import type { ProjectClasses } from './project-classes.ts';
import { loadLevels } from './project-levels.ts';
import { Refusal, Runner, RunnerEnded } from './runner.ts';
import { openFileRoot } from './scenario/file-root.ts';
import { type Failure, Observations, playScenario } from './scenario/play-scenario.ts';
import { readScenario } from './scenario/read-scenario.ts';
import type { Scenario } from './scenario/scenario.ts';
import { type ClassCoverage, CoverageRecorder, percentOf } from './testing/coverage.ts';
import { saveCoverage } from './testing/coverage-files.ts';
import { TRACE_LIMIT, TraceRecorder } from './trace-recorder.ts';

export interface TestOptions extends HeadlessOptions {
  /** Scenario files, or folders of them. None means all. */
  readonly files: readonly string[];
  readonly backends: readonly Backend[];
  /** For each scenario. */
  readonly timeoutSeconds: number;
  readonly coverage: boolean;
  /** The percentage of exec nodes that must run. */
  readonly minCoverage?: number;
}

export interface TestOutcome {
  readonly file: string;
  readonly backend: Backend;
  readonly ok: boolean;
  readonly failures: readonly string[];
  /** False if it has errors, or there is no runner. */
  readonly ran: boolean;
  readonly ms: number;
  /** The trace's file, if one was recorded. */
  readonly trace?: string;
}

export interface TestResult {
  readonly ok: boolean;
  readonly tests: readonly TestOutcome[];
  readonly diagnostics: readonly Diagnostic[];
  readonly coverage?: readonly ClassCoverage[];
  /** Says so if there is less coverage than there must be. */
  readonly shortfall?: string;
  readonly root: string;
}

/** With only these, all that a scenario does stays in its own process and its own scratch folder. */
const CONFINED_CAPABILITIES = ['fs', 'env'];

/**
 * Builds the project, and runs each scenario on each back end. Whatever goes wrong with one leaves the others alone.
 * `choose` may leave some of the scenarios out.
 */
export async function testProject(
  options: TestOptions,
  choose = (entries: readonly Entry[], _classes: ProjectClasses): readonly Entry[] => entries,
): Promise<TestResult> {
  // Coverage is read from the records of tracing.
  using prepared = await prepare({ ...options, trace: options.trace || options.coverage }, (classes) => {
    const { scenarioFiles, config } = classes.project;
    const all = selectFiles(options.files, scenarioFiles, config.root).map((file) => readEntry(file, classes));
    const entries = choose(all, classes);
    if (options.debugSession && entries.length !== 1) {
      throw new UsageError(`\`--debug\` takes one scenario, and ${entries.length} are chosen. Name its file.`);
    }
    const scenarios = entries.flatMap(({ scenario }) => scenario ?? []);
    const backends = scenarios.length > 0 ? options.backends : [];
    const needed = scenarios.flatMap((scenario) => classes.levels.contentOf(scenario.classes, scenario.level).classes);
    return { entries, backends, needed: [...new Set(needed)] };
  });
  const { executables, classes, plan } = prepared;
  const { root, capabilities } = classes.project.config;
  const diagnostics = [classes.build, classes.levels, ...plan.entries, prepared].flatMap((part) => part.diagnostics);

  // Scenarios that run commands or reach the network could get in each other's way, and must not be played twice.
  const areConfined = capabilities.every((capability) => CONFINED_CAPABILITIES.includes(capability));
  const recorder = options.coverage ? new CoverageRecorder() : undefined;
  let traced: Promise<Code> | undefined;
  const jobs = plan.entries.flatMap(({ file, scenario, failures }) =>
    options.backends.map((backend) => async (): Promise<TestOutcome> => {
      const executable = executables.get(backend);
      if (!scenario || !executable) {
        const reasons = scenario ? ['Cargo could not build the runner.'] : failures;
        return { file, backend, ok: false, ran: false, ms: 0, failures: reasons };
      }
      const outcome = await runScenario(scenario, backend, executable, prepared, options, recorder);
      const vm = executables.get('vm');
      const wasStopped = outcome.ms >= options.timeoutSeconds * 1000;
      if (outcome.ok || outcome.trace || !vm || !areConfined || wasStopped) return outcome;
      // A world is deterministic, so playing a failed scenario again gives the trace that it would have had.
      traced ??= import('./testing/traced-copy.ts').then(({ tracedCopyOf }) => tracedCopyOf(prepared));
      const again = await runScenario(scenario, 'vm', vm, await traced, { ...options, trace: true });
      return again.ok ? outcome : { ...outcome, trace: again.trace };
    }),
  );
  const tests = await runAtMost(areConfined ? availableParallelism() : 1, jobs);

  const coverage = recorder?.finish(
    classes,
    options.files.length > 0 ? plan.needed.map(({ name }) => name) : classes.names,
  );
  if (coverage) saveCoverage(root, coverage);
  const [percent, least] = [percentOf(coverage ?? []), options.minCoverage ?? 0];
  const shortfall =
    percent < least ? `The coverage is ${Math.floor(percent * 10) / 10}%, but must be ${least}%.` : undefined;
  const ok = !hasErrors(diagnostics) && tests.every((test) => test.ok) && !shortfall;
  return { ok, tests, diagnostics, coverage, shortfall, root };
}

/** The classes that a scenario is played with. */
type Code = Pick<Prepared<Plan>, 'classes' | 'own'>;

/** A path counts from the current folder, or else from the root. */
function selectFiles(paths: readonly string[], all: readonly string[], root: string): readonly string[] {
  if (paths.length === 0) return all;
  const selected = paths.flatMap((path) => {
    const found = [resolve(path), resolve(root, path)].find((it) => statSync(it, { throwIfNoEntry: false }));
    const file = projectPath(root, found ?? path);
    if (found && statSync(found).isFile()) return file;
    const inside = all.filter((scenario) => found && isWithin(scenario, file));
    if (inside.length > 0) return inside;
    throw new UsageError(`There is no scenario at \`${path}\`.${didYouMean(nearMatch(file, all))}`);
  });
  return [...new Set(selected)];
}

export interface Entry {
  readonly file: string;
  readonly scenario: Scenario | null;
  readonly diagnostics: readonly Diagnostic[];
  /** Why there is no scenario. */
  readonly failures: readonly string[];
}

export function readEntry(file: string, classes: ProjectClasses): Entry {
  let text: string;
  try {
    text = readFileSync(resolve(classes.project.config.root, file), 'utf8');
  } catch (error) {
    return { file, scenario: null, diagnostics: [], failures: [`The file cannot be read: ${systemReason(error)}.`] };
  }
  const { scenario, diagnostics } = readScenario(text, file, classes);
  return {
    file,
    scenario,
    diagnostics,
    failures: diagnostics.map(({ line, message }) => `Line ${line ?? 1}: ${message}`),
  };
}

async function runScenario(
  scenario: Scenario,
  backend: Backend,
  executable: string,
  { classes, own }: Code,
  { trace, signal, timeoutSeconds, debugSession }: TestOptions,
  coverage?: CoverageRecorder,
): Promise<TestOutcome> {
  signal.throwIfAborted();
  const { file, seed, budget } = scenario;
  const { root } = classes.project.config;
  const startedAt = performance.now();
  using files = openFileRoot(scenario, root);
  const seen = new Observations();
  const recorder = trace ? new TraceRecorder(classes) : undefined;
  const runner = new Runner(executable, root, (report) => {
    seen.record(report);
    coverage?.record(report);
    recorder?.record(report);
  });
  const interrupt = (): unknown => runner.stop('Interrupted.');
  signal.addEventListener('abort', interrupt);
  const late = `The scenario was stopped after ${timeoutSeconds} seconds. \`--timeout\` allows more.`;
  const timer = setTimeout(() => runner.stop(late), Math.min(timeoutSeconds * 1000, 2 ** 31 - 1));
  const failures: string[] = [];
  const fail = (failure: Failure): void => {
    failures.push(failure.text);
    recorder?.fail(failure, runner.frame);
  };
  try {
    await runner.send({
      do: 'configure',
      seed,
      budget,
      ...files.folders,
      traceLimit: trace ? TRACE_LIMIT : 0,
      coverage: coverage !== undefined,
    });
    await loadAssets(runner, classes.project);
    const content = classes.levels.contentOf(scenario.classes, scenario.level);
    await Promise.all(content.classes.map((built) => loadClass(runner, root, own(built))));
    await loadLevels(runner, content);
    if (recorder) debugSession?.attach({ runner, recorder, title: file });
    await debugSession?.mayRun();
    await playScenario(scenario, debugSession?.pace(runner) ?? runner, seen, classes, fail);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof RunnerEnded)) throw error;
    fail({ text: error.message });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', interrupt);
    await runner.stop('The scenario is over.');
  }
  const outcome = {
    file,
    backend,
    ok: failures.length === 0,
    ran: true,
    ms: Math.ceil(performance.now() - startedAt),
    failures,
  };
  if (!recorder) return outcome;
  const name = file.replace(/(\.test)?\.json$/, '').replaceAll('../', '');
  return { ...outcome, trace: saveTrace(root, name, backend, recorder.finish(file)) };
}

/** Gives the results in the jobs' order. */
async function runAtMost<Result>(limit: number, jobs: readonly (() => Promise<Result>)[]): Promise<Result[]> {
  const results: Result[] = [];
  const queue = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, job] of queue) results[index] = await job();
  };
  await Promise.all(Array.from({ length: limit }, work));
  return results;
}
