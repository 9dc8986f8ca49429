/*
 * tests/reference is a second, naive account of what nodes and the world do. The module interpreter and the graph
 * interpreter run on it. It imports nothing from src/, so that a mistake there is not repeated here.
 */

/** In the shape that `module.json` gives types. */
export type ScriptType =
  | { kind: 'unit' | 'bool' | 'int' | 'float' | 'str' | 'entity' }
  | { kind: 'component' | 'object'; name: string }
  | { kind: 'list'; name: ScriptType }
  | { kind: 'map' | 'tuple'; name: ScriptType[] };

export type Generics = { T?: ScriptType; K?: ScriptType; V?: ScriptType };

/** An entity, or a component of one; 0 is none. */
export interface Handle {
  entity: number;
}

/** Ints are bigints. Lists, tuples and maths values are arrays, and maps are sorted arrays of pairs. Never mutated. */
export type Value = null | boolean | bigint | number | string | Handle | Value[];

/** Ends one invocation. */
export class RunTimeError extends Error {}

export const UNIT: ScriptType = { kind: 'unit' };
export const BOOL: ScriptType = { kind: 'bool' };
export const INT: ScriptType = { kind: 'int' };
export const FLOAT: ScriptType = { kind: 'float' };
export const STR: ScriptType = { kind: 'str' };
export const ENTITY: ScriptType = { kind: 'entity' };

export const OBJECT_LENGTHS: Record<string, number> = { Vec2: 2, Vec3: 3, DVec3: 3, Vec4: 4, Quat: 4, Mat4: 16 };

/** The structs and enums of the random graphs, each as a tuple. */
export const NAMED_TYPES = new Map<string, ScriptType>();

export function splitAtCommas(text: string) {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number('<(['.includes(character)) - Number('>)]'.includes(character));
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter((part) => part !== '');
}

/** The script type of a Rust type, with `generics` for `T`, `K` and `V`. Throws for one that the engine cannot bind. */
export function scriptType(rust: string, generics: ScriptType | Generics = UNIT): ScriptType {
  const named: Generics = 'kind' in generics ? { T: generics } : generics;
  const text = rust.replace(/^&/, '');
  if (/^[iu](\d+|size)$/.test(text)) return INT;
  if (/^f(32|64)$/.test(text)) return FLOAT;
  if (text in OBJECT_LENGTHS) return { kind: 'object', name: text };
  if (text.endsWith('&')) return { kind: 'component', name: text.slice(0, -1) };
  const simple = { '()': UNIT, bool: BOOL, String: STR, str: STR, Entity: ENTITY, ...named }[text];
  if (simple) return simple;
  if (NAMED_TYPES.has(text)) return NAMED_TYPES.get(text)!;
  const [, head, inner] = /^(\w*)[<(](.*)[>)]$/.exec(text) ?? [];
  const args = splitAtCommas(inner ?? '').map((part) => scriptType(part, named));
  if (head === 'Vec' || head === 'HashSet') return { kind: 'list', name: args[0] };
  if (head === 'HashMap') return { kind: 'map', name: args };
  if (head === 'Option' || head === 'Result') return { kind: 'tuple', name: [BOOL, ...args] };
  if (head === '') return { kind: 'tuple', name: args };
  throw new Error(`no script type for ${rust}`);
}

export function spell(type: ScriptType): string {
  if (!('name' in type)) return type.kind;
  return `${type.kind}<${typeof type.name === 'string' ? type.name : [type.name].flat().map(spell).join()}>`;
}

export function defaultOf(type: ScriptType): Value {
  switch (type.kind) {
    case 'entity':
    case 'component':
      return { entity: 0 };
    case 'object':
      return Array.from({ length: OBJECT_LENGTHS[type.name] }, (_, at) =>
        Number(type.name === 'Quat' ? at === 3 : type.name === 'Mat4' && at % 5 === 0),
      );
    case 'list':
    case 'map':
      return [];
    case 'tuple':
      return type.name.map(defaultOf);
    default:
      return { unit: null, bool: false, int: 0n, float: 0, str: '' }[type.kind];
  }
}

