import type { SyntaxNode } from '@lezer/common';
import { type Attribute, lastToken } from './attributes.ts';
import { ancestorsOf, type Item, type Module } from './modules.ts';
import { findAll, type SourceFile } from './source-file.ts';

/** For an item or a field. */
export function makePublic(file: SourceFile, node: SyntaxNode): void {
  const visibility = node.getChild('Vis') ?? (node.prevSibling?.name === 'Vis' ? node.prevSibling : null);
  if (visibility) file.replace(visibility, 'pub');
  else file.insert(node.from, 'pub ');
}

/** Lets other crates name the item by its full path. */
export function makeReachable(item: Item): void {
  makePublic(item.file, item.node);
  for (const { declaration } of ancestorsOf(item.module))
    if (declaration) makePublic(declaration.file, declaration.node);
}

export function removeAttribute(file: SourceFile, { node, conditional }: Attribute): void {
  const tokens = conditional?.tokens;
  // An attribute that does nothing keeps the commas of a `cfg_attr` right.
  if (tokens) file.replace({ from: tokens[0].from, to: lastToken(tokens).to }, 'allow()');
  else file.replace(node, '');
}

/** Adds items at a module's end: on lines of their own only if no line of the source comes after them. */
export function appendToModule({ file, body }: Module, text: string): void {
  if (body === file.root) file.insert(file.text.length, `\n${text}\n`);
  else file.insert(body.to - 1, `${text.replace(/\s*\n\s*/g, ' ')} `);
}

/** Adds an item that exists whenever this one does. */
export function appendAfter(item: Item, text: string): void {
  const conditions = item.attributes.filter(({ name, conditional }) => name === 'cfg' && !conditional);
  appendToModule(item.module, [...conditions.map(({ node }) => oneLine(item.file, node)), text].join('\n'));
}

/** A node's source without its comments and line breaks. */
export function oneLine(file: SourceFile, node: SyntaxNode | null | undefined): string {
  if (!node) return '';
  let text = '';
  let from = node.from;
  for (const comment of findAll(node, (name) => name.endsWith('Comment'))) {
    if (comment.from < from) continue;
    text += `${file.text.slice(from, comment.from)} `;
    from = comment.to;
  }
  return (text + file.text.slice(from, node.to)).replace(/\s*\n\s*/g, ' ');
}

export interface MacroCall {
  /** The last segment of its path. */
  readonly name: string;
  /** Null if it stands among the tokens of another macro. */
  readonly invocation: SyntaxNode | null;
  readonly tokens: SyntaxNode;
  /** From its path to its closing bracket. */
  readonly from: number;
  readonly to: number;
}

export function macroCallsIn(file: SourceFile, root: SyntaxNode): MacroCall[] {
  return findAll(root, (name) => name === '!').flatMap(({ prevSibling: path, nextSibling: tokens, parent }) => {
    if (!path?.name.endsWith('Identifier') || !tokens?.name.endsWith('Tokens')) return [];
    const invocation = parent?.name === 'MacroInvocation' ? parent : null;
    const close = (tokens.lastChild?.name === ';' && tokens.lastChild.prevSibling) || tokens;
    return { name: file.textOf(path.lastChild ?? path), invocation, tokens, from: path.from, to: close.to };
  });
}
