import type { Json } from '../../graph/model.ts';
import { BOOL, FLOAT, INT, STRING, type Type } from '../../graph/types.ts';
import type { Operator } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import { type Signature, withPins } from '../signature.ts';

/* The standard nodes that are declared on ints, and take another type from what is wired into them. */

type Family = 'arithmetic' | 'ordering' | 'equality';

export const TYPED_OPERATORS: ReadonlyMap<Operator, Family> = new Map<Operator, Family>([
  ['add', 'arithmetic'],
  ['subtract', 'arithmetic'],
  ['multiply', 'arithmetic'],
  ['divide', 'arithmetic'],
  ['modulo', 'arithmetic'],
  ['negate', 'arithmetic'],
  ['less_than', 'ordering'],
  ['less_equal', 'ordering'],
  ['greater_than', 'ordering'],
  ['greater_equal', 'ordering'],
  ['equals', 'equality'],
  ['not_equals', 'equality'],
]);

const FAMILIES: ReadonlyMap<string, Family> = TYPED_OPERATORS;

/** The inputs of each operator that may be a float while the other is a vector. */
const SCALAR_INPUTS: Readonly<Record<string, readonly string[]>> = {
  multiply: ['a', 'b'],
  divide: ['b'],
  modulo: ['b'],
};

const VECTOR_NAMES = ['Vec2', 'Vec3', 'Vec4', 'DVec3'];

/** The standard nodes for vectors, such as `make_vector3`, use tuples of floats, so those count too. */
export function isVector({ kind, name, args }: Type): boolean {
  if (kind === 'value') return VECTOR_NAMES.includes(name);
  return kind === 'tuple' && args.length >= 2 && args.length <= 4 && args.every((part) => part === FLOAT);
}

/** A material's nodes of the same names have no Rust function. */
export function isOperator(signature: Signature): boolean {
  if (signature.role !== 'call' || !FAMILIES.has(signature.name)) return false;
  return signature.metadata.provider === 'standard' && signature.metadata.rust !== null;
}

/**
 * The signature of an operator, given the run-time type that is wired into each of its inputs, if one is. A wire that
 * does not fit the result is left for the type checker to report.
 */
export function operatorSignature(node: FlatNode, wired: readonly (Type | undefined)[]): Signature {
  const { signature } = node;
  const family = FAMILIES.get(signature.name);
  const common =
    family &&
    commonType(
      family,
      wired.filter((type) => type !== undefined),
    );
  if (!common || common === INT) return signature;
  const inputs = signature.inputs.map(({ name }, at) => {
    const type = family === 'arithmetic' && common !== FLOAT ? besideVector(node, name, at, wired[at], common) : common;
    return { name, type };
  });
  return withPins(signature, { inputs, outputs: [{ name: 'result', type: family === 'arithmetic' ? common : BOOL }] });
}

function commonType(family: Family, wired: readonly Type[]): Type | undefined {
  const number = wired.includes(FLOAT) ? FLOAT : wired.includes(INT) ? INT : undefined;
  if (family === 'arithmetic') {
    const vectors = wired.filter(isVector);
    return vectors.find(({ kind }) => kind === 'value') ?? vectors[0] ?? number;
  }
  // Nearly anything converts to a String, so a String is chosen only if nothing else is wired in.
  if (wired.length > 0 && wired.every((type) => type === STRING)) return STRING;
  return number ?? (family === 'equality' ? wired.find((type) => type !== STRING) : undefined);
}

/** The type of one input of arithmetic on vectors. */
function besideVector(node: FlatNode, pin: string, at: number, wired: Type | undefined, vector: Type): Type {
  if (wired?.kind === 'tuple' && isVector(wired) && vector.name.endsWith(`${wired.args.length}`)) return wired;
  if (!SCALAR_INPUTS[node.signature.name]?.includes(pin)) return vector;
  if (wired) return wired === FLOAT || wired === INT ? FLOAT : vector;
  const input = node.inputs[at];
  return hasSeveralParts(input?.kind === 'node' ? input.port?.literal?.value : node.saved.properties[pin])
    ? vector
    : FLOAT;
}

function hasSeveralParts(literal: Json | undefined): boolean {
  return typeof literal === 'string' ? literal.includes(',') : typeof literal === 'object' && literal !== null;
}
