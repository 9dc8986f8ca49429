import type { HostCall } from '../project/kinds/asset-kind.ts';
import type { Asset } from './arrange.ts';

interface Caller {
  readonly asset: Asset;
  readonly call: HostCall;
}

/** A class that gives a host function another signature than its rival does. */
export interface Dissent extends Caller {
  readonly rival: Caller;
}

/** By the file of the class. */
export type Dissents = ReadonlyMap<string, readonly Dissent[]>;

/**
 * The classes that give a host function another signature than most do. They keep their last good outputs. Where no
 * signature is the commonest, there is no telling which is right, and all its callers dissent.
 */
export function findDissents(assets: readonly Asset[]): Dissents {
  const callersOf = new Map<string, Caller[]>();
  for (const asset of assets) {
    const calls = asset.placements && asset.entry?.compilation?.hostCalls;
    for (const call of calls ?? []) callersOf.getOrInsert(call.name, []).push({ asset, call });
  }
  const dissents = new Map<string, Dissent[]>();
  for (const callers of callersOf.values()) {
    const factions = [...Map.groupBy(callers, ({ call }) => call.signature).values()];
    const [most = [], next = []] = factions.sort((a, b) => b.length - a.length);
    for (const faction of factions.slice(most.length > next.length ? 1 : 0)) {
      const [rival] = faction === most ? next : most;
      for (const caller of faction) {
        if (rival) dissents.getOrInsert(caller.asset.source.file, []).push({ ...caller, rival });
      }
    }
  }
  return dissents;
}
