import type { Expression, Operation } from '../../../ir/program.ts';
import type { Method } from '../method.ts';
import { exactStringSlice, marked, operand, receiver, value } from './operands.ts';
import { COMPARISON, endsInCast, OPERATORS, type OperatorSyntax, oppositeOf, POSTFIX, PREFIX } from './operators.ts';

export function operation(method: Method, { operator, args, type }: Operation): string {
  const [left, right] = [args[0]!, args[1]];
  if (right === undefined) return negation(method, left);
  const syntax = OPERATORS[operator];
  if (syntax.wrapping === null || type.kind !== 'int') return binary(method, left, syntax, right);
  return `${receiver(method, left)}${syntax.wrapping}${value(method, right)})`;
}

/** The opposite of a condition: `a >= b` rather than `!(a < b)`, where the two mean the same. */
export function negation(method: Method, condition: Expression): string {
  const opposite = oppositeOf(condition);
  if (opposite === null) return `!${operand(method, condition, PREFIX)}`;
  return marked(method, condition, binary(method, opposite.left, opposite.syntax, opposite.right));
}

function isNanLiteral(expression: Expression): boolean {
  return expression.kind === 'literal' && Number.isNaN(expression.value);
}

function binary(method: Method, left: Expression, syntax: OperatorSyntax, right: Expression): string {
  const { precedence, infix } = syntax;
  if (precedence !== COMPARISON) {
    const first = operand(method, left, precedence, right.kind === 'literal');
    return first + infix + operand(method, right, precedence + 1);
  }
  if (left.type.kind === 'string' && syntax.method !== 'eq' && syntax.method !== 'ne') {
    return exactStringSlice(method, left) + infix + exactStringSlice(method, right);
  }
  // rustc warns of an operator that compares with NaN.
  if (isNanLiteral(left) || isNanLiteral(right)) {
    return `${receiver(method, left)}.${syntax.method}(&${operand(method, right, PREFIX)})`;
  }
  const leftPrecedence = syntax.method === 'lt' && endsInCast(left) ? POSTFIX : COMPARISON + 1;
  const first = operand(method, left, leftPrecedence, right.kind === 'literal');
  return first + infix + operand(method, right, COMPARISON + 1);
}
