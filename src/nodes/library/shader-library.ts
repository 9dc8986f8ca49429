import { type NodeLibrary, openLibrary } from './library.ts';
import type { NodeMetadata, NodeMetadataProvider } from './metadata.ts';
import type { ParameterKind } from './shader-parameters.ts';
import type { Stage } from './shader-stages.ts';

/** Shader nodes as plain JSON, for the package, the cache and workers. */
export interface ShaderLibrary {
  readonly metadata: NodeLibrary;
  /** By node. */
  readonly code: readonly (readonly [name: string, code: ShaderCode])[];
  /** The standard ones are in the order of their source. A game's are by name, so that moving one changes nothing. */
  readonly declarations: readonly WgslDeclaration[];
}

export interface WgslDeclaration {
  readonly name: string;
  /** Without comments. */
  readonly text: string;
  /** The declarations and the built-in functions that it names. */
  readonly uses: readonly string[];
}

/** How to call a node. */
export interface ShaderCode {
  readonly function: string;
  /** The declarations that the function needs, itself included, however indirectly. */
  readonly needs: readonly string[];
  /** Null if it works in both. */
  readonly stage: Stage | null;
  /** For each input, the WGSL that stands in for its type's default. */
  readonly defaults: readonly (string | null)[];
  /** Null unless the node reads a parameter of the material. */
  readonly parameter: ParameterKind | null;
}

export interface ShaderNodeProvider extends NodeMetadataProvider {
  /** Of a node that exists. */
  code(name: string): ShaderCode;
  /** The text of these declarations: the standard ones, and then the game's. */
  declarations(names: ReadonlySet<string>): string[];
}

export function openShaderLibrary(library: ShaderLibrary, fallback?: ShaderNodeProvider): ShaderNodeProvider {
  const own = openLibrary(library.metadata);
  const code = new Map(library.code);
  return {
    node: (name): NodeMetadata | undefined => own.node(name) ?? fallback?.node(name),
    dataType: (): undefined => undefined,
    nodeNames: (): string[] => [...own.nodeNames(), ...(fallback?.nodeNames() ?? [])],
    code: (name): ShaderCode => code.get(name) ?? fallback!.code(name),
    declarations: (names): string[] => [
      ...(fallback?.declarations(names) ?? []),
      ...library.declarations.flatMap(({ name, text }) => (names.has(name) ? text : [])),
    ],
  };
}

/** All of a node that can change a shader, for a fingerprint. Nothing if the library lacks it. */
export function describeShaderNode({ metadata, code, declarations }: ShaderLibrary, node: string): unknown {
  const call = code.find(([name]) => name === node)?.[1];
  const signature = metadata.nodes.find(([name]) => name === node)?.[1];
  return call && [signature, call, declarations.filter(({ name }) => call.needs.includes(name))];
}
