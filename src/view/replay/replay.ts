import type { MacroCall } from '../../diagnostics/diagnostic.ts';
import type { ErrorStep, JsonValue, NodeStep, OutputStep, Trace, TracedNode } from '../../run/trace-format.ts';

export type Values = Readonly<Record<string, JsonValue>>;

/** The last time that one copy of a node ran in one instance. */
export interface NodeRun {
  /** The stop at which it last took or gave a value. */
  readonly stop: number;
  readonly inputs: Values;
  readonly outputs: Values;
}

export interface InstanceState {
  /** By place in the trace's `nodes`. */
  readonly runs: Map<number, NodeRun>;
  readonly variables: Map<string, { readonly value: JsonValue; readonly stop: number }>;
}

export interface OutputLine {
  readonly step: OutputStep | ErrorStep;
  readonly stop: number;
}

/** Whether `calls` starts with `prefix`. */
export function isCalledThrough(calls: readonly MacroCall[], prefix: readonly MacroCall[]): boolean {
  return prefix.every(({ graph, node }, depth) => calls[depth]?.graph === graph && calls[depth].node === node);
}

/** A position in a trace, and the state there. It stops at each node that runs, just after that node, and at each error. */
export class Replay {
  /** Everything that was printed, logged or failed, before the position and after. */
  readonly output: OutputLine[] = [];
  private readonly stops: { readonly step: NodeStep | ErrorStep; end: number }[] = [];
  private readonly stopOfStep: Int32Array;
  private instances = new Map<number, InstanceState>();
  private applied = 0;
  position = 0;

  readonly trace: Trace;

  constructor(trace: Trace) {
    this.trace = trace;
    this.stopOfStep = new Int32Array(trace.steps.length);
    for (const [index, step] of trace.steps.entries()) {
      const last = this.stops.at(-1);
      if (step.kind === 'enter' || step.kind === 'error') {
        this.stops.push({ step, end: index + 1 });
      } else if (last?.end === index && last.step.frame === step.frame) {
        // A loop's next index, or another instance's variables, are not the doing of the node before them.
        const isOwn =
          (!('instance' in step) || step.instance === last.step.instance) &&
          (!('node' in step) || step.node === last.step.node);
        if (isOwn) last.end++;
      }
      this.stopOfStep[index] = this.stops.length - (this.stops.at(-1)?.end === index + 1 ? 1 : 0);
      if ('text' in step) this.output.push({ step, stop: this.stopOfStep[index]! });
    }
    // What follows the last node would otherwise never be seen.
    if (this.stops.length > 0) this.stops.at(-1)!.end = trace.steps.length;
    for (const [index, { step, stop }] of this.output.entries()) {
      if (stop >= this.length) this.output[index] = { step, stop: this.length - 1 };
    }
    this.seek(0);
  }

  get length(): number {
    return this.stops.length;
  }

  /** Undefined if no node ran. */
  get step(): NodeStep | ErrorStep | undefined {
    return this.stops[this.position]?.step;
  }

  get node(): TracedNode | undefined {
    return this.nodeAt(this.position);
  }

  stateOf(instance: number): InstanceState {
    if (!this.instances.has(instance)) this.instances.set(instance, { runs: new Map(), variables: new Map() });
    return this.instances.get(instance)!;
  }

  seek(position: number): void {
    this.position = Math.max(0, Math.min(position, this.length - 1));
    const end = this.stops[this.position]?.end ?? 0;
    if (end < this.applied) [this.instances, this.applied] = [new Map(), 0];
    for (; this.applied < end; this.applied++) this.apply(this.applied);
  }

  /** Moves to the nearest stop in a direction that passes the test, or else to that end of the trace. */
  run(direction: 1 | -1, stopsAt: (step: NodeStep | ErrorStep, node: TracedNode | undefined) => boolean): void {
    let at = this.position + direction;
    while (this.stops[at] && !stopsAt(this.stops[at]!.step, this.nodeAt(at))) at += direction;
    this.seek(at);
  }

  private nodeAt(position: number): TracedNode | undefined {
    return this.trace.nodes[this.stops[position]?.step.node ?? -1];
  }

  private apply(index: number): void {
    const step = this.trace.steps[index]!;
    if (!('values' in step)) return;
    const stop = this.stopOfStep[index]!;
    const { runs, variables } = this.stateOf(step.instance);
    if (step.kind === 'variables') {
      for (const [name, value] of Object.entries(step.values)) variables.set(name, { value, stop });
    } else if (step.kind === 'enter') {
      runs.set(step.node, { stop, inputs: step.values, outputs: {} });
    } else {
      runs.set(step.node, { stop, inputs: runs.get(step.node)?.inputs ?? {}, outputs: step.values });
    }
  }
}

/** A traced value on one line. A number that JSON cannot hold is shown without its wrapper. */
export function showTraced(value: JsonValue): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(showTraced).join(', ')}]`;
  const entries = Object.entries(value);
  const [tag, inner] = entries.length === 1 ? entries[0]! : [];
  if ((tag === 'int' || tag === 'float') && typeof inner === 'string') return inner;
  return `{${entries.map(([key, part]) => `${key}: ${showTraced(part)}`).join(', ')}}`;
}
