import { makeType, type Type } from '../../../graph/types.ts';
import type { Expression, Operation } from '../../../ir/program.ts';
import { constant } from '../constants.ts';
import type { Method } from '../method.ts';
import { exactStringSlice, marked, operand, receiver, value } from './operands.ts';
import {
  CAST,
  COMPARISON,
  endsInCast,
  OPERATORS,
  type OperatorSyntax,
  oppositeOf,
  POSTFIX,
  PREFIX,
} from './operators.ts';

const SINGLE = makeType('float', 'f32');

export function operation(method: Method, { operator, args, type }: Operation): string {
  const [left, right] = args;
  const syntax = OPERATORS[operator];
  if (syntax.wrapping !== null && type.kind === 'int') {
    return `${receiver(method, left)}${syntax.wrapping}${right ? value(method, right) : ''})`;
  }
  if (right) return binary(method, left, syntax, right);
  return operator === 'not' ? negation(method, left) : `-${receiver(method, left)}`;
}

/** The second operand of arithmetic. A float that scales a vector takes the width of the vector's components. */
export function secondOperand(method: Method, first: Type, second: Expression, precedence: number): string {
  if (first === second.type || first.name === 'DVec3') return operand(method, second, precedence);
  if (second.kind === 'literal') return constant(SINGLE, second.value, method.owner.dataTypes, 'inferred');
  return `${operand(method, second, CAST, true)} as f32`;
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
    return first + infix + secondOperand(method, left.type, right, precedence + 1);
  }
  if (left.type.kind === 'string' && syntax.method !== 'eq' && syntax.method !== 'ne') {
    return exactStringSlice(method, left) + infix + exactStringSlice(method, right);
  }
  // rustc warns of an operator that compares with NaN.
  if (isNanLiteral(left) || isNanLiteral(right)) {
    return `${receiver(method, left)}.${syntax.method}(&${operand(method, right, PREFIX)})`;
  }
  const leftPrecedence = syntax.method === 'lt' && endsInCast(left) ? POSTFIX : COMPARISON + 1;
  const first = operand(method, left, leftPrecedence, right.kind === 'literal' || left.type.args.length > 0);
  // Rust can compare collections of different types, so an empty one must name its own.
  return first + infix + operand(method, right, COMPARISON + 1, right.type.args.length > 0);
}
