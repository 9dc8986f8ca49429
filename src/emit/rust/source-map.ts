import type { Origin, Program } from '../../ir/program.ts';
import { emitClassFiles, type RustClassFile } from './class.ts';
import { MARK_BODY, MARK_CLOSE, MARK_OPEN, Marks } from './marks.ts';

/** Lines and columns count from 1, and columns in code points, as rustc's do. */
export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/** A piece of `events/logic.rs` that one node became. Spans nest. */
export interface RustSpan {
  readonly origin: Origin;
  /** The input that an argument fills, or the output that a value came from. */
  readonly pin: string | null;
  readonly start: TextPosition;
  /** Just past its last character. */
  readonly end: TextPosition;
}

export const MAPPED_FILE: RustClassFile = 'events/logic.rs';

/** The spans of the file that `emitRustClass` gives, each before those inside it. */
export function mapRustClass(program: Program): RustSpan[] {
  const marks = new Marks();
  const text = emitClassFiles(program, marks)[MAPPED_FILE];
  const spans: { -readonly [Key in keyof RustSpan]: RustSpan[Key] }[] = [];
  const open: typeof spans = [];
  let line = 1;
  let column = 1;
  for (let i = 0; i < text.length; i++) {
    const character = text.charAt(i);
    if (character === MARK_OPEN) {
      const bodyAt = text.indexOf(MARK_BODY, i);
      const start = { line, column };
      const span = { ...marks.at(text.slice(i + 1, bodyAt)), start, end: start };
      spans.push(span);
      open.push(span);
      i = bodyAt;
    } else if (character === MARK_CLOSE) {
      const closed = open.pop();
      if (closed) closed.end = { line, column };
    } else if (character === '\n') {
      line++;
      column = 1;
    } else if (character < '\udc00' || character > '\udfff') {
      column++;
    }
  }
  return spans;
}

function compare(a: TextPosition, b: TextPosition): number {
  return a.line - b.line || a.column - b.column;
}

/** The innermost span that holds all of a range, such as the one that rustc points at. */
export function findRustSpan(spans: readonly RustSpan[], start: TextPosition, end = start): RustSpan | undefined {
  return spans.findLast(
    (span) => compare(span.start, start) <= 0 && compare(start, span.end) < 0 && compare(end, span.end) <= 0,
  );
}
