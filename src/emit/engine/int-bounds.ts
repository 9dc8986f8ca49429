import type { Expression, Operation } from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';

/*
 * The engine's `add`, `subtract` and `multiply` nodes wrap, but the module's `Add`, `Sub` and `Mul` fail on overflow
 * where arithmetic is checked, as it is in the editor. So an instruction may stand for the node only where overflow is
 * impossible. These functions give an upper bound on an int's magnitude, or infinity.
 */

/** Half the true limit, which leaves room for rounding in the bounds themselves. */
const SAFE_MAGNITUDE = 2 ** 62;

/** More than any count of elements in memory, or of passes and triggers in a game's life. */
export const COUNT_BOUND = 2 ** 52;

const NARROW_INT = /^[iu](8|16|32)$/;
const LENGTH_NODES = new Set(['array_length', 'hashmap_len', 'string_length', 'native::string::len']);

/** `localBounds` is by `Local.index`. */
export function cannotOverflow(operation: Operation, localBounds: readonly number[]): boolean {
  return boundOf(operation, localBounds) <= SAFE_MAGNITUDE;
}

export function boundOf(expression: Expression, localBounds: readonly number[]): number {
  switch (expression.kind) {
    case 'literal':
      return Math.abs(Number(expression.value));
    case 'local':
      return expression.local.storage === 'block' ? (localBounds[expression.local.index] ?? Infinity) : Infinity;
    case 'variable':
      return expression.variable.purpose === null ? Infinity : COUNT_BOUND;
    case 'apply':
      return boundOfResult(expression.node);
    case 'operation':
      return boundOfOperation(expression, localBounds);
    default:
      return Infinity;
  }
}

export function boundOfResult(node: NodeMetadata): number {
  if (LENGTH_NODES.has(node.name)) return COUNT_BOUND;
  return node.provider === 'standard' && NARROW_INT.test(node.returns.name) ? 2 ** 32 : Infinity;
}

function boundOfOperation({ operator, args }: Operation, localBounds: readonly number[]): number {
  const right = boundOf(args[1] ?? args[0], localBounds);
  if (operator === 'negate') return right;
  if (operator === 'modulo' || right === Infinity) return right;
  const left = boundOf(args[0]!, localBounds);
  if (operator === 'divide') return Math.min(left, 2 ** 63) / right;
  const bound = operator === 'multiply' ? left * right : left + right;
  return bound <= SAFE_MAGNITUDE ? bound : Infinity;
}
