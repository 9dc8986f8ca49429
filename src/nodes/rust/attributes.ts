import type { SyntaxNode } from '@lezer/common';
import { childrenOf, lastSegmentOf, partAfter, type SourceFile } from './source-file.ts';

/** The tokens of one argument. */
export type Tokens = readonly [SyntaxNode, ...SyntaxNode[]];

export function lastToken(tokens: Tokens): SyntaxNode {
  return tokens.at(-1) ?? tokens[0];
}

export interface Attribute {
  /** The last segment of its path. */
  readonly name: string;
  /** The whole `#[…]`. */
  readonly node: SyntaxNode;
  /** The tokens in its parentheses, split at commas. */
  readonly arguments: readonly Tokens[];
  /** The text of `#[name = "text"]`. */
  readonly value: string | undefined;
  /** For an attribute inside `cfg_attr`: the condition, and the attribute's own tokens. */
  readonly conditional: { readonly condition: readonly SyntaxNode[]; readonly tokens: Tokens } | null;
}

/** The attributes written just before `node`. A `cfg_attr` gives those inside it. */
export function attributesBefore(file: SourceFile, node: SyntaxNode): Attribute[] {
  const attributes: Attribute[] = [];
  for (let before = node.prevSibling; before && isPreamble(before); before = before.prevSibling) {
    if (before.name === 'Attribute') attributes.unshift(...readAttribute(file, before));
  }
  return attributes;
}

function isPreamble(node: SyntaxNode): boolean {
  return node.name === 'Attribute' || node.name === 'Vis' || node.name.endsWith('Comment');
}

export function readAttribute(file: SourceFile, node: SyntaxNode): Attribute[] {
  const meta = node.getChild('MetaItem');
  if (!meta?.firstChild) return [];
  const name = lastSegmentOf(file, meta.firstChild);
  const list = splitTokens(meta.getChild('ParenthesizedTokens'));
  if (name !== 'cfg_attr') {
    return [{ name, node, arguments: list, value: file.stringOf(partAfter(meta, '=')), conditional: null }];
  }
  const [condition = [], ...inner] = list;
  return inner.map((tokens) => ({
    name: file.textOf(tokens.findLast((token) => token.name === 'Identifier') ?? node),
    node,
    arguments: splitTokens(tokens.find((token) => token.name === 'ParenthesizedTokens') ?? null),
    value: file.stringOf(tokens.at(-1)),
    conditional: { condition, tokens },
  }));
}

/** The tokens between a pair of brackets, split at commas. */
export function splitTokens(tree: SyntaxNode | null): Tokens[] {
  const groups: Tokens[] = [];
  let group: [SyntaxNode, ...SyntaxNode[]] | undefined;
  for (const token of childrenOf(tree).filter(({ name }) => !/^[()[\]{};]$/.test(name))) {
    if (token.name === ',') group = undefined;
    else if (group) group.push(token);
    else {
      group = [token];
      groups.push(group);
    }
  }
  return groups;
}

export interface NamedArgument {
  readonly key: SyntaxNode;
  /** The last token, which for `NodeTypes::pure` is `pure`. */
  readonly value: SyntaxNode;
}

/** Arguments written `key: value` or `key = value`, by key. */
export function namedArguments(file: SourceFile, attribute: Attribute): Map<string, NamedArgument> {
  return new Map(
    attribute.arguments.map((tokens) => [file.nameOf(tokens[0]), { key: tokens[0], value: lastToken(tokens) }]),
  );
}

/** The doc comments and `#[doc]` attributes of an item. */
export function docOf(file: SourceFile, item: SyntaxNode): string {
  const lines: string[] = [];
  const earlier = (node: SyntaxNode): SyntaxNode | null =>
    node.prevSibling ?? (node.parent?.name === 'AttributeItem' ? node.parent.prevSibling : null);
  for (let node = earlier(item); node && isPreamble(node); node = earlier(node)) {
    const text = file.textOf(node);
    if (/^\/\/\/(?!\/)/.test(text)) lines.unshift(text.replace(/^\/\/\/ ?/, ''));
    else if (/^\/\*\*[^*/]/.test(text)) lines.unshift(text.slice(3, -2).replace(/^[ \t]*\*? ?/gm, ''));
    else if (node.name === 'Attribute') {
      for (const { name, value } of readAttribute(file, node)) if (name === 'doc' && value) lines.unshift(value.trim());
    }
  }
  return lines.join('\n').trim();
}

/** Whether a cargo feature is on. Undefined if that is decided later. */
export type FeatureTest = (feature: string) => boolean | undefined;

const NEVER_SET = new Set(['test', 'doc', 'doctest', 'false']);

/** The value of a `cfg` condition in a game's build. Undefined if it depends on the target or the profile. */
export function evaluateCondition(
  file: SourceFile,
  tokens: readonly SyntaxNode[],
  hasFeature: FeatureTest,
): boolean | undefined {
  const word = tokens[0] ? file.textOf(tokens[0]) : '';
  if (word === 'feature') return hasFeature(file.stringOf(tokens.at(-1)) ?? '');
  if (tokens[1]?.name !== 'ParenthesizedTokens') return NEVER_SET.has(word) ? false : undefined;
  const values = splitTokens(tokens[1]).map((operand) => evaluateCondition(file, operand, hasFeature));
  if (word === 'not') return values[0] === undefined ? undefined : !values[0];
  const decisive = word === 'any';
  if (values.includes(decisive)) return decisive;
  return values.includes(undefined) ? undefined : !decisive;
}
