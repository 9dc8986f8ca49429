import { currentStamp, type Stamp } from './stamp.ts';
import { loadBytes, saveBytes } from './store.ts';

/** A file or a folder, and its stamp. */
export type Stamped = readonly [path: string, stamp: Stamp, ...rest: unknown[]];

/** Says whether a recorded stamp is no longer the file's. */
export type TouchTest = (state: Stamped) => boolean;

export function touchTestOf(root: string): TouchTest {
  return (state) => currentStamp(`${root}/${state[0]}`) !== state[1];
}

const COUNT_BYTES = 4;
const STAMP_BYTES = 8;

/**
 * Saves a note that is true for as long as none of these files is touched. The form is flat, so that checking it costs
 * little more than the system calls.
 */
export function saveSheet(root: string, name: string, key: string, states: readonly Stamped[], note: unknown): void {
  const count = Buffer.alloc(COUNT_BYTES);
  count.writeUInt32LE(states.length);
  const stamps = Buffer.from(new Float64Array(states.map((state) => state[1])).buffer);
  const text = `${states.map((state) => state[0]).join('\0')}\0${JSON.stringify(note)}`;
  saveBytes(root, name, key, Buffer.concat([count, stamps, Buffer.from(text)]));
}

/** The note, and the paths that have been touched since it was saved. */
export function checkSheet<Note>(
  root: string,
  name: string,
  key: string,
): { note: Note; touched: Set<string> } | undefined {
  const bytes = loadBytes(root, name, key);
  if (!bytes) return undefined;
  const textStart = COUNT_BYTES + bytes.readUInt32LE() * STAMP_BYTES;
  const stamps = new Float64Array(new Uint8Array(bytes.subarray(COUNT_BYTES, textStart)).buffer);
  const paths = bytes.toString('utf8', textStart).split('\0');
  const touched = new Set<string>();
  const prefix = `${root}/`;
  for (let index = 0; index < stamps.length; index++) {
    if (currentStamp(prefix + paths[index]) !== stamps[index]) touched.add(paths[index]!);
  }
  return { note: JSON.parse(paths.at(-1)!), touched };
}
