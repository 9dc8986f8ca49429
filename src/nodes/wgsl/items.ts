import { KEYWORDS } from './built-ins.ts';
import { isCode, type Token, tokenize, WgslError } from './tokens.ts';

/** A declaration at the top of a file. Bodies are only scanned for names: checking them is a validator's work. */
export interface Item {
  readonly keyword: string;
  readonly name: Token;
  /** The `///` lines above it. */
  readonly docs: readonly Token[];
  /** The source without its comments, so that editing one changes no shader. */
  readonly text: string;
  readonly tokens: readonly Token[];
  /** A function's parameters, or a struct's members. */
  readonly fields: readonly TypedName[];
  readonly returns: string | null;
}

export interface TypedName {
  readonly name: Token;
  readonly type: string;
}

export interface Reference {
  readonly name: Token;
  readonly isCall: boolean;
}

const DECLARES = ['fn', 'struct', 'const', 'alias', 'var'];
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** Gives the items before an error, and then throws a `WgslError`. */
export function* readItems(text: string): Generator<Item> {
  let docs: Token[] = [];
  let pending: Token[] = [];
  const open: Token[] = [];
  for (const token of tokenize(text)) {
    if (pending.length === 0 && (!isCode(token) || token.text === ';')) {
      if (token.kind === 'doc') docs.push(token);
      continue;
    }
    pending.push(token);
    if (token.kind !== 'symbol') continue;
    if (Object.hasOwn(CLOSERS, token.text)) open.push(token);
    else if (')]}'.includes(token.text) && CLOSERS[open.pop()?.text ?? ''] !== token.text) {
      throw new WgslError(token.start, `unexpected \`${token.text}\``);
    }
    if (open.length > 0 || (token.text !== ';' && token.text !== '}')) continue;
    yield readItem(text, pending, docs, token);
    [pending, docs] = [[], []];
  }
  const unclosed = open.at(-1);
  if (unclosed) throw new WgslError(unclosed.start, `this \`${unclosed.text}\` is never closed`);
  if (pending[0]) throw new WgslError(pending[0].start, 'this declaration is never finished');
}

function readItem(source: string, all: readonly Token[], docs: readonly Token[], last: Token): Item {
  const tokens = all.filter(isCode);
  const [first = last, ...rest] = withoutAttributes(tokens);
  const keyword = first.text;
  if (!DECLARES.includes(keyword)) throw new WgslError(first.start, `expected a declaration, found \`${keyword}\``);
  const [name, opener, ...inside] = rest[0]?.text === '<' ? rest.slice(indexOf(rest, '>') + 1) : rest;
  if (name?.kind !== 'name' || !opener) throw new WgslError(first.start, `expected a name after \`${keyword}\``);
  const item = { keyword, name, docs, tokens, text: withoutComments(source, all), fields: [], returns: null };
  const hasBody = keyword === 'fn' || keyword === 'struct';
  const isWhole = hasBody
    ? opener.text === (keyword === 'fn' ? '(' : '{') && last.text === '}'
    : last.text === ';' && !inside.some(({ text }) => DECLARES.includes(text));
  if (!isWhole) throw new WgslError(name.start, `the declaration of \`${name.text}\` is not complete`);
  if (keyword === 'struct') return { ...item, fields: typedNames(inside.slice(0, -1)) };
  if (keyword !== 'fn') return item;

  const head = inside.slice(0, indexOf(inside, '{'));
  const arrow = indexOf(head, '->');
  const close = (arrow < 0 ? head.length : arrow) - 1;
  if (head[close]?.text !== ')') throw new WgslError(name.start, 'expected `->` or `{` after the parameters');
  return {
    ...item,
    fields: typedNames(head.slice(0, close)),
    returns: arrow < 0 ? null : spell(head.slice(arrow + 1)),
  };
}

const indexOf = (tokens: readonly Token[], wanted: string): number => tokens.findIndex(({ text }) => text === wanted);
const spell = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join('');

function withoutAttributes(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let attributeEnd = -1;
  for (const [index, token] of tokens.entries()) {
    if (index <= attributeEnd) continue;
    if (token.text !== '@' || tokens[index + 1]?.kind !== 'name') {
      kept.push(token);
      continue;
    }
    attributeEnd = index + 1;
    if (tokens[index + 2]?.text === '(') while ((tokens[attributeEnd]?.text ?? ')') !== ')') attributeEnd++;
  }
  return kept;
}

function withoutComments(source: string, tokens: readonly Token[]): string {
  let text = '';
  let end = tokens[0]?.start;
  for (const token of tokens) {
    text += source.slice(end, token.start) + (isCode(token) ? token.text : ' ');
    end = token.start + token.text.length;
  }
  const lines = text.split('\n').map((line) => line.trimEnd());
  return lines.filter(Boolean).join('\n');
}

function typedNames(tokens: readonly Token[]): TypedName[] {
  const groups: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token.text === '<') - Number(token.text === '>');
    if (token.text === ',' && depth === 0) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.flatMap(([name, colon, ...type]) => {
    if (!name) return [];
    if (name.kind === 'name' && colon?.text === ':' && type.length > 0) return { name, type: spell(type) };
    throw new WgslError(name.start, 'expected `name: type`');
  });
}

/** The names in a piece of code that it does not declare itself. */
export function referencesIn(code: readonly Token[], fields: readonly TypedName[] = []): Reference[] {
  const tokens = withoutAttributes(code);
  const references: Reference[] = [];
  const scopes: Set<string>[] = [];
  const fieldNames = new Set(fields.map(({ name }) => name));
  // A local can be seen only after the statement that declares it.
  let declaring: string | undefined;
  for (const [index, token] of tokens.entries()) {
    const { kind, text } = token;
    const before = tokens[index - 1]?.text ?? '';
    if (text === '{') scopes.push(new Set(scopes.length === 0 ? fields.map(({ name }) => name.text) : []));
    else if (text === '}') scopes.pop();
    else if (text === ';' && declaring !== undefined) {
      scopes.at(-1)?.add(declaring);
      declaring = undefined;
    }
    if (kind !== 'name' || KEYWORDS.has(text) || before === '.' || fieldNames.has(token)) continue;
    const followsAddressSpace = before === '>' && tokens[index - 4]?.text === 'var';
    if (before === 'let' || DECLARES.includes(before) || followsAddressSpace) {
      declaring = before === 'fn' ? undefined : text;
    } else if (!scopes.some((scope) => scope.has(text))) {
      references.push({ name: token, isCall: tokens[index + 1]?.text === '(' });
    }
  }
  return references;
}
