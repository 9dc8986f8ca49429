import type { Literal } from '../../../src/nodes/builder/graph-builder.ts';
import { splitAtCommas } from '../../reference/values.ts';

/*
 * What formulas are made of. A link is a node that takes a value one step further, written as a signature:
 *
 * - The input without a type takes the value. `Self` is the value's type, and `T`, `K` and `V` are its arguments.
 * - Another input takes a literal or a wire of its type. `wired` rules out the literal, `small` is an int from 0 to 2,
 *   and `numbers` is a vector's literal.
 * - The result may name an output other than `result`.
 */

const POINT = '(f64, f64, f64)';

export const VARIABLES: Record<string, [type: string, initial?: Literal]> = {
  x: ['i64', 5],
  y: ['i64', 7],
  kept: ['i64'],
  speed: ['f64', 2.5],
  height: ['f64', -0.1],
  on: ['bool', true],
  title: ['String', 'a,b'],
  note: ['String'],
  heading: ['Vec3', [0.1, -2, 3]],
  point: [POINT, [1, 0.5, -0.3]],
  cells: ['Vec<i64>', [3, 1, 2]],
  spare: ['Vec<i64>'],
  names: ['Vec<String>', ['b']],
  grid: ['Vec<Vec<i64>>', [[1, 2], [3], []]],
  cube: ['Vec<Vec<Vec<i64>>>', [[[1, 2], [3]], [[4]]]],
  stock: ['HashMap<String, String>'],
  counts: ['HashMap<i64, i64>', { 10: 1, 2: 5 }],
  bags: ['HashMap<String, Vec<i64>>', { a: [1, 2] }],
  visited: ['HashSet<i64>', [2, 10]],
  tags: ['HashSet<String>'],
};

type Links = Record<string, number>;

/** The same link for several nodes. */
const each = (nodes: string, rest: string, weight: number): Links =>
  Object.fromEntries(nodes.split(' ').map((node) => [node + rest, weight]));

const ORDERINGS = 'less_than less_equal greater_than greater_equal';

const ANY_TYPE: Links = {
  ...each('equals not_equals', '(a, b: Self) -> bool', 1),
  'select(condition: wired bool, a, b: Self) -> Self': 1,
};

const VECTOR: Links = {
  ...ANY_TYPE,
  ...each('add subtract multiply divide modulo', '(a, b: Self) -> Self', 2),
  ...each('add multiply', '(a, b: numbers) -> Self', 1),
  ...each('multiply divide modulo', '(a, b: f64) -> Self', 2),
  'multiply(a: f64, b) -> Self': 2,
  'divide(a, b: wired i64) -> Self': 1,
  'negate(value) -> Self': 2,
};

/** By the family of the type that they take. */
export const LINKS: Record<string, Links> = {
  i64: {
    ...ANY_TYPE,
    ...each('add subtract multiply', '(a, b: i64) -> i64', 14),
    ...each('divide modulo bitwise_xor', '(a, b: i64) -> i64', 3),
    ...each('add divide', '(a, b: wired f64) -> f64', 1),
    'negate(value) -> i64': 1,
    'less_than(a, b: i64) -> bool': 1,
    'equals(a: wired f64, b) -> bool': 1,
    'lerp(a, b: f64, t: f64) -> f64': 1,
    'string_concat(a, b: String) -> String': 2,
  },
  f64: {
    ...ANY_TYPE,
    ...each('add subtract multiply divide modulo mean', '(a, b: f64) -> f64', 4),
    ...each('subtract divide', '(a: f64, b) -> f64', 2),
    ...each(ORDERINGS, '(a, b: f64) -> bool', 1),
    ...each('negate abs floor sqrt', '(value) -> f64', 1),
    ...each('truncate_to_int floor_to_int ceil_to_int round_to_int', '(value) -> i64', 1),
    'multiply(a: wired i64, b) -> f64': 2,
    'select(condition: wired bool, a: wired i64, b) -> f64': 1,
    'lerp(a, b: f64, t: f64) -> f64': 2,
    'clamp(value, min: f64, max: f64) -> f64': 1,
    'number_to_string(number) -> String': 1,
  },
  bool: {
    ...ANY_TYPE,
    ...each('and xor', '(a, b: bool) -> bool', 2),
    'not(value) -> bool': 2,
    'select_number(condition, a: f64, b: f64) -> f64': 1,
    'select(condition, a: wired String, b: String) -> String': 2,
  },
  String: {
    ...ANY_TYPE,
    ...each(ORDERINGS, '(a, b: String) -> bool', 1),
    ...each('reverse_string string_uppercase', '(text) -> String', 2),
    'string_concat(a, b: String) -> String': 8,
    'string_concat(a, b: wired i64) -> String': 2,
    'string_concat(a: String, b) -> String': 2,
    'string_length(text) -> i64': 2,
    'string_split(text, delimiter: String) -> Vec<String>': 1,
  },
  Vec3: { ...VECTOR, [`add(a, b: ${POINT}) -> Vec3`]: 1, 'native::Vec3::x(v) -> f64': 3 },
  [POINT]: { ...VECTOR, 'subtract(a, b: Vec3) -> Vec3': 1, 'get_vector_z(vector) -> f64': 3 },
  Vec: {
    ...ANY_TYPE,
    'array_get(array, index: small) -> value: T': 10,
    'array_get(array, index: i64) -> present: bool': 1,
    'array_last(array) -> value: T': 1,
    'array_length(array) -> i64': 3,
    'array_slice(array, start: small, end: small) -> Self': 2,
    'array_contains(array, item: T) -> bool': 1,
  },
  HashMap: {
    ...ANY_TYPE,
    'hashmap_get(map, key: K) -> value: V': 8,
    'hashmap_get(map, key: K) -> present: bool': 1,
    'hashmap_insert(map, key: K, value: V) -> Self': 2,
    'hashmap_contains_key(map, key: K) -> bool': 1,
    'hashmap_is_empty(map) -> bool': 1,
    'hashmap_len(map) -> i64': 1,
    'hashmap_keys(map) -> Vec<K>': 1,
    'hashmap_values(map) -> Vec<V>': 1,
  },
  HashSet: {
    ...ANY_TYPE,
    ...each('hashset_insert hashset_remove', '(set, value: T) -> Self', 2),
    'hashset_contains(set, value: T) -> bool': 3,
    'hashset_len(set) -> i64': 2,
    'array_length(array) -> i64': 1,
  },
};

