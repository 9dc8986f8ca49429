import type { HostCall } from '../cache/manifest.ts';
import type { Program } from '../ir/program.ts';
import { bodiesOf, forEachStatement } from '../ir/walk.ts';
import type { Field, NodeMetadata } from '../nodes/library/metadata.ts';
import { spellHostResult } from '../passes/types/declare-host-functions.ts';

/** What the project must compare between classes. Nothing if the class calls no host function. */
export function hostCallsOf(program: Program): HostCall[] | undefined {
  if (!program.nodes.some(({ provider }) => provider === 'host')) return undefined;
  const calls = new Map<string, HostCall>();
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      if (statement.kind !== 'call' || statement.node.provider !== 'host' || calls.has(statement.node.name)) return;
      const { name } = statement.node;
      const { graph, node } = statement.origin;
      calls.set(name, { name, signature: signatureOf(statement.node), graph, node });
    });
  }
  return [...calls.values()];
}

function signatureOf(node: NodeMetadata): string {
  const spell = ({ name, type }: Field): string => `${name}: ${type.runtime.text}`;
  return `(${node.params.map(spell).join(', ')}) -> ${spellHostResult(node)}`;
}
