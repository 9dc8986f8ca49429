/** Three versions of one thing. */
export interface Sides<Thing> {
  readonly base: Thing;
  readonly ours: Thing;
  readonly theirs: Thing;
}

export function eachSide<From, To>({ base, ours, theirs }: Sides<From>, convert: (side: From) => To): Sides<To> {
  return { base: convert(base), ours: convert(ours), theirs: convert(theirs) };
}

/** The way to a part of a file, from the outside in: `[['macro', 'Clamp'], ['node', 'n4']]`. */
export type Trail = readonly (readonly [noun: string, id: string, label?: string])[];

export interface Conflict {
  readonly message: string;
  /** `main`, or a macro's id. */
  readonly graph?: string;
  readonly node?: string;
  readonly pin?: string;
}

/** `problem` is the rest of a sentence whose subject is the part at the trail's end. */
export function conflictAt(trail: Trail, problem: string): Conflict {
  const subject = trail.map(([noun, id, label = id]) => `${noun} \`${label}\``).reverse();
  const last = (...nouns: string[]): string | undefined => trail.findLast(([noun]) => nouns.includes(noun))?.[1];
  const node = last('node');
  return {
    message: `The ${subject.join(' of ') || 'file'} ${problem}.`,
    graph: last('macro', 'graph') ?? (node && 'main'),
    node,
    pin: last('pin', 'literal', 'input', 'output'),
  };
}

/**
 * Puts the keys that a merge has kept in order. A side that moved some has its way, and an added key stays behind the one
 * that it was put behind. The result does not depend on which side is ours, unless `clashes`: both moved keys, differently.
 */
export function mergeOrder(
  sides: Sides<readonly string[]>,
  kept: ReadonlySet<string>,
): { order: string[]; clashes: boolean } {
  const has = eachSide(sides, (keys) => new Set(keys));
  const inAll = (key: string): boolean => has.base.has(key) && has.ours.has(key) && has.theirs.has(key);
  const old = eachSide(sides, (keys) => JSON.stringify(keys.filter(inAll)));
  const isShared = (key: string): boolean => kept.has(key) && has.ours.has(key) && has.theirs.has(key);
  const backbone = (old.ours === old.base && old.theirs !== old.base ? sides.theirs : sides.ours).filter(isShared);

  const runsOf = (keys: readonly string[]): Map<string | null, string[]> => {
    const runs = new Map<string | null, string[]>();
    let anchor: string | null = null;
    for (const key of keys) {
      if (isShared(key)) anchor = key;
      else if (kept.has(key)) runs.getOrInsert(anchor, []).push(key);
    }
    return runs;
  };
  const [ourRuns, theirRuns] = [runsOf(sides.ours), runsOf(sides.theirs)];
  const behind = (anchor: string | null): string[] => {
    const [ours = [], theirs = []] = [ourRuns.get(anchor), theirRuns.get(anchor)];
    return (ours[0] ?? '') <= (theirs[0] ?? '') ? [...ours, ...theirs] : [...theirs, ...ours];
  };
  return {
    order: [...behind(null), ...backbone.flatMap((key) => [key, ...behind(key)])],
    clashes: new Set(Object.values(old)).size === 3,
  };
}

export const DELETED_BY_US = 'was deleted on our side';
export const DELETED_BY_THEM = 'was deleted on their side';
