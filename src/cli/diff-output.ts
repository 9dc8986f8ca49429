import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { printable } from '../diagnostics/printable.ts';
import { diffPair, diffText, faultsOf } from '../view/diff/file-diff.ts';
import { lineDiff } from '../view/diff/git.ts';
import { splitFalseRename } from '../view/diff/renames.ts';
import { type DriverCall, readDriverCall, selectPairs } from '../view/diff/select.ts';
import type { ThemeName } from '../view/drawing/theme.ts';
import { outputKind, writeOutput } from '../view/output/output-file.ts';
import { printDiagnostics, printJson } from './report.ts';
import { printableLines } from './runner-output.ts';

interface DiffArguments {
  readonly what: readonly string[];
  readonly root: string | undefined;
  readonly config: string | undefined;
  readonly out: string | undefined;
  readonly theme: ThemeName;
  readonly format: string;
  readonly exitCode: boolean;
}

/** Gives the exit status. */
export async function printDiff(args: DiffArguments, signal: AbortSignal): Promise<number> {
  const { what, out } = args;
  const kind = out === undefined ? undefined : outputKind(out);
  const call = readDriverCall(what);
  if (call) return answerGit(call);
  // For a file in conflict, git gives a driver the path alone.
  if (what.length === 1 && process.env.GIT_DIFF_PATH_COUNTER) {
    process.stdout.write(`${printable(what.join())} is not merged.\n`);
    return 0;
  }

  const { pairs, tracksNames } = await selectPairs(what, { root: args.root, config: args.config });
  const diagnostics: Diagnostic[] = pairs.flatMap(faultsOf);
  const diffs = pairs.flatMap((pair) => (faultsOf(pair).length === 0 && diffPair(pair, tracksNames)) || []);
  const ok = diagnostics.length === 0;
  if (out !== undefined) {
    const { diffHtml, diffSvg } = await import('../view/diff/picture.ts');
    const unreadable = pairs.filter((pair) => faultsOf(pair).length > 0);
    await writeOutput(
      out,
      kind === 'svg' ? [diffSvg(diffs, unreadable, args.theme)] : diffHtml(diffs, unreadable),
      signal,
    );
  }
  if (args.format === 'json') {
    const changes = diffs.flatMap(({ file, changes }) => changes.map((change) => ({ ...change, file })));
    printJson({ ok, changes, diagnostics });
  } else {
    process.stdout.write(ok && diffs.length === 0 ? 'No changes.\n' : diffText(diffs, hasColour()));
    if (out !== undefined) process.stderr.write(`Wrote ${printable(out)}\n`);
    await printDiagnostics(diagnostics, '.');
  }
  return !ok || (args.exitCode && diffs.length > 0) ? 1 : 0;
}

/** git gives up on the remaining files if a driver fails, so a file that is not a sound graph is compared by line. */
function answerGit({ pair, copies }: DriverCall): number {
  const [fault] = faultsOf(pair);
  const diffs = fault ? [] : splitFalseRename(pair).flatMap((part) => diffPair(part, true) ?? []);
  const { file } = pair[1];
  if (fault) {
    process.stdout.write(`${printable(`${file} is compared by line: ${fault.message}`)}\n`);
    process.stdout.write(printableLines(lineDiff(...copies).replaceAll('\r\n', '\n')));
  } else if (diffs.length > 0) {
    const isPaged = process.env.GIT_PAGER_IN_USE !== undefined && !process.env.NO_COLOR;
    process.stdout.write(diffText(diffs, isPaged || hasColour()));
  } else {
    process.stdout.write(`${printable(file)}: only the layout changed\n`);
  }
  return 0;
}

function hasColour(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}
