import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import type { ScriptType } from '../../reference/values.ts';

/*
 * The checker follows the description of the engine's parser, verifier and linker, and imports nothing from src/.
 * This file is the parser: it is as strict about numbers, tags and repeated keys as the engine's.
 */

export class Rejection extends Error {}

export function demand(condition: unknown, rule: string): asserts condition {
  if (!condition) throw new Rejection(rule);
}

type Reader<T> = (node: Node, text: string) => T;
type Read<R> = R extends Reader<infer T> ? T : never;
type Readers = Record<string, Reader<unknown> & { absent?: unknown }>;

const source = (node: Node, text: string) => text.slice(node.offset, node.offset + node.length);

const string: Reader<string> = (node) => {
  demand(node.type === 'string', 'expected a string');
  demand(!/\p{Surrogate}/u.test(node.value), 'lone surrogate');
  return node.value;
};

const bool: Reader<boolean> = (node) => {
  demand(node.type === 'boolean', 'expected a boolean');
  return node.value;
};

/** As serde_json does without `float_roundtrip`: the digits that fit 64 bits, rounded, then scaled by powers of ten. */
export function readFloatAsEngine(text: string) {
  const [, sign, whole, fraction = '', power = '0'] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text)!;
  let digits = BigInt(whole + fraction);
  let exponent = Number(power) - fraction.length;
  for (; digits >= 2n ** 64n; exponent++) digits /= 10n;
  let value = Number(digits);
  for (; exponent < -308; exponent += 308) value /= 1e308;
  const scale = Number(`1e${Math.abs(exponent)}`);
  return (sign ? -1 : 1) * (exponent < 0 ? value / scale : value * scale);
}

const float: Reader<number> = (node, text) => {
  demand(node.type === 'number' && Number.isFinite(node.value), 'expected a finite number');
  return readFloatAsEngine(text.slice(node.offset, node.offset + node.length));
};

const integer =
  (min: bigint, max: bigint): Reader<bigint> =>
  (node, text) => {
    demand(/^(0|-?[1-9]\d*)$/.test(source(node, text)), 'expected an integer');
    const value = BigInt(source(node, text));
    demand(value >= min && value <= max, 'integer out of range');
    return value;
  };

function unsigned(bits: bigint): Reader<number> {
  const read = integer(0n, 2n ** bits - 1n);
  return (node, text) => Number(read(node, text));
}

const register = unsigned(16n);
const index = unsigned(32n);

const list =
  <T>(item: Reader<T>): Reader<T[]> =>
  (node, text) => {
    demand(node.type === 'array', 'expected a list');
    return node.children!.map((child) => item(child, text));
  };

const or = <T>(read: Reader<T>, absent: T) => Object.assign(((...args) => read(...args)) as Reader<T>, { absent });
const nullable = <T>(read: Reader<T>) =>
  or<T | null>((node, text) => (node.type === 'null' ? null : read(node, text)), null);

function members(node: Node) {
  demand(node.type === 'object', 'expected an object');
  return node.children!.map(({ children }) => [children![0].value as string, children![1]] as const);
}

const object =
  <R extends Readers>(readers: R): Reader<{ [K in keyof R]: Read<R[K]> }> =>
  (node, text) => {
    const result: Record<string, unknown> = {};
    for (const [key, child] of members(node)) {
      if (!Object.hasOwn(readers, key)) continue;
      demand(!(key in result), `repeated key ${key}`);
      result[key] = readers[key](child, text);
    }
    for (const key in readers) {
      if (key in result) continue;
      demand('absent' in readers[key], `missing key ${key}`);
      result[key] = readers[key].absent;
    }
    return result as never;
  };

const tagged =
  <R extends Readers>(readers: R): Reader<{ [K in keyof R]: { tag: K; of: Read<R[K]> } }[keyof R]> =>
  (node, text) => {
    const all = members(node);
    demand(all.length === 1 && Object.hasOwn(readers, all[0][0]), 'expected exactly one known tag');
    return { tag: all[0][0], of: readers[all[0][0]](all[0][1], text) } as never;
  };

