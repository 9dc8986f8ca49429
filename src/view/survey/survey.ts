import type { Subject, Use } from '../../graph/uses.ts';
import type { DocumentEntry, NodeStyle } from '../model.ts';

/* The page's questions about the whole project are answered from a survey: by the server, or by an exported page itself. */

export interface NodeOutline {
  readonly graph: string;
  readonly id: string;
  readonly type: string;
  readonly title: string;
  readonly style: NodeStyle;
  /** Its literals, as one text to search in. */
  readonly literals: string;
}

/** What the map, the search and the lists of uses need of one document. */
export interface Outline extends DocumentEntry {
  /** The nodes that are saved in its own file. */
  readonly nodes: readonly NodeOutline[];
  readonly declares: readonly Subject[];
  /** Traits go by their names here. Uses of node types are left out, since `nodes` has them. */
  readonly uses: readonly Use[];
}

export interface Survey {
  readonly outlines: readonly Outline[];
  readonly traits: readonly { readonly name: string; readonly extends: readonly string[] }[];
  /** How many documents are still to be read. */
  readonly pending: number;
}
