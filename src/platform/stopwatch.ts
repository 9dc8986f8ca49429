/** Splits a build's time into phases. */
export class Stopwatch {
  readonly timings: Record<string, number> = {};
  private readonly start = process.hrtime.bigint();
  private last = 0;

  elapsed(): number {
    return Number(process.hrtime.bigint() - this.start) / 1e6;
  }

  /** Gives the time since the last call to this phase. */
  lap(phase: string): void {
    const now = this.elapsed();
    this.timings[phase] = (this.timings[phase] ?? 0) + now - this.last;
    this.last = now;
  }
}
