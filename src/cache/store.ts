import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { replaceFile } from '../platform/pending-file.ts';
import { checksumOf } from './hash.ts';

export const CACHE_FOLDER = '.pulsar-cache';

export function isInCache(path: string): boolean {
  return path.startsWith(`${CACHE_FOLDER}/`);
}

/** Makes the cache's folders, and says whether it could. A build goes on without them. */
export function prepareCache(root: string): boolean {
  const ignoreFile = `${root}/${CACHE_FOLDER}/.gitignore`;
  try {
    mkdirSync(temporaryFolder(root), { recursive: true });
    if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
    return true;
  } catch {
    return false;
  }
}

/** Where files are written before they are renamed into place, so that a kill leaves nothing among the outputs. */
export function temporaryFolder(root: string): string {
  return `${root}/${CACHE_FOLDER}/tmp`;
}

const CHECKSUM_BYTES = 4;

/** The bytes saved under this name and key. A file that is missing, damaged or saved under another key is a miss. */
export function loadBytes(root: string, name: string, key: string): Buffer | undefined {
  const path = `${root}/${CACHE_FOLDER}/${name}`;
  try {
    const file = readFileSync(path);
    const bytes = file.subarray(CHECKSUM_BYTES);
    return file.readUInt32LE() === checksumOf(key, bytes) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Publishes a cache file atomically, or not at all: a failure only costs a later build time. */
export function saveBytes(root: string, name: string, key: string, bytes: Buffer): void {
  const path = `${root}/${CACHE_FOLDER}/${name}`;
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(checksumOf(key, bytes));
  try {
    if (!prepareCache(root)) return;
    mkdirSync(dirname(path), { recursive: true });
    try {
      replaceFile(path, Buffer.concat([checksum, bytes]));
    } catch {
      // The older file goes too, so that nothing saved after this can vouch for it.
      rmSync(path, { force: true });
    }
  } catch {}
}

export function loadValue<T>(root: string, name: string, key: string): T | undefined {
  const bytes = loadBytes(root, name, key);
  return bytes && JSON.parse(bytes.toString());
}

export function saveValue(root: string, name: string, key: string, value: unknown): void {
  saveBytes(root, name, key, Buffer.from(JSON.stringify(value)));
}

const LENGTH_BYTES = 4;

/** Saves several parts in one file, each after its length, so that a reader need decode only those that it wants. */
export function saveParts(root: string, name: string, key: string, parts: readonly Buffer[]): void {
  const lengthOf = (part: Buffer): Buffer => Buffer.from(Uint32Array.of(part.length).buffer);
  saveBytes(root, name, key, Buffer.concat(parts.flatMap((part) => [lengthOf(part), part])));
}

/** A miss has no parts. */
export function loadParts(root: string, name: string, key: string): Buffer[] {
  const parts: Buffer[] = [];
  for (let rest = loadBytes(root, name, key); rest?.length; ) {
    const end = LENGTH_BYTES + rest.readUInt32LE();
    parts.push(rest.subarray(LENGTH_BYTES, end));
    rest = rest.subarray(end);
  }
  return parts;
}
