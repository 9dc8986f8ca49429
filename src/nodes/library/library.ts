import { parseType } from '../../graph/type-parser.ts';
import { type Type, UNIT } from '../../graph/types.ts';
import type { DataType, DataVariant, Field, NameKind, NodeMetadata, NodeMetadataProvider } from './metadata.ts';

/**
 * Nodes and types as plain JSON, for the package, the cache and workers. A signature stays text until its node is
 * first used, so that loading a library costs little, and so that the text can serve as the node's fingerprint.
 */
export interface NodeLibrary {
  readonly provider: 'standard' | 'game';
  /** Sorted by name. */
  readonly nodes: readonly NodeEntry[];
  /** Sorted by name. */
  readonly dataTypes: readonly (readonly [name: string, signature: string])[];
  /** Other names for types, and the names of the editor's types that graphs cannot use. Sorted by name. */
  readonly aliases?: readonly (readonly [name: string, target: string | { readonly problem: string }])[];
}

/** The crate that holds the structs and enums of the editor's type files. */
export const EDITOR_TYPES_CRATE = 'editor_types';

/** What follows the signature never changes compiled code. */
export type NodeEntry = readonly [name: string, signature: string, category: string, doc: string, color?: string];

/** One of the game's crates, rewritten so that generated code can call its nodes. */
export interface NodeCrate {
  readonly package: string;
  /** The name that Rust paths start with. */
  readonly libName: string;
  /** Relative to the generated crate, like the keys below. */
  readonly directory: string;
  readonly files: Readonly<Record<string, string>>;
  /** The project file that each Rust file came from. Their lines have the same numbers. */
  readonly sources: Readonly<Record<string, string>>;
}

export interface LibraryProvider extends NodeMetadataProvider {
  /** Text that changes whenever the node or the type of this name does. Empty if there is neither. */
  fingerprint(name: string): string;
}

type PackedField = readonly [name: string, type: string, names?: NameKind];

/** A key that is left out is empty, false or null. */
type Signature = Pick<NodeMetadata, 'kind'> &
  Partial<Omit<NodeMetadata, 'params' | 'returns' | 'outputs' | 'conversion' | 'rust'>> & {
    readonly params?: readonly PackedField[];
    readonly returns?: string;
    readonly outputs?: readonly PackedField[];
    readonly conversion?: readonly [from: string, to: string, lossless: boolean];
    readonly path?: string;
    readonly takesContext?: boolean;
    readonly feature?: string;
  };

type PackedDataType = Omit<DataType, 'variants'> & {
  readonly variants: readonly (Omit<DataVariant, 'fields'> & { readonly fields: readonly PackedField[] })[];
};

export function packLibrary(
  provider: NodeLibrary['provider'],
  nodes: readonly NodeMetadata[],
  dataTypes: readonly DataType[],
): NodeLibrary {
  const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);
  return {
    provider,
    nodes: nodes.toSorted(byName).map(packNode),
    dataTypes: dataTypes.toSorted(byName).map((type) => [type.name, JSON.stringify(type, packFieldLists)]),
  };
}

function packFieldLists(key: string, value: unknown): unknown {
  return key === 'fields' ? packFields(value as Field[]) : value;
}

function packFields(fields: readonly Field[]): PackedField[] {
  return fields.map(({ name, type, names }) => (names ? [name, type.text, names] : [name, type.text]));
}

function packNode(node: NodeMetadata): NodeEntry {
  const { name, provider: _provider, category, doc, color, rust, conversion, ...rest } = node;
  const parts = {
    ...rest,
    ...rust,
    params: packFields(node.params),
    returns: node.returns === UNIT ? null : node.returns.text,
    outputs: packFields(node.outputs),
    effects: node.effects === 'none' ? null : node.effects,
    conversion: conversion && [conversion.from.text, conversion.to.text, conversion.lossless],
  };
  const present = Object.entries(parts).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  const signature = JSON.stringify(Object.fromEntries(present));
  return color === null ? [name, signature, category, doc] : [name, signature, category, doc, color];
}

