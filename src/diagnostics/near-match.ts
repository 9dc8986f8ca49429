import { distance } from 'fastest-levenshtein';

/** The candidate that a misspelt name most likely meant. Ties go to the first in byte order, whatever the input's. */
export function nearMatch(name: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = maxEdits ?? Math.max(2, Math.floor(name.length / 3));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > bestDistance) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits >= wanted.length || edits > bestDistance) continue;
    if (edits < bestDistance || best === undefined || candidate < best) best = candidate;
    bestDistance = edits;
  }
  return best;
}

/** The sentence to append to a message, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean \`${suggestion}\`?`;
}