/** The links that a value may be written back through. */
export const CHANGES: Record<string, Links> = {
  i64: each('add subtract', '(a, b: i64) -> i64', 1),
  f64: each('add multiply modulo', '(a, b: f64) -> f64', 1),
  bool: { 'not(value) -> bool': 1 },
  String: {
    'string_concat(a, b: String) -> String': 4,
    'string_concat(a: String, b) -> String': 1,
    'reverse_string(text) -> String': 1,
  },
  Vec3: { 'add(a, b: Self) -> Self': 1, 'multiply(a, b: f64) -> Self': 1 },
  [POINT]: { 'subtract(a, b: Self) -> Self': 1 },
  Vec: {
    'array_set(array, index: small, value: T) -> Self': 5,
    'array_push(array, item: T) -> Self': 6,
    'array_pop(array) -> array: Self': 2,
    'array_remove(array, index: small) -> Self': 1,
    'array_reverse(array) -> Self': 1,
    'array_concat(a, b: Self) -> Self': 1,
    'select(condition: wired bool, a, b: Self) -> Self': 1,
  },
  HashMap: {
    'hashmap_insert(map, key: K, value: V) -> Self': 8,
    'hashmap_remove(map, key: K) -> map: Self': 3,
    'hashmap_merge(map1, map2: Self) -> Self': 1,
    'hashmap_clear(map) -> Self': 1,
  },
  HashSet: {
    'hashset_insert(set, value: T) -> Self': 6,
    'hashset_remove(set, value: T) -> Self': 2,
    ...each('hashset_union hashset_intersection', '(set1, set2: Self) -> Self', 1),
  },
};

/** The nodes that read and write inside a collection, and their pins for the collection and for the place. */
export const ACCESSORS: Record<string, [get: string, put: string, container: string, place: string]> = {
  Vec: ['array_get', 'array_set', 'array', 'index'],
  HashMap: ['hashmap_get', 'hashmap_insert', 'map', 'key'],
};

/** `Vec` for every list, and so on. */
export const familyOf = (type: string) => type.split('<')[0];
export const argumentsOf = (type: string) => splitAtCommas(/<(.*)>/.exec(type)?.[1] ?? '');

/** A link as it applies to a value of this type. */
export function readLink(link: string, self: string) {
  const [first, second] = argumentsOf(self);
  const types: Record<string, string> = { Self: self, T: first, K: first, V: second };
  const text = link.replace(/\b(Self|T|K|V)\b/g, (name) => types[name]);
  const [, name, inputs, pin = 'result', type] = /^([\w:]+)\((.*)\) -> (?:(\w+): )?(.*)$/.exec(text)!;
  return { name, pin, type, inputs: splitAtCommas(inputs).map((input) => input.split(': ') as [string, string?]) };
}