/** Gives the same object for a name each time. A name that the library lacks is looked up in `fallback`. */
export function openLibrary(library: NodeLibrary, fallback?: LibraryProvider): LibraryProvider {
  const nodes = new Map<string, NodeMetadata>();
  const dataTypes = new Map<string, DataType>();
  const isDataType = (name: string): boolean => findEntry(library.dataTypes, name) !== undefined;
  const typeReader =
    (generics: readonly string[]): TypeReader =>
    (text): Type =>
      parseType(text, { generics, isDataType }) as Type;

  return {
    node(name: string): NodeMetadata | undefined {
      const known = nodes.get(name);
      if (known) return known;
      const entry = findEntry(library.nodes, name);
      const node = entry ? unpackNode(entry, library.provider, typeReader) : fallback?.node(name);
      if (node) nodes.set(name, node);
      return node;
    },
    dataType(name: string): DataType | undefined {
      const known = dataTypes.get(name);
      if (known) return known;
      const entry = findEntry(library.dataTypes, name);
      if (!entry) return fallback?.dataType(name);
      const dataType = unpackDataType(entry[1], typeReader([]));
      dataTypes.set(name, dataType);
      return dataType;
    },
    typeAlias(name: string): Type | string | undefined {
      const target = findEntry(library.aliases ?? [], name)?.[1];
      return typeof target === 'string' ? typeReader([])(target) : target?.problem;
    },
    nodeNames: (): string[] => [...library.nodes.map(([name]) => name), ...(fallback?.nodeNames() ?? [])],
    fingerprint: (name: string): string =>
      (findEntry(library.nodes, name)?.[1] ?? fallback?.fingerprint(name) ?? '') +
      (findEntry(library.dataTypes, name)?.[1] ?? ''),
  };
}

/** A binary search, so that opening a library builds no index. */
function findEntry<Entry extends readonly [string, ...unknown[]]>(
  entries: readonly Entry[],
  name: string,
): Entry | undefined {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const entry = entries[middle];
    if (!entry || entry[0] === name) return entry;
    if (entry[0] < name) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

type TypeReader = (text: string) => Type;

function unpackFields(fields: readonly PackedField[] | undefined, read: TypeReader): Field[] {
  const unpacked: Field[] = [];
  for (const [name, text, names] of fields ?? []) {
    const type = read(text);
    unpacked.push(names ? { name, type, names } : { name, type });
  }
  return unpacked;
}

/** One object literal, so that every node has the same hidden class. */
function unpackNode(
  [name, text, category, doc, color]: NodeEntry,
  provider: NodeLibrary['provider'],
  typeReader: (generics: readonly string[]) => TypeReader,
): NodeMetadata {
  const signature: Signature = JSON.parse(text);
  const { generics = [], conversion, path } = signature;
  const read = typeReader(generics.map((generic) => generic.name));
  return {
    name,
    kind: signature.kind,
    provider,
    category,
    doc,
    color: color ?? null,
    generics,
    params: unpackFields(signature.params, read),
    returns: signature.returns ? read(signature.returns) : UNIT,
    outputs: unpackFields(signature.outputs, read),
    execOutputs: signature.execOutputs ?? [],
    effects: signature.effects ?? 'none',
    fails: signature.fails ?? false,
    intrinsic: signature.intrinsic ?? false,
    template: signature.template ?? null,
    capability: signature.capability ?? null,
    unavailable: signature.unavailable ?? null,
    deprecated: signature.deprecated ?? null,
    differsInEngine: signature.differsInEngine ?? false,
    waits: signature.waits ?? false,
    conversion: conversion ? { from: read(conversion[0]), to: read(conversion[1]), lossless: conversion[2] } : null,
    rust: path ? { path, takesContext: signature.takesContext ?? false, feature: signature.feature ?? null } : null,
  };
}

function unpackDataType(text: string, read: TypeReader): DataType {
  const packed: PackedDataType = JSON.parse(text);
  const variants = packed.variants.map((variant) => ({ ...variant, fields: unpackFields(variant.fields, read) }));
  return { ...packed, variants };
}
