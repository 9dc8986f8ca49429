import type { NodeMetadata } from './metadata.ts';

/** The metadata of a function that the game's host implements. Its types are wire types. */
export function hostFunction(signature: Pick<NodeMetadata, 'name' | 'params' | 'returns' | 'outputs'>): NodeMetadata {
  return {
    name: signature.name,
    kind: 'fn',
    provider: 'host',
    category: 'Host',
    doc: '',
    color: null,
    generics: [],
    params: signature.params,
    returns: signature.returns,
    outputs: signature.outputs,
    execOutputs: [],
    effects: 'unknown',
    fails: true,
    intrinsic: false,
    template: null,
    capability: null,
    unavailable: null,
    deprecated: null,
    differsInEngine: false,
    conversion: null,
    rust: null,
  };
}
