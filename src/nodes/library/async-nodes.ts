import { makeType, UNIT } from '../../graph/types.ts';
import type { NodeMetadata } from './metadata.ts';

/** An async node runs as two plain calls with a wait between, so the back ends need to know nothing else of it. */
export interface AsyncHalves {
  /** Takes the inputs, and hands the work to the world. */
  readonly start: NodeMetadata;
  /** Gives the result, or fails as the work did. Its one type argument is the result's run-time type. */
  readonly finish: NodeMetadata;
}

const halves = new WeakMap<NodeMetadata, AsyncHalves>();

export function halvesOf(node: NodeMetadata): AsyncHalves {
  return halves.getOrInsertComputed(node, () => ({
    start: { ...node, returns: UNIT, fails: false },
    finish: {
      ...node,
      name: `${node.name}::result`,
      provider: 'standard',
      generics: [{ name: 'T', bounds: [] }],
      params: [],
      returns: makeType('generic', 'T'),
      outputs: [],
      fails: true,
      waits: false,
      differsInEngine: false,
      deprecated: null,
      rust: { path: 'pulsar_runtime::task_result', takesContext: true, feature: null },
    },
  }));
}
