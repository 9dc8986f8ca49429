import { compareBytes } from '../../ir/constants.ts';

/** One thing in two versions. It is missing from one of them if it was added or removed. */
export interface Pair<Item> {
  readonly old: Item | undefined;
  readonly now: Item | undefined;
  /** `now` if there is one, and otherwise `old`. */
  readonly latest: Item;
}

type KeyOf<Item> = (item: Item) => string;

/** Matches items by the first key, then those left over by the next. Sorted, since the order in a file means nothing. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  ...keys: [KeyOf<Item>, ...KeyOf<Item>[]]
): Pair<Item>[] {
  const pairs = before.map((old): { old: Item; now: Item | undefined } => ({ old, now: undefined }));
  let unmatched = after;
  for (const keyOf of keys) {
    const waiting = Map.groupBy(
      pairs.filter(({ now }) => now === undefined),
      ({ old }) => keyOf(old),
    );
    unmatched = unmatched.filter((item) => {
      const pair = waiting.get(keyOf(item))?.shift();
      if (pair) pair.now = item;
      return !pair;
    });
  }
  const all: Pair<Item>[] = [
    ...pairs.map(({ old, now }) => ({ old, now, latest: now ?? old })),
    ...unmatched.map((now) => ({ old: undefined, now, latest: now })),
  ];
  return all
    .map((pair) => ({ pair, key: keys[0](pair.latest) }))
    .sort((a, b) => compareBytes(a.key, b.key))
    .map(({ pair }) => pair);
}
