import { standardNodes } from '../../../src/nodes/library/standard.ts';
import { readShared } from '../../support/shared.ts';
import type { Case } from './case.ts';

interface Vector {
  node: string;
  T?: string;
  args: unknown[];
  result: unknown;
  exec?: string[];
  approx?: boolean;
  unordered?: boolean;
}

const ULPS = 4;

/**
 * Calls recorded from the engine's own nodes. Those with an int of more than 64 bits cannot cross a wire, so the
 * runtime's unit tests call those nodes directly.
 */
export function engineVectors() {
  const lines = readShared('nodes/vectors.jsonl').trim().split('\n');
  const fitsWires = (line: string) =>
    [...line.matchAll(/"int":"(-?\d+)"/g)].every(([, int]) => BigInt.asIntN(64, BigInt(int!)) === BigInt(int!));
  return {
    cases: lines.filter(fitsWires).map((line) => toCase(JSON.parse(line))),
    tooWide: lines.filter((line) => !fitsWires(line)).map((line) => JSON.parse(line) as Vector),
  };
}

function toCase({ node, T, args, result, exec, approx, unordered }: Vector): Case {
  const call = { node, T, args, printed: exec };
  if (result instanceof Object && 'panic' in result) {
    return { ...call, fails: node.startsWith('assert') ? String(result.panic) : '' };
  }
  if (unordered) return { ...call, result: inKeyOrder(node, args[0], result as string[]) };
  const epsilon = standardNodes.node(node)!.returns.name === 'f32' ? 2 ** -23 : 2 ** -52;
  const tolerance = approx && typeof result === 'number' ? Math.abs(result) * epsilon * ULPS : 0;
  return { ...call, result, tolerance };
}

/** The engine lists a map's keys and values in any order, and ours follow the keys. */
function inKeyOrder(node: string, map: unknown, items: string[]) {
  const sorted = (map as { map: string[][] }).map.map((entry) => entry[node === 'hashmap_keys' ? 0 : 1]!);
  return String(sorted.toSorted()) === String(items.toSorted()) ? sorted : items;
}
