import { FLOAT, INT, STRING, type Type } from '../../graph/types.ts';
import { compareBytes, intConstant } from '../../ir/constants.ts';
import type { Constant, Operator } from '../../ir/program.ts';

/* The few operations that are folded. Each is exact on every machine, and tests hold it to the Rust node of its name. */

type Int = number | bigint;

const INT_ARITHMETIC: Partial<Record<Operator, (a: bigint, b: bigint) => bigint>> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  modulo: (a, b) => a % b,
};

/** The value of an operation on literals of a simple `type`. The second is ignored for `not` and `negate`. */
export function foldOperation(operator: Operator, type: Type, a: Constant, b: Constant): Constant | undefined {
  if (typeof a === 'object') return undefined;
  if (operator === 'negate') return type === INT ? intConstant(-BigInt(a)) : -Number(a);
  const arithmetic = INT_ARITHMETIC[operator];
  if (arithmetic && type === INT) return intConstant(arithmetic(BigInt(a as Int), BigInt(b as Int)));
  const [x, y] = type === STRING ? [compareBytes(String(a), String(b)), 0] : [a as number, b as number];
  switch (operator) {
    case 'add':
      return x + y;
    case 'subtract':
      return x - y;
    case 'multiply':
      return x * y;
    case 'divide':
      return x / y;
    case 'modulo':
      return x % y;
    case 'equals':
      return a === b;
    case 'not_equals':
    case 'xor':
      return a !== b;
    case 'less_than':
      return x < y;
    case 'less_equal':
      return x <= y;
    case 'greater_than':
      return x > y;
    case 'greater_equal':
      return x >= y;
    case 'and':
      return a === true && b === true;
    case 'or':
      return a === true || b === true;
    case 'not':
      return a === false;
  }
}

/** A float's text is left to the runtime, whose spelling is Rust's. */
export function foldConversion(from: Type, to: Type, value: Constant): Constant | undefined {
  if (from === INT && to === FLOAT) return Number(value);
  return to === STRING && (from === INT || from.kind === 'bool') ? String(value) : undefined;
}

/** Doubling a string along a chain of nodes must not double the compiler's memory with it. */
const LONGEST_FOLDED_TEXT = 1024;

export function foldCall(name: string, args: readonly Constant[]): Constant | undefined {
  const [a, b, c] = args;
  switch (name) {
    case 'string_concat':
      return (a as string).length + (b as string).length <= LONGEST_FOLDED_TEXT ? `${a}${b}` : undefined;
    case 'bool_to_string':
      return String(a);
    case 'select':
    case 'select_bool':
    case 'select_number':
    case 'select_string':
      return a ? b : c;
    case 'bitwise_and':
      return intConstant(BigInt(a as Int) & BigInt(b as Int));
    case 'bitwise_or':
      return intConstant(BigInt(a as Int) | BigInt(b as Int));
    case 'bitwise_xor':
      return intConstant(BigInt(a as Int) ^ BigInt(b as Int));
    default:
      return undefined;
  }
}
