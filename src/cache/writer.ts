import { mkdirSync, readFileSync, rmdirSync, statSync, unlinkSync } from 'node:fs';
import { messageOf } from '../platform/errors.ts';
import { absolutePath, parentOf } from '../platform/paths.ts';
import { replaceFile } from '../platform/pending-file.ts';
import { MISSING, recordedStamp, type Stamp, statOf, writtenStamp } from './stamp.ts';
import { isInCache, prepareCache, temporaryFolder } from './store.ts';

/** The cache can be deleted at any moment, and a file in it may lose its folder between two system calls. */
const ATTEMPTS = 20;
/** On Windows a virus scanner may hold a file for a moment. This is how long one build waits for such files in all. */
const PATIENCE_MS = 500;
const PAUSE_MS = 25;

/** What a build gives its outputs to. Paths are relative to the root. Both methods throw the system's errors. */
export interface Sink {
  /** False if outputs are of no interest, so that nothing need be compiled just to produce one. */
  readonly wantsContent: boolean;
  /** Whether what it lists has really happened. */
  readonly changesFiles: boolean;
  readonly written: readonly string[];
  readonly removed: readonly string[];
  /** Gives the file's stamp if it now holds this content, and else `MISSING`. */
  write(path: string, content: string): Stamp;
  /** Removes a file, and the folders that this leaves empty, up to the first one that `stays`. */
  remove(path: string, stays: (folder: string) => boolean): void;
}

/** The sink of `pulsar check`. */
export const NO_OUTPUTS: Sink = {
  wantsContent: false,
  changesFiles: false,
  written: [],
  removed: [],
  write: (): Stamp => MISSING,
  remove(): void {},
};

/** The sink of `--verify`. It only lists what a build would change. */
export class OutputComparer implements Sink {
  readonly wantsContent = true;
  readonly changesFiles: boolean = false;
  readonly written: string[] = [];
  readonly removed: string[] = [];
  protected readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  write(path: string, text: string | Buffer): Stamp {
    const content = String(text);
    const file = absolutePath(this.root, path);
    const existing = statOf(file);
    const existingStamp = recordedStamp(existing);
    if (existing?.isFile() && holds(file, content)) return existingStamp;
    const stamp = this.replace(path, content, existing !== undefined);
    this.written.push(path);
    return stamp;
  }

  remove(path: string, stays: (folder: string) => boolean): void {
    if (!statOf(absolutePath(this.root, path))?.isFile()) return;
    this.unlink(path, stays);
    this.removed.push(path);
  }

  protected replace(_path: string, _content: string, _exists: boolean): Stamp {
    return MISSING;
  }

  protected unlink(_path: string, _stays: (folder: string) => boolean): void {}
}

/**
 * The sink of a build. It replaces a file atomically, and only when the bytes differ, so cargo and games see neither
 * half a file nor a needless change.
 */
export class OutputWriter extends OutputComparer {
  override readonly changesFiles = true;
  /** The folder that was last made, where a class's next file usually goes too. */
  private lastFolder: string | undefined;
  private patienceMs = PATIENCE_MS;

  protected override replace(path: string, content: string, exists: boolean): Stamp {
    const file = absolutePath(this.root, path);
    const folder = parentOf(file);
    for (let attempt = 1; ; attempt++) {
      try {
        if (attempt > 1 && isInCache(path)) prepareCache(this.root);
        if (attempt > 1 || (!exists && folder !== this.lastFolder)) mkdirSync(folder, { recursive: true });
        this.lastFolder = folder;
        // The cache's temporary folder may be gone, full, read-only or on another device, so only the first try uses it.
        replaceFile(file, content, attempt === 1 ? temporaryFolder(this.root) : undefined);
        return writtenStamp(statSync(file));
      } catch (error) {
        const mayPass = attempt === 1 || (isMissing(error) && attempt < ATTEMPTS) || this.waitedFor(error);
        if (!mayPass) throw error;
      }
    }
  }

  protected override unlink(path: string, stays: (folder: string) => boolean): void {
    try {
      unlinkSync(absolutePath(this.root, path));
    } catch (error) {
      if (this.waitedFor(error)) this.unlink(path, stays);
      else if (!isMissing(error)) throw error;
    }
    try {
      for (let folder = parentOf(path); folder !== '.' && !stays(folder); folder = parentOf(folder)) {
        rmdirSync(absolutePath(this.root, folder));
      }
    } catch {
      // The first folder that still holds something ends the climb.
    }
  }

  private waitedFor(error: unknown): boolean {
    if (!isHeldOpen(error) || this.patienceMs <= 0) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    this.patienceMs -= PAUSE_MS;
    return true;
  }
}

/** Line ends do not count, since git may have changed them on checkout. */
export function holds(file: string, content: string): boolean {
  try {
    const text = readFileSync(file, 'utf8');
    return text === content || text.replaceAll('\r\n', '\n') === content.toWellFormed().replaceAll('\r\n', '\n');
  } catch {
    return false;
  }
}

/** Windows refuses to replace or remove a file that another program has open. */
export function isHeldOpen(error: unknown): boolean {
  return process.platform === 'win32' && /^(EBUSY|E(PERM|ACCES):.*, (rename|unlink) )/.test(messageOf(error));
}

function isMissing(error: unknown): boolean {
  return messageOf(error).startsWith('ENOENT');
}
