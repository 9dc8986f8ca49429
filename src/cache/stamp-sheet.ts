import { packagePath } from '../platform/package-files.ts';
import { absolutePath } from '../platform/paths.ts';
import { currentStamp, type Stamp } from './stamp.ts';
import { checkForwards, type StampCheck, TOUCHED } from './stamp-check.ts';
import { loadParts, saveParts } from './store.ts';

/** A file or a folder, and its stamp. */
export type Stamped = readonly [path: string, stamp: Stamp, ...rest: unknown[]];

/** Says whether a recorded stamp is no longer the file's. */
export type TouchTest = (state: Stamped) => boolean;

export function touchTestOf(root: string): TouchTest {
  return (state) => currentStamp(absolutePath(root, state[0])) !== state[1];
}

/** A thread takes about as long to start as the main one takes to check this many files. */
const PATHS_PER_HELPER = 15_000;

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
    const paths = this.pathList();
    const check = { root, paths, stamps: this.stamps, verdicts: new Uint8Array(new SharedArrayBuffer(paths.length)) };
    if (paths.length >= PATHS_PER_HELPER) startHelpers(check, this.paths.toString());
    checkForwards(check);
    const touched = new Set<string>();
    for (let at = check.verdicts.indexOf(TOUCHED); at >= 0; at = check.verdicts.indexOf(TOUCHED, at + 1)) {
      touched.add(paths[at] ?? '');
    }
    return touched;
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

/** The main thread checks all that they leave, so a helper that is late or fails costs only time. */
function startHelpers(check: StampCheck, paths: string): void {
  const { length } = check.paths;
  const idleCores = process.getBuiltinModule('node:os').availableParallelism() - 1;
  const count = Math.min(idleCores, Math.floor(length / PATHS_PER_HELPER));
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  for (let helper = 0; helper < count; helper++) {
    const workerData = { ...check, paths, from: Math.floor((length * (helper + 1)) / count) - 1 };
    new Worker(packagePath('bin/stamp-helper.js'), { workerData, execArgv: [], env: {}, stdout: true, stderr: true })
      .on('error', () => {})
      .unref();
  }
}
