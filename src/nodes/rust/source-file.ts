import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/rust';
import type { Place } from '../../diagnostics/diagnostic.ts';

export interface Span {
  readonly from: number;
  readonly to: number;
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', 0: '\0' };
const UNIT_STRUCT_BOUNDS =
  /((?<=^|[;{}\]])[ \t]*(?:pub[ \w:()]{0,80} )?struct\s+\w+\s*(?:<[^;{"]{0,400}>\s*)?)(\bwhere\b(?:[^;{}["]|\[[^\]"]{0,80}\]){0,400})(?=;)/gm;

/** A parsed Rust file, and the edits that make its mirror. No edit moves a line. */
export class SourceFile {
  readonly text: string;
  readonly root: SyntaxNode;
  readonly syntaxErrors: readonly SyntaxNode[];
  private readonly edits: (Span & { readonly text: string })[] = [];
  private readonly inserted = new Set<string>();
  readonly path: string;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    this.root = parser.parse(withinGrammar(this.text)).topNode;
    this.syntaxErrors = findAll(this.root, (name) => name === '⚠').filter((node) => !isOddMacroToken(this, node));
  }

  /** Whether the node has no syntax error, and so has every part that the grammar gives it. */
  isWhole(node: SyntaxNode): boolean {
    return !this.syntaxErrors.some(({ from, to }) => from >= node.from && to <= node.to);
  }

  textOf(span: Span): string {
    return this.text.slice(span.from, span.to);
  }

  /** An identifier, without `r#`. */
  nameOf(span: Span): string {
    return this.textOf(span).replace(/^r#/, '');
  }

  /** The value of a string literal. */
  stringOf(node: SyntaxNode | undefined): string | undefined {
    if (node?.name === 'RawString') return this.textOf(node).replace(/^r#*"|"#*$/g, '');
    if (node?.name !== 'String') return undefined;
    return this.textOf(node)
      .slice(1, -1)
      .replace(/\\(?:\n\s*|u\{([\da-f]{1,5}|10[\da-f]{4})\}|x([\da-f]{2})|(.))/gi, (_, unicode, byte, letter) => {
        if (unicode ?? byte) return String.fromCodePoint(Number.parseInt(unicode ?? byte, 16));
        return ESCAPES[letter] ?? letter ?? '';
      });
  }

  placeOf(span: Span): Required<Pick<Place, 'file' | 'line' | 'column'>> {
    const before = this.text.slice(0, span.from);
    return { file: this.path, line: before.split('\n').length, column: span.from - before.lastIndexOf('\n') };
  }

  /** `text` must be one line. The line breaks that it replaces follow it. */
  replace(span: Span, text: string): void {
    this.edits.push({ from: span.from, to: span.to, text: text + this.textOf(span).replace(/[^\n]/g, '') });
  }

  /** Insertions at one place keep their order, and a repeated one counts once. */
  insert(position: number, text: string): void {
    const key = `${position} ${text}`;
    if (!this.inserted.has(key)) this.edits.push({ from: position, to: position, text });
    this.inserted.add(key);
  }

  /** An edit within a span that was replaced before has no effect. */
  editedText(): string {
    let result = '';
    let position = 0;
    const isInsertion = (edit: Span): number => Number(edit.from === edit.to);
    const inOrder = this.edits.toSorted((a, b) => a.from - b.from || isInsertion(b) - isInsertion(a) || b.to - a.to);
    for (const edit of inOrder) {
      if (edit.from < position) continue;
      result += this.text.slice(position, edit.from) + edit.text;
      position = edit.to;
    }
    return result + this.text.slice(position);
  }
}

/**
 * Respells, at the same length, valid Rust that the grammar lacks: non-ASCII names, `5.. =>`, `(_, a) = b`,
 * `S { a, .. } = b`, `try!`, `cr#"…"#`, `where` on a unit struct, and a `cfg` on a field of a pattern.
 */
function withinGrammar(text: string): string {
  return text
    .replace(/(?![\0-\x7f\u{10000}-\u{10ffff}])\p{XID_Continue}/gu, 'x')
    .replace(/(?<=[\w'])\.\.(?=\s*(?:=>|[,)]|\|[^|]|if\b))/g, '  ')
    .replace(/(?<=[([,]\s?)_(?=[,)\]])/g, 'x')
    .replace(/\.\.(?=\s*\}\s*=[^=>])/g, '  ')
    .replace(/\btry(?=\s*!\s*[([{])/g, 'xxx')
    .replace(/\bc(?=r#+")/g, 'b')
    .replace(UNIT_STRUCT_BOUNDS, (_, head: string, bounds: string) => head + ' '.repeat(bounds.length))
    .replace(/#\[cfg\([^\]\n]*\](?=\s*[a-z_]\w*\s*[,}])/g, (attribute) => ' '.repeat(attribute.length));
}

/** Any tokens may stand between a macro's brackets, and the grammar does not know them all. */
function isOddMacroToken(file: SourceFile, error: SyntaxNode): boolean {
  const { name, lastChild } = error.parent ?? error;
  const isInClosedBrackets = /Tokens$|^MacroRule$/.test(name) && /^[)\]}]$/.test(lastChild?.name ?? '');
  return name === 'TokenRepetition' || (isInClosedBrackets && !/[()[\]{}]/.test(file.textOf(error)));
}

const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', '<', '>', ',', ';']);

/** A node's children, without comments. */
export function childrenOf(node: SyntaxNode | null): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (!child.name.endsWith('Comment')) children.push(child);
  }
  return children;
}

/** A node's children, without comments, brackets or separators. */
export function partsOf(node: SyntaxNode | null): SyntaxNode[] {
  return childrenOf(node).filter((child) => !PUNCTUATION.has(child.name));
}

/** The part that follows a token such as `->` or `=`. */
export function partAfter(node: SyntaxNode, token: string): SyntaxNode | undefined {
  const parts = partsOf(node);
  const index = parts.findIndex((part) => part.name === token);
  return index < 0 ? undefined : parts[index + 1];
}

/** Everything at or below `node` that passes the test, in source order. */
export function findAll(node: SyntaxNode, test: (name: string) => boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  node.cursor().iterate((reference) => {
    if (test(reference.name)) found.push(reference.node);
  });
  return found;
}

/** The nodes that hold this one, innermost first. */
export function* holdersOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (let holder = node.parent; holder; holder = holder.parent) yield holder;
}

/** `C`, for `a::b::C`. */
export function lastSegmentOf(file: SourceFile, path: SyntaxNode): string {
  return file.nameOf(path.lastChild ?? path);
}

/** `a::b::C` as its segments. */
export function segmentsOf(file: SourceFile, path: SyntaxNode): string[] {
  if (!path.firstChild) return [file.nameOf(path)];
  return childrenOf(path).flatMap((part) => (part.name === '::' ? [] : file.nameOf(part)));
}
