import { BOOL, findInType, listOf, makeType, type Type, tupleOf } from '../../graph/types.ts';
import type { Constant } from '../../ir/program.ts';
import { type DataOf, partTypesOf } from './data.ts';
import { exactFloatJson, plainFloatJson } from './floats.ts';

/** The type as the engine has it: a set is a list, and a struct, an enum, an Option or a Result is a tuple. */
export function engineType(type: Type, dataOf: DataOf): Type {
  if (type.kind === 'data') return tupleOf(partTypesOf(dataOf(type)).map((part) => engineType(part, dataOf)));
  if (type.args.length === 0) return type;
  const args = type.args.map((arg) => engineType(arg, dataOf));
  switch (type.kind) {
    case 'list':
    case 'set':
      return listOf(args[0]!);
    case 'option':
    case 'result':
      return tupleOf([BOOL, ...args]);
    case 'tuple':
      return tupleOf(args);
    default:
      return makeType(type.kind, type.name, args);
  }
}

export const isKeyType = ({ kind }: Type): boolean => kind === 'bool' || kind === 'int' || kind === 'string';

export const isEventFieldType = (type: Type): boolean =>
  isKeyType(type) || type.kind === 'float' || type.kind === 'entity';

/** The engine's own events also carry these, but a script cannot publish one. */
export const isValueObject = ({ kind, isValue }: Type): boolean => kind === 'value' || isValue;

/** The part of a run-time type that no module can hold. */
export function unsupportedPart(type: Type, dataOf: DataOf): Type | undefined {
  const isUnsupported = (part: Type): boolean => {
    if (part.kind === 'data')
      return dataOf(part).variants.some(({ fields }) => fields.some((field) => unsupportedPart(field.type, dataOf)));
    // Only a field's declared type can be an array, whose length a list would not keep.
    return part.kind === 'array' || (part.kind === 'map' && !part.args.slice(0, 1).every(isKeyType));
  };
  return findInType(type, isUnsupported);
}

/** Takes an engine type. */
export function typeJson(type: Type): string {
  switch (type.kind) {
    case 'unit':
    case 'bool':
    case 'int':
    case 'float':
    case 'entity':
      return `{"kind":"${type.kind}"}`;
    case 'string':
      return '{"kind":"str"}';
    case 'component':
      return `{"kind":"${type.isValue ? 'object' : 'component'}","name":${quote(type.name)}}`;
    case 'list':
      return `{"kind":"list","name":${typeJson(type.args[0]!)}}`;
    case 'map':
    case 'tuple':
      return `{"kind":"${type.kind}","name":[${type.args.map(typeJson).join()}]}`;
    default:
      return `{"kind":"object","name":${quote(type.name)}}`;
  }
}

/** An engine type as the editor spells it in the name of a generic import. */
export function typeTag(type: Type): string {
  const args = type.args.map(typeTag).join(', ');
  switch (type.kind) {
    case 'list':
    case 'map':
      return `${type.kind}<${args}>`;
    case 'tuple':
      return `(${args})`;
    case 'component':
      return type.isValue ? type.name : `${type.name}&`;
    case 'value':
      return type.name;
    default:
      return type.kind;
  }
}

const PLAIN_TEXT = /^[ !#-[\]-~]*$/;

/** JSON for a text. The engine's parser refuses half a surrogate pair, even as an escape. */
export function quote(text: string): string {
  return PLAIN_TEXT.test(text) ? `"${text}"` : JSON.stringify(text.replace(/\p{Surrogate}/gu, '\ufffd'));
}

/** The module's constant for a value, or null if the value has to be computed. */
export function constantJson(type: Type, value: Constant): string | null {
  switch (type.kind) {
    case 'bool':
      return `{"Bool":${value}}`;
    case 'int':
      return `{"Int":${value}}`;
    case 'string':
      return `{"Str":${quote(value as string)}}`;
    case 'float': {
      const json = exactFloatJson(value as number);
      return json && `{"Float":${json}}`;
    }
    case 'value': {
      // The other types round each number to 32 bits, which hides a step of 64.
      const numbers = (value as readonly number[]).map(type.name === 'DVec3' ? exactFloatJson : plainFloatJson);
      return numbers.includes(null) ? null : valueJson(type, numbers);
    }
    default:
      return null;
  }
}

/** A constant that the engine reads as a finite float or maths value, or as one a step from it. */
export function nearConstantJson(type: Type, value: Constant): string | null {
  if (type.kind === 'value') return valueJson(type, (value as readonly number[]).map(plainFloatJson));
  return type.kind === 'float' && Number.isFinite(value) ? `{"Float":${plainFloatJson(value as number)}}` : null;
}

function valueJson({ name }: Type, numbers: readonly (string | null)[]): string {
  return `{"Value":{"ty":"${name}","json":"[${numbers.join()}]"}}`;
}

/** Whether a register or variable of this type starts with this value. */
export function isStartingValue(type: Type, value: Constant, dataOf: DataOf): boolean {
  if (!Array.isArray(value)) return value === null || value === false || value === '' || Object.is(value, 0);
  switch (type.kind) {
    case 'tuple':
      return type.args.every((part, index) => isStartingValue(part, value[index], dataOf));
    case 'result':
      return value[0] === false && isStartingValue(type.args[1]!, value[1], dataOf);
    case 'data': {
      const { variants, defaultVariant } = dataOf(type);
      const fields = value[0] === defaultVariant ? variants[defaultVariant]?.fields : undefined;
      return fields?.every((field, at) => isStartingValue(field.type.runtime, value[at + 1], dataOf)) ?? false;
    }
    case 'value':
      // Always written out, since a quaternion or a matrix does not start as zeros.
      return false;
    default:
      return value.length === 0;
  }
}
