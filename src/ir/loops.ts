import type { Each } from './program.ts';
import { forEachStatement } from './walk.ts';

/**
 * Whether a loop can walk its collection where it lies, with no copy, because nothing can change it meanwhile. A wait
 * lets other code run, and so does a call of a handler or a routine.
 */
export function walksInPlace({ collection, block }: Each): boolean {
  if (collection.kind !== 'variable' && collection.kind !== 'local') return false;
  if (collection.kind === 'local' && collection.local.storage !== 'block') return false;
  let isUndisturbed = true;
  forEachStatement(block, (statement) => {
    const { kind } = statement;
    const runsOtherCode = kind === 'wait' || kind === 'dispatch' || kind === 'gosub';
    const changesIt = kind === 'store' && collection.kind === 'variable' && statement.variable === collection.variable;
    if (runsOtherCode || changesIt) isUndisturbed = false;
  });
  return isUndisturbed;
}
