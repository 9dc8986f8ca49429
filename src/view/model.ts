import type { Diagnostic, MacroCall } from '../diagnostics/diagnostic.ts';
import type { Trace } from '../run/trace-format.ts';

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
  | 'trait'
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
  /** On the project map, the key of the document that it stands for. */
  readonly document?: string;
  readonly mark?: Mark;
}

export interface WireView {
  readonly source: string;
  readonly sourcePin: string;
  readonly target: string;
  readonly targetPin: string;
  readonly mark?: Mark;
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

export type DocumentKind = 'class' | 'material' | 'library';

export interface DocumentEntry {
  /** Its file, which is unique where names need not be. */
  readonly key: string;
  readonly kind: DocumentKind;
  readonly name: string;
}

export interface Declaration {
  readonly section: 'Variables' | 'Events' | 'Traits' | 'Components';
  readonly name: string;
  readonly detail: string;
  readonly hue: Hue;
}

/** A place that a list can jump to. */
export interface Place {
  /** A document's key. Empty for the project map. */
  readonly document: string;
  /** The document's first graph, if absent. */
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
  /** By node type. */
  readonly help: readonly (readonly [type: string, text: string])[];
}

export interface CodeOrigin {
  readonly graph: string;
  readonly node: string;
  readonly calls: readonly MacroCall[];
}

/** Lines and columns count from 0, in UTF-16 units. The end is just past the last character. */
export type CodeSpan = readonly [origin: number, line: number, column: number, endLine: number, endColumn: number];

export interface Listing {
  readonly title: string;
  readonly lines: readonly string[];
  /** Each comes before those inside it. */
  readonly spans: readonly CodeSpan[];
}

export interface CodeView {
  readonly origins: readonly CodeOrigin[];
  readonly listings: readonly Listing[];
}

export interface ChangeView extends Place {
  readonly mark: Mark;
  readonly text: string;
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
  readonly hasTrace: boolean;
  /** Present in a diff, which has no code. */
  readonly changes?: readonly ChangeView[];
}

export interface MapView {
  readonly graph: GraphView;
  /** How many classes are still to be read. Ask again until there are none. */
  readonly pending: number;
}

/** What the page can ask for, of the server or of its own HTML. Those of a document take its key. */
export interface Resources {
  readonly index: ProjectIndex;
  readonly map: MapView;
  readonly trace: Trace;
  readonly document: DocumentView;
  readonly code: CodeView;
}

export function resourcePath(kind: keyof Resources, key?: string): string {
  return key === undefined ? `api/${kind}` : `api/${kind}?key=${encodeURIComponent(key)}`;
}
