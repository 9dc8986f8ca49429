import type { SyntaxNode } from '@lezer/common';
import { MISPLACED_EXEC_OUTPUT, NOT_A_NODE, TYPE_CANNOT_TRAVEL } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose, hasErrors } from '../../diagnostics/diagnostic.ts';
import { type Type, UNIT } from '../../graph/types.ts';
import { isSupportedBound } from '../library/generic-bounds.ts';
import type { NodeMetadata } from '../library/metadata.ts';
import { exposeFunction, hasStandInResult } from './adapter.ts';
import type { DataTypes } from './data-types.ts';
import { type Item, type Module, nameNodeOf } from './modules.ts';
import { blueprintAttributeOf, type NodeFunction, readNodeFunction } from './node-function.ts';
import { findAll, holdersOf, type Span } from './source-file.ts';
import { readTemplate, type Template } from './template.ts';
import type { TypeResolver } from './type-resolver.ts';
import { type RustSpeller, wireProblem } from './wire-types.ts';

export interface GameNodeContext {
  readonly types: TypeResolver;
  readonly dataTypes: DataTypes;
  readonly speller: RustSpeller;
}

/**
 * Reads one of the game's functions, and prepares it for the mirror. A function with errors still gives a node, which
 * is unavailable, so that graphs that use it are not told that it does not exist.
 */
export function readGameNode(item: Item, context: GameNodeContext, diagnostics: Diagnostic[]): NodeMetadata {
  const own: Diagnostic[] = [];
  const read = readNodeFunction(item, 'game', context.types, own);
  const { node } = read;
  const isWhole = item.file.isWhole(item.node);
  const template = isWhole ? readTemplate(item, own) : { labels: [], sites: [], firesLast: true };
  if (isWhole && node.unavailable === null && !node.intrinsic) {
    checkFunction(read, template, own);
    checkTypes(read, context.dataTypes, own);
  }
  diagnostics.push(...own);
  const execOutputs = template.labels.length > 0 ? template.labels : node.execOutputs;
  if (!isWhole || hasErrors(own) || node.intrinsic) {
    const unavailable = node.intrinsic
      ? 'It is declared `intrinsic`, and only the engine could implement it. Give its function a body instead.'
      : `Fix its Rust function in ${item.file.path}.`;
    return {
      ...node,
      execOutputs,
      params: [],
      returns: UNIT,
      outputs: [],
      conversion: null,
      intrinsic: false,
      unavailable,
      rust: null,
    };
  }
  return node.rust ? exposeFunction(read, template, context.speller) : { ...node, execOutputs };
}

function checkFunction({ item, node }: NodeFunction, template: Template, diagnostics: Diagnostic[]): void {
  const { file } = item;
  const name = item.nameNode;
  const refuse = (span: Span, reason: string): void => {
    diagnostics.push(diagnose(NOT_A_NODE, file.placeOf(span), item.name, reason));
  };
  if (node.waits) {
    if (node.kind !== 'fn' || node.conversion)
      refuse(name, 'it is async, so it waits, which only a plain exec node may');
    if (node.generics.length > 0) refuse(name, 'an async node cannot be generic');
    if (node.rust?.takesContext) refuse(name, 'it is async, and cannot hold the context while the game goes on');
  }
  if (item.node.getChild('unsafe')) refuse(name, 'it is unsafe, and generated code is not');
  if (!item.node.getChild('Block')) refuse(name, 'it has no body');
  for (const generic of node.generics) {
    const bound = generic.bounds.find((each) => !isSupportedBound(each));
    if (bound) refuse(name, `\`${generic.name}: ${bound}\` is not one of the bounds that wires support`);
  }
  if (node.kind === 'event' && node.generics.length > 0) refuse(name, 'an event cannot be generic');
  const [site] = template.sites;
  if (!site || node.kind === 'event') return;
  if (node.kind !== 'control_flow' || node.template) {
    const reason = node.template ? 'cannot be combined with `exec:`' : 'needs `type: NodeTypes::control_flow`';
    diagnostics.push(diagnose(MISPLACED_EXEC_OUTPUT, file.placeOf(site.call), item.name, reason));
  } else if (!template.firesLast) {
    if (node.rust?.takesContext) refuse(name, 'it holds the context while its chains, which need it, run');
    if (!hasStandInResult(node)) {
      refuse(name, `if a chain fails it has no \`${node.returns.text}\` to return: wrap the result in an Option`);
    }
  }
}

function checkTypes(read: NodeFunction, dataTypes: DataTypes, diagnostics: Diagnostic[]): void {
  const { item, node } = read;
  const check = (type: Type, syntax: SyntaxNode, place: string): void => {
    const problem = wireProblem(type, true, dataTypes.problem);
    if (problem) diagnostics.push(diagnose(TYPE_CANNOT_TRAVEL, item.file.placeOf(syntax), item.name, place, problem));
  };
  for (const [{ name, type }, syntax] of read.paramSyntax) check(type, syntax, `its input \`${name}\``);
  if (read.returnSyntax) check(node.returns, read.returnSyntax, 'its result');
}

export const isNodeFunction = (item: Item): boolean =>
  item.node.name === 'FunctionItem' && item.name !== '' && blueprintAttributeOf(item) !== undefined;

/** Reports each `#[blueprint]` in a file that is not on a free function, and each macro that hides an exec output. */
export function checkStrayAttributes({ file }: Module, diagnostics: Diagnostic[]): void {
  for (const word of findAll(file.root, (name) => name === 'Identifier')) {
    const text = file.textOf(word);
    if (text === 'exec_output' && word.nextSibling?.name === '!') {
      const macro = enclosing(word, 'MacroDefinition')?.getChild('Identifier');
      const reason = 'is inside a macro, which cannot be read';
      if (macro)
        diagnostics.push(diagnose(MISPLACED_EXEC_OUTPUT, file.placeOf(word), `${file.textOf(macro)}!`, reason));
    }
    const stray = text === 'blueprint' ? strayReason(word) : undefined;
    if (!stray) continue;
    const name = stray.target && nameNodeOf(stray.target);
    diagnostics.push(diagnose(NOT_A_NODE, file.placeOf(word), name ? file.nameOf(name) : '#[blueprint]', stray.reason));
  }
}

function strayReason(word: SyntaxNode): { target: SyntaxNode | null; reason: string } | undefined {
  if (word.parent?.name === 'BracketedTokens' && word.prevSibling?.name === '[') {
    return { target: null, reason: 'it is inside a macro, which cannot be read' };
  }
  const path = word.parent?.name === 'ScopedIdentifier' ? word.parent : word;
  const [meta, _attribute, holder, body, owner] = holdersOf(path);
  if (meta?.name !== 'MetaItem' || !holder) return undefined;
  const target = holder.lastChild;
  if (holder.name !== 'AttributeItem' || target?.name !== 'FunctionItem') {
    return { target, reason: 'only a function can be one' };
  }
  if (enclosing(holder, 'Block')) return { target, reason: 'it is inside another function' };
  const isFree = body?.name === 'SourceFile' || owner?.name === 'ModItem';
  return isFree ? undefined : { target, reason: 'it is a method, not a free function' };
}

function enclosing(node: SyntaxNode, name: string): SyntaxNode | undefined {
  return holdersOf(node).find((holder) => holder.name === name);
}
