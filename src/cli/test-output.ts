import colors from 'picocolors';
import { printable } from '../diagnostics/printable.ts';
import { UsageError } from '../platform/errors.ts';
import type { Backend } from '../run/headless-project.ts';
import { type TestOptions, type TestOutcome, type TestResult, testProject } from '../run/test.ts';
import { type ClassCoverage, percentOf, tallyOf } from '../run/testing/coverage.ts';
import { LCOV_FILE } from '../run/testing/coverage-files.ts';
import { printDiagnostics, printFailure, printJson } from './report.ts';
import { openTraceCommand, printableLines, progressLine, shellWord } from './runner-output.ts';

/** A class's line of the coverage table names this many of the nodes that were missed. */
const SHOWN_MISSES = 8;

interface TestArguments
  extends Pick<
    TestOptions,
    'root' | 'config' | 'files' | 'optimize' | 'trace' | 'coverage' | 'minCoverage' | 'debugSession'
  > {
  readonly backend: Backend | 'both';
  readonly timeout: number;
  readonly watch: boolean;
  readonly debug: boolean;
  readonly format: 'pretty' | 'json' | 'junit';
}

export async function testCommand(args: TestArguments, signal: AbortSignal): Promise<number> {
  if (!args.debug) return runAndReport(args, signal);
  if (args.watch || args.backend === 'both') {
    throw new UsageError('`--debug` plays one scenario once, so it cannot be used with `--watch` or `--backend both`.');
  }
  const { withDebugger } = await import('./debug-output.ts');
  return withDebugger(args, signal, (debugSession, stop) =>
    runAndReport({ ...args, trace: true, timeout: Number.POSITIVE_INFINITY, debugSession }, stop),
  );
}

async function runAndReport(args: TestArguments, signal: AbortSignal): Promise<number> {
  const { minCoverage, format } = args;
  const coverage = args.coverage || minCoverage !== undefined;
  if (!(args.timeout > 0)) throw new UsageError('`--timeout` must be a number of seconds above 0.');
  if (minCoverage !== undefined && !(minCoverage >= 0 && minCoverage <= 100)) {
    throw new UsageError('`--min-coverage` must be a percentage, from 0 to 100.');
  }
  if (args.watch && (coverage || format === 'junit')) {
    throw new UsageError(
      '`--watch` runs only some scenarios each time, so it gives neither coverage nor a JUnit report.',
    );
  }
  const backends = args.backend === 'both' ? (['vm', 'native'] as const) : [args.backend];
  const progress = progressLine();
  const options = {
    ...args,
    coverage,
    backends,
    timeoutSeconds: args.timeout,
    signal,
    onProgress: progress.onProgress,
  };
  const print = (result: TestResult, all = result.tests): Promise<void> => {
    progress.clearProgress();
    return printResult(result, all, format);
  };
  if (args.watch) {
    if (format === 'pretty') process.stderr.write('Watching for changes. Press Ctrl-C to stop.\n');
    const onError = (error: unknown): Promise<void> => printFailure(error, format, 'test');
    await (await import('../run/testing/test-watching.ts')).testWatching(options, { onResult: print, onError });
    return 0;
  }
  const result = await testProject(options).finally(() => progress.clearProgress());
  signal.throwIfAborted();
  await print(result);
  return result.ok ? 0 : 1;
}

/** `all` also has the scenarios that a watch did not need to run again. */
async function printResult(
  result: TestResult,
  all: readonly TestOutcome[],
  format: TestArguments['format'],
): Promise<void> {
  const { root, tests, diagnostics, coverage, shortfall } = result;
  const ok = result.ok && all.every((test) => test.ok);
  if (format === 'json') {
    const tallies = coverage && Object.fromEntries(coverage.map((it) => [it.name, tallyOf(it)]));
    return printJson({ ok, tests, diagnostics, coverage: tallies, error: shortfall });
  }
  await printDiagnostics(diagnostics, root);
  if (format === 'junit') {
    process.stdout.write((await import('../run/testing/junit.ts')).junitReport(result));
    return;
  }
  const failed = all.filter((test) => !test.ok).length;
  const errors = !result.ok && failed === 0 && !shortfall ? ', but the project has errors' : '';
  const lines = [
    ...tests.flatMap((test) => describe(test, root)),
    ...(coverage ? coverageTable(coverage) : []),
    all.length === 0
      ? 'No scenarios: there is no *.test.json under the sources.'
      : `${all.length - failed} passed, ${failed} failed${errors}`,
    ...(shortfall ? [shortfall] : []),
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}

function describe({ file, backend, ok, ran, failures, trace }: TestOutcome, root: string): string[] {
  const lines = [...failures];
  if (trace) lines.push(`Open its trace: ${openTraceCommand(root, trace)}`);
  else if (ran && !ok) lines.push(`To see each node run: pulsar test ${shellWord(file)} --backend ${backend} --trace`);
  return [
    `${ok ? colors.green('pass') : colors.red('FAIL')} ${printable(file)} ${colors.dim(`(${backend})`)}`,
    ...lines.map((line) => printableLines(line).replace(/^/gm, '     ')),
  ];
}

function coverageTable(classes: readonly ClassCoverage[]): string[] {
  const width = classes.reduce((widest, { name }) => Math.max(widest, name.length), 'Class'.length);
  const row = (name: string, nodes: string, branches: string, missed: string): string =>
    printable(`${name.padEnd(width)}  ${nodes.padStart(9)}  ${branches.padStart(9)}  ${missed}`).trimEnd();
  const rows = classes.map((it) => {
    const { ran, total, missed, branches } = tallyOf(it);
    const misses = [...missed, ...branches.missed];
    const more = misses.length > SHOWN_MISSES ? ` and ${misses.length - SHOWN_MISSES} more` : '';
    return row(
      it.name,
      `${ran}/${total}`,
      `${branches.ran}/${branches.total}`,
      misses.slice(0, SHOWN_MISSES).join(', ') + more,
    );
  });
  const share = `${Math.floor(percentOf(classes) * 10) / 10}% of the exec nodes ran. The lcov report is ${LCOV_FILE}.`;
  return ['', row('Class', 'Nodes', 'Branches', 'Missed'), ...rows, share, ''];
}
