import { type Type, UNIT } from '../../graph/types.ts';

export type NodeKind = 'pure' | 'fn' | 'control_flow' | 'event';

/** What a node touches besides its inputs. `world` is entities and timers; `unknown` is code of the game's. */
export type Effects =
  'none' | 'random' | 'clock' | 'console' | 'world' | 'state' | 'fs' | 'process' | 'net' | 'env' | 'thread' | 'unknown';

/** What a String input can be the name of. A `function` is an entry point or a custom event of the same class.
 * The last four are the systems'. */
export const NAME_KINDS = ['class', 'trait', 'event', 'function', 'key', 'action', 'mapping', 'sound'] as const;
export type NameKind = (typeof NAME_KINDS)[number];

export interface Field {
  readonly name: string;
  readonly type: Type;
  /** The input takes the name of such a thing, so a literal on it is checked. */
  readonly names?: NameKind;
}

/** Everything the compiler knows of one node type. Types are as declared: take `.runtime` for the wire's type. */
export interface NodeMetadata {
  /** The `node_type` in a saved graph: `add`, `native::math::sin`. */
  readonly name: string;
  readonly kind: NodeKind;
  /** A `host` node is a function that no library declares, and that the game's host implements. */
  readonly provider: 'standard' | 'game' | 'host';
  readonly category: string;
  readonly doc: string;
  readonly color: string | null;
  readonly generics: readonly GenericParameter[];
  /** Data inputs in call order, without leading underscores or the context. An event's are its data outputs. */
  readonly params: readonly Field[];
  /** The `result` pin; unit if there is none. For a function that returns `Fallible<T>`, this is `T`. */
  readonly returns: Type;
  /**
   * Further output pins, one for each part of `returns` by position: a tuple's elements, an Option's
   * `present, value`, or a Result's `ok, value, error`.
   */
  readonly outputs: readonly Field[];
  /** A control-flow or event node's exec outputs. A `fn` node's `exec_out` is implied. */
  readonly execOutputs: readonly string[];
  readonly effects: Effects;
  /** The function returns `Fallible<T>`. */
  readonly fails: boolean;
  /**
   * It is an async node: its function only starts the work, and `returns` is what that gives in the end.
   * See `async-nodes.ts`.
   */
  readonly waits?: boolean;
  /** The compiler implements the node; its Rust function only declares the pins. */
  readonly intrinsic: boolean;
  /**
   * How a control-flow function that is not intrinsic was rewritten. A `selector` fires at most one output, last, and
   * returns `Option<usize>` (`(Option<usize>, R)` with a result). A `callback` takes a last argument
   * `&mut dyn FnMut(usize) -> Fallible<()>` and returns `Fallible<R>`.
   */
  readonly template: 'selector' | 'callback' | null;
  readonly capability: string | null;
  /** Why the node is always an error, and what to use instead. */
  readonly unavailable: string | null;
  readonly deprecated: string | null;
  /** The engine's own version of the node is a placeholder, or otherwise behaves differently. */
  readonly differsInEngine: boolean;
  readonly conversion: { readonly from: Type; readonly to: Type; readonly lossless: boolean } | null;
  readonly rust: RustFunction | null;
  /** The node follows from a struct or an enum, and no Rust function stands behind it. */
  readonly derived?: Derivation;
}

/** What a derived node does with its type. Variants and fields go by position. */
export type Derivation = { readonly data: DataType } & (
  | { readonly operation: 'make'; readonly variant: number }
  | { readonly operation: 'set'; readonly field: number }
  | { readonly operation: 'break' | 'switch' }
);

/** A pure node with no pins, for the nodes that the compiler declares itself to start from. */
export const PLAIN_NODE: Omit<NodeMetadata, 'name'> = {
  kind: 'pure',
  provider: 'standard',
  category: '',
  doc: '',
  color: null,
  generics: [],
  params: [],
  returns: UNIT,
  outputs: [],
  execOutputs: [],
  effects: 'none',
  fails: false,
  intrinsic: false,
  template: null,
  capability: null,
  unavailable: null,
  deprecated: null,
  differsInEngine: false,
  conversion: null,
  rust: null,
};

export interface GenericParameter {
  readonly name: string;
  /** Trait names without their paths: `Clone`, `PartialOrd`. */
  readonly bounds: readonly string[];
}

export interface RustFunction {
  /** The full path from generated code: `pulsar_runtime::nodes::math::add`. */
  readonly path: string;
  /** Takes `cx: &mut Context` before its inputs. */
  readonly takesContext: boolean;
  /** The runtime's cargo feature that the function needs. */
  readonly feature: string | null;
}

/** A struct or an enum of the game's own. A struct is one variant, named as the type is. */
export interface DataType {
  readonly name: string;
  readonly kind: 'struct' | 'enum';
  readonly rustPath: string;
  readonly variants: readonly DataVariant[];
  /** The variant that an unwired pin or a variable without a default starts as, with default fields. */
  readonly defaultVariant: number;
  /** It is known to be `Copy`. */
  readonly isCopy?: boolean;
}

export interface DataVariant {
  readonly name: string;
  /** Positional fields are named `0`, `1`, … */
  readonly shape: 'unit' | 'tuple' | 'named';
  readonly fields: readonly Field[];
}

/** Where the passes look nodes and the game's types up. */
export interface NodeMetadataProvider {
  node(name: string): NodeMetadata | undefined;
  dataType(name: string): DataType | undefined;
  /** The type that one of the editor's names stands for, or why a graph cannot use it. */
  typeAlias?(name: string): Type | string | undefined;
  nodeNames(): Iterable<string>;
}

/** A node's data outputs as a graph shows them. A break node has no pin for the whole struct. */
export function outputPins({ returns, outputs, derived }: NodeMetadata): readonly Field[] {
  return returns.kind === 'unit' || derived?.operation === 'break'
    ? outputs
    : [{ name: 'result', type: returns }, ...outputs];
}
