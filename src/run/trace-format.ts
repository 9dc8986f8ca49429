import type { MacroCall } from '../diagnostics/diagnostic.ts';

/** A value as scenarios write it: see docs/guide/testing.md. An entity is the name of its instance, `#7` or null. */
export type JsonValue = null | boolean | number | string | readonly JsonValue[] | { readonly [key: string]: JsonValue };

export const TRACE_FORMAT = 'pulsar-trace';
export const TRACE_VERSION = 1;

/** A `*.trace.json` file. Both back ends give the same bytes. */
export interface Trace {
  readonly format: typeof TRACE_FORMAT;
  readonly version: typeof TRACE_VERSION;
  /** The scenario's file, or the classes that ran. */
  readonly title: string;
  /** In the order of their first step. */
  readonly instances: readonly TracedInstance[];
  readonly nodes: readonly TracedNode[];
  readonly steps: readonly TraceStep[];
  /** The run went on after the limit on steps. */
  readonly truncated: boolean;
  /** By class, the version that ran, from `revisionOf`. Traces of version 0.1 lack this. */
  readonly revisions?: Readonly<Record<string, string | undefined>> | undefined;
  /** Why the scenario failed. Traces of version 0.1 lack this. */
  readonly failures?: readonly TracedFailure[] | undefined;
  /** Traces of version 0.1 lack this. */
  readonly flow?: readonly FlowChange[] | undefined;
}

/**
 * From the step at this place on, nodes run in this invocation, inside this many dispatches. An invocation is one call
 * of a handler by the world, and keeps its number across its waits.
 */
export type FlowChange = readonly [step: number, invocation: number, depth: number];

export interface TracedFailure {
  readonly text: string;
  /** How many steps had been recorded when it happened. */
  readonly after: number;
  readonly frame: number;
  /** The instance's name and the variable, if an `expect` step failed. */
  readonly instance?: string | undefined;
  readonly variable?: string | undefined;
}

export interface TracedInstance {
  /** As in `spawn`; `#7` for one that a graph spawned. */
  readonly name: string;
  readonly class: string;
}

export interface TracedNode {
  readonly class: string;
  /** `main`, or a macro's id. */
  readonly graph: string;
  /** The id within `graph`. */
  readonly node: string;
  readonly nodeType: string;
  /** The macro calls that led to this copy of the node, outermost first. */
  readonly calls: readonly MacroCall[];
}

export type TraceStep = NodeStep | VariablesStep | OutputStep | ErrorStep;

interface StepParts {
  /** From 1. A scenario's step between two frames counts as part of the earlier. */
  readonly frame: number;
}

export interface NodeStep extends StepParts {
  readonly kind: 'enter' | 'exit';
  /** Places in `instances` and `nodes`. */
  readonly instance: number;
  readonly node: number;
  /** By pin: inputs on `enter`, outputs on `exit`. */
  readonly values: Readonly<Record<string, JsonValue>>;
}

/** All of an instance's variables when it starts, and afterwards those that have just changed. */
export interface VariablesStep extends StepParts {
  readonly kind: 'variables';
  readonly instance: number;
  readonly values: Readonly<Record<string, JsonValue>>;
}

export interface OutputStep extends StepParts {
  readonly kind: 'print' | 'log';
  readonly text: string;
}

export interface ErrorStep extends StepParts {
  readonly kind: 'error';
  readonly instance: number;
  readonly node: number | null;
  readonly text: string;
}
