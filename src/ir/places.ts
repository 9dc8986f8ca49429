import { INT, ownsMemory } from '../graph/types.ts';
import { literal } from './construct.ts';
import type { Apply, Expression, Store, Variable } from './program.ts';
import { argumentsOf } from './walk.ts';

/*
 * The IR has only values: a graph changes an element by reading a collection, making a changed one and storing that.
 * These functions recognise the expressions that name a place inside a value, so that no copy need be made.
 */

/** One step into a list by an index, into a map by a key, or into a struct by a field's position. */
export interface Step {
  readonly whole: Expression;
  readonly key: Expression;
}

const LOOK_UPS: ReadonlySet<string> = new Set(['array_get', 'hashmap_get']);
const REPLACEMENTS: ReadonlySet<string> = new Set(['array_set', 'hashmap_insert']);

/** The step of a node that gives an element as an Option. */
export function lookUpOf(expression: Expression): Step | undefined {
  if (expression.kind !== 'apply' || !LOOK_UPS.has(expression.node.name)) return undefined;
  const [whole, key] = expression.args;
  return whole && key && { whole, key };
}

/** The step of an expression that gives an element itself, or its type's default if there is none. */
export function accessOf(expression: Expression): Step | undefined {
  return expression.kind === 'part' && expression.index === 1 ? lookUpOf(expression.args[0]) : undefined;
}

function stepOf(expression: Expression): Step | undefined {
  if (expression.kind !== 'part' || expression.args[0].type.kind !== 'data') return accessOf(expression);
  return { whole: expression.args[0], key: literal(expression.origin, INT, expression.index) };
}

export interface Replacement extends Step {
  readonly call: Apply;
  readonly value: Expression;
}

/** The parts of a node that gives a collection with one element replaced. */
export function replacementOf(call: Expression): Replacement | undefined {
  if (call.kind !== 'apply') return undefined;
  if (!REPLACEMENTS.has(call.node.name)) return fieldReplacementOf(call);
  const [whole, key, value] = call.args;
  return whole && key && value && { call, whole, key, value };
}

/** Only a field that would cost a copy counts, and only if the struct holds it just as a wire carries it. */
function fieldReplacementOf(call: Apply): Replacement | undefined {
  const { derived } = call.node;
  if (derived?.operation !== 'set') return undefined;
  const [whole, value] = call.args;
  if (!whole || !value || !ownsMemory(value.type)) return undefined;
  if (derived.data.variants[0]?.fields[derived.field]?.type !== value.type) return undefined;
  return { call, whole, key: literal(call.origin, INT, derived.field), value };
}

export function countReads(expression: Expression, variable: Variable): number {
  if (expression.kind === 'variable') return Number(expression.variable === variable);
  let count = 0;
  for (const arg of argumentsOf(expression) ?? []) count += countReads(arg, variable);
  return count;
}

/** Whether two expressions of one statement are certain to have the same value. */
export function isSameValue(a: Expression, b: Expression): boolean {
  if (a.type !== b.type || identityOf(a) === undefined || !Object.is(identityOf(a), identityOf(b)) || a.kind !== b.kind)
    return false;
  const others = argumentsOf(b) ?? [];
  return (argumentsOf(a) ?? []).every((arg, at) => others[at] !== undefined && isSameValue(arg, others[at]));
}

/** What tells an expression from others of its kind and type, besides its arguments. */
function identityOf(expression: Expression): unknown {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'local':
      return expression.local;
    case 'variable':
      return expression.variable;
    case 'operation':
      return expression.operator;
    case 'apply':
      return expression.node;
    case 'part':
      return expression.index;
    case 'convert':
    case 'self':
      return expression.kind;
    default:
      return undefined;
  }
}

/** Whether an expression reads exactly the place that the steps lead to from a variable. */
export function isPlace(
  expression: Expression,
  variable: Variable,
  steps: readonly Step[],
  depth = steps.length,
): boolean {
  const step = steps[depth - 1];
  if (!step) return expression.kind === 'variable' && expression.variable === variable;
  const access = stepOf(expression);
  return access !== undefined && isSameValue(access.key, step.key) && isPlace(access.whole, variable, steps, depth - 1);
}

/** The replacements by which a store puts each level of its variable back where it came from, outermost first. */
export function replacementsOf({ variable, value }: Store): Replacement[] {
  const steps: Replacement[] = [];
  for (
    let step = replacementOf(value);
    step && isPlace(step.whole, variable, steps);
    step = replacementOf(step.value)
  ) {
    // The VM cannot go into a struct, so it takes one out of its collection whole.
    if (step.whole.type.kind === 'data' && steps.some(({ whole }) => whole.type.kind !== 'data')) break;
    steps.push(step);
  }
  return steps;
}

/** A store that changes one place of its variable, and may leave the rest where it is. */
export interface Change {
  /** They lead from the variable to the place, and their keys do not read the variable. */
  readonly steps: readonly Step[];
  /** What the place gets. It reads the variable only as `current`. */
  readonly value: Expression;
  /** The one read of the place's old value, if there is one. */
  readonly current: Expression | undefined;
}

export function changeOf(store: Store): Change | undefined {
  const { variable } = store;
  const steps = replacementsOf(store);
  const value = steps.at(-1)?.value ?? store.value;
  if (steps.some(({ key }) => countReads(key, variable) > 0)) return undefined;
  const find = (part: Expression): Expression | undefined =>
    isPlace(part, variable, steps) ? part : argumentsOf(part)?.values().map(find).find(Boolean);
  const current = find(value);
  return countReads(value, variable) === Number(current !== undefined) ? { steps, value, current } : undefined;
}

/** The item, if all that a change does is to add one to the end of a list. */
export function pushedItem({ value, current }: Change): Expression | undefined {
  return value.kind === 'apply' && value.node.name === 'array_push' && value.args[0] === current
    ? value.args[1]
    : undefined;
}

/** Whether an expression reads a variable or a local, or an element or a field of one at any depth. */
export function namesPlace(expression: Expression): boolean {
  const access = stepOf(expression);
  return access ? namesPlace(access.whole) : expression.kind === 'variable' || expression.kind === 'local';
}
