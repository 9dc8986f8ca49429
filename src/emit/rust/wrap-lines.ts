import { MARK_CLOSE } from './marks.ts';
import { indent } from './text.ts';

/*
 * The emitters write each statement on one line. This breaks the few that are too long where rustfmt would, without
 * needing Rust. It changes only white space, and adds a comma after the last item of a list that it breaks.
 */

const WIDTH = 120;
const LONG_LINE = new RegExp(`^[^\\n]{${WIDTH + 1},}`, 'gm');
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the marks of marks.ts
const MARK_OR_CHARACTER = /\x01\d+\x02|[\s\S]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const MARK = /\x01\d+\x02|\x03/g;
/** Text, a character, a comment, an arrow, a comparison (whose `<` is no bracket), or any other single character. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.[^']*)'|\/\/.*|[-=]>| [<>][<>=]? |[\s\S]/gy;
/** From the loosest to the tightest. */
const OPERATORS = [/^ \|\| /, /^ && /, /^ (==|!=|<=?|>=?) /, /^ [-+] /, /^ [*/%] /];
/** Rustfmt fills lines with a list's items if each is a literal this short. */
const SHORT_LITERAL = /^(-?[\w.]{1,10}|"[^"]{0,8}")$/;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };

/** At this offset, the spaces up to the next character give way to the text. */
type Breaks = Map<number, string>;

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Takes text with or without marks, and breaks both alike. */
export function wrapLines(text: string): string {
  return text.replace(LONG_LINE, (marked) => {
    const line = marked.replace(MARK, '');
    const start = line.length - line.trimStart().length;
    const wrapper = new LineWrapper(line);
    wrapper.wrap({ start, end: line.length }, start, start / 4, 0);
    return withBreaks(marked, wrapper.breaks);
  });
}

function withBreaks(marked: string, breaks: Breaks): string {
  let offset = 0;
  let isSkipping = false;
  return marked.replace(MARK_OR_CHARACTER, (piece) => {
    if (piece === MARK_CLOSE) return piece;
    const inserted = breaks.get(offset) ?? '';
    breaks.delete(offset);
    if (piece.length > 1) {
      isSkipping ||= inserted !== '';
      return inserted + piece;
    }
    offset++;
    isSkipping = piece === ' ' && (isSkipping || inserted !== '');
    return isSkipping ? inserted : inserted + piece;
  });
}

class LineWrapper {
  readonly breaks: Breaks = new Map();
  private readonly line: string;
  /** For each offset that starts a token or a pair of brackets, the offset just past it. */
  private readonly ends = new Map<number, number>();

  constructor(line: string) {
    this.line = line;
    const open: number[] = [];
    for (const { 0: token, index } of line.matchAll(TOKEN)) {
      this.ends.set(index, index + token.length);
      const last = open.at(-1);
      if (Object.hasOwn(CLOSERS, token)) open.push(index);
      else if (last !== undefined && token === CLOSERS[line.charAt(last)]) this.ends.set(open.pop() ?? last, index + 1);
    }
  }

  /** The span starts at `column` of a line that is indented by `depth`, and `tail` characters follow it. */
  wrap(span: Span, column: number, depth: number, tail: number): void {
    if (column + span.end - span.start + tail <= WIDTH) return;
    const tops = this.topsOf(span);
    const where = (pattern: RegExp): number[] =>
      tops.filter((at) => pattern.test(this.line.slice(at, Math.min(at + 40, span.end))));
    const groups = tops.filter(
      (at) => '([{'.includes(this.line.charAt(at)) && this.endOf(at) > at + 2 && !this.line.endsWith('pub', at),
    );

    const [assignment] = where(/^ ([-+*/]?=|=>) /);
    const value = assignment === undefined ? undefined : this.line.indexOf(' ', assignment + 1);
    const isCondition = /^(\} else )?(if|while) /.test(this.line.slice(span.start, span.start + 16));
    if (
      value !== undefined &&
      !isCondition &&
      !this.line.endsWith('{', span.end) &&
      (depth + 1) * 4 + span.end - value - 1 + tail <= WIDTH
    ) {
      this.breaks.set(value, `\n${indent(depth + 1)}`);
      return;
    }
    const blocks = groups.filter((at) => this.line.charAt(at) === '{');
    if (blocks.length > 0) {
      this.wrapGroups(span, blocks, column, depth, tail);
      return;
    }
    const operators = OPERATORS.map(where).find((found) => found.length > 0);
    const calls = where(/^\.\w+(\(|::<)/);
    const isChain = calls.length > 1 || (calls.length === 1 && groups.some((at) => at < (calls[0] ?? 0)));
    const cuts = operators ?? (isChain ? calls : undefined);
    if (cuts) this.wrapAt(span, cuts, column, depth, tail);
    else {
      const [widest] = groups.toSorted((a, b) => this.endOf(b) - b - (this.endOf(a) - a));
      const isSignature = /\bfn /.test(this.line.slice(span.start, widest));
      const chosen = isSignature ? groups[0] : widest;
      if (chosen !== undefined) this.wrapGroups(span, [chosen], column, depth, tail);
    }
  }

