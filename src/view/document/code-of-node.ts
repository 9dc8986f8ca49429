import type { CodeView, Listing, Site } from '../model.ts';
import { hasExecPin, isCalledThrough, siteKey, type Wiring } from './wiring.ts';

/** Where a node's code is in one listing. */
export interface CodeOfNode {
  /** Places in the code's `origins`. */
  readonly origins: ReadonlySet<number>;
  /**
   * - `own`: the code came from the node, or from the nodes inside a macro call.
   * - `merged`: another node computes the same value, and this is that node's code.
   * - `inlined`: its value became part of the code of the nodes that read it.
   * - `leads`: it only passes execution on, and this is what it leads to.
   * - `none`: nothing runs or reads it.
   */
  readonly how: 'own' | 'merged' | 'inlined' | 'leads' | 'none';
}

export function findCodeOfNode(site: Site, code: CodeView, listing: Listing, wiring: Wiring): CodeOfNode {
  const present = new Set(listing.lines.flatMap(({ owner, parts }) => [owner, ...parts.map(([origin]) => origin)]));
  const merges = new Map(code.merges);
  const byNode = Map.groupBy(code.origins.entries(), ([, { graph, node }]) => siteKey({ calls: [], graph, node }));
  // A macro that was opened by no call stands for all its copies, so calls are compared from the innermost outwards.
  const endsAlike = (origin: Site, { calls }: Site): boolean =>
    isCalledThrough(origin.calls.toReversed(), calls.toReversed());
  const copiesOf = (at: Site): number[] =>
    byNode.get(siteKey({ ...at, calls: [] }))?.flatMap(([index, origin]) => (endsAlike(origin, at) ? index : [])) ?? [];
  const codeOf = (at: Site): number[] =>
    copiesOf(at)
      .map((index) => (present.has(index) ? index : (merges.get(index) ?? index)))
      .filter((index) => present.has(index));

  const isInside = ({ calls }: Site): boolean =>
    calls.some(
      (call, depth) =>
        call.graph === site.graph &&
        call.node === site.node &&
        endsAlike({ ...call, calls: calls.slice(0, depth) }, site),
    );
  const inside = code.origins.flatMap((origin, index) => (isInside(origin) ? index : []));
  const own = [...copiesOf(site), ...inside].filter((index) => present.has(index));
  if (own.length > 0) return { origins: new Set(own), how: 'own' };
  const merged = codeOf(site);
  if (merged.length > 0) return { origins: new Set(merged), how: 'merged' };

  /** The nodes that the wires lead to from the site, as far as the first ones that have code. */
  const reach = (direction: 'downstream' | 'upstream', kind: 'exec' | 'data'): Site[] => {
    const reached = new Map([[siteKey(site), site]]);
    for (const at of reached.values()) {
      if (codeOf(at).length > 0) continue;
      for (const next of wiring.neighbours(at, direction, kind)) reached.getOrInsert(siteKey(next), next);
    }
    return [...reached.values()];
  };
  const node = wiring.nodeAt(site);
  const canRun = (at: Site): boolean => codeOf(at).length > 0 || wiring.nodeAt(at)?.style === 'event';
  if (node && hasExecPin(node) && !reach('upstream', 'exec').some(canRun)) return { origins: new Set(), how: 'none' };
  const readers = new Set(reach('downstream', 'data').flatMap(codeOf));
  if (readers.size > 0) return { origins: readers, how: 'inlined' };
  const followers = new Set(reach('downstream', 'exec').flatMap(codeOf));
  return { origins: followers, how: followers.size > 0 ? 'leads' : 'none' };
}
