import type { SyntaxNode } from '@lezer/common';
import { MISPLACED_EXEC_OUTPUT } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { type MacroCall, macroCallsIn } from './item-edits.ts';
import type { Item } from './modules.ts';
import { findAll, holdersOf, partsOf, type SourceFile } from './source-file.ts';

/** The `exec_output!` calls of a function. */
export interface Template {
  /** Distinct, in source order. */
  readonly labels: readonly string[];
  readonly sites: readonly { readonly call: MacroCall; readonly output: number }[];
  /** Nothing that a graph could observe follows any of them, so the chain may run after the function returns. */
  readonly firesLast: boolean;
}

const DEFERRED = new Map([
  ['ClosureExpression', 'a closure'],
  ['AsyncBlock', 'an async block'],
  ['ConstBlock', 'a const block'],
  ['FunctionItem', 'an inner function'],
]);

export function readTemplate(item: Item, diagnostics: Diagnostic[]): Template {
  const { file } = item;
  const labels: string[] = [];
  const sites: { call: MacroCall; output: number }[] = [];
  for (const call of macroCallsIn(file, item.node).filter(({ name }) => name === 'exec_output')) {
    const [argument, ...extra] = partsOf(call.tokens);
    const label = extra.length === 0 ? file.stringOf(argument) : undefined;
    const problem = label ? placeProblem(item, call) : 'needs one string literal, the name of its pin';
    if (problem) diagnostics.push(diagnose(MISPLACED_EXEC_OUTPUT, file.placeOf(call), item.name, problem));
    if (!label) continue;
    if (!labels.includes(label)) labels.push(label);
    if (!problem) sites.push({ call, output: labels.indexOf(label) });
  }
  return {
    labels,
    sites,
    firesLast: sites.every(({ call }) => call.invocation && endsTheFunction(file, call.invocation)),
  };
}

function placeProblem(item: Item, { invocation }: MacroCall): string | undefined {
  if (!invocation) return 'is inside another macro, which cannot be read';
  for (let node = invocation.parent; node && node.from !== item.node.from; node = node.parent) {
    const holder = DEFERRED.get(node.name);
    if (holder) return `is inside ${holder}, which may run at any time`;
  }
  return undefined;
}

const LOOPS = new Set(['ForExpression', 'WhileExpression', 'LoopExpression']);

/** Follows control outwards from a statement, until it leaves the function or meets something observable. */
function endsTheFunction(file: SourceFile, start: SyntaxNode): boolean {
  if (holdsGuard(file, start)) return false;
  let node = start;
  while (node.parent && node.parent.name !== 'FunctionItem') {
    const { parent } = node;
    const next = parent.name === 'Block' ? afterStatement(file, node, parent) : passesControlUp(node) && parent;
    if (typeof next === 'boolean') return next;
    node = next;
  }
  return true;
}

function passesControlUp(node: SyntaxNode): boolean {
  switch (node.parent?.name) {
    case 'ExpressionStatement':
    case 'MatchBlock':
    case 'LabeledBlock':
    case 'UnsafeBlock':
    case 'ParenthesizedExpression':
    case 'ReturnExpression':
      return true;
    case 'IfExpression':
    case 'MatchExpression':
      // Its first part, after the keyword, is the condition.
      return partsOf(node.parent)[1]?.from !== node.from;
    case 'MatchArm':
      return node.name !== 'Guard';
    default:
      return false;
  }
}

/** The construct that finishes after the rest of this block, or whether the function ends there unobserved. */
function afterStatement(file: SourceFile, statement: SyntaxNode, block: SyntaxNode): SyntaxNode | boolean {
  if (isJump(statement, 'ReturnExpression')) return true;
  for (const later of partsOf(block).filter(({ from }) => from > statement.from)) {
    if (isJump(later, 'BreakExpression') && partsOf(later.firstChild).length === 1) return enclosingLoop(later);
    if (!isInert(file, later)) return false;
    if (isJump(later, 'ReturnExpression')) return true;
  }
  return block;
}

function isJump(statement: SyntaxNode, name: string): boolean {
  return statement.name === 'ExpressionStatement' && statement.firstChild?.name === name;
}

function enclosingLoop(node: SyntaxNode): SyntaxNode | false {
  return holdersOf(node).find(({ name }) => LOOPS.has(name)) ?? false;
}

const OBSERVABLE = /^(CallExpression|MacroInvocation|(Index|Break|Continue|For|While|Loop)Expression|UnsafeBlock)$/;

/** Arithmetic on locals, and constructors such as `Ok(…)`. */
function isInert(file: SourceFile, statement: SyntaxNode): boolean {
  const isConstructor = ({ name, firstChild: callee }: SyntaxNode): boolean =>
    name === 'CallExpression' && callee !== null && /^(\w+::)*[A-Z]\w*$/.test(file.textOf(callee));
  return findAll(statement, (name) => OBSERVABLE.test(name)).every(isConstructor);
}

/** `let _lock = …;` is kept only for its drop, which must come after the chain. */
function holdsGuard(file: SourceFile, site: SyntaxNode): boolean {
  return holdersOf(site)
    .flatMap((holder) => holder.getChildren('LetDeclaration'))
    .filter(({ to }) => to <= site.from)
    .map((declaration) => declaration.getChild('BoundIdentifier'))
    .some((binding) => binding !== null && file.textOf(binding).startsWith('_'));
}
