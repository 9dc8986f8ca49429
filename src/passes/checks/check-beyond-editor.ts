import { INT, STRING } from '../../graph/types.ts';
import { ADDED_NODES } from '../../nodes/library/added-nodes.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { isOperator } from '../types/operators.ts';

/** Notes the standard nodes that the editor's own compiler lacks, or has only for other types. */
export function noteNodesBeyondEditor(context: ClassContext, nodes: readonly FlatNode[]): void {
  for (const node of nodes) {
    const what = node.reachable ? whatEditorLacks(node) : undefined;
    if (what) context.beyondEditor(node, what);
  }
}

function whatEditorLacks({ signature }: FlatNode): string | undefined {
  const { role, name, inputs, typeArgs } = signature;
  if (role !== 'call' && role !== 'flow') return undefined;
  if (ADDED_NODES.has(name)) return `the node \`${name}\``;
  const [first] = inputs;
  if (first && first.type !== INT && isOperator(signature)) return `\`${name}\` on anything but ints`;
  const isOfOthers = typeArgs.length > 0 && name.startsWith('hash') && typeArgs.some((type) => type !== STRING);
  return isOfOthers ? `\`${name}\` on anything but Strings` : undefined;
}
