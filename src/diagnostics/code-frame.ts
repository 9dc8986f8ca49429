import type { LineMap } from './line-map.ts';
import { printable } from './printable.ts';

/** A longer line, as in a minified file, is cut to this many characters around the place. */
const WINDOW = 100;
const WINDOW_BEFORE = 40;

/** A JSON string, a bare value or word, or a conflict marker. */
const TOKEN = /^("(\\.|[^"\\])*"?|[\p{L}\p{N}_.+-]+|[<=>|]{7})/u;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/gu;
const DOUBLE_WIDTH =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

export interface FrameLine {
  readonly number: number;
  /** Safe to print. */
  readonly text: string;
  /** On the diagnostic's own line: the terminal columns to underline. */
  readonly mark?: { readonly start: number; readonly width: number };
}

/** The lines to show for a place. None if the file no longer has that line, or is not text. */
export function codeFrame(lines: LineMap, line: number, column: number): FrameLine[] {
  const whole = lines.line(line);
  if (whole === undefined) return [];
  const at = column - 1;
  const start = whole.length > WINDOW ? Math.max(0, at - WINDOW_BEFORE) : 0;
  const end = Math.max(start + WINDOW, at);
  const rest = whole.slice(at, end).trimEnd();
  if (whole.slice(start, end).includes('\0') || whole.slice(start, end).trim() === '') return [];
  const before = (start > 0 ? '…' : '') + shown(whole.slice(start, at));
  const text = before + shown(rest) + (whole.slice(end, end + 3).trim() ? '…' : '');
  const mark = { start: widthOf(before), width: Math.max(1, widthOf(shown(TOKEN.exec(rest)?.[0] ?? ''))) };
  const marked = { number: line, text, mark };
  if (whole.length > WINDOW) return [marked];

  // An opening bracket says little without the lines after it; anything else is clearer with the line before.
  const numbers = /^[[{]/.test(rest) ? [line, line + 1, line + 2] : [line - 1, line, line + 1];
  return numbers.flatMap((number): FrameLine | [] => {
    if (number === line) return marked;
    const other = lines.line(number);
    return other?.trim() && other.length <= WINDOW ? { number, text: shown(other.trimEnd()) } : [];
  });
}

function shown(text: string): string {
  return printable(text.replaceAll('\t', '  '));
}

function widthOf(text: string): number {
  return [...text.replace(ZERO_WIDTH, '').replace(DOUBLE_WIDTH, '  ')].length;
}
