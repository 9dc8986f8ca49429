import { hash } from 'node:crypto';
import type { BlueprintDocument } from '../graph/model.ts';
import { reachedLibraryMacros } from '../graph/node-types.ts';
import type { Environment } from '../passes/environment.ts';
import { classMeaning, macroMeaning } from '../project/kinds/meaning.ts';

/**
 * Names one version of a class and of the library macros that it runs. A trace stores it, so that the viewer can tell
 * when the graph has changed since. Moving nodes or editing comments leaves it as it is.
 */
export function revisionOf(document: BlueprintDocument, environment: Pick<Environment, 'macro'>): string {
  const macros = reachedLibraryMacros(document, (id) => environment.macro(id));
  return hash('sha256', [classMeaning(document), ...macros.map(macroMeaning).sort()].join()).slice(0, 16);
}
