import { createColors } from 'picocolors';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { printable } from '../../diagnostics/printable.ts';
import { type Content, NO_CONTENT } from '../document/content.ts';
import type { DocumentKind, Mark } from '../model.ts';
import { type Change, describeChange, SIGNS } from './change.ts';
import { compareContent } from './compare.ts';
import type { VersionPair } from './versions.ts';

export interface FileDiff {
  readonly file: string;
  readonly name: string;
  readonly kind: DocumentKind;
  readonly before: Content;
  readonly after: Content;
  readonly changes: readonly Change[];
}

/** The reasons why a pair cannot be compared. */
export function faultsOf(pair: VersionPair): Diagnostic[] {
  return pair.flatMap((version) => ('diagnostics' in version ? version.diagnostics : []));
}

/** For a pair with no faults. Undefined if nothing changed. */
export function diffPair([old, now]: VersionPair, tracksNames: boolean): FileDiff | undefined {
  const shown = now.state === 'read' ? now : old;
  if (shown.state !== 'read') return undefined;
  const { file, kind, content } = shown;
  const before = old.state === 'read' ? old.content : NO_CONTENT;
  const after = now.state === 'read' ? now.content : NO_CONTENT;
  const changes = compareContent(before, after);
  if (old.state !== now.state) {
    changes.unshift({ change: now.state === 'read' ? 'added' : 'removed', kind: 'file', name: file });
  } else if (tracksNames && old.file !== now.file) {
    changes.unshift({ change: 'changed', kind: 'file', before: old.file, after: now.file });
  }
  // A trait's name is in its file. Every other document is named after its path.
  if (kind === 'trait' && old.state === now.state && before.name !== after.name) {
    changes.push({ change: 'changed', kind: 'name', before: before.name, after: after.name });
  }
  return changes.length > 0 ? { file, name: content.name, kind, before, after, changes } : undefined;
}

export function diffText(diffs: readonly FileDiff[], hasColour: boolean): string {
  const { bold, cyan, green, red, yellow } = createColors(hasColour);
  const colours: Record<Mark, (text: string) => string> = { added: green, removed: red, changed: yellow };
  const blocks = diffs.map(({ file, name, changes }) => {
    const lines = [bold(printable(`${name} (${file})`))];
    let heading: string | undefined;
    for (const change of changes) {
      const { graph } = change;
      if (graph !== undefined && graph !== heading)
        lines.push(cyan(graph === 'main' ? '  main graph' : `  macro ${printable(graph)}`));
      heading = graph;
      const line = `${SIGNS[change.change]} ${printable(describeChange(change))}`;
      lines.push((graph === undefined ? '  ' : '    ') + colours[change.change](line));
    }
    return `${lines.join('\n')}\n`;
  });
  return blocks.join('\n');
}
