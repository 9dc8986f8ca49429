import { type Type, UNIT, VALUE_TYPE_LENGTHS } from '../graph/types.ts';
import type { DataType } from '../nodes/library/metadata.ts';
import type { Constant } from './program.ts';

export type DataTypes = readonly DataType[] | ((name: string) => DataType | undefined);

/** What a variable or an unwired pin starts as. Given a declared type, a fixed array has its length. */
export function defaultConstant(type: Type, dataTypes: DataTypes): Constant {
  const [first = UNIT, second = UNIT] = type.args;
  switch (type.kind) {
    case 'bool':
      return false;
    case 'int':
    case 'float':
      return 0;
    case 'string':
      return '';
    case 'list':
    case 'map':
    case 'set':
    case 'option':
      return [];
    case 'pointer':
      return defaultConstant(first, dataTypes);
    case 'array':
      return new Array<Constant>(Number(type.name)).fill(defaultConstant(first, dataTypes));
    case 'tuple':
      return type.args.map((part) => defaultConstant(part, dataTypes));
    case 'result':
      return [false, defaultConstant(second, dataTypes)];
    case 'value':
      return Array.from({ length: VALUE_TYPE_LENGTHS.get(type.name) ?? 0 }, (_, index) =>
        (type.name === 'Quat' && index === 3) || (type.name === 'Mat4' && index % 5 === 0) ? 1 : 0,
      );
    case 'data': {
      const data =
        typeof dataTypes === 'function' ? dataTypes(type.name) : dataTypes.find(({ name }) => name === type.name);
      const variant = data?.variants[data.defaultVariant];
      if (!data || !variant) throw new Error(`The type \`${type.name}\` is not among the class's types.`);
      return [data.defaultVariant, ...variant.fields.map((field) => defaultConstant(field.type, dataTypes))];
    }
    default:
      return null;
  }
}

/** An int in the form that the IR keeps it in, wrapped to 64 bits. */
export function intConstant(value: bigint): number | bigint {
  const wrapped = BigInt.asIntN(64, value);
  const approximate = Number(wrapped);
  return Number.isSafeInteger(approximate) ? approximate : wrapped;
}

/** The order of UTF-8 bytes, which is Rust's. JavaScript's own differs for characters past U+FFFF. */
export function compareBytes(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  for (let index = 0; index < shorter; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return Number(a.codePointAt(index)) - Number(b.codePointAt(index));
  }
  return a.length - b.length;
}

/** Orders the keys of a map or a set. The only constant entity is the none entity. */
export function compareKeys(a: Constant, b: Constant): number {
  if (typeof a === 'string' && typeof b === 'string') return compareBytes(a, b);
  if (Array.isArray(a) && Array.isArray(b)) return a.map((part, at) => compareKeys(part, b[at])).find(Boolean) ?? 0;
  return a === null || b === null ? 0 : Number(a > b) - Number(a < b);
}
