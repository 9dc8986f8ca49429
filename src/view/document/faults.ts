import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { DocumentView } from '../model.ts';

/**
 * A document's own faults, with those in its file that only a check of the whole project finds. A library's macros are
 * compiled as part of their callers, so all the faults inside them are of that second kind.
 */
export function faultsOf({ key, diagnostics }: DocumentView, checked: readonly Diagnostic[]): Diagnostic[] {
  const identity = ({ code, message, graph, node, pin }: Diagnostic): string =>
    JSON.stringify([code, message, graph, node, pin]);
  const known = new Set(diagnostics.map(identity));
  return [...diagnostics, ...checked.filter((found) => found.file === key && !known.has(identity(found)))];
}
