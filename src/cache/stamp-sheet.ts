import { absolutePath } from '../platform/paths.ts';
import { currentStamp, type Stamp } from './stamp.ts';
import { loadBytes, saveBytes } from './store.ts';

/** A file or a folder, and its stamp. */
export type Stamped = readonly [path: string, stamp: Stamp, ...rest: unknown[]];

/** Says whether a recorded stamp is no longer the file's. */
export type TouchTest = (state: Stamped) => boolean;

export function touchTestOf(root: string): TouchTest {
  return (state) => currentStamp(absolutePath(root, state[0])) !== state[1];
}

const STAMP_BYTES = 8;
const LENGTH_BYTES = 4;

/**
 * Saves notes that are true for as long as none of these files is touched. The form is flat, so that checking it costs
 * little more than the system calls: the stamps, the paths and each note, each after its length.
 */
export function saveSheet(root: string, name: string, key: string, states: readonly Stamped[], notes: string[]): void {
  const stamps = Buffer.from(Float64Array.from(states, (state) => state[1]).buffer);
  const paths = states.map((state) => state[0]).join('\0');
  const parts = [stamps, ...[paths, ...notes].map((text) => Buffer.from(text))];
  const lengthOf = (part: Buffer): Buffer => Buffer.from(Uint32Array.of(part.length).buffer);
  saveBytes(root, name, key, Buffer.concat(parts.flatMap((part) => [lengthOf(part), part])));
}

/** The notes, and the paths that have been touched since they were saved. */
export function checkSheet(
  root: string,
  name: string,
  key: string,
): { notes: Buffer[]; touched: Set<string> } | undefined {
  const parts: Buffer[] = [];
  for (let rest = loadBytes(root, name, key); rest?.length; ) {
    const end = LENGTH_BYTES + rest.readUInt32LE();
    parts.push(rest.subarray(LENGTH_BYTES, end));
    rest = rest.subarray(end);
  }
  const [stamps, paths, ...notes] = parts;
  if (!stamps || !paths) return undefined;
  const isTouched = (path: string, at: number): boolean =>
    currentStamp(absolutePath(root, path)) !== stamps.readDoubleLE(at * STAMP_BYTES);
  return { notes, touched: new Set(paths.toString().split('\0').filter(isTouched)) };
}
