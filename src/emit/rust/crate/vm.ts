import type { Type } from '../../../graph/types.ts';
import { compareBytes } from '../../../ir/constants.ts';
import { BUILT_IN_ENUMS, nodesDerivedFrom } from '../../../nodes/library/derived.ts';
import type { DataType, NodeMetadata, NodeMetadataProvider } from '../../../nodes/library/metadata.ts';
import { emitVmBindings } from '../../bytecode/bindings.ts';
import { stringLiteral } from '../text.ts';
import { fill, type Templates } from './templates.ts';

/** Where a game on the VM finds the classes' bytecode. Paths have `/`. */
export interface BytecodeLocation {
  /** The project's root, from the generated crate. */
  readonly root: string;
  /** The folders that hold classes, from that root. */
  readonly folders: readonly string[];
}

const DEFAULT_LOCATION: BytecodeLocation = { root: '..', folders: ['assets/blueprints', 'src/classes'] };

export function emitVmBackEnd(templates: Templates, { root, folders }: BytecodeLocation = DEFAULT_LOCATION): string {
  return fill(templates, 'vm.rs', { root: stringLiteral(root), folders: folders.map(stringLiteral).join(', ') });
}

/** Binds every node that the runtime's copy has, used or not, so that an edited graph seldom needs cargo. */
export function emitBindings(
  library: NodeMetadataProvider,
  features: ReadonlySet<string>,
  hostFunctions: readonly NodeMetadata[],
  typeNames: readonly string[],
): string {
  const declared = [...new Set(library.nodeNames())].sort(compareBytes).map((name) => library.node(name)!);
  const available = declared.filter(
    ({ provider, rust }) => provider === 'game' || !rust?.feature || features.has(rust.feature),
  );
  // A plugin declares host functions too, but the game has a method only for those in use.
  const nodes = [...available.filter(({ provider }) => provider !== 'host'), ...hostFunctions];

  const found = new Map<string, DataType>();
  const addNamed = (name: string): void => {
    if (found.has(name)) return;
    const data = library.dataType(name)!;
    found.set(name, data);
    for (const { fields } of data.variants) for (const { type } of fields) add(type);
  };
  const add = (type: Type): void => {
    if (type.kind === 'data') addNamed(type.name);
    type.args.forEach(add);
  };
  typeNames.forEach(addNamed);
  for (const { params, returns } of nodes) [returns, ...params.map(({ type }) => type)].forEach(add);

  const dataTypes = [...found.values()].sort((a, b) => compareBytes(a.name, b.name));
  const derived = [...BUILT_IN_ENUMS, ...dataTypes].flatMap((data) => [...nodesDerivedFrom(data).values()]);
  return emitVmBindings({ nodes: [...nodes, ...derived], dataTypes, hostTrait: 'crate::GameHost' });
}
