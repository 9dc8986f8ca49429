import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../graph/json-file.ts';
import { absolutePath } from '../platform/paths.ts';
import { hashBytes } from './hash.ts';
import { currentStamp, type FileState, recordedStamp } from './stamp.ts';

export class FileTooLarge extends Error {
  readonly size: number;

  constructor(size: number) {
    super(`the file has ${size} bytes`);
    this.size = size;
  }
}

export interface FileText {
  readonly state: FileState;
  readonly text: string;
}

/** Reads a file once, so that the bytes hashed are the bytes compiled. */
export function readAndHash(root: string, path: string): FileText {
  return withBytes(root, path, (state, bytes) => ({ state, text: bytes.toString() }));
}

/** The file's present state if its bytes are still those recorded. */
export function confirmFile(root: string, recorded: FileState): FileState | undefined {
  if (currentStamp(absolutePath(root, recorded[0])) === recorded[1]) return recorded;
  try {
    return withBytes(root, recorded[0], (state) => (state[2] === recorded[2] ? state : undefined));
  } catch {
    return undefined;
  }
}

/** Most files fit, which spares the garbage collector a buffer for each. */
const scratch = Buffer.allocUnsafeSlow(1024 * 1024);

function withBytes<T>(root: string, path: string, use: (state: FileState, bytes: Buffer) => T): T {
  const descriptor = openSync(absolutePath(root, path), 'r');
  try {
    const stats = fstatSync(descriptor);
    const stamp = recordedStamp(stats);
    if (stats.size > MAX_FILE_BYTES) throw new FileTooLarge(stats.size);
    const buffer = stats.size <= scratch.length ? scratch : Buffer.allocUnsafeSlow(stats.size);
    let length = 0;
    while (length < stats.size) {
      const count = readSync(descriptor, buffer, length, stats.size - length, length);
      if (count === 0) break;
      length += count;
    }
    const bytes = buffer.subarray(0, length);
    return use([path, stamp, hashBytes(bytes)], bytes);
  } finally {
    closeSync(descriptor);
  }
}
