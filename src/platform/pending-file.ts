import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** The random part tells apart threads, and processes of different containers. */
const WRITER = `${process.pid}-${Math.random().toString(36).slice(2)}`;
let filesBegun = 0;

/** A file that is written under another name and then renamed, so that no reader ever sees half of it. */
export class PendingFile {
  /** Where to write the content. */
  readonly path: string;
  private readonly target: string;
  private isCommitted = false;

  /** The folder must be on the same device as the target. */
  constructor(target: string, folder: string = dirname(target)) {
    this.target = target;
    this.path = `${folder}/.pulsar-${WRITER}-${filesBegun++}.tmp`;
  }

  commit(): void {
    renameSync(this.path, this.target);
    this.isCommitted = true;
  }

  [Symbol.dispose](): void {
    try {
      if (!this.isCommitted) rmSync(this.path, { force: true });
    } catch {
      // The error that stopped the write is the one worth reporting.
    }
  }
}

export function replaceFile(target: string, content: string | Uint8Array, temporaryFolder?: string): void {
  using file = new PendingFile(target, temporaryFolder);
  writeFileSync(file.path, content);
  file.commit();
}
