import { FLOAT, INT, makeType, type Type } from '../../graph/types.ts';
import { convert, operation } from '../../ir/construct.ts';
import type { Expression, Operator, Origin } from '../../ir/program.ts';
import { isVector, TYPED_OPERATORS } from '../types/operators.ts';

/** The standard nodes that are operators of the IR. */
const OPERATORS = new Map<string, Operator>(
  [...TYPED_OPERATORS.keys(), ...(['and', 'or', 'xor', 'not'] as const)].map((operator) => [operator, operator]),
);

/** A standard node as an operation. It is undefined if the node is no operator, or is a division that can fail. */
export function lowerOperator(
  origin: Origin,
  name: string,
  [left, right]: readonly Expression[],
): Expression | undefined {
  const operator = OPERATORS.get(name);
  if (!operator || !left) return undefined;
  if (left.type === INT) {
    if ((operator === 'divide' || operator === 'modulo') && !isSafeDivisor(right)) return undefined;
  } else if (
    TYPED_OPERATORS.get(operator) === 'arithmetic' &&
    (isVector(left.type) || (right && isVector(right.type)))
  ) {
    return right && left.type === FLOAT
      ? onVectors(origin, operator, right, left)
      : onVectors(origin, operator, left, right);
  }
  return operation(origin, operator, right ? [left, right] : [left]);
}

function isSafeDivisor(divisor: Expression | undefined): boolean {
  return divisor?.kind === 'literal' && divisor.value !== 0 && divisor.value !== -1;
}

/** A tuple of floats is converted to a maths value, and back again unless the other operand is a maths value. */
function onVectors(origin: Origin, operator: Operator, left: Expression, right: Expression | undefined): Expression {
  const given: Type | undefined = [left.type, right?.type].find((type) => type?.kind === 'value');
  const vector = given ?? makeType('value', `Vec${left.type.args.length}`);
  const operand = (value: Expression): Expression =>
    value.type.kind === 'tuple' ? convert(origin, vector, value) : value;
  const result = operation(origin, operator, right ? [operand(left), operand(right)] : [operand(left)]);
  return given ? result : convert(origin, left.type, result);
}
