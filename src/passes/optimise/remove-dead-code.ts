import type { Assign, Block, Expression, Program, Statement } from '../../ir/program.ts';
import {
  argumentsOf,
  blocksOf,
  bodiesOf,
  LARGEST_EXPRESSION,
  operandsOf,
  replaceOperand,
  sizeOf,
} from '../../ir/walk.ts';
import { release } from './release.ts';

/** Drops values that nothing reads and branches that do nothing, and inlines a temporary into its one reader. */
export function removeDeadCode(program: Program): void {
  for (const body of bodiesOf(program).reverse()) prune(body.block);
}

/** Goes backwards, so that dropping a reader can free what it read. */
function prune(block: Block): void {
  let kept = block.length;
  for (let index = block.length - 1; index >= 0; index--) {
    const statement = block[index]!;
    if (isNeeded(statement, block[kept])) block[--kept] = statement;
  }
  if (kept > 0) block.splice(0, kept);
}

function isNeeded(statement: Statement, next: Statement | undefined): boolean {
  switch (statement.kind) {
    case 'store':
      return true;
    case 'assign':
      if (statement.local.reads > 0) return !(next && inlineInto(next, statement));
      release(statement.value);
      return false;
    case 'call':
      if (statement.result?.reads === 0) statement.result = null;
      return true;
    case 'if':
      prune(statement.whenFalse);
      prune(statement.whenTrue);
      if (statement.whenTrue.length + statement.whenFalse.length > 0) return true;
      release(statement.condition);
      return false;
    case 'switch': {
      const arms = blocksOf(statement);
      arms.forEach(prune);
      if (arms.some((arm) => arm.length > 0)) return true;
      release(statement.value);
      return false;
    }
    default:
      // An empty loop stays, because its passes count against the budget.
      blocksOf(statement).forEach(prune);
      return true;
  }
}

function inlineInto(reader: Statement, temporary: Assign): boolean {
  const { local } = temporary;
  // A `while` evaluates its condition again and again.
  if (local.reads !== 1 || local.storage !== 'block' || reader.kind === 'while') return false;
  const operands = operandsOf(reader);
  const room = LARGEST_EXPRESSION - sizeOf(temporary.value);
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index]!;
    const replaced = (operand.kind === 'local' || sizeOf(operand) <= room) && substitute(operand, temporary);
    if (!replaced) continue;
    replaceOperand(reader, index, replaced);
    local.reads = 0;
    return true;
  }
  return false;
}

function substitute(expression: Expression, temporary: Assign): Expression | undefined {
  if (expression.kind === 'local') return expression.local === temporary.local ? temporary.value : undefined;
  const args = argumentsOf(expression);
  for (let index = 0; args && index < args.length; index++) {
    const replaced = substitute(args[index]!, temporary);
    if (!replaced) continue;
    args[index] = replaced;
    return expression;
  }
  return undefined;
}