export const wrap = (value: bigint) => BigInt.asIntN(64, value);

/** Of two equally near spellings Rust takes the greater. JavaScript does so only if it is told how many digits to give. */
function shortestDigits(magnitude: number) {
  const shortest = magnitude.toExponential();
  const roundedUp = magnitude.toExponential(Math.max(0, shortest.indexOf('e') - 2));
  return Number(roundedUp) === magnitude ? roundedUp : shortest;
}

export function floatText(value: number) {
  if (Number.isNaN(value)) return 'NaN';
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  if (!Number.isFinite(value)) return `${sign}inf`;
  const [mantissa, exponent] = shortestDigits(Math.abs(value)).split('e');
  const digits = mantissa.replace('.', '');
  const point = Number(exponent) + 1;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  if (point >= digits.length) return sign + digits.padEnd(point, '0');
  return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`;
}

export function textOf(value: Value, type: ScriptType): string {
  const items = value as Value[];
  switch (type.kind) {
    case 'unit':
      return '()';
    case 'float':
      return floatText(value as number);
    case 'object':
      return textOf(value, { kind: 'list', name: FLOAT });
    case 'list':
      return `[${items.map((item) => textOf(item, type.name)).join(', ')}]`;
    case 'tuple':
      return `(${items.map((item, at) => textOf(item, type.name[at])).join(', ')})`;
    case 'map': {
      const [keyType, valueType] = type.name;
      return `{${(items as Value[][]).map(([k, v]) => `${textOf(k, keyType)}: ${textOf(v, valueType)}`).join(', ')}}`;
    }
    case 'entity':
    case 'component':
      return `Entity(${(value as Handle).entity || 'none'})`;
    default:
      return String(value);
  }
}

export function equal(a: Value, b: Value): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => equal(item, b[at]));
  return typeof a === 'object' && a !== null ? (a as Handle).entity === (b as Handle).entity : a === b;
}

/** NaN if the values have no order. */
export function compare(a: Value, b: Value): number {
  if (Array.isArray(a)) return a.map((part, at) => compare(part, (b as Value[])[at])).find((order) => order !== 0) ?? 0;
  if (typeof a === 'object' && a !== null) return a.entity - (b as Handle).entity;
  if (typeof a === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b as string));
  return a === b ? 0 : a! < b! ? -1 : a! > b! ? 1 : Number.NaN;
}

export function withEntry(map: Value[][], key: Value, value: Value) {
  return [...map.filter(([other]) => !equal(other, key)), [key, value]].sort(([a], [b]) => compare(a, b));
}

/** As a scenario writes it. */
export function encode(value: Value, type?: ScriptType, nameOf = (entity: number) => `#${entity}`): unknown {
  const items = value as Value[];
  if (type?.kind === 'entity') return (value as Handle).entity === 0 ? null : nameOf((value as Handle).entity);
  if (type?.kind === 'list') return items.map((item) => encode(item, type.name, nameOf));
  if (type?.kind === 'tuple') return items.map((item, at) => encode(item, type.name[at], nameOf));
  if (type?.kind === 'map')
    return { map: items.map((entry) => encode(entry, { kind: 'tuple', name: type.name }, nameOf)) };
  if (Array.isArray(value)) return value.map((item) => encode(item));
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : { int: `${value}` };
  if (typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0)))
    return { float: floatText(value) };
  return value;
}

export function parseFloatText(text: string) {
  return Number(text.replace('inf', 'Infinity'));
}

export function decode(json: unknown, type: ScriptType): Value {
  const tagged = json as { int?: string; float?: string };
  if (type.kind === 'int') return BigInt(tagged.int ?? (json as number));
  if (type.kind === 'float') return tagged.float ? parseFloatText(tagged.float) : (json as number);
  return type.kind === 'list' ? (json as unknown[]).map((item) => decode(item, type.name)) : (json as Value);
}
