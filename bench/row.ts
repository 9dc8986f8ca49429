/** One measured ratio or amount. */
export interface Row {
  readonly work: string;
  readonly against: string;
  /** A ratio to `against`, or an amount in `unit`. */
  readonly value: number;
  readonly unit?: string;
  /** The most that `value` may be. */
  readonly target?: number;
  /** The raw figures behind it. */
  readonly detail?: string;
}

export function median(samples: readonly number[]) {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1]!;
}
