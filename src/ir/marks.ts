import type { NodeMetadata } from '../nodes/library/metadata.ts';
import type { Call, Expression, Origin, Statement } from './program.ts';
import { forEachExpression, operandsOf } from './walk.ts';

/*
 * Code that is built for profiling is cut into stretches, each begun by a call of one node of the runtime. Its first
 * argument holds the stretch's index in the low 32 bits, and a checksum of the class's code above them.
 */

export const MARK_NODE = 'native::profile::mark';
export const STRETCH_RANGE = 2 ** 32;

/** These take a list, and the same time however long it is. */
const CONSTANT_TIME_NODES = /^array_(get|set|push|length)$/;
const SCALARS: ReadonlySet<string> = new Set(['unit', 'bool', 'int', 'float', 'entity', 'component']);

export function isMark(statement: Statement): statement is Call {
  return statement.kind === 'call' && statement.node.name === MARK_NODE;
}

/** The nodes of a statement that may take far longer than a mark does. */
export function costlyNodesOf(statement: Statement): Origin[] {
  const isCall = statement.kind === 'call' && !isCheap(statement.node, statement.args);
  const found = isCall || statement.kind === 'publish' || statement.kind === 'callback' ? [statement.origin] : [];
  for (const operand of operandsOf(statement)) {
    forEachExpression(operand, (part) => {
      if (
        part.kind === 'apply' ? !isCheap(part.node, part.args) : part.kind === 'convert' && !SCALARS.has(part.type.kind)
      )
        found.push(part.origin);
    });
  }
  return found;
}

function isCheap({ name, provider, returns, rust }: NodeMetadata, args: readonly Expression[]): boolean {
  if (provider !== 'standard' || rust?.takesContext) return false;
  return (
    CONSTANT_TIME_NODES.test(name) || [returns, ...args.map(({ type }) => type)].every(({ kind }) => SCALARS.has(kind))
  );
}
