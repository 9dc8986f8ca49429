import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { DocumentView, GraphView, NodeView, Place, ProjectIndex } from '../model.ts';

/** What the page is showing. Every panel draws itself from this. */
export interface Screen {
  readonly index: ProjectIndex;
  readonly place: Place;
  /** Undefined on the project map. */
  readonly document: DocumentView | undefined;
  readonly graph: GraphView | undefined;
  readonly node: NodeView | undefined;
}

/** Shows a place, and brings its node into view. */
export type Go = (place: Place) => void;

export const MAP: Place = { document: '' };

/** Where a macro call or a node of the map leads. */
export function placeInside({ place, document, graph }: Screen, node: NodeView): Place | undefined {
  if (node.document !== undefined) return { document: node.document };
  if (!graph || !document?.graphs.some(({ id }) => id === node.macro)) return undefined;
  const calls = [...(place.calls ?? []), { graph: graph.id, node: node.id }];
  return { document: place.document, graph: node.macro, calls };
}

export function placeOfFault(found: Diagnostic, { documents }: ProjectIndex): Place | undefined {
  const { graph, node, calls } = found;
  const atFile = documents.find(({ key }) => key === found.file);
  // A fault inside a library's macro belongs to the class that called it.
  const owner = atFile && atFile.kind !== 'library' ? atFile : documents.find(({ name }) => name === found.class);
  const entry = owner ?? atFile;
  return entry && { document: entry.key, graph, node, calls };
}

/** Each file's faults, moved to its node on the project map. */
export function faultsOnMap({ diagnostics }: ProjectIndex): Diagnostic[] {
  return (diagnostics ?? []).map((found) => ({ ...found, graph: 'main', node: found.file, pin: undefined, calls: [] }));
}
