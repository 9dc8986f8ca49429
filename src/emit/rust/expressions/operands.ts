import type { Type } from '../../../graph/types.ts';
import { accessOf, type Step } from '../../../ir/places.ts';
import type { Expression, Part } from '../../../ir/program.ts';
import { constant } from '../constants.ts';
import { fieldName } from '../data.ts';
import { defaultValue, localPlace } from '../locals.ts';
import type { Method } from '../method.ts';
import { stringLiteral } from '../text.ts';
import { differsFromWire, isCopy } from '../types.ts';
import { POSTFIX, PREFIX, precedenceOf } from './operators.ts';

/* The ways in which other code can ask for an expression: as a value to keep, or as something to look at. */

/** An owned value of the expression's wire type, for a place that gives it that type. */
export function value(method: Method, expression: Expression): string {
  return marked(method, expression, method.owner.visitors.expression(method, expression));
}

/**
 * The expression as something to look at and not to consume: nothing is cloned, and a string literal is a `&str`.
 * It binds at least as tightly as `precedence`. An `explicit` literal names its own type.
 */
export function operand(method: Method, expression: Expression, precedence: number, explicit = false): string {
  const reference = referenceTo(method, expression);
  // A method's receiver is dereferenced by Rust itself.
  if (reference !== null) return marked(method, expression, precedence === POSTFIX ? reference : `*${reference}`);
  const text = marked(method, expression, viewOf(method, expression, explicit));
  return precedenceOf(expression) < precedence ? `(${text})` : text;
}

/**
 * The expression as a reference, if it is something inside a collection that would cost a copy: an element that owns
 * memory, the element of a loop that borrows, or the place that is being changed.
 */
export function referenceTo(method: Method, expression: Expression): string | null {
  if (expression === method.oldValue) return 'place';
  if (expression.kind === 'local')
    return method.scope.borrowed.has(expression.local) ? localPlace(method, expression.local) : null;
  const access = accessOf(expression);
  if (!access || isCopy(expression.type, method.owner.dataTypes)) return null;
  return `${lookUp(method, access)}.unwrap_or(&${defaultValue(method.owner, expression.type)})`;
}

/** An `Option` of a reference to an element. */
export function lookUp(method: Method, { whole, key }: Step): string {
  if (whole.type.kind === 'map') return `${receiver(method, whole)}.get(${borrowedKey(method, key)})`;
  const list = whole.kind === 'literal' ? `&${receiver(method, whole)}` : borrow(method, whole);
  return `element(${list}, ${value(method, key)})`;
}

/** A literal key needs no `String` of its own. */
export function borrowedKey(method: Method, key: Expression): string {
  return key.type.kind === 'string' ? stringSlice(method, key) : borrow(method, key);
}

/** A reference to the expression's value. */
export function borrow(method: Method, expression: Expression): string {
  if (expression.kind === 'literal') return `&${value(method, expression)}`;
  const reference = referenceTo(method, expression);
  return reference === null ? `&${operand(method, expression, PREFIX)}` : marked(method, expression, reference);
}

/** The expression before the dot of a method that borrows or copies it. */
export function receiver(method: Method, expression: Expression): string {
  return operand(method, expression, POSTFIX, true);
}

/** A string expression as a `&str`. */
export function stringSlice(method: Method, expression: Expression): string {
  return expression.kind === 'literal' ? operand(method, expression, PREFIX) : borrow(method, expression);
}

/** A string expression as a `&str`, where nothing would coerce a `&String`. */
export function exactStringSlice(method: Method, expression: Expression): string {
  const text = receiver(method, expression);
  return expression.kind === 'literal' ? text : `${text}.as_str()`;
}

/** Wraps the text for the source map, if one is being made. */
export function marked(method: Method, expression: Expression, text: string): string {
  const { marks } = method.owner;
  if (marks === null) return text;
  if (expression.kind === 'local') return marks.wrap(text, expression.local.origin, expression.local.pin);
  return marks.wrap(text, expression.origin, null);
}

/** The place that holds the expression, if there is one, or else its value. */
export function viewOf(method: Method, expression: Expression, explicit: boolean): string {
  switch (expression.kind) {
    case 'local':
      return localPlace(method, expression.local);
    case 'variable':
      return method.owner.variablePlace(expression.variable);
    case 'literal':
      if (typeof expression.value === 'string') return stringLiteral(expression.value);
      return constant(expression.type, expression.value, method.owner.dataTypes, explicit ? 'explicit' : 'inferred');
    case 'part':
      return isPlace(method, expression)
        ? element(method, expression)
        : method.owner.visitors.expression(method, expression);
    default:
      return method.owner.visitors.expression(method, expression);
  }
}

/** The expression before the dot of a method that consumes it. */
export function ownedReceiver(method: Method, expression: Expression): string {
  if (
    expression.kind === 'literal' ||
    (expression === method.oldValue && isCopy(expression.type, method.owner.dataTypes))
  )
    return receiver(method, expression);
  return precedenceOf(expression) < POSTFIX ? `(${value(method, expression)})` : value(method, expression);
}

/** The declared type of the struct's field that a part reads. Parts of other values have none. */
export function fieldTypeOf({ owner }: Method, { args: [whole], index }: Part): Type | undefined {
  return whole.type.kind === 'data' ? owner.dataTypes(whole.type.name).variants[0]?.fields[index]?.type : undefined;
}

/** Whether the whole holds the part just as a wire carries it. */
function isPlace(method: Method, part: Part): boolean {
  const field = fieldTypeOf(method, part);
  return field ? !differsFromWire(field) : part.args[0].type.kind === 'tuple';
}

/** A tuple's element or a struct's field, in place. */
export function element(method: Method, { args: [whole], index }: Part): string {
  const name = whole.type.kind === 'data' ? fieldName(method.owner.dataTypes(whole.type.name), index) : index;
  return `${receiver(method, whole)}.${name}`;
}
