import { NO_ENGINE_NATIVE } from '../../diagnostics/catalogue/engine.ts';
import { BOOL, FLOAT, INT, listOf, makeType, STRING, type Type } from '../../graph/types.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { Held, Snippet } from './snippet.ts';
import { isKeyType } from './types.ts';

/* The standard nodes that the engine lacks, or has only for Strings, in terms of what it has. A set is a sorted list. */

type Recipe = (s: Snippet, type: Type, ...args: Held[]) => Held;

const INT_LIMIT = 2 ** 63;

const keyTypeOf = ({ type }: Held): Type => type.args[0] ?? type;
const valueTypeOf = ({ type }: Held): Type => type.args.at(-1) ?? type;

/** Where arithmetic is checked, `FloatToInt` fails for NaN and past the range of an int, so it never sees those. */
function toInt(s: Snippet, value: Held): Held {
  const result = s.copy(s.defaultOf(INT));
  s.when(s.binary('Lt', value, s.defaultOf(FLOAT)), () => s.set(result, s.literal(INT, -(2n ** 63n))));
  s.when(s.binary('Gt', value, s.defaultOf(FLOAT)), () => s.set(result, s.literal(INT, 2n ** 63n - 1n)));
  const magnitude = s.native('std::abs', [value], FLOAT);
  // The engine may misread a long constant, so the limit is computed.
  const limit = s.binary('Mul', s.literal(FLOAT, 2 ** 32), s.literal(FLOAT, INT_LIMIT / 2 ** 32), FLOAT);
  s.when(s.binary('Lt', magnitude, limit), () => s.set(result, s.unary('FloatToInt', value, INT)));
  return result;
}

const rounding =
  (node: string): Recipe =>
  (s, _, value): Held =>
    toInt(s, s.native(`std::${node}`, [value], FLOAT));

function lookUp(s: Snippet, map: Held, key: Held): Held {
  const isPresent = s.collection('MapHas', [map, key], BOOL);
  const value = s.choose(
    isPresent,
    () => s.collection('MapGet', [map, key], valueTypeOf(map)),
    s.defaultOf(valueTypeOf(map)),
  );
  return s.collection('MakeTuple', [isPresent, value], makeType('option', 'Option', [valueTypeOf(map)]));
}

function forEachEntry(s: Snippet, map: Held, write: (key: Held, value: Held) => void): void {
  const keys = s.collection('MapKeys', [map], listOf(keyTypeOf(map)));
  s.forEach(keys, keyTypeOf(map), (key) => write(key, s.collection('MapGet', [map, key], valueTypeOf(map))));
}

function onList(s: Snippet, node: string, type: Type, list: Held, ...rest: Held[]): Held {
  return s.native(`std::${node}@${s.tables.tagOf(keyTypeOf(list))}`, [list, ...rest], type);
}

const contains = (s: Snippet, set: Held, item: Held): Held => onList(s, 'array_contains', BOOL, set, item);

function sorted(s: Snippet, node: string, set: Held): Held {
  const element = keyTypeOf(set);
  if (!isKeyType(element))
    s.tables.report(NO_ENGINE_NATIVE, s.origin, node, `it cannot sort a set of \`${element.text}\``);
  return onList(s, 'array_sort', set.type, set);
}

/** A copy of `start`, with each item of the set that passes the test pushed onto it. */
function extended(s: Snippet, start: Held, set: Held, test: (item: Held) => Held): Held {
  const result = s.copy(start);
  s.forEach(set, keyTypeOf(set), (item) => s.when(test(item), () => s.change('ListPush', result, item)));
  return result;
}

const RECIPES: Readonly<Record<string, Recipe>> = {
  select: (s, _, condition, a, b) => s.choose(condition, () => a, b),
  truncate_to_int: (s, _, value) => toInt(s, value),
  floor_to_int: rounding('floor'),
  ceil_to_int: rounding('ceil'),
  round_to_int: rounding('round'),
  array_remove(s, type, list, index): Held {
    const isBelowEnd = s.binary('Lt', index, s.collection('ListLen', [list], INT));
    const isInside = s.binary('And', s.binary('Ge', index, s.defaultOf(INT)), isBelowEnd);
    return s.choose(isInside, () => s.collection('ListRemove', [list, index], type), list);
  },

  hashmap_get: (s, _, map, key) => lookUp(s, map, key),
  hashmap_remove: (s, type, map, key) =>
    s.collection('MakeTuple', [s.collection('MapRemove', [map, key], map.type), lookUp(s, map, key)], type),
  hashmap_keys: (s, type, map) => s.collection('MapKeys', [map], type),
  hashmap_values(s, type, map): Held {
    const values = s.copy(s.defaultOf(type));
    forEachEntry(s, map, (_, value) => s.change('ListPush', values, value));
    return values;
  },
  hashmap_is_empty: (s, _, map) => s.binary('Eq', s.collection('MapLen', [map], INT), s.defaultOf(INT)),
  hashmap_clear: (s, type) => s.defaultOf(type),
  hashmap_merge(s, _, first, second): Held {
    const merged = s.copy(first);
    forEachEntry(s, second, (key, value) => s.change('MapSet', merged, key, value));
    return merged;
  },

  hashset_len: (s, type, set) => s.collection('ListLen', [set], type),
  hashset_contains: (s, _, set, item) => contains(s, set, item),
  hashset_insert(s, type, set, item): Held {
    const isNew = s.unary('Not', contains(s, set, item), BOOL);
    return s.choose(isNew, () => sorted(s, 'hashset_insert', s.collection('ListPush', [set, item], type)), set);
  },
  hashset_remove: (s, type, set, item) => extended(s, s.defaultOf(type), set, (other) => s.binary('Ne', other, item)),
  hashset_union(s, _, first, second): Held {
    const both = extended(s, first, second, (item) => s.unary('Not', contains(s, first, item), BOOL));
    return sorted(s, 'hashset_union', both);
  },
  hashset_intersection: (s, type, first, second) =>
    extended(s, s.defaultOf(type), first, (item) => contains(s, second, item)),
};

/** For Strings the engine has these nodes itself, and a native costs one instruction of its budget. */
const NATIVE_FOR_STRINGS = /^hash(map_(get|remove|is_empty|clear|merge)|set_(contains|insert|union|intersection))$/;

export function recipeFor({ name, provider }: NodeMetadata, typeArgs: readonly Type[]): Recipe | undefined {
  if (provider !== 'standard' || !Object.hasOwn(RECIPES, name)) return undefined;
  return NATIVE_FOR_STRINGS.test(name) && typeArgs.every((type) => type === STRING) ? undefined : RECIPES[name];
}
