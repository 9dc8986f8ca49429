import { lookUpOf } from '../../../ir/places.ts';
import type { Convert, Part } from '../../../ir/program.ts';
import { constant } from '../constants.ts';
import { fieldOnWire } from '../data.ts';
import { defaultValue, takenFrom } from '../locals.ts';
import type { Method } from '../method.ts';
import { hasRustDefault, isCopy, rustType } from '../types.ts';
import { element, fieldTypeOf, lookUp, operand, ownedReceiver, receiver, referenceTo, value } from './operands.ts';
import { PREFIX } from './operators.ts';

export function convert(method: Method, expression: Convert): string {
  const source = expression.args[0];
  switch (expression.type.kind) {
    case 'float':
      if (source.kind !== 'literal') return `${operand(method, source, PREFIX)} as f64`;
      return constant(expression.type, Number(source.value), method.owner.dataTypes, 'explicit');
    case 'string':
      return `${receiver(method, source)}.to_text()`;
    case 'list':
      return `Vec::from_iter(${ownedReceiver(method, source)})`;
    case 'value':
      return `${expression.type.name}::from(${value(method, source)})`;
    case 'tuple':
      return `<${rustType(expression.type, method.owner.dataTypes)}>::from(${value(method, source)})`;
    case 'component':
      return `Component::first(${value(method, source)})`;
    case 'entity':
      return `${receiver(method, source)}.entity`;
    default:
      throw new Error(`There is no conversion from ${source.type.text} to ${expression.type.text}.`);
  }
}

export function part(method: Method, expression: Part): string {
  const { index, type } = expression;
  const whole = expression.args[0];
  const field = fieldTypeOf(method, expression);
  if (field) return fieldOnWire(element(method, expression), field, method.owner.dataTypes);
  if (whole.type.kind === 'tuple') {
    if (isCopy(type, method.owner.dataTypes)) return element(method, expression);
    if (expression.last && whole.kind === 'local' && referenceTo(method, whole) === null) {
      const place = element(method, expression);
      return method.scope.spilled[whole.local.index] ? takenFrom(method, `&mut ${place}`, type) : place;
    }
    const isPlace = whole.kind === 'local' || whole.kind === 'variable';
    const isKept = isPlace && (!whole.last || referenceTo(method, whole) !== null);
    return isKept ? `${element(method, expression)}.clone()` : `${ownedReceiver(method, whole)}.${index}`;
  }
  const step = index === 0 ? lookUpOf(whole) : undefined;
  if (step) return `${lookUp(method, step)}.is_some()`;
  if (index === 0) return `${receiver(method, whole)}.${whole.type.kind === 'option' ? 'is_some' : 'is_ok'}()`;
  const present = ownedReceiver(method, whole) + (index === 2 ? '.err()' : '');
  if (hasRustDefault(type)) return `${present}.unwrap_or_default()`;
  return `${present}.unwrap_or(${defaultValue(method.owner, type)})`;
}
