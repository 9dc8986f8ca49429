import { ownsMemory, type Type } from '../../graph/types.ts';
import type { DataType } from '../../nodes/library/metadata.ts';
import { gamePath } from './names.ts';

/** Finds one of the game's types by name. */
export type DataTypes = (name: string) => DataType;

/** The passes report an unknown type, so one that reaches a back end is a fault of the compiler's. */
export function dataTypeFinder(lookUp: (name: string) => DataType | undefined): DataTypes {
  return (name) => {
    const found = lookUp(name);
    if (!found) throw new Error(`The type ${name} is not known.`);
    return found;
  };
}

/** How generated code spells a type. A run-time type is spelt in its wire form. */
export function rustType(type: Type, dataTypes: DataTypes): string {
  return spell(type, dataTypes, false);
}

/** A type as the game or a node declares it, which may hash its maps and sets. */
export function declaredType(type: Type, dataTypes: DataTypes): string {
  return spell(type, dataTypes, true);
}

function spell(type: Type, dataTypes: DataTypes, declared: boolean): string {
  if (type.args.length === 0) {
    if (type.kind === 'data') return gamePath(dataTypes(type.name).rustPath);
    return type.kind === 'component' ? 'Component' : type.kind === 'string' ? 'String' : type.text;
  }
  const args = type.args.map((arg) => spell(arg, dataTypes, declared)).join(', ');
  if (type.kind === 'tuple') return type.args.length === 1 ? `(${args},)` : `(${args})`;
  if (type.kind === 'array') return `[${args}; ${type.name}]`;
  return `${constructorPath(type, declared)}<${args}>`;
}

const POINTER_PATHS: Readonly<Record<string, string>> = { Rc: 'std::rc::Rc', Arc: 'std::sync::Arc' };

/** The path of a generic type, without its arguments. */
export function constructorPath(type: Type, declared: boolean): string {
  switch (type.kind) {
    case 'list':
      return 'Vec';
    case 'map':
    case 'set':
      if (declared && isHashed(type)) return `std::collections::${type.name}`;
      return type.kind === 'map' ? 'BTreeMap' : 'BTreeSet';
    default:
      return POINTER_PATHS[type.name] ?? type.name;
  }
}

function isHashed(type: Type): boolean {
  return type.name === 'HashMap' || type.name === 'HashSet';
}

/** The `T` of a `&T`. */
export function borrowedType(type: Type): Type | undefined {
  return type.name === '&' ? type.args[0] : undefined;
}

/** Whether a declared type is not its own wire type, so that values must go through `Boundary`. */
export function differsFromWire(type: Type): boolean {
  switch (type.kind) {
    case 'int':
      return type.name !== 'i64';
    case 'float':
      return type.name !== 'f64';
    case 'array':
    case 'pointer':
      return true;
    case 'map':
    case 'set':
      return isHashed(type) || type.args.some(differsFromWire);
    default:
      return type.args.some(differsFromWire);
  }
}

/** Whether a value of this run-time type is read without `clone`. */
export function isCopy(type: Type, dataTypes: DataTypes): boolean {
  if (!ownsMemory(type)) return true;
  if (type.kind === 'data') return dataTypes(type.name).isCopy === true;
  return ['tuple', 'option', 'result'].includes(type.kind) && type.args.every((arg) => isCopy(arg, dataTypes));
}

/** Whether Rust's `Default` for this run-time type exists, and is the graph's default too. */
export function hasRustDefault(type: Type): boolean {
  switch (type.kind) {
    case 'data':
    case 'result':
      return false;
    case 'tuple':
      return type.args.every(hasRustDefault);
    default:
      return true;
  }
}
