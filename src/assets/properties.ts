import type { At, JsonFile, JsonObject } from '../graph/json-file.ts';
import { BOOL, FLOAT, INT, listOf as listType, STRING, type Type } from '../graph/types.ts';

/** One kind of value in an asset's data. */
export interface Property {
  /** Completes the sentence "It must be …". */
  readonly wanted: string;
  /** The type in which a scenario reads and writes it, if one can. */
  readonly type: Type | null;
  accepts(value: unknown): boolean;
}

export type Properties = Readonly<Record<string, Property>>;

/** The runtime keeps numbers in 32 bits. */
function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(Math.fround(value));
}

export const flag: Property = { wanted: '`true` or `false`', type: BOOL, accepts: (it) => typeof it === 'boolean' };
export const text: Property = { wanted: 'text', type: STRING, accepts: (it) => typeof it === 'string' };
export const number: Property = { wanted: 'a number', type: FLOAT, accepts: isNumber };
export const amount: Property = {
  wanted: 'a number, 0 or more',
  type: FLOAT,
  accepts: (it) => isNumber(it) && it >= 0,
};
export const integer: Property = { wanted: 'a whole number', type: INT, accepts: Number.isSafeInteger };
export const count: Property = {
  wanted: 'a whole number, 0 or more',
  type: INT,
  accepts: (it) => typeof it === 'number' && it >>> 0 === it,
};

/** The first is the default. */
export function oneOf(...choices: string[]): Property {
  const wanted = `one of ${choices.map((choice) => `\`${choice}\``).join(', ')}`;
  return { wanted, type: STRING, accepts: (it) => choices.some((choice) => choice === it) };
}

export function vector(length: number, item: Property = number): Property {
  return {
    wanted: `a list of ${length} items, each ${item.wanted}`,
    type: listType(FLOAT),
    accepts: (it) => Array.isArray(it) && it.length === length && it.every(item.accepts),
  };
}

export function listOf(item: Property): Property {
  const accepts = (it: unknown): boolean => Array.isArray(it) && it.every(item.accepts);
  return { wanted: `a list whose items are each ${item.wanted}`, type: null, accepts };
}

/** The sound values of the keys that are present, in the table's order. Each other value is reported. */
export function readProperties(file: JsonFile, data: At, properties: Properties): JsonObject {
  const read: JsonObject = {};
  for (const [key, { accepts, wanted }] of Object.entries(properties)) {
    const value = data.value[key] ?? undefined;
    if (value === undefined) continue;
    if (accepts(value)) read[key] = value;
    else file.expected(wanted, value, [...data.path, key]);
  }
  return read;
}
