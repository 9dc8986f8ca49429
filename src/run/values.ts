import type { Type } from '../graph/types.ts';
import type { DataType } from '../nodes/library/metadata.ts';
import type { JsonValue } from './trace-format.ts';

/** An instance's name, `#7` for any other entity, or null for none. `Runner` turns it into a number and back. */
export type EntityName = string | null;

/** A value as the runner reads and writes it. Numbers are text, so that none loses a digit. */
export type RunnerValue =
  | null
  | boolean
  | string
  | readonly RunnerValue[]
  | { readonly int: string }
  | { readonly float: string }
  | { readonly entity: EntityName }
  | { readonly component: readonly [{ readonly entity: EntityName }, number] }
  | { readonly set: readonly RunnerValue[] }
  | { readonly map: readonly (readonly [RunnerValue, RunnerValue])[] }
  | { readonly none: true }
  | { readonly some: RunnerValue }
  | { readonly ok: RunnerValue }
  | { readonly err: RunnerValue }
  | { readonly data: readonly [variant: number, fields: readonly RunnerValue[]] };

export type FindDataType = (name: string) => DataType | undefined;

/** The floats that JSON has no number for. */
export const SPECIAL_FLOATS: ReadonlyMap<string, number> = new Map([
  ['NaN', Number.NaN],
  ['inf', Number.POSITIVE_INFINITY],
  ['-inf', Number.NEGATIVE_INFINITY],
  ['-0', -0],
]);

export function floatValue(value: number): { float: string } {
  for (const [text, special] of SPECIAL_FLOATS) if (Object.is(value, special)) return { float: text };
  return { float: String(value) };
}

export function parseFloatText(text: string): number {
  return SPECIAL_FLOATS.get(text) ?? Number(text);
}

function isList(value: RunnerValue): value is readonly RunnerValue[] {
  return Array.isArray(value);
}

/** The value as a scenario would write it. The type is needed only to name the variants and fields of a game's types. */
export function showValue(value: RunnerValue, type: Type | undefined, findDataType: FindDataType): JsonValue {
  const show = (part: RunnerValue, index: number): JsonValue => showValue(part, type?.args[index], findDataType);
  if (value === null || typeof value !== 'object') return value;
  if (isList(value)) return value.map((part, index) => show(part, type?.kind === 'tuple' ? index : 0));
  if ('int' in value) return Number.isSafeInteger(Number(value.int)) ? Number(value.int) : value;
  if ('float' in value) {
    const spelt = floatValue(parseFloatText(value.float));
    return SPECIAL_FLOATS.has(spelt.float) ? spelt : Number(spelt.float);
  }
  if ('entity' in value) return value.entity;
  if ('component' in value) {
    const [{ entity }, index] = value.component;
    return index === 0 ? entity : [entity, index];
  }
  if ('set' in value) return { set: value.set.map((item) => show(item, 0)) };
  if ('map' in value) return { map: value.map.map((entry) => entry.map(show)) };
  if ('none' in value) return value;
  if ('some' in value) return { some: show(value.some, 0) };
  if ('ok' in value) return { ok: show(value.ok, 0) };
  if ('err' in value) return { err: show(value.err, 1) };
  const [index, fields] = value.data;
  const data = type && findDataType(type.name);
  const variant = data?.variants[index];
  const shown = fields.map((field, at) => showValue(field, variant?.fields[at]?.type.runtime, findDataType));
  if (!variant) return shown;
  const body =
    variant.shape === 'tuple' ? shown : Object.fromEntries(variant.fields.map(({ name }, at) => [name, shown[at]!]));
  if (data.kind === 'struct') return body;
  return variant.shape === 'unit' ? variant.name : { [variant.name]: body };
}

/** NaN matches NaN. With no tolerance, `0` and `-0` differ. */
export function matches(actual: unknown, expected: unknown, tolerance: number): boolean {
  if (typeof actual !== 'object' || typeof expected !== 'object' || !actual || !expected) return actual === expected;
  if ('float' in actual && 'float' in expected) {
    const [got, wanted] = [parseFloatText(String(actual.float)), parseFloatText(String(expected.float))];
    return Object.is(got, wanted) || (tolerance > 0 && Math.abs(got - wanted) <= tolerance);
  }
  const [got, wanted] = [partsOf(actual), partsOf(expected)];
  return (
    got.length === wanted.length &&
    got.every(([key, part], index) => key === wanted[index]![0] && matches(part, wanted[index]![1], tolerance))
  );
}

/** The order in which a set or a map was written means nothing. */
function partsOf(value: object): [string, unknown][] {
  const sortBy = <Item>(items: readonly Item[], key: (item: Item) => unknown): Item[] =>
    items
      .map((item) => ({ item, text: JSON.stringify(key(item)) }))
      .sort((a, b) => (a.text < b.text ? -1 : 1))
      .map(({ item }) => item);
  if (Array.isArray(value)) return Object.entries(value);
  if ('set' in value) return [['set', sortBy(value.set as unknown[], (item) => item)]];
  if ('map' in value) return [['map', sortBy(value.map as unknown[][], (entry) => entry[0])]];
  return Object.entries(value);
}
