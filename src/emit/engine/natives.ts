import { findInType, type Type, tupleOf, UNIT } from '../../graph/types.ts';
import { MARK_NODE } from '../../ir/marks.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import { isSystemFunction, systemOf } from '../../nodes/library/systems.ts';
import { isKeyType } from './types.ts';

const MAX_PARAMS = 6;
const MAX_SELECTOR_PARAMS = 8;
const MAX_TUPLE_PARTS = 6;

const NATIVE_PREFIX = 'native::';

/** The name under which the engine has a node. */
export function nativeName({ name }: NodeMetadata): string {
  return name.startsWith(NATIVE_PREFIX) ? name.slice(NATIVE_PREFIX.length) : `std::${name}`;
}

/** How a host function gives its outputs: an output named like a parameter is that parameter, written back. */
export interface WriteBacks {
  /** For each output, its parameter's position, or -1 if the function returns it. */
  readonly sources: readonly number[];
  /** What the function itself returns. */
  readonly returns: Type;
}

/** The engine changes a component through its reference, and never writes one back. */
const isComponent = ({ kind, isValue }: Type): boolean => kind === 'component' && !isValue;

export function writeBacksOf({ provider, params, outputs }: NodeMetadata): WriteBacks | null {
  if (provider !== 'host') return null;
  const sources = outputs.map((output) =>
    params.findIndex(({ name, type }) => name === output.name && type === output.type && !isComponent(type)),
  );
  const returned = outputs.filter((_, at) => sources[at]! < 0).map(({ type }) => type);
  if (returned.length === outputs.length) return null;
  return { sources, returns: returned.length > 1 ? tupleOf(returned) : (returned[0] ?? UNIT) };
}

/** Why the engine makes no native from this `#[blueprint]` function, or null if it makes one. */
export function whyNotBound(node: NodeMetadata): string | null {
  if (node.name === MARK_NODE) return "only pulsar's own runtime can be profiled";
  if (systemOf(node) && isSystemFunction(node.name)) return `only the \`${systemOf(node)}\` system has it`;
  if (node.waits) return 'it is async, and the engine has no async nodes';
  if (/^(?:class|trait)::/.test(node.name)) return "its scripts cannot see another object's class or variables";
  const types = [node.returns, ...node.params.map(({ type }) => type)];
  const data = types.map((type) => findInType(type, ({ kind }) => kind === 'data')).find(Boolean);
  if (data) return `the engine cannot pass it a \`${data.name}\``;
  if (node.name.startsWith(NATIVE_PREFIX)) return null;
  if (node.generics.length > 0) return node.provider === 'standard' ? null : 'it is generic';
  if (node.template === 'callback') return 'it runs its exec outputs in a loop, or has code after them';
  const selector = node.template === 'selector';
  const limit = selector ? MAX_SELECTOR_PARAMS - Number(node.returns.kind !== 'unit') : MAX_PARAMS;
  if (node.params.length > limit) return `it has more than ${limit} inputs`;

  for (const { name, type } of node.params) {
    const unbound = findInType(type.name === '&' ? type.args[0]! : type, isUnbound);
    if (unbound) return `its input \`${name}\` needs a \`${unbound.text}\``;
  }
  const [value, error] = node.returns.args;
  const result = node.returns.kind === 'result' && error!.name === 'String' && !selector ? value! : node.returns;
  const unbound = result.kind === 'unit' ? undefined : findInType(result, isUnbound);
  return unbound ? `its result needs a \`${unbound.text}\`` : null;
}

function isUnbound(type: Type): boolean {
  switch (type.kind) {
    case 'bool':
    case 'int':
    case 'float':
    case 'string':
    case 'list':
    case 'array':
    case 'option':
      return false;
    case 'map':
    case 'set':
      return !isKeyType(type.args[0]!);
    case 'tuple':
      return type.args.length < 2 || type.args.length > MAX_TUPLE_PARTS;
    default:
      return true;
  }
}

export type OwnOperation =
  { readonly kind: 'Unary' | 'Binary' | 'Collection'; readonly op: string } | { readonly kind: 'identity' | 'empty' };

/**
 * Standard nodes that mean exactly what one of the module's own operations does, for every input and whether or not
 * arithmetic is checked. `array_get` and `array_set` do not: the operations fail on a bad index.
 */
export const OWN_OPERATIONS: ReadonlyMap<string, OwnOperation> = new Map<string, OwnOperation>([
  ['make_literal_i64', { kind: 'identity' }],
  ['make_literal_f64', { kind: 'identity' }],
  ['make_literal_bool', { kind: 'identity' }],
  ['make_literal_string', { kind: 'identity' }],
  ['array_new', { kind: 'empty' }],
  ['hashmap_new', { kind: 'empty' }],
  ['hashset_new', { kind: 'empty' }],
  ['number_to_string', { kind: 'Unary', op: 'ToStr' }],
  ['bool_to_string', { kind: 'Unary', op: 'ToStr' }],
  ['string_concat', { kind: 'Binary', op: 'Add' }],
  ['array_push', { kind: 'Collection', op: 'ListPush' }],
  ['array_length', { kind: 'Collection', op: 'ListLen' }],
  ['hashmap_insert', { kind: 'Collection', op: 'MapSet' }],
  ['hashmap_contains_key', { kind: 'Collection', op: 'MapHas' }],
  ['hashmap_len', { kind: 'Collection', op: 'MapLen' }],
]);
