import { mkdirSync, mkdtempDisposableSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { systemReason, UsageError } from '../platform/errors.ts';
import { isWithin, projectPath } from '../platform/paths.ts';
import { type Backend, type HeadlessOptions, loadAssets, loadClass, saveTrace } from './headless-project.ts';
import { type Plan, type Prepared, prepare } from './prepare.ts';
import type { ProjectClasses } from './project-classes.ts';
import { Refusal, Runner, RunnerEnded } from './runner.ts';
import { type Failure, Observations, playScenario } from './scenario/play-scenario.ts';
import { readScenario } from './scenario/read-scenario.ts';
import type { Scenario } from './scenario/scenario.ts';
import { TRACE_LIMIT, TraceRecorder } from './trace-recorder.ts';

export interface TestOptions extends HeadlessOptions {
  /** Scenario files, or folders of them. None means all. */
  readonly files: readonly string[];
  readonly backends: readonly Backend[];
  /** For each scenario. */
  readonly timeoutSeconds: number;
}

export interface TestOutcome {
  readonly file: string;
  readonly backend: Backend;
  readonly ok: boolean;
  readonly failures: readonly string[];
  /** False if it has errors, or there is no runner. */
  readonly ran: boolean;
  /** The trace's file, if one was recorded. */
  readonly trace?: string;
}

export interface TestResult {
  readonly ok: boolean;
  readonly tests: readonly TestOutcome[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Builds the project, and runs each scenario on each back end. Whatever goes wrong with one leaves the others alone. */
export async function testProject(options: TestOptions): Promise<TestResult & { root: string }> {
  using prepared = await prepare(options, (classes) => {
    const { scenarioFiles, config } = classes.project;
    const entries = selectFiles(options.files, scenarioFiles, config.root).map((file) => readEntry(file, classes));
    const scenarios = entries.flatMap(({ scenario }) => scenario ?? []);
    const backends = scenarios.length > 0 ? options.backends : [];
    return { entries, backends, needed: classes.neededBy(scenarios.flatMap((scenario) => scenario.classes)) };
  });
  const { executables, classes } = prepared;
  const { entries } = prepared.plan;
  const { config } = classes.project;
  const diagnostics = [classes.build, ...entries, prepared].flatMap((part) => part.diagnostics);

  const jobs = entries.flatMap(({ file, scenario, failures }) =>
    options.backends.map((backend) => async (): Promise<TestOutcome> => {
      const executable = executables.get(backend);
      if (scenario && executable) return runScenario(scenario, backend, executable, prepared, options);
      return {
        file,
        backend,
        ok: false,
        ran: false,
        failures: scenario ? ['Cargo could not build the runner.'] : failures,
      };
    }),
  );
  // Scenarios that may reach files or the network could get in each other's way.
  const tests = await runAtMost(config.capabilities.length > 0 ? 1 : availableParallelism(), jobs);
  return { ok: !hasErrors(diagnostics) && tests.every(({ ok }) => ok), tests, diagnostics, root: config.root };
}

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

interface Entry {
  readonly file: string;
  readonly scenario: Scenario | null;
  readonly diagnostics: readonly Diagnostic[];
  /** Why there is no scenario. */
  readonly failures: readonly string[];
}

function readEntry(file: string, classes: ProjectClasses): Entry {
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
  { classes, own }: Prepared<Plan>,
  { trace, signal, timeoutSeconds }: TestOptions,
): Promise<TestOutcome> {
  signal.throwIfAborted();
  const { file, seed, budget } = scenario;
  const { root } = classes.project.config;
  using folder = mkdtempDisposableSync(join(tmpdir(), 'pulsar-scenario-'));
  const fileRoot = scenario.files ? { root: createFiles(folder.path, scenario.files) } : { root, scratch: folder.path };
  const seen = new Observations();
  const recorder = trace ? new TraceRecorder(classes) : undefined;
  const runner = new Runner(executable, root, (report) => {
    seen.record(report);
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
    await runner.send({ do: 'configure', seed, budget, ...fileRoot, traceLimit: trace ? TRACE_LIMIT : 0 });
    await loadAssets(runner, classes.project);
    await Promise.all(classes.neededBy(scenario.classes).map((built) => loadClass(runner, root, own(built))));
    await playScenario(scenario, runner, seen, classes, fail);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof RunnerEnded)) throw error;
    fail({ text: error.message });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', interrupt);
    await runner.stop('The scenario is over.');
  }
  const outcome = { file, backend, ok: failures.length === 0, ran: true, failures };
  if (!recorder) return outcome;
  const name = file.replace(/(\.test)?\.json$/, '').replaceAll('../', '');
  return { ...outcome, trace: saveTrace(root, name, backend, recorder.finish(file)) };
}

function createFiles(folder: string, files: ReadonlyMap<string, string>): string {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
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
