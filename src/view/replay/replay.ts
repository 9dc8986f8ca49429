import type { JsonValue, NodeStep, Trace, TracedFailure, TracedNode, TraceStep } from '../../run/trace-format.ts';

export type Values = Readonly<Record<string, JsonValue>>;

/** A moment that the replay can show: just after a node ran, a run-time error, or a failure of the scenario. */
export interface Stop {
  /** Its place among all the stops. */
  readonly index: number;
  readonly kind: 'node' | 'error' | 'failure';
  readonly frame: number;
  /** A place in the trace's `instances`. A failure that came before any node has none. */
  readonly instance: number | undefined;
  /** For a failure, the node that last wrote the variable in question, or else the last that ran. */
  readonly node: TracedNode | undefined;
  /** How many of the trace's steps have happened. */
  readonly end: number;
  /** The message of an error or a failure. */
  readonly text?: string;
  /** The same for all the stops of one call of a handler by the world, across its waits. An old trace does not say. */
  readonly invocation: number | undefined;
  /** How many dispatches are nested around it, and the stop of the innermost. */
  readonly depth: number;
  readonly caller: Stop | undefined;
}

export interface OutputLine {
  readonly kind: 'print' | 'log' | 'error' | 'failure';
  readonly text: string;
  readonly frame: number;
  readonly instance: number | undefined;
  readonly stop: number;
}

/** The last time that one copy of a node ran in one instance. Times are places in the trace's `steps`. */
export interface NodeRun {
  readonly node: TracedNode;
  readonly entered: number;
  /** When it last gave its outputs, which a loop does for each pass. It is `entered` if it has given none. */
  readonly exited: number;
  readonly inputs: Values;
  readonly outputs: Values;
}

/** A value that a variable took. */
export interface Change {
  readonly value: JsonValue;
  /** The first stop that shows it. */
  readonly stop: number;
}

interface Timed<Value> {
  readonly time: number;
  readonly value: Value;
}

interface History {
  readonly nodes: Map<TracedNode, Record<NodeStep['kind'], Timed<Values>[]>>;
  readonly variables: Map<string, Timed<Change>[]>;
}

/** A variable of an instance, which is a place in the trace's `instances`. */
export interface VariableOf {
  readonly instance: number;
  readonly name: string;
}

/** A trace, indexed so that the state at any stop can be looked up without playing the steps before it. */
export class Replay {
  readonly trace: Trace;
  readonly stops: (Omit<Stop, 'end'> & { end: number })[];
  readonly output: OutputLine[];
  private readonly histories: Map<number | undefined, History>;
  /** By the index of a stop. */
  private readonly changes: Map<number, VariableOf[]>;
  /** By invocation. */
  private readonly lastStops: Map<number | undefined, Stop>;

  /** With `earlier`, the trace's lists go on from that replay's. Its indexes are taken over, so it must not be used again. */
  constructor(trace: Trace, earlier?: Replay) {
    this.trace = earlier ? joinTraces(earlier.trace, trace) : trace;
    this.stops = earlier?.stops ?? [];
    this.output = earlier?.output ?? [];
    this.histories = earlier?.histories ?? new Map();
    this.changes = earlier?.changes ?? new Map();
    this.lastStops = earlier?.lastStops ?? new Map();
    const [start, end] = [earlier?.trace.steps.length ?? 0, this.trace.steps.length];
    const failures = Map.groupBy(trace.failures ?? [], ({ after }) => Math.max(start, Math.min(after, end)));
    for (const [at, step] of trace.steps.entries()) {
      for (const failure of failures.get(start + at) ?? []) this.addFailure(failure, start + at);
      this.addStep(step, start + at);
    }
    for (const failure of failures.get(end) ?? []) this.addFailure(failure, end);
  }

  /** Where to open: at the first failure, or else at the first run-time error, or else at the start. */
  get opening(): number {
    const first = (wanted: OutputLine['kind']): number | undefined =>
      this.output.find(({ kind }) => kind === wanted)?.stop;
    return first('failure') ?? first('error') ?? 0;
  }

  /** The nodes that have run in an instance by a stop. */
  runsAt({ end }: Stop, instance: number): NodeRun[] {
    return [...this.historyOf(instance).nodes].flatMap(([node, { enter, exit }]) => {
      const entry = enter[countBefore(enter, end) - 1];
      if (!entry) return [];
      const last = exit[countBefore(exit, end) - 1];
      const given = last && last.time > entry.time ? last : undefined;
      return {
        node,
        entered: entry.time,
        exited: given?.time ?? entry.time,
        inputs: entry.value,
        outputs: given?.value ?? {},
      };
    });
  }

  /** Each variable of an instance with its last change by a stop, and the change before that. */
  variablesAt(
    { end }: Pick<Stop, 'end'>,
    instance: number,
  ): { name: string; last: Change; previous: Change | undefined }[] {
    return [...this.historyOf(instance).variables].flatMap(([name, changes]) => {
      const count = countBefore(changes, end);
      const last = changes[count - 1]?.value;
      return last ? { name, last, previous: changes[count - 2]?.value } : [];
    });
  }

