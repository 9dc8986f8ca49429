import type { Program } from '../../ir/program.ts';

/** What `assembleCrate` needs of a class. Plain data, which most edits leave as it is. */
export interface RustClassSummary {
  readonly name: string;
  /** The runtime's cargo features that its nodes need, sorted. */
  readonly features: readonly string[];
  readonly hostFunctions: readonly HostFunction[];
  /** The names of the game's types that it mentions. */
  readonly dataTypes: readonly string[];
}

/** Types are run-time types, as text. */
export interface HostFunction {
  readonly name: string;
  readonly params: readonly { readonly name: string; readonly type: string }[];
  readonly returns: string;
}

export function summarise({ name, nodes, dataTypes }: Program): RustClassSummary {
  const features = new Set<string>();
  const hostFunctions: HostFunction[] = [];
  for (const node of nodes) {
    if (node.provider === 'standard' && node.rust?.feature) features.add(node.rust.feature);
    if (node.provider !== 'host') continue;
    const params = node.params.map((param) => ({ name: param.name, type: param.type.runtime.text }));
    hostFunctions.push({ name: node.name, params, returns: node.returns.runtime.text });
  }
  return { name, features: [...features].sort(), hostFunctions, dataTypes: dataTypes.map((type) => type.name) };
}
