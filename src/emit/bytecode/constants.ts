import { type Type, tupleOf } from '../../graph/types.ts';
import type { Constant } from '../../ir/program.ts';
import type { DataType, NodeMetadata } from '../../nodes/library/metadata.ts';
import { partsOf, variantOf } from '../constant-parts.ts';

const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);

/** JavaScript leaves a NaN's bits to the machine, and outputs must not depend on the machine. */
const NAN_BYTES = '0,0,0,0,0,0,248,127';

/** A bool, int or float as little-endian bytes, separated by commas. */
export function bytesOf(type: Type, value: Constant): string {
  if (type.kind === 'bool') return value ? '1' : '0';
  if (type.kind === 'float') {
    if (Number.isNaN(value)) return NAN_BYTES;
    scratch.setFloat64(0, Number(value), true);
  } else if (typeof value === 'number') {
    scratch.setUint32(0, value >>> 0, true);
    scratch.setInt32(4, Math.floor(value / 2 ** 32), true);
  } else if (typeof value === 'bigint') {
    scratch.setBigInt64(0, value, true);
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

const floatJson = (value: Constant): string => `{"float":"${Object.is(value, -0) ? '-0' : value}"}`;

/** A constant as JSON that can be read without its type. Floats are text, since JSON has no NaN, infinity or -0. */
export function constantJson(type: Type, value: Constant, dataTypes: readonly DataType[]): string {
  const parts = partsOf(value);
  const [first = type, second = type] = type.args;
  const json = (partType: Type, part: Constant = null): string => constantJson(partType, part, dataTypes);
  switch (type.kind) {
    case 'string':
      return JSON.stringify(value);
    case 'float':
      return floatJson(value);
    case 'entity':
    case 'component':
      return `{"${type.kind}":null}`;
    case 'value':
      return `[${parts.map(floatJson)}]`;
    case 'list':
      return `[${parts.map((part) => json(first, part))}]`;
    case 'set':
      return `{"set":[${parts.map((part) => json(first, part))}]}`;
    case 'map':
      return `{"map":[${parts.map((entry) => json(tupleOf(type.args), entry))}]}`;
    case 'tuple':
      return `[${type.args.map((partType, index) => json(partType, parts[index]))}]`;
    case 'option':
      return parts.length === 0 ? '{"none":null}' : `{"some":${json(first, parts[0])}}`;
    case 'result':
      return parts[0] ? `{"ok":${json(first, parts[1])}}` : `{"err":${json(second, parts[1])}}`;
    case 'data': {
      const { fields } = variantOf(type, value, (name) => dataTypes.find((data) => data.name === name));
      return `{"data":[${[parts[0], ...fields.map((field, index) => json(field.type.runtime, parts[index + 1]))]}]}`;
    }
    default:
      return String(value);
  }
}

/** A game's type as the loader compares it with the one that the game was built with. */
export function dataTypeLayout(data: DataType): string {
  return data.variants
    .map(({ name, fields }) => `${name}(${fields.map((field) => `${field.name}: ${field.type.text}`).join(', ')})`)
    .join(' | ');
}

/**
 * The names of the pins of each of the game's nodes and host functions, which the loader compares with those that the
 * game was built with. Bytecode passes values by position, so a change of order would otherwise go unseen.
 */
export function nodePins(nodes: readonly NodeMetadata[]): [node: string, pins: string][] {
  const names = (fields: readonly { readonly name: string }[]): string => fields.map(({ name }) => name).join(', ');
  return nodes
    .filter(({ provider }) => provider !== 'standard')
    .map(({ name, provider, params, outputs, execOutputs }) => {
      // A host function's outputs are named by the class that calls it, and not by the game.
      const results = provider === 'host' || outputs.length === 0 ? '' : ` -> (${names(outputs)})`;
      return [name, `(${names(params)})${results}${execOutputs.map((output) => ` | ${output}`).join('')}`];
    });
}
