import { walksInPlace } from '../../../ir/loops.ts';
import type { Each, For, Local } from '../../../ir/program.ts';
import { orFail } from '../expressions/calls.ts';
import { borrow, operand, ownedReceiver } from '../expressions/operands.ts';
import { ANY, COMPARISON } from '../expressions/operators.ts';
import { assignmentTarget, bind, isBinding } from '../locals.ts';
import type { Method } from '../method.ts';
import { indent } from '../text.ts';
import { isCopy } from '../types.ts';
import { writeBlock } from './block.ts';
import { spend } from './budget.ts';

/** An innermost loop pays for all of its passes at once, so that the budget costs nothing inside it. */
export function writeFor(method: Method, { origin, count, index, block }: For, depth: number): void {
  const pad = indent(depth);
  const inner = indent(depth + 1);
  const { text: before, spendings } = method;
  const isBound = isBinding(method, index);
  const counter = index.reads === 0 ? '_' : isBound ? bind(method, index) : 'pass';
  method.text = counter === 'pass' ? `${inner}${assignmentTarget(method, index)} = pass;\n` : '';
  writeBlock(method, block, depth + 1);
  const body = `${method.text}${pad}}\n`;
  if (method.spendings > spendings) {
    const passes = operand(method, count, COMPARISON, true);
    method.text = `${before}${pad}for ${counter} in 0..${passes} {\n${spend(method, origin, inner)}${body}`;
    return;
  }
  method.usesContext = true;
  method.spendings++;
  const head = `${pad}for ${counter} in 0..cx.grant(${operand(method, count, ANY)}) {\n`;
  method.text = `${before}${head}${body}${pad}cx.check_budget()${orFail(origin)};\n`;
}

/** What a loop's pattern has for one of its locals. One that outlives the pass is copied from `name` by `copies`. */
function loopPattern(method: Method, local: Local, name: string, byReference: boolean, copies: string[]): string {
  if (local.reads === 0) return '_';
  const isCopied = isCopy(local.type, method.owner.dataTypes);
  const prefix = byReference && isCopied ? '&' : '';
  if (isBinding(method, local)) {
    if (byReference && !isCopied) method.scope.borrowed.add(local);
    return prefix + bind(method, local);
  }
  copies.push(`${assignmentTarget(method, local)} = ${name}${byReference && !isCopied ? '.clone()' : ''};\n`);
  return prefix + name;
}

/** Borrows the collection if nothing can change it meanwhile, and otherwise walks a copy. */
export function writeEach(method: Method, loop: Each, depth: number): void {
  const { origin, collection, index, key, element, stop } = loop;
  const pad = indent(depth);
  const inner = indent(depth + 1);
  const borrows = walksInPlace(loop) && !(collection.kind === 'local' && method.scope.spilled[collection.local.index]);
  const copies: string[] = [];
  let pattern = loopPattern(method, element, 'item', borrows, copies);
  if (key) pattern = `(${loopPattern(method, key, 'key', borrows, copies)}, ${pattern})`;

  const { text: before, spendings } = method;
  if (index.reads > 0) pattern = `(${loopPattern(method, index, 'pass', false, copies)}, ${pattern})`;
  method.text = copies.map((copy) => inner + copy).join('');
  writePass(method, loop, depth + 1);
  const body = `${method.text}${pad}}\n`;

  const paysEachPass = stop !== null || method.spendings > spendings;
  let items = borrows ? borrow(method, collection) : ownedReceiver(method, collection);
  if (!paysEachPass) items = `cx.granted(${items})`;
  if (index.reads > 0) items = `(0_i64..).zip(${items})`;
  const head = `${before}${pad}for ${pattern} in ${items} {\n`;
  if (paysEachPass) {
    method.text = head + spend(method, origin, inner) + body;
    return;
  }
  method.usesContext = true;
  method.spendings++;
  method.text = `${head}${body}${pad}cx.check_budget()${orFail(origin)};\n`;
}

/** The condition stands in the `if` itself, unless its local is one that a save must hold. */
function writePass(method: Method, { block, stop }: Each, depth: number): void {
  const last = block.at(-1);
  const setsStop =
    stop?.kind === 'local' &&
    last?.kind === 'assign' &&
    last.local === stop.local &&
    !method.scope.spilled[stop.local.index];
  writeBlock(method, setsStop ? block.slice(0, -1) : block, depth);
  if (!stop) return;
  const pad = indent(depth);
  method.text += `${pad}if ${operand(method, setsStop ? last.value : stop, ANY)} {\n${pad}    break;\n${pad}}\n`;
}
