import { at, JsonNumber, same, type Value } from '../edit/value.ts';

/** How a part of a saved file merges. */
export type Shape =
  /** It is replaced whole. */
  | { readonly kind: 'atom' }
  /** It does not change what a graph does, so our side wins without a conflict. */
  | { readonly kind: 'layout'; readonly inner: Shape }
  /** An object with known keys. Unknown ones merge as `ANY` does. */
  | { readonly kind: 'record'; readonly fields: ReadonlyMap<string, Shape>; readonly isGraph?: true }
  /** Things with an identity: the members of an object, or the items of a list by the first of `keys` that they have. */
  | Collection
  /** A list of texts, in which order means nothing. */
  | { readonly kind: 'set' };

export interface Collection {
  readonly kind: 'collection';
  readonly noun: string;
  readonly of: Shape;
  readonly keys: readonly string[];
  /** The order of the items changes what a graph does. */
  readonly isOrdered?: true;
}

const record = (fields: Record<string, Shape>): Shape & { kind: 'record' } => ({
  kind: 'record',
  fields: new Map(Object.entries(fields)),
});
const many = (noun: string, of: Shape, ...keys: string[]): Collection => ({ kind: 'collection', noun, of, keys });
const layout = (inner: Shape): Shape => ({ kind: 'layout', inner });

export const ANY: Shape = record({});
const ATOM: Shape = { kind: 'atom' };
const SET: Shape = { kind: 'set' };
const PLACE = layout(ATOM);
const METADATA = record({ created_at: PLACE, modified_at: PLACE, tags: SET });
const TYPED = { data_type: ATOM, ty: ATOM, default_value: ATOM };

const PIN_FIELDS = { ...TYPED, connected_to: layout(SET) };
const PINS = many('pin', record({ ...PIN_FIELDS, pin: record(PIN_FIELDS) }), 'id');
const LITERALS = many('literal', ATOM);
export const NODE: Shape = record({
  position: PLACE,
  properties: LITERALS,
  typed_properties: LITERALS,
  inputs: PINS,
  outputs: PINS,
});
export const COMMENT: Shape = record({ position: PLACE, size: PLACE, color: PLACE, contained_node_ids: layout(SET) });

const INTERFACE_PINS = many('pin', record(TYPED), 'id');
const INTERFACE = record({ inputs: INTERFACE_PINS, outputs: INTERFACE_PINS });
const GRAPH_FIELDS = {
  nodes: many('node', NODE),
  comments: many('comment', COMMENT, 'id', 'text'),
  zip_ties: layout(many('tie', ANY, 'id')),
  metadata: METADATA,
  interface: INTERFACE,
};
const GRAPH: Shape = { ...record(GRAPH_FIELDS), isGraph: true };
export const MACRO: Shape = record({ ...GRAPH_FIELDS, graph: GRAPH });
const MACROS = many('macro', MACRO, 'id');
const VARIABLES = many('variable', record(TYPED), 'id', 'name');
const EVENT = record({ fields: { ...many('field', ANY, 'name'), isOrdered: true } });

/** The keys of every form of class, material and library, and those of `prefab.json`. No two forms disagree on one. */
const FILE = record({
  main_graph: GRAPH,
  graphs: many('graph', GRAPH),
  subgraphs: MACROS,
  local_macros: MACROS,
  variables: VARIABLES,
  local_events: many('event', EVENT, 'uid'),
  editor_state: PLACE,
  metadata: METADATA,
  blueprint_metadata: record({ tags: SET, implemented_traits: SET, implemented_trait_ids: SET }),
  components: { ...many('component', ANY, 'slot_id', 'class_name'), isOrdered: true },
  blueprint_class: record({ variable_defaults: many('default', ATOM) }),
});

export function shapeOfFile(root: Value): Shape {
  if (Array.isArray(root)) return VARIABLES;
  return at(root, 'nodes') instanceof Map ? GRAPH : FILE;
}

/** A collection's items by their identity. A list gives nothing if an item has none, or shares it. */
export function itemsOf(value: Value | undefined, { keys }: Collection): Map<string, Value> | undefined {
  if (value instanceof Map) return value;
  if (!Array.isArray(value)) return value == null ? new Map() : undefined;
  const items = new Map<string, Value>();
  for (const item of value) {
    const id = keys.map((key) => at(item, key)).find((it) => it);
    if (typeof id !== 'string' || items.has(id)) return undefined;
    items.set(id, item);
  }
  return items;
}

/** Whether two values differ in nothing but layout and spelling. */
export function sameMeaning(a: Value | undefined, b: Value | undefined, shape: Shape): boolean {
  if (shape.kind === 'layout' || same(a, b)) return true;
  if (shape.kind === 'atom') return same(untagged(a), untagged(b));
  if (shape.kind === 'set' || a === undefined || b === undefined) return false;
  const [left, right] = [a, b].map((it) => (shape.kind === 'collection' ? itemsOf(it, shape) : it));
  if (!(left instanceof Map && right instanceof Map)) return false;
  if (shape.kind === 'collection' && shape.isOrdered && !same([...left.keys()], [...right.keys()])) return false;
  const partOf = (key: string): Shape => (shape.kind === 'collection' ? shape.of : (shape.fields.get(key) ?? ANY));
  return [...left.keys(), ...right.keys().filter((key) => !left.has(key))].every((key) =>
    sameMeaning(left.get(key), right.get(key), partOf(key)),
  );
}

/** An older editor saved `3` as `{"Number": 3}`. */
function untagged(value: Value | undefined): Value | undefined {
  if (!(value instanceof Map) || value.size !== 1) return value;
  const inner = value.get('Number') ?? value.get('String') ?? value.get('Boolean');
  return inner instanceof JsonNumber || typeof inner === 'string' || typeof inner === 'boolean' ? inner : value;
}
