import { type Change, changeOf, pushedItem, type Step } from '../../../ir/places.ts';
import type { Assign, Store } from '../../../ir/program.ts';
import { fieldName } from '../data.ts';
import { orFail, ownedArgument, planOf } from '../expressions/calls.ts';
import { value } from '../expressions/operands.ts';
import { secondOperand } from '../expressions/operations.ts';
import { ANY, OPERATORS } from '../expressions/operators.ts';
import { assignmentTarget, defaultValue, isBinding } from '../locals.ts';
import type { Method } from '../method.ts';
import { indent } from '../text.ts';
import { hasRustDefault, rustType } from '../types.ts';

const CHANGED_IN_PLACE = ['list', 'map', 'float', 'value', 'data'];

export function assign(method: Method, { local, value: source }: Assign): string {
  const text = value(method, source);
  const target = assignmentTarget(method, local);
  // Only a literal can leave its type open.
  const needsType = source.kind === 'literal' && (local.reads === 0 || isBinding(method, local));
  return needsType
    ? `${target}: ${rustType(local.type, method.owner.dataTypes)} = ${text};\n`
    : `${target} = ${text};\n`;
}

/** Changes only one place of the variable, if the rest of the new value is the old one. */
export function store(method: Method, statement: Store, pad: string): string {
  const { variable, value: source } = statement;
  const place = method.owner.variablePlace(variable);
  if (source.kind === 'variable' && source.variable === variable) return '';
  const change = CHANGED_IN_PLACE.includes(variable.type.kind) ? changeOf(statement) : undefined;
  if (!change) return `${pad}${place} = ${value(method, source)};\n`;
  return descend(method, change, change.steps, { path: place, isReference: false }, pad);
}

/** Where the rest of a change happens. A path that is a reference is read and written through `*`. */
interface Target {
  readonly path: string;
  readonly isReference: boolean;
}

const PLACE: Target = { path: 'place', isReference: true };

/** An index outside its list changes nothing, and a key that its map lacks is added. */
function descend(
  method: Method,
  change: Change,
  [step, ...rest]: readonly Step[],
  target: Target,
  pad: string,
): string {
  if (!step) {
    const limit = pushedItem(change)
      ? `${pad}limit_items(${target.path}.len() + 1)${orFail(change.value.origin)};\n`
      : '';
    return `${limit}${pad}${assignment(method, change, target)};\n`;
  }
  const { whole, key } = step;
  if (whole.type.kind === 'data' && key.kind === 'literal') {
    const field = `${target.path}.${fieldName(method.owner.dataTypes(whole.type.name), Number(key.value))}`;
    if (rest.length > 0 || !change.current)
      return descend(method, change, rest, { path: field, isReference: false }, pad);
    return `${pad}let place = &mut ${field};\n${descend(method, change, rest, PLACE, pad)}`;
  }
  if (whole.type.kind === 'list') {
    const firstOther = rest.findIndex((each) => each.whole.type.kind !== 'list');
    const lists = firstOther < 0 ? rest : rest.slice(0, firstOther);
    const tests = [step, ...lists].map((each, at) => {
      const list = at > 0 ? PLACE.path : `${target.isReference ? '' : '&mut '}${target.path}`;
      return `let Some(place) = element_mut(${list}, ${value(method, each.key)})`;
    });
    const inner = descend(method, change, rest.slice(lists.length), PLACE, pad + indent(1));
    return `${pad}if ${tests.join(' && ')} {\n${inner}${pad}}\n`;
  }
  if (rest.length === 0 && !change.current)
    return `${pad}${target.path}.insert(${value(method, key)}, ${value(method, change.value)});\n`;
  const type = (rest[0]?.whole ?? change.value).type;
  const orDefault = hasRustDefault(type) ? 'or_default()' : `or_insert_with(|| ${defaultValue(method.owner, type)})`;
  return `${pad}let place = ${target.path}.entry(${value(method, key)}).${orDefault};\n${descend(method, change, rest, PLACE, pad)}`;
}

function assignment(method: Method, change: Change, { path, isReference }: Target): string {
  const { value: source, current } = change;
  const item = pushedItem(change);
  if (item) {
    const push = `${path}.push(${value(method, item)})`;
    return method.owner.marks?.wrap(push, source.origin, null) ?? push;
  }
  if (source.kind === 'apply' && source.node.derived?.operation === 'set' && source.args[0] === current) {
    const { data, field } = source.node.derived;
    const [, parameter] = planOf(source.node).parameters;
    const [, changed] = source.args;
    if (parameter && changed) {
      const text = `${path}.${fieldName(data, field)} = ${ownedArgument(method, source, parameter, changed)}`;
      return method.owner.marks?.wrap(text, source.origin, null) ?? text;
    }
  }
  const place = isReference ? `*${path}` : path;
  const [first, second] = source.kind === 'operation' ? source.args : [];
  if (source.kind === 'operation' && second && first === current && ['float', 'value'].includes(source.type.kind)) {
    return `${place}${OPERATORS[source.operator].infix.trimEnd()}= ${secondOperand(method, source.type, second, ANY)}`;
  }
  method.oldValue = isReference ? current : undefined;
  const text = `${place} = ${value(method, source)}`;
  method.oldValue = undefined;
  return text;
}
