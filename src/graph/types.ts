/**
 * The type algebra. Types are interned, so two are the same type exactly when they are the same object.
 *
 * A type as declared keeps Rust's detail (`&str`, `f32`, `[u8; 4]`). Its `runtime` type is what travels on a wire:
 * every int is `i64`, every float `f64`, borrows and boxes are gone, and fixed arrays are lists.
 */
export interface Type {
  readonly kind: TypeKind;
  /** The constructor as Rust spells it (`i32`, `Vec`, `&mut`, `Vec3`, `T`); a fixed array's length. */
  readonly name: string;
  readonly args: readonly Type[];
  /** The canonical spelling, which `parseType` reads back. */
  readonly text: string;
  readonly runtime: Type;
  /** Holds a wildcard or a generic parameter at some depth. */
  readonly open: boolean;
  /** For the `component` kind: it is one of the engine's value types, which only the engine can look into. */
  readonly isValue: boolean;
}

/** What a capitalised name stands for, where it is neither a maths value nor one of the game's types. */
export type HandleKind = 'component' | 'value';

export type TypeKind =
  | 'unit'
  | 'bool'
  | 'int'
  | 'float'
  | 'string'
  | 'entity'
  /** A handle to something that the game holds: a component of an entity, such as `Transform`, or a value type. */
  | 'component'
  /** One of the engine's maths values: see `VALUE_TYPE_LENGTHS`. */
  | 'value'
  /** A struct or an enum of the game's own. */
  | 'data'
  | 'list'
  | 'map'
  | 'set'
  | 'tuple'
  | 'option'
  | 'result'
  /** The remaining kinds never reach the IR of a class. */
  | 'array'
  | 'pointer'
  | 'generic'
  | 'wildcard'
  /** Understood structurally only: `dyn Any`, `Sender<String>`, `vec3<f32>`. */
  | 'opaque';

/** How many numbers make up each maths value. */
export const VALUE_TYPE_LENGTHS: ReadonlyMap<string, number> = new Map([
  ['Vec2', 2],
  ['Vec3', 3],
  ['Vec4', 4],
  ['DVec3', 3],
  ['Quat', 4],
  ['Mat4', 16],
]);

const interned = new Map<string, Type>();

export function makeType(kind: TypeKind, name: string, args: readonly Type[] = [], isValue = false): Type {
  let key = `${isValue ? 'engine value' : kind} ${name}`;
  for (const arg of args) key += `\n${keys.get(arg)}`;
  const known = interned.get(key);
  if (known) return known;
  const open = kind === 'generic' || kind === 'wildcard' || args.some((arg) => arg.open);
  const type = {
    kind,
    name,
    args,
    text: spell(kind, name, args),
    runtime: undefined as unknown as Type,
    open,
    isValue,
  };
  interned.set(key, type);
  keys.set(type, keys.size);
  type.runtime = runtimeTypeOf(type);
  return type;
}

const keys = new Map<Type, number>();

function spell(kind: TypeKind, name: string, args: readonly Type[]): string {
  const inner = args.map((arg) => arg.text).join(', ');
  if (kind === 'tuple') return args.length === 1 ? `(${inner},)` : `(${inner})`;
  if (kind === 'array') return `[${inner}; ${name}]`;
  if (name === '[]') return `[${inner}]`;
  if (name === '&') return `&${inner}`;
  if (name === '&mut') return `&mut ${inner}`;
  return args.length === 0 ? name : `${name}<${inner}>`;
}

const RUNTIME_NAMES: Partial<Record<TypeKind, string>> = {
  int: 'i64',
  float: 'f64',
  string: 'String',
  list: 'Vec',
  map: 'HashMap',
  set: 'HashSet',
};

function runtimeTypeOf(type: Type): Type {
  if (type.kind === 'opaque' || type.isValue) return type;
  if (type.kind === 'pointer') return type.args[0]!.runtime;
  const kind = type.kind === 'array' ? 'list' : type.kind;
  const args = type.args.map((arg) => arg.runtime);
  return makeType(kind, RUNTIME_NAMES[kind] ?? type.name, args);
}

export const UNIT: Type = makeType('unit', '()');
export const BOOL: Type = makeType('bool', 'bool');
export const INT: Type = makeType('int', 'i64');
export const FLOAT: Type = makeType('float', 'f64');
export const STRING: Type = makeType('string', 'String');
export const ENTITY: Type = makeType('entity', 'Entity');
/** A shader's texture, which a graph knows by its name. */
export const TEXTURE: Type = makeType('string', 'TextureSrc');
export const WILDCARD: Type = makeType('wildcard', '?');

export const listOf = (element: Type): Type => makeType('list', 'Vec', [element]);
export const tupleOf = (parts: readonly Type[]): Type => makeType('tuple', '', parts);
export const componentType = (name: string): Type => makeType('component', name);
export const engineValueType = (name: string): Type => makeType('component', name, [], true);
export const shaderVector = (length: number): Type => makeType('opaque', `vec${length}`, [makeType('float', 'f32')]);

/** How many numbers make up a maths value or a shader's vector. */
export function vectorLength(type: Type): number | undefined {
  if (type.kind === 'value') return VALUE_TYPE_LENGTHS.get(type.name);
  return type.kind === 'opaque' && /^vec[234]<f32>$/.test(type.text) ? Number(type.name.at(-1)) : undefined;
}

/** Whether a value of this run-time type owns memory, so that copying it costs more than its bits. */
export function ownsMemory(type: Type): boolean {
  switch (type.kind) {
    case 'string':
    case 'list':
    case 'map':
    case 'set':
    case 'data':
      return true;
    default:
      return type.args.length > 0 && type.args.some(ownsMemory);
  }
}

/** The first part of a type, itself included, that passes the test. */
export function findInType(type: Type, test: (part: Type) => boolean): Type | undefined {
  if (test(type)) return type;
  for (const arg of type.args) {
    const found = findInType(arg, test);
    if (found) return found;
  }
  return undefined;
}

/** Rebuilds a type with each generic parameter or wildcard replaced. */
export function substitute(type: Type, replace: (hole: Type) => Type): Type {
  if (!type.open) return type;
  if (type.args.length === 0) return replace(type);
  const args = type.args.map((arg) => substitute(arg, replace));
  return makeType(type.kind, type.name, args);
}
