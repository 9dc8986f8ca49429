/** A small seeded source of choices. Each node has its own, so that removing one leaves the others much as they were. */
export class Dice {
  private state: number;

  constructor(state: number) {
    this.state = state;
  }

  below(count: number) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % count;
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }

  /** Picks a key, in proportion to its weight. */
  weighted<Key extends string>(weights: Record<Key, number>) {
    const entries = Object.entries(weights) as [Key, number][];
    let rest = this.below(entries.reduce((sum, [, weight]) => sum + weight, 0));
    for (const [key, weight] of entries) {
      rest -= weight;
      if (rest < 0) return key;
    }
    throw new Error('no weights');
  }
}
