import { wrongKindOfFile } from '../diagnostics/catalogue/files.ts';
import { type At, isObject, type JsonFile, type JsonObject } from './json-file.ts';

const DESCRIPTIONS = {
  asset: 'a graph',
  document: 'a graph',
  bare: 'a graph',
  library: 'a macro library',
  trait: 'a trait',
  scenario: 'a test scenario',
  dump: "the editor's debug dump, which has no pins or wires",
  module: 'a compiled module',
  list: 'a JSON list',
  other: 'some other JSON',
};

export type FileKind = keyof typeof DESCRIPTIONS;

/** What a JSON file holds, by its keys alone: `format_version` does not tell the forms apart. */
export function kindOf(root: unknown): FileKind {
  if (!isObject(root)) return Array.isArray(root) ? 'list' : 'other';
  if ('main_graph' in root) return 'asset';
  if ('entry_graph' in root && 'graphs' in root) return 'document';
  if (isBareGraph(root)) return 'bare';
  // An asset that has lost its main graph is a damaged class, not something to pass over.
  if ('blueprint_metadata' in root || 'local_macros' in root || 'local_events' in root) return 'asset';
  if ('subgraphs' in root) return 'library';
  if ('methods' in root && ('typeKind' in root || 'display_name' in root)) return 'trait';
  if ('editor_nodes' in root) return 'dump';
  if ('functions' in root || 'event_programs' in root) return 'module';
  return 'steps' in root ? 'scenario' : 'other';
}

function isBareGraph(root: JsonObject): boolean {
  if ('nodes' in root && 'connections' in root) return true;
  return isObject(root.nodes) && Object.values(root.nodes).some((node) => isObject(node) && 'node_type' in node);
}

/** The file's top level if it is of the wanted kind, where the three forms of graph count as one. */
export function rootOfKind(file: JsonFile, wanted: FileKind): At | undefined {
  if (file.root === undefined) return undefined;
  const found = DESCRIPTIONS[kindOf(file.root)];
  if (found === DESCRIPTIONS[wanted]) return { value: file.root as JsonObject, path: [] };
  file.report(wrongKindOfFile, [], DESCRIPTIONS[wanted], found);
  return undefined;
}
