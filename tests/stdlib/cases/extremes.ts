import * as fc from 'fast-check';
import { STRING, type Type, VALUE_TYPE_LENGTHS } from '../../../src/graph/types.ts';
import { standardNodes } from '../../../src/nodes/library/standard.ts';
import { type Case, MAX, MIN, map, set } from './case.ts';

const CALLS_A_NODE = 10;

const int = fc.constantFrom<unknown>(MIN, MAX, -1, 0, 1, 2, 64, 2 ** 32);
const float = fc.constantFrom(NaN, Infinity, -Infinity, -0, 1, -1, Number.MAX_VALUE, Number.MIN_VALUE);
const string = fc.constantFrom('', '\0', 'é', '🎲é🎲', '{0}{}', '../%', 'a:/.', 'data:', '-9223372036854775809');

function extreme(type: Type): fc.Arbitrary<unknown> {
  const length = VALUE_TYPE_LENGTHS.get(type.name);
  if (length) return fc.array(float, { minLength: length, maxLength: length });
  if (type.kind === 'bool') return fc.boolean();
  if (type.kind === 'string') return string;
  if (type.kind === 'int') return int;
  if (type.kind === 'list') return fc.array(extreme(type.args[0]!), { maxLength: 3 });
  if (type.kind === 'tuple') return fc.tuple(...type.args.map(extreme));
  if (type.kind === 'map') return string.map((text) => map({ [text]: text }));
  if (type.kind === 'set') return string.map((text) => set(text));
  if (type.kind === 'entity' || type.kind === 'component') return fc.constant(null);
  return float;
}

async function extremeCalls(node: string, seed: number): Promise<Case[]> {
  const { params, generics, effects, intrinsic, unavailable } = standardNodes.node(node)!;
  if (intrinsic || unavailable || params.length === 0 || !['none', 'random'].includes(effects)) return [];
  const isKeyed = node.startsWith('hash');
  const inputs = params.map(({ type }) => extreme(isKeyed && type.runtime.kind === 'generic' ? STRING : type.runtime));
  const calls = await fc.sample(fc.tuple(...inputs), { seed, numRuns: CALLS_A_NODE });
  const T = isKeyed ? 'String' : 'f64';
  return calls.map((args) => ({ node, T: generics.length === 0 ? undefined : T, args }));
}

/** Calls of the nodes that only compute, with the values most likely to overflow, split a character or run off an end. */
export const extremes = (await Promise.all([...standardNodes.nodeNames()].map(extremeCalls))).flat();
