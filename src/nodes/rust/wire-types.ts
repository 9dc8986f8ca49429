import { listOf, makeType, STRING, type Type } from '../../graph/types.ts';
import type { DataType } from '../library/metadata.ts';
import { RUNTIME_CRATE } from './type-resolver.ts';

export const RUNTIME = `::${RUNTIME_CRATE}`;

/** Rust's own traits, and so the runtime's, stop at this size. */
const MAX_TUPLE_PARTS = 12;

/** glam's maths values are opaque types with this prefix. A node's adapter copies them to and from the runtime's. */
export const GLAM = 'glam::';

export const isBorrow = (type: Type): boolean => type.name === '&';
export const isUnsized = ({ name }: Type): boolean => name === 'str' || name === '[]';
export const isGlam = (type: Type): boolean => type.kind === 'opaque' && type.name.startsWith(GLAM);

/** Why no wire can carry a type, if none can. Only `adaptable` types may hold borrows and glam's values. */
export function wireProblem(
  type: Type,
  adaptable: boolean,
  dataProblem: (name: string) => string | undefined,
): string | undefined {
  if (type.name === '&mut') return `\`${type.text}\` would change a value in place: take it, and return the new one`;
  if ((isBorrow(type) || isGlam(type)) && !adaptable) {
    return `\`${type.text}\` cannot be stored: use \`${ownedType(type).text}\``;
  }
  if (isGlam(type)) return undefined;
  if (type.kind === 'opaque') return `\`${type.text}\` is not a type that wires carry`;
  if (type.kind === 'data') return dataProblem(type.name);
  if (type.args.length > MAX_TUPLE_PARTS) return `\`${type.text}\` has more than ${MAX_TUPLE_PARTS} parts`;
  const isBox = type.kind === 'pointer' && !isBorrow(type);
  if (isBox && type.args.some(isUnsized)) {
    return `\`${type.text}\` is not a type that wires carry: use \`${type.runtime.text}\``;
  }
  const inside = adaptable && !isBox && type.kind !== 'map' && type.kind !== 'set';
  for (const arg of type.args) {
    const problem = wireProblem(arg, inside, dataProblem);
    if (problem) return problem;
  }
  return undefined;
}

/** The type with each borrow replaced by an owned value, and each of glam's values by the runtime's. */
export function ownedType(type: Type): Type {
  const [inner] = type.args;
  if (inner && isBorrow(type)) return ownedType(inner);
  if (isGlam(type)) return makeType('value', type.name.slice(GLAM.length));
  if (type.name === 'str') return STRING;
  if (inner && type.name === '[]') return listOf(ownedType(inner));
  return makeType(type.kind, type.name, type.args.map(ownedType));
}

const STANDARD_MODULES: Readonly<Record<string, string>> = {
  String: 'string',
  Vec: 'vec',
  Option: 'option',
  Result: 'result',
  Box: 'boxed',
  Rc: 'rc',
  Arc: 'sync',
};

/** Writes types and values by full paths, which mean the same in any module of one of the game's crates. */
export class RustSpeller {
  private readonly libName: string;
  private readonly dataType: (name: string) => DataType;

  constructor(libName: string, dataType: (name: string) => DataType) {
    this.libName = libName;
    this.dataType = dataType;
  }

  type(type: Type): string {
    return makeType(type.kind, this.constructorOf(type), this.spelledArgs(type)).text;
  }

  private spelledArgs(type: Type): Type[] {
    return type.args.map((arg) => makeType('opaque', this.type(arg)));
  }

  private constructorOf({ kind, name }: Type): string {
    if (kind === 'data') return this.dataType(name).rustPath.replace(new RegExp(`^${this.libName}::`), 'crate::');
    if (kind === 'entity') return `${RUNTIME}::Entity`;
    if (kind === 'component') return `${RUNTIME}::Component`;
    if (kind === 'value') return `${RUNTIME}::math::${name}`;
    if (kind === 'map' || kind === 'set') return `::std::collections::${name}`;
    return kind !== 'generic' && STANDARD_MODULES[name] ? `::std::${STANDARD_MODULES[name]}::${name}` : name;
  }

  /** The value that an unwired pin has. A game's own `Default` plays no part in it. */
  defaultValue(type: Type): string {
    const inner = type.args.map((arg) => this.defaultValue(arg));
    if (type.kind === 'result') return `::std::result::Result::Err(${inner[1]})`;
    if (type.kind === 'tuple') return `(${inner.join(', ')},)`;
    if (type.kind === 'array') return `::std::array::from_fn(|_| ${inner[0]})`;
    if (type.kind === 'pointer' && !isBorrow(type)) return `${this.constructorOf(type)}::new(${inner[0]})`;
    if (type.kind !== 'data') return '::std::default::Default::default()';
    const data = this.dataType(type.name);
    const { name, fields } = data.variants[data.defaultVariant]!;
    const values = fields.map((field) => `${rustName(field.name)}: ${this.defaultValue(field.type)}`);
    return `${this.type(type)}${data.kind === 'enum' ? `::${rustName(name)}` : ''} { ${values.join(', ')} }`;
  }
}

/** Any name may be written raw, which saves knowing each edition's keywords. All of them are short and lower case. */
export function rustName(name: string): string {
  return /^[a-z]{2,8}$/.test(name) ? `r#${name}` : name;
}
