import { resolve } from 'node:path';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { UsageError } from '../platform/errors.ts';
import type { RunOptions } from '../run/headless-game.ts';
import { runProject } from '../run/run.ts';
import type { Report } from '../run/runner.ts';
import { describeError, Observations } from '../run/scenario/play-scenario.ts';
import { printDiagnostics, printJson } from './report.ts';
import { openTraceCommand, printableLines, progressLine } from './runner-output.ts';

const DEFAULT_FRAMES = 60;

const progress = progressLine();

type Shared =
  'root' | 'config' | 'classes' | 'level' | 'backend' | 'dt' | 'seed' | 'scenario' | 'optimize' | 'trace' | 'profile';

interface RunArguments extends Pick<RunOptions, Shared> {
  readonly frames: number | undefined;
  readonly watch: boolean;
  readonly debug: boolean;
  readonly format: 'pretty' | 'json';
}

export async function runCommand(args: RunArguments, signal: AbortSignal): Promise<number> {
  for (const flag of ['frames', 'seed'] as const) {
    const value = args[flag] ?? 0;
    if (!Number.isSafeInteger(value) || value < 0)
      throw new UsageError(`\`--${flag}\` must be a whole number, 0 or more.`);
  }
  if (args.dt !== undefined && !(Number.isFinite(args.dt) && args.dt >= 0))
    throw new UsageError('`--dt` must be a number of seconds, 0 or more.');
  if (args.profile && (args.trace || args.watch || args.debug)) {
    throw new UsageError(
      '`--profile` times a run at full speed, so it cannot be used with `--trace`, `--watch` or `--debug`.',
    );
  }
  const options = {
    ...args,
    frames: args.frames ?? (args.watch || args.debug ? Number.POSITIVE_INFINITY : DEFAULT_FRAMES),
    signal,
    onProgress: progress.onProgress,
    onErrorText: (text: string): unknown => process.stderr.write(printableLines(text)),
  };
  const asJson = args.format === 'json';
  if (!args.debug) return (args.watch ? watchCommand : onceCommand)(options, asJson);
  const { withDebugger } = await import('./debug-output.ts');
  return withDebugger({ ...args, start: args.classes[0] }, signal, (debugSession, stop) =>
    watchCommand({ ...options, trace: true, debugSession, signal: stop }, asJson),
  );
}

async function onceCommand(options: Omit<RunOptions, 'onReport'>, asJson: boolean): Promise<number> {
  const seen = new Observations();
  const diagnostics: Diagnostic[] = [];
  let root = resolve('.');
  const onReport = (report: Report): void => {
    if (asJson || report.kind === 'error') seen.record(report);
    if (!asJson) show(report, process.stdout);
  };
  const result = await runProject({ ...options, onReport }, async (found, projectRoot) => {
    progress.clearProgress();
    root = projectRoot;
    diagnostics.push(...found);
    if (!asJson) await printDiagnostics(found, root);
  });
  options.signal.throwIfAborted();
  const ok = !hasErrors(diagnostics) && seen.errors.length === 0 && result.crash === undefined;
  if (asJson) {
    const errors = seen.errors.map(({ class: name, node, entity, frame, text, count }) => ({
      class: name,
      node,
      instance: entity,
      frame,
      message: text,
      ...(count > 1 && { count }),
    }));
    printJson({ ok, ...result, printed: seen.printed, logged: seen.logged, errors, diagnostics });
  } else {
    if (result.profile) process.stdout.write((await import('./profile-output.ts')).profileText(result.profile, root));
    if (result.crash) notice(`error: ${result.crash}`);
    if (result.trace) notice(`Open the trace: ${openTraceCommand(root, result.trace)}`);
  }
  return ok ? 0 : 1;
}

async function watchCommand(options: Omit<RunOptions, 'onReport'>, asJson: boolean): Promise<number> {
  const { runWatching } = await import('../run/run-watching.ts');
  let root = resolve('.');
  let hasFailed = false;
  let ok = true;
  const onReport = (report: Report): void => {
    hasFailed ||= report.kind === 'error';
    show(report, asJson ? process.stderr : process.stdout);
  };
  const trace = await runWatching(
    { ...options, onReport },
    {
      async onBuild({ compiled, cached, ms, diagnostics, root: projectRoot }, reloaded): Promise<void> {
        progress.clearProgress();
        const wasOk = ok;
        [root, ok] = [projectRoot, !hasErrors(diagnostics)];
        if (asJson) return printJson({ ok, compiled, cached, reloaded, ms, diagnostics });
        await printDiagnostics(diagnostics, root);
        if (reloaded.length > 0) notice(`Reloaded ${reloaded.join(', ')}.`);
        if (!ok) notice('A class with errors keeps the code that it had. Waiting for a save.');
        else if (!wasOk) notice('The errors are fixed.');
      },
      onNotice: notice,
    },
  );
  if (trace) notice(`Open the trace: ${openTraceCommand(root, trace)}`);
  return ok && !hasFailed ? 0 : 1;
}

function show(report: Report, stream: NodeJS.WriteStream): void {
  progress.clearProgress();
  if (report.kind === 'print') stream.write(`${printableLines(report.text)}\n`);
  else if (report.kind === 'log') stream.write(`[${report.level}] ${printableLines(report.text)}\n`);
  else if (report.kind === 'error') notice(`run-time error: ${describeError(report)}`);
}

function notice(text: string): void {
  progress.clearProgress();
  process.stderr.write(`${printableLines(text)}\n`);
}
