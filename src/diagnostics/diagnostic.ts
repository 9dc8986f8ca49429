export type Severity = 'error' | 'warning';

/** A key path into a JSON file. */
export type JsonPath = readonly (string | number)[];

/** One macro call on the way to a node. */
export interface MacroCall {
  readonly graph: string;
  readonly node: string;
  /** These are added by `locateDiagnostics`. */
  readonly nodeType?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

/** A wire between a diagnostic's node and another. */
export interface Neighbour {
  /** The side of the diagnostic's node that the wire is on, and its pin there. */
  readonly side: 'input' | 'output';
  readonly pin: string;
  readonly node: string;
  /** Absent if the wire leads to no node. */
  readonly nodeType?: string;
  readonly nodePin: string;
}

/** Where a fault is. Passes give the graph, node and pin; `locateDiagnostics` adds the line from the file's text. */
export interface Place {
  /** Relative to the project root, with `/`. */
  file?: string;
  line?: number;
  column?: number;
  class?: string;
  /** `main`, or a macro's id. */
  graph?: string;
  node?: string;
  pin?: string;
  /** The macro calls that led to the node, outermost first. */
  calls?: readonly MacroCall[];
  /** For a fault that is not on a node: where in the file's JSON it is. */
  path?: JsonPath;
}

export interface Diagnostic extends Place {
  severity: Severity;
  code: string;
  pass: string;
  message: string;
  /** What to do about it. */
  help?: string;
  /** What the node is and a few of its wires, so that a person can find it in the editor. */
  nodeType?: string;
  neighbours?: readonly Neighbour[];
}

/** An entry of the catalogue. Codes that start with `W` are warnings. */
export interface Fault<Details extends unknown[] = never> {
  readonly code: string;
  readonly pass: string;
  readonly title: string;
  /** For `pulsar explain` and the reference: why this is a fault. */
  readonly explanation: string;
  readonly help: string;
  readonly message: (...details: Details) => string;
}

export function defineFault<Details extends unknown[]>(fault: Fault<Details>): Fault<Details> {
  return fault;
}

export function diagnose<Details extends unknown[]>(
  fault: Fault<Details>,
  place: Place,
  ...details: Details
): Diagnostic {
  const { code, pass, help } = fault;
  const severity = code.startsWith('W') ? 'warning' : 'error';
  return { severity, code, pass, message: fault.message(...details), help, ...place };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === 'error');
}
