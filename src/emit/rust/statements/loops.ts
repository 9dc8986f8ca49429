import type { For } from '../../../ir/program.ts';
import { orFail } from '../expressions/calls.ts';
import { operand } from '../expressions/operands.ts';
import { ANY, COMPARISON } from '../expressions/operators.ts';
import { assignmentTarget, bind, isBinding } from '../locals.ts';
import type { Method } from '../method.ts';
import { indent } from '../text.ts';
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
