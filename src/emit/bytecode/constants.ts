import type { Type } from '../../graph/types.ts';
import type { Constant } from '../../ir/program.ts';
import type { DataType } from '../../nodes/metadata.ts';

const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);

/** JavaScript leaves a NaN's bits to the machine, and outputs must not depend on the machine. */
const NAN_BYTES = '0,0,0,0,0,0,248,127';

const SMALL_INT_BYTES = Array.from({ length: 256 }, (_, value) => [value, 0, 0, 0, 0, 0, 0, 0].join());

/** A bool, int or float as little-endian bytes, separated by commas. */
export function bytesOf(type: Type, value: Constant): string {
  if (type.kind === 'bool') return value ? '1' : '0';
  if (type.kind === 'float') {
    if (Number.isNaN(value)) return NAN_BYTES;
    scratch.setFloat64(0, value as number, true);
  } else if (typeof value === 'number') {
    if (value >= 0 && value < SMALL_INT_BYTES.length) return SMALL_INT_BYTES[value]!;
    scratch.setUint32(0, value >>> 0, true);
    scratch.setInt32(4, Math.floor(value / 2 ** 32), true);
  } else {
    scratch.setBigInt64(0, value as bigint, true);
  }
  const b = scratchBytes;
  return `${b[0]},${b[1]},${b[2]},${b[3]},${b[4]},${b[5]},${b[6]},${b[7]}`;
}

/** The largest float below a finite one. */
export function floatBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  scratch.setFloat64(0, value);
  scratch.setBigInt64(0, scratch.getBigInt64(0) + (value > 0 ? -1n : 1n));
  return scratch.getFloat64(0);
}

/** A constant as JSON of the same shape. Floats are strings, since JSON has no NaN, infinity or negative zero. */
export function constantJson(type: Type, value: Constant, dataTypes: readonly DataType[]): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'number' && type.kind !== 'int') return Object.is(value, -0) ? '"-0"' : `"${value}"`;
  if (value === null || typeof value !== 'object') return String(value);
  const part = (partType: Type, index: number): string => constantJson(partType, value[index]!, dataTypes);
  const [first, second] = type.args as [Type, Type];
  switch (type.kind) {
    case 'value':
      return `[${value.map((_, index) => part(type, index))}]`;
    case 'tuple':
      return `[${type.args.map(part)}]`;
    case 'result':
      return `[${value[0]},${part(value[0] ? first : second, 1)}]`;
    case 'map': {
      const pairs = value as readonly (readonly [Constant, Constant])[];
      return `[${pairs.map(([k, v]) => `[${constantJson(first, k, dataTypes)},${constantJson(second, v, dataTypes)}]`)}]`;
    }
    case 'data': {
      const { fields } = dataTypes.find((data) => data.name === type.name)!.variants[value[0] as number]!;
      return `[${[value[0], ...fields.map((field, index) => part(field.type.runtime, index + 1))]}]`;
    }
    default:
      return `[${value.map((_, index) => part(first, index))}]`;
  }
}

/** A game's type as the loader compares it with the one that the game was built with. */
export function dataTypeLayout(data: DataType): string {
  return data.variants
    .map(({ name, fields }) => `${name}(${fields.map((field) => `${field.name}: ${field.type.text}`).join(', ')})`)
    .join(' | ');
}