  /** Starts a line, indented once more, at each operator or method. */
  private wrapAt(span: Span, cuts: readonly number[], column: number, depth: number, tail: number): void {
    const opensBlock = this.line.endsWith(' {', span.end);
    const end = opensBlock ? span.end - 2 : span.end;
    this.wrap({ start: span.start, end: cuts[0] ?? end }, column, depth, 0);
    for (const [index, cut] of cuts.entries()) {
      this.breaks.set(cut, `\n${indent(depth + 1)}`);
      const piece = this.trimmed(cut, cuts[index + 1] ?? end);
      // The piece starts with its operator, which is no place to cut again.
      const operand = this.line.charAt(cut) === ' ' ? this.line.indexOf(' ', piece.start) + 1 : piece.start + 1;
      this.wrap(
        { start: operand, end: piece.end },
        (depth + 1) * 4 + operand - piece.start,
        depth + 1,
        piece.end === end ? tail : 0,
      );
    }
    if (opensBlock) this.breaks.set(end, `\n${indent(depth)}`);
  }

  /** Opens up each of these pairs of brackets, and wraps what stands between them. */
  private wrapGroups(span: Span, opens: readonly number[], column: number, depth: number, tail: number): void {
    let [from, at] = [span.start, column];
    for (const open of opens) {
      this.wrap({ start: from, end: open }, at, depth, 1);
      const close = this.endOf(open) - 1;
      this.wrapItems(open, close, at + open - from + 1, depth, span.end - close + tail);
      [from, at] = [close + 1, depth * 4 + 1];
    }
    this.wrap({ start: from, end: span.end }, at, depth, tail);
  }

  private wrapItems(open: number, close: number, column: number, depth: number, tail: number): void {
    const { line } = this;
    const inside = this.trimmed(open + 1, close);
    const tops = this.topsOf(inside);
    const [bracket, before] = [line.charAt(open), line.slice(0, open)];
    const isStruct =
      bracket === '{' &&
      /\b[A-Z]\w* $/.test(before) &&
      /^\w+(: |, |$)/.test(line.slice(inside.start, inside.end)) &&
      !/\b(if|match|while) [^{]*$/.test(before);
    const isMatch = bracket === '{' && tops.some((at) => line.startsWith('=>', at));
    const isImport = bracket === '{' && before.endsWith('::');
    const separator = bracket === '{' && !isStruct && !isMatch && !isImport ? ';' : ',';
    const isInClosureHead = (at: number): boolean =>
      /(^|[ (])\|[\w ,_]*$/.test(line.slice(Math.max(inside.start, at - 40), at));
    const cuts = tops
      .filter((at) => line.charAt(at) === separator && at + 1 < inside.end && !isInClosureHead(at))
      .map((at) => at + 1);
    const items = [inside.start, ...cuts].map((start, index) => this.trimmed(start, cuts[index] ?? inside.end));

    // A comma would make a tuple of `(a + b)`, and is not allowed in `[0; 4]`, `list[at]` or after `..rest`.
    const isCall = bracket === '(' && /(\w!?|>)$/.test(before);
    const isList = cuts.length > 0 && bracket !== '{' && !tops.some((at) => line.charAt(at) === ';');
    const last = items.at(-1) ?? inside;
    const takesComma =
      (isCall || isList || isStruct || isMatch || isImport) &&
      !line.startsWith('..', last.start) &&
      line.charAt(inside.end - 1) !== ',';

    // A lone argument that ends in brackets of its own stays on the line of the call, as in `Ok(Some(`.
    const bracketAt = tops.at(-1) ?? inside.start;
    const head = tops.slice(0, -1).map((at) => line.charAt(at));
    const fitsAlone = (depth + 1) * 4 + inside.end - inside.start + 1 <= WIDTH;
    const isWhole = '([{'.includes(line.charAt(bracketAt)) && /^[&\w:!<]* ?$/.test(head.join(''));
    const overflows = isWhole && !fitsAlone && column + bracketAt - inside.start < WIDTH;
    if (bracket === '(' && ((!isCall && !isList) || overflows)) {
      this.wrap(inside, column, depth, tail);
      return;
    }

    const isShort = ({ start, end }: Span): boolean => SHORT_LITERAL.test(line.slice(start, end).replace(/,$/, ''));
    const fills = isImport || (bracket === '[' && items.every(isShort));
    let used = WIDTH;
    for (const [index, item] of items.entries()) {
      const comma = Number(item === last && takesComma);
      used += 1 + item.end - item.start + comma;
      if (fills && used < WIDTH) continue;
      this.breaks.set(cuts[index - 1] ?? open + 1, `\n${indent(depth + 1)}`);
      used = (depth + 1) * 4 + item.end - item.start;
      this.wrap(item, (depth + 1) * 4, depth + 1, comma);
    }
    this.breaks.set(inside.end, `${takesComma ? ',' : ''}\n${indent(depth)}`);
  }

  private endOf(at: number): number {
    return this.ends.get(at) ?? at + 1;
  }

  /** The offsets in a span that are not inside its brackets, text or comments. */
  private topsOf({ start, end }: Span): number[] {
    const tops: number[] = [];
    for (let at = start; at < end; at = this.endOf(at)) tops.push(at);
    return tops;
  }

  private trimmed(from: number, to: number): Span {
    let [start, end] = [from, to];
    while (start < end && this.line.charAt(start) === ' ') start++;
    while (end > start && this.line.charAt(end - 1) === ' ') end--;
    return { start, end };
  }
}
