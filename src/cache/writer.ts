import { mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { MISSING, recordedStamp, type Stamp, statOf, writtenStamp } from './stamp.ts';
import { temporaryFolder } from './store.ts';

/** On Windows a virus scanner may hold a new file for a moment. */
const RENAME_RETRY_MS = 5000;
const RENAME_PAUSE_MS = 50;
const HELD_BY_ANOTHER = ['EPERM', 'EACCES', 'EBUSY'];

export class OutputError extends Error {
  readonly path: string;
  override readonly cause: unknown;

  constructor(path: string, cause: unknown) {
    super(`cannot write ${path}`);
    this.path = path;
    this.cause = cause;
  }
}

/**
 * The one writer of outputs. It replaces a file atomically, and only when the bytes differ, so cargo and games see
 * neither half a file nor a needless change. A dry run only lists what it would do. Paths are relative to the root.
 */
export class OutputWriter {
  readonly written: string[] = [];
  readonly removed: string[] = [];
  private readonly temporaryName = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  private readonly root: string;
  private readonly dryRun;

  constructor(root: string, dryRun = false) {
    this.root = root;
    this.dryRun = dryRun;
  }

  write(path: string, bytes: Buffer): Stamp {
    const target = `${this.root}/${path}`;
    try {
      const existing = statOf(target);
      if (existing?.size === bytes.length && existing.isFile()) {
        const stamp = recordedStamp(existing);
        if (bytes.equals(readFileSync(target))) return stamp;
      }
      if (!this.dryRun) {
        if (!existing) mkdirSync(`${this.root}/${dirname(path)}`, { recursive: true });
        this.replace(target, bytes);
      }
      this.written.push(path);
      return this.dryRun ? MISSING : writtenStamp(statSync(target));
    } catch (error) {
      throw new OutputError(path, error);
    }
  }

  /** Removes a file, and the folders that this leaves empty below `boundary`. */
  remove(path: string, boundary: string): void {
    if (!statOf(`${this.root}/${path}`)?.isFile() || this.removed.includes(path)) return;
    try {
      if (!this.dryRun) unlinkSync(`${this.root}/${path}`);
    } catch (error) {
      throw new OutputError(path, error);
    }
    this.removed.push(path);
    if (!this.dryRun) this.removeEmptyFolders(dirname(path), boundary);
  }

  private removeEmptyFolders(innermost: string, boundary: string): void {
    try {
      for (let folder = innermost; folder !== boundary && folder !== '.'; folder = dirname(folder)) {
        rmdirSync(`${this.root}/${folder}`);
      }
    } catch {
      // The first folder that still holds something ends the climb.
    }
  }

  private replace(target: string, bytes: Buffer): void {
    try {
      writeThenRename(`${temporaryFolder(this.root)}/${this.temporaryName}`, target, bytes);
    } catch {
      // The cache is gone, full, read-only, or on another device.
      writeThenRename(`${target}.tmp`, target, bytes);
    }
  }
}

function writeThenRename(temporary: string, target: string, bytes: Buffer): void {
  try {
    writeFileSync(temporary, bytes);
    renameWithRetries(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function renameWithRetries(from: string, to: string): void {
  for (let waited = 0; ; waited += RENAME_PAUSE_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const mayPass = process.platform === 'win32' && HELD_BY_ANOTHER.includes((error as NodeJS.ErrnoException).code!);
      if (!mayPass || waited >= RENAME_RETRY_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS);
    }
  }
}
