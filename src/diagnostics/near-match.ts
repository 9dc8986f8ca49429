import { distance } from 'fastest-levenshtein';

/** Comparing two names takes the product of their lengths, and nobody has typed one that is longer than this. */
const LONGEST_NAME = 256;

/** The candidate that a misspelt name most likely meant. Ties go to the first in byte order, whatever the input's. */
export function nearMatch(name: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = maxEdits ?? (name.length < 5 ? 1 : Math.max(2, Math.floor(name.length / 3)));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > bestDistance) continue;
    const edits = editsBetween(wanted, candidate.toLowerCase());
    if (edits >= wanted.length || edits > bestDistance) continue;
    if (edits < bestDistance || best === undefined || candidate < best) best = candidate;
    bestDistance = edits;
  }
  return best;
}

/** Two neighbouring letters typed in the wrong order are one slip, not two. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2) ? 1 : 2;
}

/** The sentence to append to a message, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean \`${suggestion}\`?`;
}
