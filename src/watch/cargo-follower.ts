import type { BuildOptions, BuildResult } from '../build/build-types.ts';
import type { Config } from '../config/types.ts';

/** Runs cargo after builds without holding them up. One run goes on, and at most one waits. */
export class CargoFollower {
  private running: Promise<void> | undefined;
  private next: { config: Config; built: BuildResult } | undefined;
  private readonly options: BuildOptions;
  private readonly onResult: (result: BuildResult) => void;
  private readonly onError: (error: unknown) => void;

  constructor(options: BuildOptions, onResult: (result: BuildResult) => void, onError: (error: unknown) => void) {
    this.options = options;
    this.onResult = onResult;
    this.onError = onError;
  }

  /** A build with errors cancels the run that waits. */
  follow(config: Config, built: BuildResult): void {
    this.next = built.ok ? { config, built } : undefined;
    if (this.next) this.running ??= this.run();
  }

  async stopped(): Promise<void> {
    await this.running;
  }

  private async run(): Promise<void> {
    const { finishRelease } = await import('../build/release.ts');
    while (this.next && !this.options.signal?.aborted) {
      const { config, built } = this.next;
      this.next = undefined;
      const nothingNew = {
        compiled: [],
        cached: built.cached + built.compiled.length,
        written: [],
        removed: [],
        ms: 0,
        timings: {},
      };
      try {
        const result = await finishRelease(config, this.options, { ...built, ...nothingNew });
        // The crate changed under a run that failed: only the next one can tell.
        if (result.ok || !this.next) this.onResult(result);
      } catch (error) {
        if (!this.options.signal?.aborted) this.onError(error);
      }
    }
    this.running = undefined;
  }
}
