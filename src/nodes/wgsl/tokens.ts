export interface Token {
  readonly kind: 'name' | 'number' | 'symbol' | 'doc' | 'comment';
  readonly text: string;
  readonly start: number;
}

/** Text that cannot be read any further. */
export class WgslError extends Error {
  readonly offset: number;

  constructor(offset: number, problem: string) {
    super(problem);
    this.offset = offset;
  }
}

const TOKEN = /(\/\/[^\n\v\f\r\u0085\u2028\u2029]*|\/\*)|([\p{XID_Start}_]\p{XID_Continue}*)|(\.?\d[\w.]*)|->|\S/gu;
const SYMBOL = /^[-+*/%&|^~!=<>(){}[\],.:;@]/;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [whole, comment, name, number] = match;
    const start = match.index;
    if (comment === '/*') pattern.lastIndex = endOfBlockComment(text, start);
    const remark = comment?.startsWith('///') ? 'doc' : 'comment';
    const kind = comment ? remark : name ? 'name' : number ? 'number' : 'symbol';
    if (kind === 'symbol' && !SYMBOL.test(whole)) throw new WgslError(start, `\`${whole}\` is not part of WGSL`);
    tokens.push({ kind, text: text.slice(start, pattern.lastIndex), start });
  }
  return tokens;
}

/** Block comments nest. */
function endOfBlockComment(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  throw new WgslError(start, 'this comment is never closed');
}

export function isCode({ kind }: Token): boolean {
  return kind !== 'doc' && kind !== 'comment';
}
