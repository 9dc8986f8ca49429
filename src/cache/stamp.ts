import { type Stats, statSync } from 'node:fs';

/**
 * A file's times, size and inode folded into one number. An equal stamp lets a build skip reading the file; a different
 * one proves nothing. A stamp is negative, and so equal to no later one, when it was taken so soon after a change that
 * another change could get the same times.
 */
export type Stamp = number;

export const MISSING: Stamp = 0;

/** A file as a build saw it: its path from the root, its stamp, and the hash of its bytes. */
export type FileState = readonly [path: string, stamp: Stamp, hash: string];

/** FAT counts in steps of two seconds. */
const COARSE_CLOCK_MS = 3000;
/** Other file systems record fractions of a second, from a clock that ticks at least every 16 ms. */
const FINE_CLOCK_MS = 40;

const NO_THROW = { throwIfNoEntry: false } as const;

/** Nothing if the path cannot be reached. Whoever then reads it learns why. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, NO_THROW);
  } catch {
    return undefined;
  }
}

/** The stamp to compare with a recorded one. */
export function currentStamp(path: string): Stamp {
  const stats = statOf(path);
  return stats ? fold(stats) : MISSING;
}

/** The stamp to record. Take the stats before reading, so that a change in between shows later. */
export function recordedStamp(stats: Stats | undefined): Stamp {
  if (!stats) return MISSING;
  const tick = hasCoarseClock(stats) ? COARSE_CLOCK_MS : FINE_CLOCK_MS;
  return Math.abs(Date.now() - stats.ctimeMs) < tick ? -fold(stats) : fold(stats);
}

/** For a file that we have just written. Nobody else has a reason to write it within the same short tick. */
export function writtenStamp(stats: Stats): Stamp {
  return hasCoarseClock(stats) ? -fold(stats) : fold(stats);
}

function hasCoarseClock(stats: Stats): boolean {
  return stats.ctimeMs % 10 === 0;
}

/** The change time cannot be set back by a user, so it keeps all its bits. The sum stays below 2^53. */
function fold(stats: Stats): Stamp {
  const rest = Math.imul(stats.size, 0x9e3779b1) ^ Math.imul(stats.ino, 0x85ebca6b) ^ (stats.mtimeMs * 1000);
  return Math.round(stats.ctimeMs * 1000) + (rest >>> 0) * 0x100000;
}