const word =
  (words: string): Reader<string> =>
  (node, text) => {
    demand(words.split(' ').includes(string(node, text)), `unknown word ${node.value}`);
    return node.value;
  };

const wordOr =
  <T>(words: string, other: Reader<T>): Reader<string | T> =>
  (node, text) =>
    (node.type === 'string' ? word(words) : other)(node, text);

const typeKind = object({ kind: word('unit bool int float str entity component object list map tuple') });

const type: Reader<ScriptType> = (node, text) => {
  const { kind } = typeKind(node, text);
  const name = { component: string, object: string, list: type, map: list(type), tuple: list(type) }[kind];
  const result = { kind, ...(name && object({ name })(node, text)) } as ScriptType;
  demand(result.kind !== 'map' || result.name.length === 2, 'a map has a key and a value');
  return result;
};

const constant = tagged({
  Bool: bool,
  Int: integer(-(2n ** 63n), 2n ** 63n - 1n),
  Float: float,
  Str: string,
  Value: object({ ty: string, json: string }),
});

const dst = register;
const args = list(register);

const instruction = tagged({
  Const: object({ dst, index }),
  Move: object({ dst, src: register }),
  Unary: object({ op: word('Neg Not IntToFloat FloatToInt IntToI32Checked ToStr'), dst, src: register }),
  Binary: object({ op: word('Add Sub Mul Div Rem Eq Ne Lt Le Gt Ge And Or'), dst, a: register, b: register }),
  Collection: object({
    op: wordOr(
      'MakeList MakeTuple ListLen ListGet ListSet ListRemove ListPush ListInsert MakeMap MapLen MapHas MapGet MapSet MapRemove MapKeys',
      tagged({ TupleGet: index }),
    ),
    dst,
    args,
  }),
  Jump: object({ target: index }),
  // biome-ignore lint/suspicious/noThenProperty: the engine's name for the key
  Branch: object({ cond: register, then: index, otherwise: index }),
  Call: object({ func: index, args, dst: nullable(dst) }),
  CallNative: object({ import: index, args, dst: nullable(dst) }),
  LoadVar: object({ dst, var: index }),
  StoreVar: object({ var: index, src: register }),
  SelfEntity: object({ dst }),
  Now: object({ dst }),
  Wait: object({ seconds: register }),
  Return: object({ value: nullable(register) }),
});

const location = object({
  file: nullable(string),
  node: nullable(string),
  line: nullable(index),
  column: nullable(index),
});

const func = object({
  name: string,
  exported: or(bool, false),
  params: list(type),
  ret: type,
  registers: list(type),
  code: list(instruction),
  debug: nullable(
    object({
      ranges: or(list(object({ start: index, end: index, loc: location })), []),
      register_sources: or(list(object({ register, node: string, pin: string })), []),
    }),
  ),
});

const signature = object({ params: list(object({ ty: type, inout: or(bool, false) })), ret: type });

const subscription = object({
  event: tagged({ Name: string, Id: integer(0n, 2n ** 64n - 1n) }),
  handler: index,
  scope: or(wordOr('Self Global Class', tagged({ Component: index })), 'Global'),
});

const module = object({
  format_version: index,
  name: string,
  constants: or(list(constant), []),
  imports: or(list(object({ name: string, sig: signature })), []),
  variables: or(list(object({ name: string, ty: type, default: nullable(constant), id: nullable(string) })), []),
  functions: or(list(func), []),
  events: or(list(object({ name: string, fields: or(list(object({ name: string, ty: type })), []) })), []),
  subscriptions: or(list(subscription), []),
  class_version: or(index, 0),
});

export type Module = Read<typeof module>;
export type ModuleFunction = Read<typeof func>;
export type Instruction = Read<typeof instruction>;
export type ModuleConstant = Read<typeof constant>;
export type Signature = Read<typeof signature>;

export function parseModule(text: string) {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  demand(root && errors.length === 0 && !text.startsWith('\ufeff'), 'not JSON');
  return module(root, text);
}
