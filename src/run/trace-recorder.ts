import { BRANCH_MARK } from '../ir/branch-mark.ts';
import { callsOf } from '../ir/origin.ts';
import type { Origin, Trace as TraceStatement, Variable } from '../ir/program.ts';
import { bodiesOf, forEachStatement } from '../ir/walk.ts';
import type { Seen } from './debug/protocol.ts';
import type { Report } from './runner.ts';
import type { Failure } from './scenario/play-scenario.ts';
import type { Classes } from './scenario/scenario.ts';
import {
  type FlowChange,
  type JsonValue,
  TRACE_FORMAT,
  TRACE_VERSION,
  type Trace,
  type TracedFailure,
  type TracedInstance,
  type TracedNode,
  type TraceStep,
} from './trace-format.ts';
import { showValue } from './values.ts';

/** The node and variable records that a trace holds at most, so that a runaway loop cannot fill the disk. */
export const TRACE_LIMIT = 200_000;

/** What a class's program says of one node. */
interface NodeFacts {
  readonly origin: Origin;
  enter?: TraceStatement;
  exit?: TraceStatement;
  /** The declared variable that it sets. */
  sets?: Variable;
  /** Its place in the trace's `nodes`. */
  place?: number;
}

/** Builds a trace from the runner's reports. */
export class TraceRecorder {
  private readonly instances: TracedInstance[] = [];
  private readonly nodes: TracedNode[] = [];
  private steps: TraceStep[] = [];
  private failures: TracedFailure[] = [];
  private flow: FlowChange[] = [];
  /** The place in `steps` of each run-time error, by its `errorKey`. */
  private readonly errorPlaces = new Map<string, number>();
  private readonly revisions = new Map<string, string | undefined>();
  private truncated = false;
  private readonly instanceStates = new Map<string, { place: number; variables: Map<string, string> }>();
  private readonly factsByClass = new Map<string, Map<string, NodeFacts>>();

  classes: Classes;

  constructor(classes: Classes) {
    this.classes = classes;
  }

  /** After a hot reload, nodes are those of the new code. */
  reload(classes: Classes): void {
    this.classes = classes;
    this.factsByClass.clear();
  }

  record(report: Report): void {
    if (this.truncated) return;
    const { frame } = report;
    switch (report.kind) {
      case 'print':
      case 'log':
        this.steps.push({ kind: report.kind, frame, text: report.text });
        break;
      case 'error': {
        const facts = report.node === null ? undefined : this.factsOf(report.class).get(report.node);
        const node = facts ? this.placeOf(report.class, facts) : null;
        this.errorPlaces.getOrInsert(errorKey(report), this.steps.length);
        this.steps.push({ kind: 'error', frame, instance: this.stateOf(report).place, node, text: report.text });
        break;
      }
      case 'enter':
      case 'exit':
        this.recordNode(report);
        break;
      case 'variables': {
        const variables = this.classes.program(report.class)?.variables;
        const shown = Object.entries(report.values).map(([name, value]): [string, JsonValue] => {
          const type = variables?.find((variable) => variable.name === name)?.type;
          return [name, showValue(value, type, this.classes.dataType)];
        });
        this.recordVariables(report, shown);
        break;
      }
      case 'truncated':
        this.truncated = true;
        break;
      case 'called':
      case 'ran':
        break;
    }
  }

  /** Notes that the scenario has just failed. A failure that is about a run-time error is placed at that error. */
  fail({ text, error, instance, variable }: Failure, frame: number): void {
    const errorPlace = error && this.errorPlaces.get(errorKey(error));
    const after = errorPlace === undefined ? this.steps.length : errorPlace + 1;
    this.failures.push({ text, after, frame: error?.frame ?? frame, instance, variable });
  }

  finish(title: string): Trace {
    const { instances, nodes, steps, truncated } = this;
    const failures = this.failures.toSorted((a, b) => a.after - b.after);
    const revisions = Object.fromEntries(this.revisions);
    return {
      format: TRACE_FORMAT,
      version: TRACE_VERSION,
      title,
      instances,
      nodes,
      steps,
      truncated,
      revisions,
      failures,
      flow: this.flow,
    };
  }

  get stepCount(): number {
    return this.steps.length;
  }

  classesByInstance(): Map<string, string> {
    return new Map(this.instances.map((it) => [it.name, it.class]));
  }

  /** The trace so far, less the start of each list. */
  since({ instances, nodes, steps, failures, flow }: Seen, title: string): Trace {
    return {
      ...this.finish(title),
      instances: this.instances.slice(instances),
      nodes: this.nodes.slice(nodes),
      steps: this.steps.slice(steps),
      failures: this.failures.slice(failures),
      flow: this.flow.slice(flow),
    };
  }

