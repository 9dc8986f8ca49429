const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

/**
 * A 64-bit hash of values in memory, in two 32-bit lanes. Serialising a graph for xxhash would cost more than parsing
 * it. Every value is closed by its length or a tag, so different values give different input.
 */
export class ValueHash {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  word(word: number): void {
    const low = Math.imul(this.low ^ word, 0x9e3779b1);
    this.low = (low << 15) | (low >>> 17);
    const high = Math.imul((this.high + word) | 0, 0x85ebca77);
    this.high = high ^ (high >>> 13);
  }

  text(text: string): void {
    const { length } = text;
    this.word(length);
    let at = 1;
    for (; at < length; at += 2) this.word((text.charCodeAt(at - 1) << 16) | text.charCodeAt(at));
    if (at === length) this.word(text.charCodeAt(at - 1));
  }

  /** Adds items whose order means nothing: each is hashed alone, and the hashes are summed. */
  unordered<T>(items: readonly T[], add: (hash: ValueHash, item: T) => void): void {
    const { low, high } = this;
    let lowSum = 0;
    let highSum = 0;
    for (let index = 0; index < items.length; index++) {
      this.low = low;
      this.high = high;
      add(this, items[index]!);
      this.mixLanes();
      lowSum = (lowSum + this.low) | 0;
      highSum = (highSum + this.high) | 0;
    }
    this.low = low ^ lowSum;
    this.high = high ^ highSum;
    this.word(items.length);
  }

  /** Plain data, whatever the order of its keys. It recurses, so a value nested thousands deep throws a RangeError. */
  value(value: unknown): void {
    if (typeof value === 'string') this.text(value);
    else if (typeof value === 'number') {
      float[0] = value;
      this.word(-1);
      this.word(floatWords[0]!);
      this.word(floatWords[1]!);
    } else if (typeof value !== 'object') this.word(value === undefined ? -2 : value ? -3 : -4);
    else if (value === null) this.word(-5);
    else if (Array.isArray(value)) {
      this.word(-6);
      this.word(value.length);
      for (const item of value) this.value(item);
    } else {
      this.word(-7);
      this.unordered(Object.keys(value), (hash, key) => {
        hash.text(key);
        hash.value((value as Record<string, unknown>)[key]);
      });
    }
  }

  digest(): string {
    this.mixLanes();
    return (this.low >>> 0).toString(36).padStart(7, '0') + (this.high >>> 0).toString(36);
  }

  private mixLanes(): void {
    const { low } = this;
    this.word(this.high >>> 7);
    this.word(low);
  }
}

export function hashValue(value: unknown): string {
  const hash = new ValueHash();
  hash.value(value);
  return hash.digest();
}
