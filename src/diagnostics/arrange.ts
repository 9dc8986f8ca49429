import { tooManyErrors, tooManyWarnings } from './catalogue/reporting.ts';
import { type Diagnostic, diagnose, type Severity } from './diagnostic.ts';

/** For each file and severity. */
export const MAX_DIAGNOSTICS_PER_FILE = 100;

export type Level = Severity | 'off';

export interface Levels {
  /** A new level for a warning, by its code. Errors cannot be re-levelled. */
  readonly levels?: Readonly<Record<string, Level>> | undefined;
  /** Makes an error of each warning that is not turned off. */
  readonly denyWarnings?: boolean | undefined;
}

/**
 * Prepares located diagnostics to be shown: re-levelled, in the order of their places, each mistake once, and with a
 * flood cut short. The result does not depend on the order in which classes were compiled.
 */
export function arrangeDiagnostics(diagnostics: readonly Diagnostic[], levels: Levels = {}): Diagnostic[] {
  const sorted = diagnostics.flatMap((diagnostic) => relevel(diagnostic, levels) ?? []).sort(compare);
  const seen = new Set<string>();
  const counts = new Map<string, { file: string | undefined; severity: Severity; count: number }>();
  const shown = sorted.filter((diagnostic) => {
    const { severity, code, message, file, line, column, graph, node, pin } = diagnostic;
    // Neither class nor calls count: a mistake in a macro is one mistake, however often it is expanded.
    const identity = JSON.stringify([code, message, file ?? diagnostic.class, line, column, graph, node, pin]);
    if (seen.has(identity)) return false;
    seen.add(identity);
    if (code === tooManyErrors.code || code === tooManyWarnings.code) return true;
    const group = `${severity} ${file}`;
    if (!counts.has(group)) counts.set(group, { file, severity, count: 0 });
    return ++counts.get(group)!.count <= MAX_DIAGNOSTICS_PER_FILE;
  });
  const notes = [...counts.values()]
    .filter(({ count }) => count > MAX_DIAGNOSTICS_PER_FILE)
    .map(({ file, severity, count }) => {
      const fault = severity === 'error' ? tooManyErrors : tooManyWarnings;
      return diagnose(fault, file === undefined ? {} : { file }, count - MAX_DIAGNOSTICS_PER_FILE);
    });
  return notes.length === 0 ? shown : [...shown, ...notes].sort(compare);
}

function relevel(diagnostic: Diagnostic, { levels = {}, denyWarnings }: Levels): Diagnostic | undefined {
  if (diagnostic.severity === 'error') return diagnostic;
  const level = Object.hasOwn(levels, diagnostic.code) ? levels[diagnostic.code] : 'warning';
  if (level === 'off') return undefined;
  return level === 'error' || denyWarnings ? { ...diagnostic, severity: 'error' } : diagnostic;
}

function compare(a: Diagnostic, b: Diagnostic): number {
  return (
    order(a.file ?? '', b.file ?? '') ||
    order(a.line ?? Infinity, b.line ?? Infinity) ||
    order(a.column ?? 0, b.column ?? 0) ||
    order(a.code, b.code) ||
    order(a.message, b.message) ||
    order(a.class ?? '', b.class ?? '')
  );
}

function order<Key extends string | number>(a: Key, b: Key): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
