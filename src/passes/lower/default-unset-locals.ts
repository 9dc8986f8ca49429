import { defaultConstant } from '../../ir/constants.ts';
import { literal } from '../../ir/construct.ts';
import type { Expression, Program } from '../../ir/program.ts';
import { argumentsOf, bodiesOf, forEachStatement, localsSetIn, operandsOf, replaceOperand } from '../../ir/walk.ts';

/**
 * A graph may read the output of a node that never runs, and gets its type's default. This puts the default in place
 * of each such read, so that a read of a local that is never set is always a fault of the compiler.
 */
export function defaultUnsetLocals(program: Program): void {
  const set = localsSetIn(program);
  const withDefaults = (expression: Expression): Expression => {
    if (expression.kind === 'local' && expression.local.storage !== 'block' && !set.has(expression.local)) {
      return literal(expression.origin, expression.type, defaultConstant(expression.type, program.dataTypes));
    }
    argumentsOf(expression)?.forEach((arg, index, args) => {
      args[index] = withDefaults(arg);
    });
    return expression;
  };
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      for (const [index, operand] of operandsOf(statement).entries()) {
        replaceOperand(statement, index, withDefaults(operand));
      }
    });
  }
}
