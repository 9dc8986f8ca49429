import type { Block, Expression } from '../../ir/program.ts';
import { argumentsOf, forEachStatement, operandsOf } from '../../ir/walk.ts';

/** Takes the reads in an expression that is being dropped off their locals' counts. */
export function release(expression: Expression): void {
  if (expression.kind === 'local') expression.local.reads--;
  else argumentsOf(expression)?.forEach(release);
}

export function releaseBlock(block: Block): void {
  forEachStatement(block, (statement) => operandsOf(statement).forEach(release));
}
