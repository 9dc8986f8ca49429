import { joinedParts } from '../../../ir/joins.ts';
import { lookUpOf } from '../../../ir/places.ts';
import type { Apply, Expression } from '../../../ir/program.ts';
import { constant } from '../constants.ts';
import type { Method } from '../method.ts';
import { stringLiteral } from '../text.ts';
import { isCopy } from '../types.ts';
import { argumentAt } from './calls.ts';
import { borrowedKey, lookUp, operand, receiver, value } from './operands.ts';
import { ANY } from './operators.ts';

/** A call of a standard node as Rust's own way to say the same, if it has one that spares a copy. */
export function idiom(method: Method, apply: Apply): string | undefined {
  const step = lookUpOf(apply);
  if (step) {
    const copies = apply.type.args.every((type) => isCopy(type, method.owner.dataTypes));
    return `${lookUp(method, step)}.${copies ? 'copied' : 'cloned'}()`;
  }
  switch (apply.node.name) {
    case 'select':
      return choice(method, apply);
    case 'string_concat':
      return formatted(method, joinedParts(apply) ?? []);
    case 'hashmap_contains_key':
      return `${receiver(method, argumentAt(apply, 0))}.contains_key(${borrowedKey(method, argumentAt(apply, 1))})`;
    case 'hashset_contains':
      return `${receiver(method, argumentAt(apply, 0))}.contains(${borrowedKey(method, argumentAt(apply, 1))})`;
    default:
      return undefined;
  }
}

/** `if condition { a } else { b }`, which spares the copy of the value that is not chosen. */
function choice(method: Method, select: Apply): string {
  const arm = (index: number): string => {
    const given = argumentAt(select, index);
    return given.kind === 'literal'
      ? constant(given.type, given.value, method.owner.dataTypes, 'explicit')
      : value(method, given);
  };
  return `if ${operand(method, argumentAt(select, 0), ANY + 1)} { ${arm(1)} } else { ${arm(2)} }`;
}

/** The types whose `Display` is their text in a graph. */
const DISPLAYED = ['string', 'int', 'float', 'bool', 'entity'];

/** A string that nothing else needs is better appended to, which the node does. */
function formatted(method: Method, parts: readonly Expression[]): string | undefined {
  const [first] = parts;
  const isSpare =
    first?.type.kind === 'string' &&
    first.kind !== 'literal' &&
    (!('last' in first) || first.last || first === method.oldValue);
  if (isSpare || parts.every(({ kind }) => kind === 'literal')) return undefined;
  let template = '';
  let args = '';
  for (const part of parts) {
    if (part.kind === 'literal' && typeof part.value === 'string') template += part.value.replace(/[{}]/g, '$&$&');
    else {
      template += '{}';
      args += `, ${DISPLAYED.includes(part.type.kind) ? operand(method, part, ANY, true) : `${receiver(method, part)}.to_text()`}`;
    }
  }
  return `format!(${stringLiteral(template)}${args})`;
}
