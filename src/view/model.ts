import type { Diagnostic, MacroCall } from '../diagnostics/diagnostic.ts';
import type { Subject, Use } from '../graph/uses.ts';
import type { Point } from './drawing/geometry.ts';

/* What the page and the SVG draw. All of it is plain JSON, and none of it is markup. */

export type Mark = 'added' | 'removed' | 'changed';

/** Decides the colour of a node's header. The last five are for the project map. */
export type NodeStyle =
  | 'event'
  | 'function'
  | 'pure'
  | 'flow'
  | 'getter'
  | 'setter'
  | 'macro'
  | 'boundary'
  | 'publish'
  | 'host'
  | 'reroute'
  | 'unknown'
  | DocumentKind
  | 'signal';

/** Decides the colour of a pin and its wires. A collection has its elements' hue. */
export type Hue = 'exec' | 'bool' | 'int' | 'float' | 'string' | 'entity' | 'component' | 'vector' | 'data' | 'any';

export interface PinView {
  readonly id: string;
  readonly label: string;
  readonly type: string;
  readonly hue: Hue;
  readonly isCollection?: true;
  readonly literal?: string;
  /** The literal as `#rrggbb`, if it is a colour. */
  readonly swatch?: string | undefined;
  /** A row with no socket, for a property that is not a pin's. */
  readonly isSetting?: true;
  readonly mark?: Mark;
  /** In a diff, the literal that was replaced. */
  readonly before?: string;
}

export interface NodeView {
  readonly id: string;
  readonly type: string;
  readonly title: string;
  readonly style: NodeStyle;
  readonly x: number;
  readonly y: number;
  readonly inputs: readonly PinView[];
  readonly outputs: readonly PinView[];
  /** The id of the macro that it calls. */
  readonly macro?: string;
  /** For a node that makes a colour from literals, that colour as `#rrggbb`. */
  readonly swatch?: string | undefined;
  /** A box of the project map has no pins. */
  readonly isBox?: true;
  readonly mark?: Mark;
}

export interface WireView {
  readonly source: string;
  readonly sourcePin: string;
  readonly target: string;
  readonly targetPin: string;
  readonly mark?: Mark;
  /** On the project map, the colour of the arrow and the points that it passes through, from tail to head. */
  readonly arrow?: { readonly hue: Hue; readonly route: readonly Point[] };
}

export interface CommentView {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** `#rrggbb`. */
  readonly colour: string;
}

export interface GraphView {
  /** `main`, or a macro's id. */
  readonly id: string;
  readonly title: string;
  /** The library that a macro comes from, if it is not the document's own. */
  readonly library?: string;
  readonly nodes: readonly NodeView[];
  readonly wires: readonly WireView[];
  readonly comments: readonly CommentView[];
}

/** Only a diff shows a trait as a document. */
export type DocumentKind = 'class' | 'material' | 'library' | 'trait';

export interface DocumentEntry {
  /** Its file, which is unique where names need not be. */
  readonly key: string;
  readonly kind: DocumentKind;
  readonly name: string;
}

export interface Declaration {
  readonly section: 'Variables' | 'Events' | 'Macros' | 'Methods' | 'Traits' | 'Components';
  readonly name: string;
  readonly detail: string;
  readonly hue: Hue;
  /** What to look for to list its uses. */
  readonly subject?: Subject | undefined;
  readonly mark?: Mark | undefined;
  /** In a diff, what a changed declaration was. */
  readonly before?: string | undefined;
}

/** A place that a list can jump to. */
export interface Place {
  /** A document's key. Empty for the project map. */
  readonly document: string;
  /** The document's first graph, if absent. On the map, the id of the box whose neighbourhood is shown. */
  readonly graph?: string | undefined;
  readonly calls?: readonly MacroCall[] | undefined;
  readonly node?: string | undefined;
}

export interface DocumentView extends DocumentEntry {
  readonly description: string;
  /** The main graph, its own macros, then the library macros that it reaches. Empty if the file cannot be read. */
  readonly graphs: readonly GraphView[];
  readonly declarations: readonly Declaration[];
  readonly diagnostics: readonly Diagnostic[];
  readonly uses: readonly Use[];
  /** By node type. */
  readonly help: readonly (readonly [type: string, text: string])[];
}

/** One copy of a node: a macro's nodes have a copy for each chain of calls that leads to them. */
export interface Site {
  readonly graph: string;
  readonly node: string;
  readonly calls: readonly MacroCall[];
}

/** The columns of a line that came from one node. They count from 0, in UTF-16 units, and `to` is just past the end. */
export type CodePart = readonly [origin: number, from: number, to: number];

export interface CodeLine {
  readonly text: string;
  /** The node that the line as a whole came from, as a place in `origins`. */
  readonly owner?: number | undefined;
  /** Each comes before those inside it. */
  readonly parts: readonly CodePart[];
}

export interface Listing {
  readonly title: string;
  readonly lines: readonly CodeLine[];
}

export interface CodeView {
  readonly origins: readonly Site[];
  readonly listings: readonly Listing[];
  /** Nodes whose value the optimiser takes from another node that computes the same, as places in `origins`. */
  readonly merges: readonly (readonly [merged: number, into: number])[];
}

export interface ChangeView extends Place {
  /** `error` stands for a file that could not be compared. */
  readonly mark: Mark | 'error';
  readonly text: string;
}

/** The trace that the page replays. */
export interface TraceFile {
  /** When the file was last written, in milliseconds. An exported page has it only for a trace without revisions. */
  readonly savedAt?: number | undefined;
}

export interface ProjectIndex {
  readonly title: string;
  readonly documents: readonly DocumentEntry[];
  /** Null until the served project has been checked. */
  readonly diagnostics: readonly Diagnostic[] | null;
  /** What stopped the last check, such as a config that no longer loads. */
  readonly failure?: string | undefined;
  /** The key of the document to show first. */
  readonly start?: string | undefined;
  readonly hasMap: boolean;
  readonly hasProfile?: boolean;
  readonly hasCoverage?: boolean;
  readonly trace?: TraceFile | undefined;
  /** Present in a diff, which has no code. */
  readonly changes?: readonly ChangeView[];
}

/** An exec node that no scenario ran, or that has an output which none took. */
export interface CoverageGap {
  readonly class: string;
  readonly graph: string;
  readonly node: string;
  readonly ran: boolean;
  readonly text: string;
}

export interface CoverageView {
  /** These count exec nodes. */
  readonly ran: number;
  readonly total: number;
  readonly gaps: readonly CoverageGap[];
  /** The classes that have changed or gone since, and are left out. */
  readonly outdated: readonly string[];
}