  /** The variables that a stop is the first to show with another value than before. */
  changesAt({ index }: Stop): readonly VariableOf[] {
    return this.changes.get(index) ?? [];
  }

  private historyOf(instance: number | undefined): History {
    return this.histories.getOrInsertComputed(instance, () => ({ nodes: new Map(), variables: new Map() }));
  }

  private addStop(stop: Omit<Stop, 'index' | 'invocation' | 'depth' | 'caller'>): void {
    const { flow = [] } = this.trace;
    const [, invocation, depth = 0] = flow[countWhile(flow, ([step]) => step < stop.end) - 1] ?? [];
    // The dispatch that is open around a node is the last node before it that ran less deeply.
    let caller = this.lastStops.get(invocation);
    while (caller && caller.depth >= depth) caller = caller.caller;
    const added = { ...stop, index: this.stops.length, invocation, depth, caller };
    this.stops.push(added);
    this.lastStops.set(invocation, added);
  }

  private addStep(step: TraceStep, time: number): void {
    const { frame } = step;
    const previous = this.stops.at(-1);
    const node = 'node' in step ? this.trace.nodes[step.node ?? -1] : undefined;
    if (step.kind === 'enter') this.addStop({ kind: 'node', frame, instance: step.instance, node, end: time + 1 });
    else if (step.kind === 'error')
      this.addStop({ kind: 'error', frame, instance: step.instance, node, end: time + 1, text: step.text });
    else if (previous?.end === time && this.isDoingOf(previous, step, time)) previous.end++;

    const owner = this.stops.at(-1);
    if ('text' in step) {
      // The runner does not say who printed a line. It is whichever instance is running.
      this.output.push({ kind: step.kind, text: step.text, frame, instance: owner?.instance, stop: owner?.index ?? 0 });
    } else if (step.kind === 'variables') {
      const stop = owner?.end === time + 1 ? owner.index : this.stops.length;
      const { variables } = this.historyOf(step.instance);
      for (const [name, value] of Object.entries(step.values)) {
        const count = variables.getOrInsert(name, []).push({ time, value: { value, stop } });
        if (count > 1) this.changes.getOrInsert(stop, []).push({ instance: step.instance, name });
      }
    } else if (node) {
      const history = this.historyOf(step.instance).nodes.getOrInsertComputed(node, () => ({ enter: [], exit: [] }));
      history[step.kind].push({ time, value: step.values });
    }
  }

  /** Whether a step that directly follows a stop's steps is that node's own doing, and not what a scenario or a loop did next. */
  private isDoingOf({ kind, frame, instance, node }: Stop, step: TraceStep, time: number): boolean {
    if (kind !== 'node' || frame !== step.frame) return false;
    if (!('instance' in step)) return true;
    const before = this.trace.steps[time - 1]?.kind;
    if (step.instance !== instance) return false;
    if (step.kind !== 'variables') return before !== 'exit' && this.trace.nodes[step.node ?? -1] === node;
    return before === 'enter' && Object.keys(step.values).every((name) => node?.nodeType === `set_${name}`);
  }

  private addFailure({ text, frame, instance: name, variable }: TracedFailure, end: number): void {
    const last = this.stops.at(-1);
    const named = this.trace.instances.findIndex((it) => it.name === name);
    const instance = named >= 0 ? named : last?.instance;
    // A run-time error that fails the scenario already has its stop.
    if (!(last?.kind === 'error' && last.end === end && variable === undefined)) {
      const written =
        this.stops[
          this.historyOf(instance)
            .variables.get(variable ?? '')
            ?.at(-1)?.value.stop ?? -1
        ];
      const isWriter = written?.instance === instance && written?.node?.nodeType === `set_${variable}`;
      const { node } = (isWriter ? written : this.stops.findLast((stop) => stop.instance === instance)) ?? {};
      this.addStop({ kind: 'failure', frame, instance, node, end, text });
    }
    this.output.push({ kind: 'failure', text, frame, instance, stop: this.stops.length - 1 });
  }
}

function joinTraces(earlier: Trace, later: Trace): Trace {
  return {
    ...later,
    instances: earlier.instances.concat(later.instances),
    nodes: earlier.nodes.concat(later.nodes),
    steps: earlier.steps.concat(later.steps),
    failures: earlier.failures?.concat(later.failures ?? []),
    flow: earlier.flow?.concat(later.flow ?? []),
  };
}

/** How many items, from the start of a sorted list, pass the test. */
export function countWhile<Item>(sorted: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = sorted[middle];
    if (item !== undefined && passes(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function countBefore(history: readonly Timed<unknown>[], end: number): number {
  return countWhile(history, ({ time }) => time < end);
}

/** A traced value on one line. A number that JSON cannot hold is shown without its wrapper. */
export function showTraced(value: JsonValue): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(showTraced).join(', ')}]`;
  const entries = Object.entries(value);
  const [tag, inner] = (entries.length === 1 && entries[0]) || [];
  if ((tag === 'int' || tag === 'float') && typeof inner === 'string') return inner;
  return `{${entries.map(([key, part]) => `${key}: ${showTraced(part)}`).join(', ')}}`;
}
