import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { rootOfKind } from './file-kind.ts';
import { JsonFile } from './json-file.ts';
import type { Macro } from './model.ts';
import { readSubgraphs } from './read-declarations.ts';

export interface LibraryResult {
  /** Those that were read without an error. */
  readonly macros: readonly Macro[];
  /** False for JSON that is something else, which has an error that says what. */
  readonly isLibrary: boolean;
  readonly diagnostics: Diagnostic[];
}

export function readLibrary(text: string, path: string): LibraryResult {
  const file = new JsonFile(text, path);
  const root = rootOfKind(file, 'library');
  const { diagnostics } = file;
  if (!root) return { macros: [], isLibrary: file.root === undefined, diagnostics };
  const macros = readSubgraphs(file, file.objects(root, 'subgraphs'), []);
  // Paths in a library start with `subgraphs` and the macro's index.
  const damaged = new Set(diagnostics.filter((found) => hasErrors([found])).map((found) => found.path?.[1]));
  return { macros: macros.filter((macro) => !damaged.has(macro.graph.path[1])), isLibrary: true, diagnostics };
}
