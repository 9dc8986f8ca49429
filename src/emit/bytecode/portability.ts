import { FLOAT, UNIT } from '../../graph/types.ts';
import type { Block, Expression, Handler, Operation, Program, Statement } from '../../ir/program.ts';
import { ADDED_NODES } from '../../nodes/library/added-nodes.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import { isScalar } from './arena.ts';

/*
 * The allow-list of what the August 2026 engine runs right. A class that keeps to it is "portable", and is written in
 * that engine's nine instructions alone.
 */

const ENGINE_ENTRY_POINTS = new Set(['begin_play', 'tick', 'end_play', 'main']);
const PRINT_NODES = new Set(['print_number', 'print_bool']);
/** Dividing aborts that engine for some inputs. It has neither the seeded generators nor the natives. */
const EXCLUDED_NODES = /^(divide|modulo|seeded_random.*|.*::.*)$/;

export function isPortable(program: Program): boolean {
  return (
    program.nodes.every(isPortableNode) &&
    program.variables.every((variable) => isScalar(variable.type)) &&
    program.subscriptions.every(({ handler }) => handler.eventName !== null) &&
    program.handlers.every((handler) => isPortableEntry(handler) && isPortableBlock(handler.block)) &&
    program.routines.every((routine) => isPortableBlock(routine.block))
  );
}

/** The engine passes no arguments, and starts no handler but its own three. */
function isPortableEntry(handler: Handler): boolean {
  if (!handler.params.every((param) => isScalar(param.type))) return false;
  if (handler.eventName !== null) return true;
  return ENGINE_ENTRY_POINTS.has(handler.name) && handler.params.every((param) => param.reads === 0);
}

/** Declared types must be the wire's own, since the engine reads an `f32` parameter as the first half of an `f64`. */
function isPortableNode(node: NodeMetadata): boolean {
  return (
    node.provider === 'standard' &&
    !node.differsInEngine &&
    node.template === null &&
    !EXCLUDED_NODES.test(node.name) &&
    !ADDED_NODES.has(node.name) &&
    (PRINT_NODES.has(node.name) || (node.effects === 'none' && (!node.fails || node.name === 'clamp'))) &&
    node.params.every((param) => isScalar(param.type)) &&
    (node.returns === UNIT || isScalar(node.returns))
  );
}

function isPortableBlock(block: Block): boolean {
  return block.every(isPortableStatement);
}

function isPortableStatement(statement: Statement): boolean {
  switch (statement.kind) {
    case 'assign':
    case 'store':
      return isPortableExpression(statement.value);
    case 'call':
      if (statement.result !== null && !isScalar(statement.result.type)) return false;
      return statement.args.every(isPortableExpression) && (!statement.node.fails || hasOrderedBounds(statement.args));
    case 'dispatch':
      return statement.args.every(isPortableExpression);
    case 'if':
      return (
        isPortableExpression(statement.condition) &&
        isPortableBlock(statement.whenTrue) &&
        isPortableBlock(statement.whenFalse)
      );
    case 'switch':
      return (
        isPortableExpression(statement.value) &&
        statement.cases.every(({ block }) => isPortableBlock(block)) &&
        isPortableBlock(statement.otherwise)
      );
    case 'for':
      return isPortableExpression(statement.count) && isPortableBlock(statement.block);
    case 'gosub':
      return true;
    case 'each':
    case 'while':
    case 'wait':
    case 'publish':
    case 'callback':
    case 'limit':
    case 'trace':
      return false;
  }
}

/** `clamp` fails, and so aborts the engine, only if its bounds are the wrong way round. */
function hasOrderedBounds([, min, max]: readonly Expression[]): boolean {
  return min?.kind === 'literal' && max?.kind === 'literal' && Number(min.value) <= Number(max.value);
}

function isPortableExpression(expression: Expression): boolean {
  switch (expression.kind) {
    case 'literal':
    case 'local':
    case 'variable':
      return isScalar(expression.type);
    case 'operation': {
      const { operator, args } = expression;
      if (operator === 'divide' || operator === 'modulo' || operator === 'negate') return false;
      return (isStandardNode(expression) || floatBound(expression) !== null) && args.every(isPortableExpression);
    }
    case 'apply':
      return expression.args.every(isPortableExpression);
    case 'convert':
    case 'part':
    case 'self':
    case 'now':
    case 'slot':
      return false;
  }
}

/** Whether the standard node of the operator's name takes these operands. */
export function isStandardNode({ operator, args }: Operation): boolean {
  const logical = operator === 'and' || operator === 'or' || operator === 'xor' || operator === 'not';
  return args[0].type.kind === (logical ? 'bool' : 'int');
}

/** The bound of `float < literal`, which is how `range_switch` asks. The engine can answer that with a range check. */
export function floatBound({ operator, args }: Operation): number | null {
  const bound = args[1];
  if (operator !== 'less_than' || bound?.kind !== 'literal' || args[0].type !== FLOAT) return null;
  return Number.isFinite(bound.value) ? Number(bound.value) : null;
}
