import colors from 'picocolors';
import { printable } from '../diagnostics/printable.ts';
import { UsageError } from '../platform/errors.ts';
import type { Backend } from '../run/headless-project.ts';
import { type TestOptions, type TestOutcome, testProject } from '../run/test.ts';
import { printDiagnostics, printJson } from './report.ts';
import { openTraceCommand, printableLines, progressLine, shellWord } from './runner-output.ts';

interface TestArguments extends Pick<TestOptions, 'root' | 'config' | 'files' | 'optimize' | 'trace'> {
  readonly backend: Backend | 'both';
  readonly timeout: number;
  readonly format: 'pretty' | 'json';
}

export async function testCommand(args: TestArguments, signal: AbortSignal): Promise<number> {
  if (!(args.timeout > 0)) throw new UsageError('`--timeout` must be a number of seconds above 0.');
  const backends = args.backend === 'both' ? (['vm', 'native'] as const) : [args.backend];
  const progress = progressLine();
  const options = { ...args, backends, timeoutSeconds: args.timeout, signal, onProgress: progress.onProgress };
  const { root, ...result } = await testProject(options).finally(() => progress.clearProgress());
  signal.throwIfAborted();
  if (args.format === 'json') {
    printJson(result);
  } else {
    await printDiagnostics(result.diagnostics, root);
    process.stdout.write(`${result.tests.map((test) => describe(test, root)).join('')}${summary(result)}\n`);
  }
  return result.ok ? 0 : 1;
}

function describe({ file, backend, ok, ran, failures, trace }: TestOutcome, root: string): string {
  const lines = [...failures];
  if (trace) lines.push(`Open its trace: ${openTraceCommand(root, trace)}`);
  else if (ran && !ok) lines.push(`To see each node run: pulsar test ${shellWord(file)} --backend ${backend} --trace`);
  const details = lines.map((line) => `${printableLines(line).replace(/^/gm, '     ')}\n`).join('');
  return `${ok ? colors.green('pass') : colors.red('FAIL')} ${printable(file)} ${colors.dim(`(${backend})`)}\n${details}`;
}

function summary({ ok, tests }: { ok: boolean; tests: readonly TestOutcome[] }): string {
  if (tests.length === 0) return 'No scenarios: there is no *.test.json under the sources.';
  const failed = tests.filter((test) => !test.ok).length;
  const counts = `${tests.length - failed} passed, ${failed} failed`;
  return ok || failed > 0 ? counts : `${counts}, but the project has errors`;
}
