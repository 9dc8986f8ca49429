import type { Type } from '../../graph/types.ts';
import type { Constant } from '../../ir/program.ts';
import { partsOf, variantOf } from '../constant-parts.ts';
import { variantText } from './data.ts';
import { stringLiteral } from './text.ts';
import { constructorPath, type DataTypes, rustType } from './types.ts';

/**
 * - `inferred`: the place where it goes gives it its wire type.
 * - `explicit`: it names its own wire type, as a method's receiver must.
 * - `declared`: it is a field of a game's type, as the game declares it.
 */
export type ConstantStyle = 'inferred' | 'explicit' | 'declared';

const I64_MIN = -(2n ** 63n);
const I64_MAX = 2n ** 63n - 1n;

export function constant(type: Type, value: Constant, dataTypes: DataTypes, style: ConstantStyle): string {
  switch (type.kind) {
    case 'int':
      if (typeof value === 'bigint' && type.name === 'i64' && (value === I64_MIN || value === I64_MAX)) {
        return value < 0 ? 'i64::MIN' : 'i64::MAX';
      }
      return style === 'explicit' ? `${value}_i64` : `${value}`;
    case 'float':
      return floatLiteral(Number(value), type.name, style === 'explicit');
    case 'bool':
      return value ? 'true' : 'false';
    case 'string':
      return value === '' ? 'String::new()' : `String::from(${stringLiteral(String(value))})`;
    case 'unit':
      return '()';
    case 'entity':
      return 'Entity::NONE';
    case 'component':
      return 'Component::NONE';
    case 'value':
      return mathsValue(type.name, partsOf(value).map(Number));
    case 'data':
      return dataValue(type, value, dataTypes);
    default:
      return composite(type, value, dataTypes, style);
  }
}

function floatLiteral(number: number, width: string, explicit: boolean): string {
  const value = width === 'f32' ? shortestSingle(number) : number;
  if (Number.isNaN(value)) return `${width}::NAN`;
  if (!Number.isFinite(value)) return value > 0 ? `${width}::INFINITY` : `${width}::NEG_INFINITY`;
  const digits = Object.is(value, -0) ? '-0' : `${value}`;
  const text = Number.isInteger(value) && Math.abs(value) < 1e21 ? `${digits}.0` : digits;
  return explicit ? `${text}_${width}` : text;
}

/** The number of fewest digits that is the same `f32`. */
function shortestSingle(number: number): number {
  const single = Math.fround(number);
  if (!Number.isFinite(single) || (Number.isInteger(single) && Math.abs(single) < 2 ** 24)) return single;
  for (let digits = 1; ; digits++) {
    const shorter = Number(single.toPrecision(digits));
    if (Math.fround(shorter) === single) return shorter;
  }
}

function mathsValue(name: string, numbers: readonly number[]): string {
  const width = name === 'DVec3' ? 'f64' : 'f32';
  const parts = numbers.map((number) => floatLiteral(number, width, false)).join(', ');
  return name === 'Mat4' ? `Mat4::from_array([${parts}])` : `${name}::new(${parts})`;
}

function dataValue(type: Type, whole: Constant, dataTypes: DataTypes): string {
  const data = dataTypes(type.name);
  const variant = variantOf(type, whole, dataTypes);
  const [, ...values] = partsOf(whole);
  const fields = variant.fields.map((field, i) => constant(field.type, values[i] ?? null, dataTypes, 'declared'));
  return variantText(data, data.variants.indexOf(variant), fields);
}

/** The elements of a list or a set, without brackets. */
export function elements(type: Type, value: Constant, dataTypes: DataTypes, style: ConstantStyle): string {
  const [element = type] = type.args;
  return partsOf(value)
    .map((item) => constant(element, item, dataTypes, style))
    .join(', ');
}

function composite(type: Type, value: Constant, dataTypes: DataTypes, style: ConstantStyle): string {
  const parts = partsOf(value);
  const part = (position: number, item: Constant = null): string =>
    constant(type.args[position] ?? type, item, dataTypes, style);
  const path = constructorPath(type, style === 'declared');
  const typeArgs = style === 'explicit' ? `::<${type.args.map((arg) => rustType(arg, dataTypes)).join(', ')}>` : '';
  switch (type.kind) {
    case 'tuple':
      return `(${parts.map((value, i) => part(i, value)).join(', ')}${parts.length === 1 ? ',' : ''})`;
    case 'option':
      return parts.length === 0 ? `None${typeArgs}` : `Some(${part(0, parts[0])})`;
    case 'result':
      return parts[0] ? `Ok${typeArgs}(${part(0, parts[1])})` : `Err${typeArgs}(${part(1, parts[1])})`;
    case 'pointer':
      return `${path}::new(${part(0, value)})`;
    case 'array':
      return `[${elements(type, parts, dataTypes, style)}]`;
    case 'list':
      return parts.length === 0 ? `Vec${typeArgs}::new()` : `vec![${elements(type, parts, dataTypes, style)}]`;
    case 'set':
      if (parts.length === 0) return `${path}${typeArgs}::new()`;
      return `${path}::from([${elements(type, parts, dataTypes, style)}])`;
    case 'map': {
      if (parts.length === 0) return `${path}${typeArgs}::new()`;
      const pairs = parts.map(partsOf).map(([key, value]) => `(${part(0, key)}, ${part(1, value)})`);
      return `${path}::from([${pairs.join(', ')}])`;
    }
    default:
      throw new Error(`A constant cannot have the type ${type.text}.`);
  }
}

/** Whether `#[derive(Default)]` gives this value. */
export function isRustDefault(type: Type, value: Constant): boolean {
  switch (type.kind) {
    case 'data':
    case 'result':
    case 'value':
      return false;
    case 'tuple':
      return type.args.every((arg, i) => isRustDefault(arg, partsOf(value)[i] ?? null));
    case 'float':
      return Object.is(value, 0);
    default:
      return Array.isArray(value) ? value.length === 0 : !value;
  }
}
