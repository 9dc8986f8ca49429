import type { Expression, Operator } from '../../../ir/program.ts';

/** Rust's levels of precedence, loosest first. */
export const ANY = 0;
const OR = 1;
export const AND = 2;
export const COMPARISON = 3;
const XOR = 4;
const SUM = 5;
const PRODUCT = 6;
export const CAST = 7;
export const PREFIX = 8;
export const POSTFIX = 9;

export interface OperatorSyntax {
  /** With its spaces. */
  readonly infix: string;
  readonly precedence: number;
  /** The method that does it on ints, where the operator would panic on overflow. */
  readonly wrapping: string | null;
  /** A comparison's name as a method, such as `lt`. */
  readonly method: string | null;
  /** The comparison that holds when this one does not, unless an operand is NaN. */
  readonly opposite: Operator | null;
}

const plain = (symbol: string, precedence: number, wrapping: string | null = null): OperatorSyntax => ({
  infix: ` ${symbol} `,
  precedence,
  wrapping: wrapping && `.${wrapping}(`,
  method: null,
  opposite: null,
});

const comparison = (symbol: string, method: string, opposite: Operator): OperatorSyntax => ({
  ...plain(symbol, COMPARISON),
  method,
  opposite,
});

export const OPERATORS: Readonly<Record<Operator, OperatorSyntax>> = {
  add: plain('+', SUM, 'wrapping_add'),
  subtract: plain('-', SUM, 'wrapping_sub'),
  multiply: plain('*', PRODUCT, 'wrapping_mul'),
  divide: plain('/', PRODUCT),
  modulo: plain('%', PRODUCT),
  negate: plain('-', PREFIX, 'wrapping_neg'),
  equals: comparison('==', 'eq', 'not_equals'),
  not_equals: comparison('!=', 'ne', 'equals'),
  less_than: comparison('<', 'lt', 'greater_equal'),
  less_equal: comparison('<=', 'le', 'greater_than'),
  greater_than: comparison('>', 'gt', 'less_equal'),
  greater_equal: comparison('>=', 'ge', 'less_than'),
  and: plain('&&', AND),
  or: plain('||', OR),
  xor: plain('^', XOR),
  not: plain('!', PREFIX),
};

export interface Comparison {
  readonly left: Expression;
  readonly syntax: OperatorSyntax;
  readonly right: Expression;
}

/** The comparison to write in place of this condition's negation, if there is one. NaN leaves floats without one. */
export function oppositeOf(condition: Expression): Comparison | null {
  if (condition.kind !== 'operation') return null;
  const { opposite } = OPERATORS[condition.operator];
  const [left, right] = condition.args;
  if (opposite === null || right === undefined) return null;
  const isEquality = opposite === 'equals' || opposite === 'not_equals';
  return isEquality || left.type.kind !== 'float' ? { left, syntax: OPERATORS[opposite], right } : null;
}

export function isCast(expression: Expression): boolean {
  return expression.kind === 'convert' && expression.type.kind === 'float';
}

/** How tightly the Rust for an expression binds, at least. */
export function precedenceOf(expression: Expression): number {
  switch (expression.kind) {
    case 'literal': {
      const { value } = expression;
      // A struct literal may not stand bare in the head of an `if`.
      if (expression.type.kind === 'data') return ANY;
      const isNumber = typeof value === 'number' || typeof value === 'bigint';
      return isNumber && (value < 0 || Object.is(value, -0)) ? PREFIX : POSTFIX;
    }
    case 'operation': {
      if (expression.operator === 'not') return oppositeOf(expression.args[0]) ? COMPARISON : PREFIX;
      const syntax = OPERATORS[expression.operator];
      return syntax.wrapping !== null && expression.type.kind === 'int' ? POSTFIX : syntax.precedence;
    }
    case 'apply':
      return expression.node.name === 'select' || (expression.node.derived && expression.type.kind === 'data')
        ? ANY
        : POSTFIX;
    case 'convert':
      return isCast(expression) ? CAST : POSTFIX;
    default:
      return POSTFIX;
  }
}

/** Whether the Rust for an operand ends in `as f64`, after which `<` would open type arguments. */
export function endsInCast(expression: Expression): boolean {
  let last = expression;
  while (last.kind === 'operation' && last.type.kind === 'float') last = last.args[1] ?? last.args[0];
  return isCast(last);
}