  /** Records again after the limit was reached. */
  recordOn(): void {
    this.truncated = false;
  }

  /** Drops the oldest steps. One step for each instance takes their place, with its variables as they left them. */
  keepLast(count: number): void {
    const dropped = this.steps.splice(0, this.steps.length - count);
    const frame = this.steps[0]?.frame ?? 0;
    const latest = new Map<number, Readonly<Record<string, JsonValue>>>();
    for (const step of dropped) {
      if (step.kind === 'variables') latest.set(step.instance, { ...latest.get(step.instance), ...step.values });
    }
    const summaries = [...latest].map(
      ([instance, values]): TraceStep => ({ kind: 'variables', frame, instance, values }),
    );
    const moved = (place: number): number => Math.max(0, place - dropped.length) + summaries.length;
    this.steps = [...summaries, ...this.steps];
    this.failures = this.failures.map((failure) => ({ ...failure, after: moved(failure.after) }));
    const inForce = this.flow.findLastIndex(([step]) => step <= dropped.length);
    this.flow = this.flow.slice(Math.max(0, inForce)).map(([step, ...rest]) => [moved(step), ...rest]);
    for (const [key, place] of this.errorPlaces) {
      if (place < dropped.length) this.errorPlaces.delete(key);
      else this.errorPlaces.set(key, moved(place));
    }
  }

  private recordNode(report: Extract<Report, { kind: 'enter' | 'exit' }>): void {
    const { kind, frame } = report;
    const facts = this.factsOf(report.class).get(report.node);
    if (!facts) return;
    const statement = facts[kind];
    const shown = Object.entries(report.values).map(([pin, value]): [string, JsonValue] => {
      const type = statement?.args[statement.pins.indexOf(pin)]?.type;
      return [pin, showValue(value, type, this.classes.dataType)];
    });
    const values = Object.fromEntries(shown);
    const [instance, node] = [this.stateOf(report).place, this.placeOf(report.class, facts)];
    const [, invocation, depth] = this.flow.at(-1) ?? [];
    if (report.invocation !== invocation || report.depth !== depth)
      this.flow.push([this.steps.length, report.invocation, report.depth]);
    this.steps.push({ kind, frame, instance, node, values });
    // The runner sends variables only between invocations. A setter's input says what changes within one.
    if (kind === 'enter' && facts.sets && values.value !== undefined) {
      this.recordVariables(report, [[facts.sets.name, values.value]]);
    }
  }

  private recordVariables(report: { frame: number; entity: string; class: string }, all: [string, JsonValue][]): void {
    const { place, variables } = this.stateOf(report);
    const changed = all.filter(([name, value]) => {
      const [before, now] = [variables.get(name), JSON.stringify(value)];
      variables.set(name, now);
      return before !== now;
    });
    if (changed.length === 0) return;
    this.steps.push({ kind: 'variables', frame: report.frame, instance: place, values: Object.fromEntries(changed) });
  }

  private stateOf(report: { entity: string; class: string }): { place: number; variables: Map<string, string> } {
    let state = this.instanceStates.get(report.entity);
    if (!state) {
      this.revisions.getOrInsert(report.class, this.classes.revision(report.class));
      const instance = { name: report.entity, class: report.class };
      state = { place: this.instances.push(instance) - 1, variables: new Map() };
      this.instanceStates.set(report.entity, state);
    }
    return state;
  }

  private placeOf(className: string, facts: NodeFacts): number {
    if (facts.place === undefined) {
      const { graph, node, nodeType } = facts.origin;
      const calls = callsOf(facts.origin);
      facts.place = this.nodes.push({ class: className, graph, node, nodeType, calls }) - 1;
    }
    return facts.place;
  }

  private factsOf(className: string): Map<string, NodeFacts> {
    const known = this.factsByClass.get(className);
    if (known) return known;
    const byId = new Map<string, NodeFacts>();
    const program = this.classes.program(className);
    for (const body of program ? bodiesOf(program) : []) {
      forEachStatement(body.block, (statement) => {
        const facts = byId.get(statement.origin.id) ?? { origin: statement.origin };
        byId.set(statement.origin.id, facts);
        if (statement.kind === 'trace' && !statement.pins[0]?.startsWith(BRANCH_MARK))
          facts[statement.phase] = statement;
        if (statement.kind === 'store' && statement.variable.purpose === null) facts.sets = statement.variable;
      });
    }
    this.factsByClass.set(className, byId);
    return byId;
  }
}

function errorKey({ frame, entity, node, text }: Extract<Report, { kind: 'error' }>): string {
  return JSON.stringify([frame, entity, node, text]);
}
