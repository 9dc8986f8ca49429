import { areAlike } from '../document/likeness.ts';
import { drawnContent } from './drawn-content.ts';
import type { Version, VersionPair } from './versions.ts';

/*
 * git takes two graphs for one if their text is alike, and most of a graph's text is the same in all of them. So renames
 * are found here, by what the graphs hold.
 */

/** Joins each deleted document with the added one that it became, if there is one. */
export function joinRenames(pairs: readonly VersionPair[]): VersionPair[] {
  const deleted = new Set(pairs.filter(([old, now]) => old.state === 'read' && now.state === 'absent'));
  const joined = new Set<VersionPair>();
  const isRename = renameTest();
  const result = pairs.map((pair): VersionPair => {
    const [old, now] = pair;
    if (old.state !== 'absent') return pair;
    const former =
      deleted.values().find(([it]) => hasSameName(it, now)) ?? deleted.values().find(([it]) => isRename(it, now));
    if (!former) return pair;
    deleted.delete(former);
    joined.add(former);
    return [former[0], now];
  });
  return result.filter((pair) => !joined.has(pair));
}

/** Splits a pair that git took for a rename into a deletion and an addition, unless it is one. */
export function splitFalseRename(pair: VersionPair): VersionPair[] {
  const [old, now] = pair;
  if (old.file === now.file || old.state !== 'read' || now.state !== 'read') return [pair];
  return joinRenames([
    [old, { state: 'absent', file: old.file }],
    [{ state: 'absent', file: now.file }, now],
  ]);
}

/** A document that keeps its name has only moved, however much of it has changed. */
function hasSameName(old: Version, now: Version): boolean {
  return old.state === 'read' && now.state === 'read' && old.kind === now.kind && old.content.name === now.content.name;
}

function renameTest(): (old: Version, now: Version) => boolean {
  const drawn = new Map<Version, ReturnType<typeof drawnContent>>();
  return (old, now) => {
    if (old.state !== 'read' || now.state !== 'read' || old.kind !== now.kind) return false;
    const draw = (version: typeof old): ReturnType<typeof drawnContent> =>
      drawn.getOrInsertComputed(version, () => drawnContent(version.content, version.kind));
    return areAlike(draw(old), draw(now));
  };
}
