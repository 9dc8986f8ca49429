import xxhash, { type XXHashAPI } from 'xxhash-wasm';

/** The hasher's memory grows to hold its input, and never shrinks. */
const HASHED_AT_ONCE = 256 * 1024;
/** The most that one UTF-16 unit takes in UTF-8. */
const BYTES_PER_UNIT = 3;

let hasher: XXHashAPI;
let starting: Promise<XXHashAPI> | undefined;

/** WebAssembly starts asynchronously. Await this before any other function here. */
export async function startHasher(): Promise<void> {
  starting ??= xxhash();
  hasher = await starting;
}

export function hashBytes(bytes: Uint8Array): string {
  return hashOnto(0n, bytes).toString(36);
}

/** 32 bits that tell whether these bytes were saved, whole, under this key. */
export function checksumOf(key: string, bytes: Uint8Array): number {
  return Number(BigInt.asUintN(32, hashOnto(hasher.h64(key), bytes)));
}

function hashOnto(seed: bigint, bytes: Uint8Array): bigint {
  let hash = seed;
  for (let at = 0; at < bytes.length; at += HASHED_AT_ONCE) {
    hash = hasher.h64Raw(bytes.subarray(at, at + HASHED_AT_ONCE), hash);
  }
  return hash;
}

/** The hash of the text's bytes in UTF-8. */
export function hashText(text: string): string {
  const fitsAtOnce = text !== '' && text.length * BYTES_PER_UNIT <= HASHED_AT_ONCE;
  return fitsAtOnce ? hasher.h64(text).toString(36) : hashBytes(Buffer.from(text));
}

/** Takes plain data, whatever the order of its keys. A value nested thousands deep throws a RangeError. */
export function hashValue(value: unknown): string {
  return hashText(spell(value));
}

/** Text that is the same for two values only if they are equal. Unlike JSON it has sorted keys, and keeps every number. */
export function spell(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (Array.isArray(value)) return `[${value.map(spell)}]`;
  // A key that is undefined does not survive the cache.
  const entries = Object.entries(value).filter((entry) => entry[1] !== undefined);
  return `{${entries.map(([key, inner]) => `${JSON.stringify(key)}:${spell(inner)}`).sort()}}`;
}
