import { nearMatch } from './near-match.ts';

/** Up to this many names are all compared with each misspelt one. */
const MOST_COMPARED = 256;
/** Among more, this many are taken on each side of where the misspelt name would be sorted. */
const NEIGHBOURS = 8;

/**
 * Suggests names from one list for any number of misspelt ones, each in nearly constant time. A slip leaves either the
 * start or the end of a name whole, so in a long list the name that was meant is close by in one of two orders: sorted
 * as written, or sorted backwards.
 */
export class NameIndex {
  private readonly names: readonly string[];
  private readonly orders: readonly SortedNames[];
  private readonly answers = new Map<string, string | undefined>();

  constructor(names: Iterable<string>) {
    this.names = [...new Set(names)];
    this.orders = [forwards, backwards].map((keyOf) => new SortedNames(this.names, keyOf));
  }

  nearest(name: string, maxEdits?: number): string | undefined {
    return this.answers.getOrInsertComputed(`${maxEdits} ${name}`, () => {
      // The first few mistakes are the usual case, and get the best answer however long the list is.
      const comparesAll = this.names.length <= MOST_COMPARED || this.answers.size < MOST_COMPARED;
      return nearMatch(name, comparesAll ? this.names : this.orders.flatMap((order) => order.around(name)), maxEdits);
    });
  }
}

function forwards(name: string): string {
  return name.toLowerCase();
}

function backwards(name: string): string {
  return [...name.toLowerCase()].reverse().join('');
}

class SortedNames {
  private sorted: readonly { readonly key: string; readonly name: string }[] | undefined;
  private readonly names: readonly string[];
  private readonly keyOf: (name: string) => string;

  constructor(names: readonly string[], keyOf: (name: string) => string) {
    this.names = names;
    this.keyOf = keyOf;
  }

  around(name: string): string[] {
    this.sorted ??= this.names
      .map((each) => ({ key: this.keyOf(each), name: each }))
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    const wanted = this.keyOf(name);
    let low = 0;
    for (let high = this.sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle]?.key ?? wanted) < wanted) low = middle + 1;
      else high = middle;
    }
    return this.sorted.slice(Math.max(low - NEIGHBOURS, 0), low + NEIGHBOURS).map((entry) => entry.name);
  }
}
