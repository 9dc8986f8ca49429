import type { Expression, ReadLocal, ReadVariable } from '../../../ir/program.ts';
import { constant } from '../constants.ts';
import { takenFrom } from '../locals.ts';
import type { Method } from '../method.ts';
import { isCopy } from '../types.ts';
import { applyNode } from './calls.ts';
import { convert, part } from './conversions.ts';
import { idiom } from './idioms.ts';
import { referenceTo, viewOf } from './operands.ts';
import { operation } from './operations.ts';

export function visitExpression(method: Method, expression: Expression): string {
  if (expression === method.oldValue) {
    return isCopy(expression.type, method.owner.dataTypes) ? '*place' : takenFrom(method, 'place', expression.type);
  }
  switch (expression.kind) {
    case 'literal':
      return constant(expression.type, expression.value, method.owner.dataTypes, 'inferred');
    case 'local':
    case 'variable':
      return read(method, expression);
    case 'operation':
      return operation(method, expression);
    case 'apply':
      return idiom(method, expression) ?? applyNode(method, expression);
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
  if (!expression.last || referenceTo(method, expression) !== null) return `${place}.clone()`;
  if (expression.kind === 'local' && !method.scope.spilled[expression.local.index]) return place;
  return takenFrom(method, `&mut ${place}`, type);
}
