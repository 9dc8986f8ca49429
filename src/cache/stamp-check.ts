import { absolutePath } from '../platform/paths.ts';
import { currentStamp } from './stamp.ts';

const UNCHECKED = 0;
const UNTOUCHED = 1;
export const TOUCHED = 2;

/** Files to compare with their stamps. Several threads can work on one check, and none ever waits for another. */
export interface StampCheck {
  readonly root: string;
  readonly paths: readonly string[];
  readonly stamps: Float64Array;
  /** One for each path. */
  readonly verdicts: Uint8Array;
}

/** Checks whatever the helpers have not. */
export function checkForwards(check: StampCheck): void {
  for (let at = 0; at < check.paths.length; at++) if (check.verdicts[at] === UNCHECKED) judge(check, at);
}

/** A helper's share: from here back to the first path that another thread has checked. */
export function checkBackwards(check: StampCheck, from: number): void {
  for (let at = from; check.verdicts[at] === UNCHECKED; at--) judge(check, at);
}

function judge({ root, paths, stamps, verdicts }: StampCheck, at: number): void {
  verdicts[at] = currentStamp(absolutePath(root, paths[at] ?? '')) === stamps[at] ? UNTOUCHED : TOUCHED;
}
