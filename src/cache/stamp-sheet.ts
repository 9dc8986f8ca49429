import { absolutePath } from '../platform/paths.ts';
import { currentStamp, type Stamp } from './stamp.ts';
import { loadParts, saveParts } from './store.ts';

/** A file or a folder, and its stamp. */
export type Stamped = readonly [path: string, stamp: Stamp, ...rest: unknown[]];

/** Says whether a recorded stamp is no longer the file's. */
export type TouchTest = (state: Stamped) => boolean;

export function touchTestOf(root: string): TouchTest {
  return (state) => currentStamp(absolutePath(root, state[0])) !== state[1];
}

/** The stamps of many files, and notes that hold for as long as none is touched. Checking it costs little but system calls. */
export class StampSheet {
  readonly notes: readonly Buffer[];
  private readonly stamps: Float64Array;
  /** They are joined by NUL. */
  private readonly paths: Buffer;
  private decoded: string[] | undefined;

  private constructor(stamps: Float64Array, paths: Buffer, notes: readonly Buffer[]) {
    this.stamps = stamps;
    this.paths = paths;
    this.notes = notes;
  }

  static of(states: readonly Stamped[], notes: readonly Buffer[]): StampSheet {
    const paths = Buffer.from(states.map((state) => state[0]).join('\0'));
    return new StampSheet(new Float64Array(states.map((state) => state[1])), paths, notes);
  }

  static load(root: string, name: string, key: string): StampSheet | undefined {
    const [stamps, paths, ...notes] = loadParts(root, name, key);
    return stamps && paths && new StampSheet(new Float64Array(new Uint8Array(stamps).buffer), paths, notes);
  }

  save(root: string, name: string, key: string): void {
    saveParts(root, name, key, [Buffer.from(this.stamps.buffer), this.paths, ...this.notes]);
  }

  touchedPaths(root: string): Set<string> {
    const { stamps } = this;
    return new Set(this.pathList().filter((path, at) => currentStamp(absolutePath(root, path)) !== stamps[at]));
  }

  /** A copy in which some of the files have new stamps. */
  with(states: readonly Stamped[], notes: readonly Buffer[]): StampSheet {
    const [paths, stamps] = [this.pathList(), this.stamps.slice()];
    for (const [path, stamp] of states) {
      for (let at = paths.indexOf(path); at >= 0; at = paths.indexOf(path, at + 1)) stamps[at] = stamp;
    }
    return new StampSheet(stamps, this.paths, notes);
  }

  private pathList(): string[] {
    this.decoded ??= this.paths.toString().split('\0');
    return this.decoded;
  }
}
