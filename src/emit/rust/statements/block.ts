import type { Block, Origin, Statement } from '../../../ir/program.ts';
import { forEachExpression, operandsOf } from '../../../ir/walk.ts';
import { MARK_CLOSE } from '../marks.ts';
import type { Method } from '../method.ts';
import { commentText, indent } from '../text.ts';

/** Writes statements that cannot reach a wait, each under a comment that names its node. */
export function writeBlock(method: Method, block: Block, depth: number): void {
  const pad = indent(depth);
  for (const statement of block) {
    beginStatement(method, statement, pad);
    method.owner.visitors.statement(method, statement, depth);
    endStatement(method);
  }
}

export function beginStatement(method: Method, statement: Statement, pad: string): void {
  const { marks } = method.owner;
  const isValue = statement.kind === 'assign';
  if (method.owner.inlinesExecNodes) commentInlinedNodes(method, statement, pad);
  if (marks !== null) method.text += marks.open(statement.origin, isValue ? statement.local.pin : null);
  if (!isValue && statement.kind !== 'limit') method.text += nodeComment(method, statement.origin, pad);
}

/** An exec node without effects, such as `array_push`, may have become part of an expression. */
function commentInlinedNodes(method: Method, statement: Statement, pad: string): void {
  for (const operand of operandsOf(statement)) {
    forEachExpression(operand, (part) => {
      if (part.kind === 'apply' && part.node.kind === 'fn') method.text += nodeComment(method, part.origin, pad);
    });
  }
}

export function endStatement(method: Method): void {
  if (method.owner.marks !== null) method.text += MARK_CLOSE;
}

export function describeNode(origin: Origin): string {
  return `${commentText(origin.nodeType)} (${commentText(origin.id)})`;
}

/** A comment that names the node, unless the last one did. */
export function nodeComment(method: Method, origin: Origin, pad: string): string {
  if (method.commented === origin) return '';
  method.commented = origin;
  return `${pad}// ${describeNode(origin)}\n`;
}
