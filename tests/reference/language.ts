import { define, NODES, optional } from './nodes.ts';
import { compare, equal, type ScriptType, STR, type Value, withEntry, wrap } from './values.ts';

/* What graphs can do beyond the engine's own nodes: operators by type, and maps and sets of any type. */

export const GRAPH_NODES = new Map(NODES);

function toInt(value: number) {
  if (Number.isNaN(value)) return 0n;
  return value >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(Math.max(value, -(2 ** 63)));
}

const MAP = 'HashMap<K, V>';
const SET = 'HashSet<T>';
type Entries = Value[][];

const has = (set: Value[], item: Value) => set.some((other) => equal(other, item));
const union = (a: Value[], b: Value[]) => [...a, ...b.filter((item) => !has(a, item))].sort(compare);
const valueAt = (map: Entries, key: Value) => map.find(([other]) => equal(other, key))?.[1];

define(
  true,
  {
    'negate(value: i64) -> i64': (value: bigint) => wrap(-value),
    'select(condition: bool, a: T, b: T) -> T': (condition: boolean, a: Value, b: Value) => (condition ? a : b),
    'truncate_to_int(value: f64) -> i64': (value: number) => toInt(Math.trunc(value)),
    'floor_to_int(value: f64) -> i64': (value: number) => toInt(Math.floor(value)),
    'ceil_to_int(value: f64) -> i64': (value: number) => toInt(Math.ceil(value)),
    'round_to_int(value: f64) -> i64': (value: number) => toInt(Math.sign(value) * Math.round(Math.abs(value))),

    [`hashmap_insert(map: ${MAP}, key: K, value: V) -> ${MAP}`]: withEntry,
    [`hashmap_get(map: ${MAP}, key: K) -> Option<V>`](map: Entries, key: Value) {
      return optional(this, valueAt(map, key));
    },
    [`hashmap_remove(map: ${MAP}, key: K) -> (${MAP}, Option<V>)`](map: Entries, key: Value) {
      return [map.filter(([other]) => !equal(other, key)), optional(this, valueAt(map, key))];
    },
    [`hashmap_contains_key(map: ${MAP}, key: K) -> bool`]: (map: Entries, key: Value) =>
      valueAt(map, key) !== undefined,
    [`hashmap_keys(map: ${MAP}) -> Vec<K>`]: (map: Entries) => map.map(([key]) => key),
    [`hashmap_values(map: ${MAP}) -> Vec<V>`]: (map: Entries) => map.map(([, value]) => value),
    [`hashmap_len(map: ${MAP}) -> i64`]: (map: Entries) => BigInt(map.length),
    [`hashmap_is_empty(map: ${MAP}) -> bool`]: (map: Entries) => map.length === 0,
    [`hashmap_clear(map: ${MAP}) -> ${MAP}`]: () => [],
    [`hashmap_merge(map1: ${MAP}, map2: ${MAP}) -> ${MAP}`]: (first: Entries, second: Entries) =>
      second.reduce((map, [key, value]) => withEntry(map, key, value), first),

    [`hashset_insert(set: ${SET}, value: T) -> ${SET}`]: (set: Value[], item: Value) => union(set, [item]),
    [`hashset_remove(set: ${SET}, value: T) -> ${SET}`]: (set: Value[], item: Value) =>
      set.filter((other) => !equal(other, item)),
    [`hashset_contains(set: ${SET}, value: T) -> bool`]: has,
    [`hashset_len(set: ${SET}) -> i64`]: (set: Value[]) => BigInt(set.length),
    [`hashset_union(set1: ${SET}, set2: ${SET}) -> ${SET}`]: union,
    [`hashset_intersection(set1: ${SET}, set2: ${SET}) -> ${SET}`]: (a: Value[], b: Value[]) =>
      a.filter((item) => has(b, item)),
  },
  GRAPH_NODES,
);

define(
  false,
  {
    'array_remove(array: Vec<T>, index: i64) -> Vec<T>': (array: Value[], index: bigint) =>
      array.filter((_, at) => BigInt(at) !== index),
  },
  GRAPH_NODES,
);

export const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  modulo: (a, b) => a % b,
  negate: (a) => -a,
};

export const COMPARISONS: Record<string, (a: Value, b: Value) => boolean> = {
  equals: equal,
  not_equals: (a, b) => !equal(a, b),
  less_than: (a, b) => compare(a, b) < 0,
  less_equal: (a, b) => compare(a, b) <= 0,
  greater_than: (a, b) => compare(a, b) > 0,
  greater_equal: (a, b) => compare(a, b) >= 0,
};

/** An operator on anything but ints. Vectors work part by part in 32 bits, and a float stands for every part. */
export function operate(operator: string, result: ScriptType, [a, b]: Value[]): Value {
  if (operator in COMPARISONS) return COMPARISONS[operator](a, b);
  if (result.kind === 'float') return ARITHMETIC[operator](a as number, b as number);
  const partOf = (value: Value, at: number) => Math.fround((Array.isArray(value) ? value[at] : value) as number);
  const parts = (Array.isArray(a) ? a : b) as Value[];
  return parts.map((_, at) => Math.fround(ARITHMETIC[operator](partOf(a, at), partOf(b, at))));
}

// The engine has these nodes for Strings, and modules call them there.
for (const name of [
  'hashmap_remove',
  'hashmap_is_empty',
  'hashmap_clear',
  'hashmap_merge',
  'hashset_insert',
  'hashset_contains',
  'hashset_union',
  'hashset_intersection',
]) {
  const { params, returns, run } = GRAPH_NODES.get(name)!;
  const forStrings = (type: string) => type.replace(/\b[TKV]\b/g, 'String');
  NODES.set(name, {
    pure: true,
    params: params.map((param) => ({ ...param, type: forStrings(param.type) })),
    returns: forStrings(returns),
    run: (site, args) => run({ ...site, element: STR }, args),
  });
}
