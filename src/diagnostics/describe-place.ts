import type { Diagnostic, MacroCall, Place } from './diagnostic.ts';

/** Of a longer chain of macro calls, only this many at each end are described. */
const CALLS_AT_EACH_END = 3;

/** `file:line:column`, as far as they are known. */
export function describeLocation({ file, line, column }: Pick<Place, 'file' | 'line' | 'column'>): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function describeNode(id: string, type: string | undefined): string {
  return type === undefined ? `\`${id}\`` : `\`${id}\` (${type})`;
}

/** Where to look in the editor: "pin `a` of node `n4` (add), in macro `clamp` of class Door". Empty if unknown. */
export function describeSubject(diagnostic: Diagnostic): string {
  const { pin, node, nodeType, graph } = diagnostic;
  const element = [pin !== undefined && `pin \`${pin}\``, node !== undefined && `node ${describeNode(node, nodeType)}`];
  const owner = [graph && graph !== 'main' && `macro \`${graph}\``, diagnostic.class && `class ${diagnostic.class}`];
  const [inner, outer] = [element, owner].map((parts) => parts.filter(Boolean).join(' of '));
  return [inner, outer && `in ${outer}`].filter(Boolean).join(', ');
}

export function describeCall({ graph, node, nodeType }: MacroCall): string {
  return `called by node ${describeNode(node, nodeType)} in ${graph === 'main' ? 'the event graph' : `macro \`${graph}\``}`;
}

/** One sentence for each macro call that led to the node, innermost first. */
export function describeCalls({ calls = [] }: Diagnostic): string[] {
  const sentences = calls
    .toReversed()
    .map((call) =>
      call.file === undefined ? describeCall(call) : `${describeCall(call)}, at ${describeLocation(call)}`,
    );
  const skipped = sentences.length - 2 * CALLS_AT_EACH_END;
  return skipped > 1 ? sentences.toSpliced(CALLS_AT_EACH_END, skipped, `… ${skipped} more calls`) : sentences;
}

/** All that a diagnostic says, as plain lines, for a CI system that shows the file and line itself. */
export function describeInFull(diagnostic: Diagnostic): string[] {
  const subject = describeSubject(diagnostic);
  return [
    ...diagnostic.message.split('\n'),
    ...(subject ? [`where: ${subject}`] : []),
    ...describeCalls(diagnostic).map((call) => `note: ${call}`),
    ...(diagnostic.help ? [`help: ${diagnostic.help}`] : []),
  ];
}
