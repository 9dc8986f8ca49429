import type { Convert, Expression, Operation, Part, ReadLocal, ReadVariable } from '../../ir/program.ts';
import { applyNode } from './calls.ts';
import { constant } from './constants.ts';
import { defaultValue, localPlace } from './locals.ts';
import type { Method } from './method.ts';
import {
  COMPARISON,
  endsInCast,
  OPERATORS,
  type OperatorSyntax,
  oppositeOf,
  POSTFIX,
  PREFIX,
  precedenceOf,
} from './operators.ts';
import { stringLiteral } from './text.ts';
import { hasRustDefault, isCopy } from './types.ts';

/** An owned value of the expression's wire type, for a place that gives it that type. */
export function value(method: Method, expression: Expression): string {
  return marked(method, expression, ownedValue(method, expression));
}

/**
 * The expression as something to look at and not to consume: nothing is cloned, and a string literal is a `&str`.
 * It binds at least as tightly as `precedence`. An `explicit` literal names its own type.
 */
export function operand(method: Method, expression: Expression, precedence: number, explicit = false): string {
  const text = marked(method, expression, viewOf(method, expression, explicit));
  return precedenceOf(expression) < precedence ? `(${text})` : text;
}

/** The expression before the dot of a method that borrows or copies it. */
export function receiver(method: Method, expression: Expression): string {
  return operand(method, expression, POSTFIX, true);
}

/** A string expression as a `&str`. */
export function stringSlice(method: Method, expression: Expression): string {
  const text = operand(method, expression, PREFIX);
  return expression.kind === 'literal' ? text : `&${text}`;
}

/** A string expression as a `&str`, where nothing would coerce a `&String`. */
export function exactStringSlice(method: Method, expression: Expression): string {
  const text = receiver(method, expression);
  return expression.kind === 'literal' ? text : `${text}.as_str()`;
}

export function negation(method: Method, condition: Expression): string {
  const opposite = oppositeOf(condition);
  if (opposite !== null) return marked(method, condition, binary(method, condition as Operation, opposite));
  return `!${operand(method, condition, PREFIX)}`;
}

function marked(method: Method, expression: Expression, text: string): string {
  const { marks } = method.owner;
  if (marks === null) return text;
  if (expression.kind === 'local') return marks.wrap(text, expression.local.origin, expression.local.pin);
  return marks.wrap(text, expression.origin, null);
}

function viewOf(method: Method, expression: Expression, explicit: boolean): string {
  switch (expression.kind) {
    case 'local':
      return localPlace(method, expression.local);
    case 'variable':
      return method.owner.variablePlaces[expression.variable.index]!;
    case 'literal':
      if (typeof expression.value === 'string') return stringLiteral(expression.value);
      return constant(expression.type, expression.value, method.owner.dataTypes, explicit ? 'explicit' : 'inferred');
    case 'part':
      return expression.args[0]!.type.kind === 'tuple' ? element(method, expression) : part(method, expression);
    default:
      return ownedValue(method, expression);
  }
}

function ownedValue(method: Method, expression: Expression): string {
  switch (expression.kind) {
    case 'literal':
      return constant(expression.type, expression.value, method.owner.dataTypes, 'inferred');
    case 'local':
    case 'variable':
      return read(method, expression);
    case 'operation':
      return operation(method, expression);
    case 'apply':
      return applyNode(method, expression);
    case 'convert':
      return convert(method, expression);
    case 'part':
      return part(method, expression);
    case 'self':
      method.usesEntity = true;
      return 'this';
    case 'now':
      method.usesTime = true;
      return 'now';
    case 'slot':
      method.usesEntity = true;
      return `Component::new(this, ${expression.index})`;
  }
}

function read(method: Method, expression: ReadLocal | ReadVariable): string {
  const place = viewOf(method, expression, false);
  const { type } = expression;
  if (isCopy(type, method.owner.dataTypes)) return place;
  if (!expression.last) return `${place}.clone()`;
  if (expression.kind === 'local' && !method.scope.spilled[expression.local.index]) return place;
  if (hasRustDefault(type)) return `std::mem::take(&mut ${place})`;
  return `std::mem::replace(&mut ${place}, ${defaultValue(method.owner, type)})`;
}

function operation(method: Method, expression: Operation): string {
  const left = expression.args[0]!;
  if (expression.operator === 'not') return negation(method, left);
  const syntax = OPERATORS[expression.operator];
  if (syntax.wrapping === null || expression.type.kind !== 'int') return binary(method, expression, syntax);
  return `${receiver(method, left)}${syntax.wrapping}${value(method, expression.args[1]!)})`;
}

function isNanLiteral(expression: Expression): boolean {
  return expression.kind === 'literal' && Number.isNaN(expression.value);
}

function binary(method: Method, expression: Operation, syntax: OperatorSyntax): string {
  const left = expression.args[0]!;
  const right = expression.args[1]!;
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

/** The expression before the dot of a method that consumes it. */
function ownedReceiver(method: Method, expression: Expression): string {
  return expression.kind === 'literal' ? receiver(method, expression) : value(method, expression);
}

function convert(method: Method, expression: Convert): string {
  const source = expression.args[0]!;
  switch (expression.type.kind) {
    case 'float':
      if (source.kind !== 'literal') return `${operand(method, source, PREFIX)} as f64`;
      return constant(expression.type, Number(source.value), method.owner.dataTypes, 'explicit');
    case 'string':
      return `${receiver(method, source)}.to_text()`;
    case 'list':
      return `Vec::from_iter(${ownedReceiver(method, source)})`;
    case 'component':
      return `Component::first(${value(method, source)})`;
    case 'entity':
      return `${receiver(method, source)}.entity`;
    default:
      throw new Error(`There is no conversion from ${source.type.text} to ${expression.type.text}.`);
  }
}

function element(method: Method, expression: Part): string {
  return `${receiver(method, expression.args[0]!)}.${expression.index}`;
}

function part(method: Method, expression: Part): string {
  const { index, type } = expression;
  const whole = expression.args[0]!;
  if (whole.type.kind === 'tuple') {
    if (isCopy(type, method.owner.dataTypes)) return element(method, expression);
    const isKept = (whole.kind === 'local' || whole.kind === 'variable') && !whole.last;
    return isKept ? `${element(method, expression)}.clone()` : `${ownedReceiver(method, whole)}.${index}`;
  }
  if (index === 0) return `${receiver(method, whole)}.${whole.type.kind === 'option' ? 'is_some' : 'is_ok'}()`;
  const present = ownedReceiver(method, whole) + (index === 2 ? '.err()' : '');
  if (hasRustDefault(type)) return `${present}.unwrap_or_default()`;
  return `${present}.unwrap_or(${defaultValue(method.owner, type)})`;
}
