import { type NodeMetadata, PLAIN_NODE } from './metadata.ts';

/** The metadata of a function that the game's host implements. Its types are wire types. */
export function hostFunction(signature: Pick<NodeMetadata, 'name' | 'params' | 'returns' | 'outputs'>): NodeMetadata {
  const { name, params, returns, outputs } = signature;
  const host = { kind: 'fn', provider: 'host', category: 'Host', effects: 'unknown', fails: true } as const;
  return { ...PLAIN_NODE, ...host, name, params, returns, outputs };
}
