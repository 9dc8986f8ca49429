import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { absolutePath } from '../platform/paths.ts';

/** Several files that change together are built when none has changed for this long. */
const QUIET_MS = 30;
/** A stream of changes holds up a build no longer than this. */
const MAX_STORM_MS = 1000;
/** How long a file that is missing or cut short is given to finish being saved. */
const MAX_SAVE_MS = 150;
const SAVE_POLL_MS = 2;
/** Two files this close in time are part of one operation, such as a checkout. */
const STORM_GAP_MS = 5;
const TAIL_BYTES = 64;

/** The one build that waits: all the paths that have changed since the last began. */
export class Changes {
  private paths = new Set<string>();
  private last = { path: '', time: 0 };
  private isStorm = false;
  private wake: (() => void) | undefined;
  private readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  add(path: string): void {
    const time = performance.now();
    this.isStorm ||=
      this.paths.size > 0 ? !this.paths.has(path) : path !== this.last.path && time - this.last.time < STORM_GAP_MS;
    // Only JSON shows whether it is whole, so any other file gets time to be.
    this.isStorm ||= !path.endsWith('.json');
    this.last = { path, time };
    this.paths.add(path);
    this.interrupt();
  }

  /** Ends the present wait. */
  interrupt(): void {
    this.wake?.();
  }

  /** Waits for changes and takes them. They are empty after the timeout, or an interruption. */
  async take(timeoutMs: number | undefined): Promise<Set<string>> {
    if (this.paths.size === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        if (timeoutMs !== undefined) timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
    }
    await this.settle();
    const { paths } = this;
    this.paths = new Set();
    this.isStorm = false;
    return paths;
  }

  /** One whole file is built at once. */
  private async settle(): Promise<void> {
    const start = performance.now();
    for (;;) {
      const waited = performance.now() - start;
      const isBusy = this.isStorm && waited < MAX_STORM_MS && performance.now() - this.last.time < QUIET_MS;
      const isSaving = !isBusy && waited < MAX_SAVE_MS && [...this.paths].some((path) => this.isBeingSaved(path));
      if (!isBusy && !isSaving) return;
      await sleep(isBusy ? QUIET_MS : SAVE_POLL_MS);
    }
  }

  /** A guess that only spares the user a passing error. If it is wrong, the next event mends the result. */
  private isBeingSaved(path: string): boolean {
    if (!path.endsWith('.json')) return false;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(absolutePath(this.root, path), 'r');
      const tail = Buffer.alloc(TAIL_BYTES);
      const length = readSync(descriptor, tail, 0, TAIL_BYTES, Math.max(0, fstatSync(descriptor).size - TAIL_BYTES));
      return !/[}\]]\s*$/.test(tail.toString('latin1', 0, length));
    } catch {
      return true;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
