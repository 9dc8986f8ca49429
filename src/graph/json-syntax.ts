import { printParseErrorCode, visit } from 'jsonc-parser';
import {
  emptyFile,
  invalidJson,
  lfsPointer,
  mergeConflict,
  truncatedFile,
  wrongEncoding,
} from '../diagnostics/catalogue/files.ts';
import { type Diagnostic, diagnose, type Place } from '../diagnostics/diagnostic.ts';

/** The parser that places syntax errors recurses, so it is stopped here. */
const MAX_SYNTAX_DEPTH = 1000;

const PROBLEMS: Record<string, string> = {
  InvalidNumberFormat: 'this is not a number',
  UnexpectedEndOfNumber: 'this number is incomplete',
  PropertyNameExpected: 'expected a name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected `:`',
  CommaExpected: 'expected `,` before this',
  CloseBraceExpected: 'expected `}`',
  CloseBracketExpected: 'expected `]`',
  EndOfFileExpected: 'there is more text after its end',
  InvalidCommentToken: 'comments are allowed only as `//` lines at the top',
  UnexpectedEndOfComment: 'comments are allowed only as `//` lines at the top',
  UnexpectedEndOfString: 'this text has no closing quote on its line',
  InvalidUnicode: 'this text has a `\\u` without four hexadecimal digits',
  InvalidEscapeCharacter: 'this text has a backslash that must be written `\\\\`',
  InvalidCharacter: 'this text has a tab or another control character that must be escaped',
};

/** Where the JSON starts: after a byte order mark, blank lines and `//` lines. */
export function skipHeader(text: string): number {
  const piece = /\s+|\/\/[^\r\n]*/y;
  let start = 0;
  while (piece.test(text)) start = piece.lastIndex;
  return start;
}

/** Says why `JSON.parse` refused the text from `start` on. */
export function explainSyntaxError(text: string, start: number, placeAt: (offset: number) => Place): Diagnostic {
  if (start === text.length) return diagnose(emptyFile, placeAt(0));
  // Decoded as UTF-8, UTF-16's byte order mark is two replacement characters, and every other ASCII byte is a zero.
  if (/^(\uFFFD\uFFFD)?\0?([^\0]\0){2}/.test(text)) return diagnose(wrongEncoding, placeAt(0), 'UTF-16');
  if (text.slice(0, 64).includes('\0')) return diagnose(wrongEncoding, placeAt(0), 'binary data');
  if (text.startsWith('version https://git-lfs.', start)) return diagnose(lfsPointer, placeAt(start));
  const marker = /^(<{7}|={7}|>{7}|\|{7})(?=\s|$)/m.exec(text);
  if (marker) return diagnose(mergeConflict, placeAt(marker.index), marker[0]);

  const json = text.slice(start).trimEnd();
  const error = firstSyntaxError(json);
  if (!error) return diagnose(invalidJson, placeAt(start + json.length), 'there is a stray character after its end');
  const { kind, offset, length } = error;
  const place = placeAt(start + offset);
  if (kind === 'TooDeep') return diagnose(invalidJson, place, `it is nested more than ${MAX_SYNTAX_DEPTH} deep`);
  const token = json.slice(offset, offset + length);
  if (offset + length >= json.length && error.depth > 0 && !/^[\]}]$/.test(token)) {
    return diagnose(truncatedFile, placeAt(start + json.length));
  }
  const before = json.slice(0, offset).trimEnd();
  if (/^[\]}]$/.test(token) && before.endsWith(',')) {
    return diagnose(invalidJson, placeAt(start + before.length - 1), `a comma may not come before \`${token}\``);
  }
  return diagnose(invalidJson, place, PROBLEMS[kind] ?? `unexpected \`${token.slice(0, 20)}\``);
}

class SyntaxFault {
  readonly kind: string;
  readonly offset: number;
  readonly length: number;
  readonly depth: number;

  constructor(kind: string, offset: number, length: number, depth: number) {
    this.kind = kind;
    this.offset = offset;
    this.length = length;
    this.depth = depth;
  }
}

function firstSyntaxError(json: string): SyntaxFault | undefined {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_SYNTAX_DEPTH) throw new SyntaxFault('TooDeep', offset, 1, depth);
  };
  // The parser also reports the end of a container that the text leaves open.
  const leave = (offset: number): void => {
    if (offset < json.length) depth--;
  };
  const onError = (code: number, offset: number, length: number): never => {
    throw new SyntaxFault(printParseErrorCode(code), offset, length, depth);
  };
  try {
    const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
    visit(json, visitor, { disallowComments: true });
  } catch (thrown) {
    if (thrown instanceof SyntaxFault) return thrown;
    throw thrown;
  }
  return undefined;
}
