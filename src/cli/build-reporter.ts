import type { BuildResult, Progress } from '../build/build-types.ts';
import { printable } from '../diagnostics/printable.ts';
import type { BuildArguments } from './build-flags.ts';
import { printDiagnostics, printFailure, printForCi, printJson } from './report.ts';

/** Work that ends sooner shows no progress, and the line is redrawn no more often. */
const PROGRESS_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Prints builds: one, or a watcher's. */
export class BuildReporter {
  private lastProgress = 0;
  private isShowingProgress = false;
  private hadErrors = false;
  private readonly args: Pick<BuildArguments, 'format' | 'timings'>;
  private readonly verb: 'Built' | 'Checked' | 'Verified';

  constructor(args: Pick<BuildArguments, 'format' | 'timings'>, verb: 'Built' | 'Checked' | 'Verified') {
    this.args = args;
    this.verb = verb;
  }

  /** On a terminal, one line that changes. A log gets only cargo's steps, and the wait for another build. */
  readonly onProgress = (progress: Progress): void => {
    if (progress.kind === 'compiling') {
      const now = Date.now();
      if (progress.done === 1) this.lastProgress = now;
      if (now - this.lastProgress < PROGRESS_MS || !process.stderr.isTTY) return;
      this.lastProgress = now;
    }
    const text = describeProgress(progress);
    this.isShowingProgress = process.stderr.isTTY;
    process.stderr.write(
      this.isShowingProgress ? CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1) : `${text}\n`,
    );
  };

  readonly onBuild = async (result: BuildResult): Promise<void> => {
    const { ok, compiled, cached, written, removed, ms, diagnostics, ranCargo, root } = result;
    const { format, timings } = this.args;
    const isFixed = ok && this.hadErrors;
    this.hadErrors = !ok;
    this.clearProgress();
    if (format === 'json') {
      const extras = { ...(ranCargo && { ranCargo }), ...(timings && { timings: result.timings }) };
      printJson({ ok, compiled, cached, written, removed, ms, diagnostics, ...extras });
      return;
    }
    if (format === 'pretty') await printDiagnostics(diagnostics, root);
    else await printForCi(diagnostics, root, format);
    const lines = [
      ...(timings ? describeTimings(result) : []),
      ...(isFixed ? ['All errors are fixed.'] : []),
      summarize(result, this.verb),
    ];
    (format === 'pretty' ? process.stdout : process.stderr).write(`${lines.join('\n')}\n`);
  };

  readonly onError = (error: unknown): Promise<void> => {
    this.hadErrors = true;
    this.clearProgress();
    return printFailure(error, this.args.format);
  };

  readonly onNotice = (message: string): void => {
    this.clearProgress();
    process.stderr.write(`${printable(message)}\n`);
  };

  clearProgress(): void {
    if (this.isShowingProgress) process.stderr.write(CLEAR_LINE);
    this.isShowingProgress = false;
  }
}

function describeProgress(progress: Progress): string {
  switch (progress.kind) {
    case 'waiting':
      return 'Waiting for another build of this project';
    case 'cargo':
      return `cargo: ${printable(progress.text)}`;
    case 'compiling': {
      const bar = '='.repeat(Math.round((BAR_WIDTH * progress.done) / progress.total)).padEnd(BAR_WIDTH);
      return `Compiling [${bar}] ${progress.done}/${progress.total}`;
    }
  }
}

function describeTimings({ timings }: BuildResult): string[] {
  return Object.entries(timings).map(([phase, ms]) => `${phase.padEnd(10)}${ms.toFixed(1).padStart(10)} ms`);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

function summarize(
  { ok, compiled, cached, counts, written, removed, ms, diagnostics, ranCargo, root, sources }: BuildResult,
  verb: string,
): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const total = compiled.length + cached;
  const parts = [
    compiled.length === 1 ? `compiled ${printable(compiled.join())}` : `${compiled.length} compiled`,
    `${cached} cached`,
    written.length > 0 && `${count(written.length, 'file')} written`,
    removed.length > 0 && `${count(removed.length, 'file')} removed`,
    ranCargo && 'ran cargo',
    warnings > 0 && count(warnings, 'warning'),
  ];
  const time = ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
  if (ok && total === 0 && removed.length === 0)
    return `Found no classes under ${printable(root)}. Looked in ${printable(sources.join(', ')) || 'no folder'}; \`sources\` in the config changes that.`;
  const kinds = counts
    .filter((assets, at) => assets.count > 0 || (at === 0 && total === 0))
    .map((assets) => count(assets.count, assets.kind, assets.plural));
  const outcome = ok ? `${verb} ${kinds.join(' and ')}` : `Failed with ${count(errors, 'error')}`;
  return `${outcome} in ${time}: ${parts.filter(Boolean).join(', ')}.`;
}
