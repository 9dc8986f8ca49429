import { compileOptionsOf } from '../../config/config.ts';
import { callsOf } from '../../ir/origin.ts';
import type { Handler, Origin } from '../../ir/program.ts';
import { compileProgram } from '../../passes/pipeline.ts';
import type { Project } from '../../project/project.ts';
import type { Analysis, Cost, NodeCost, Profile, SlowFrame, TimedStack } from './profile.ts';
import type { RecordedClass, Recording } from './recording.ts';
import { nodesOf, payersOf, type Stretch, stretchesOf } from './stretches.ts';

const NANOSECONDS_PER_MS = 1e6;

type Tally = { -readonly [Key in keyof Cost]: Cost[Key] };

/** Lays a recording over the project's classes, which are compiled again to learn what each stretch stands for. */
export function analyse(recording: Recording, project: Project): Analysis {
  const samplesOf = ({ stretches }: RecordedClass): number =>
    stretches.values().reduce((sum, it) => sum + it.samples, 0);
  const samples = recording.classes.reduce((sum, it) => sum + samplesOf(it), recording.worldSamples);
  const ms = recording.nanoseconds / NANOSECONDS_PER_MS;
  const msPerSample = samples > 0 ? ms / samples : 0;
  const costs = new Map(
    recording.classes.map((recorded) => [
      recorded,
      new ClassCosts(recorded, findStretches(recorded, project), msPerSample),
    ]),
  );
  const all = [...costs.values()];
  const bySelf = (a: Cost, b: Cost): number => b.self - a.self || (b.calls ?? 0) - (a.calls ?? 0);

  const worldMs = recording.worldSamples * msPerSample;
  const profile: Profile = {
    frames: recording.frames,
    ms,
    samples,
    worldMs,
    classes: all.map((it) => it.whole()).sort(bySelf),
    handlers: all.flatMap((it) => it.handlerCosts()).sort(bySelf),
    nodes: all.flatMap((it) => it.nodeCosts()).sort(bySelf),
    slowestFrames: recording.slowest.map(({ frame, nanoseconds, owner, stretch }): SlowFrame => {
      return { frame, ms: nanoseconds / NANOSECONDS_PER_MS, busiest: owner && costs.get(owner)?.firstPayerOf(stretch) };
    }),
    outdated: all.filter(({ isOutdated }) => isOutdated).map(({ name }) => name),
  };
  const stacks = [...all.flatMap((it) => it.stacks), { names: ['(the world)'], ms: worldMs }];
  return { profile, stacks: stacks.filter((stack) => stack.ms > 0) };
}

/** A recording does not say whether its code was optimised, but only the right compilation has its checksum. */
function findStretches({ name, checksum }: RecordedClass, project: Project): Map<number, Stretch> | undefined {
  const document = project.classes.some((it) => it.name === name) ? project.loadClass(name).document : null;
  for (const optimize of document ? [true, false] : []) {
    const options = compileOptionsOf(project.config, { optimize, profile: true });
    const program = document && compileProgram(document, project.environment, options).program;
    const found = program && stretchesOf(program);
    if (found?.checksum === checksum) return found.stretches;
  }
  return undefined;
}

class ClassCosts {
  readonly name: string;
  readonly isOutdated: boolean;
  readonly stacks: TimedStack[] = [];
  private readonly stretches: ReadonlyMap<number, Stretch>;
  private readonly handlers = new Map<Handler, Tally>();
  private readonly nodes = new Map<Origin, Tally>();
  private readonly dispatches: {
    readonly stretch: Stretch;
    readonly origin: Origin;
    readonly callee: Handler;
    readonly visits: number;
  }[] = [];
  private readonly ms: number;

  constructor(
    { name, stretches: recorded }: RecordedClass,
    stretches: Map<number, Stretch> | undefined,
    msPerSample: number,
  ) {
    this.name = name;
    this.isOutdated = stretches === undefined;
    this.stretches = stretches ?? new Map();
    this.ms = recorded.values().reduce((sum, { samples }) => sum + samples * msPerSample, 0);
    if (!stretches) this.stacks.push({ names: [name], ms: this.ms });
    for (const [index, stretch] of this.stretches) {
      const { visits = 0, samples = 0 } = recorded.get(index) ?? {};
      if (visits === 0) continue;
      this.count(stretch, visits);
      this.charge(stretch, samples * msPerSample);
    }
    this.chargeDispatches();
  }

  whole(): Profile['classes'][number] {
    const started = this.handlers.values().reduce((sum, { calls }) => sum + (calls ?? 0), 0);
    return { class: this.name, calls: this.isOutdated ? null : started, self: this.ms, total: this.ms };
  }

  handlerCosts(): Profile['handlers'] {
    return [...this.handlers].map(([handler, cost]) => ({ class: this.name, handler: nameOf(handler), ...cost }));
  }

  nodeCosts(): NodeCost[] {
    return [...this.nodes].map(([origin, cost]) => ({ ...this.describe(origin), ...cost }));
  }

  firstPayerOf(index: number): SlowFrame['busiest'] {
    const stretch = this.stretches.get(index);
    const [payer] = stretch ? payersOf(stretch) : [];
    return payer && this.describe(payer);
  }

  private describe(origin: Origin): Omit<NodeCost, keyof Cost> {
    const { graph, node, nodeType } = origin;
    return { class: this.name, graph, node, nodeType, through: callsOf(origin) };
  }

  private handler(handler: Handler): Tally {
    return this.handlers.getOrInsertComputed(handler, () => ({ calls: 0, self: 0, total: 0 }));
  }

  private node(origin: Origin): Tally {
    return this.nodes.getOrInsertComputed(origin, () => ({ calls: null, self: 0, total: 0 }));
  }

  /** A pure node is evaluated afresh in each stretch that holds it. An exec node may be spread over several, and runs once through them. */
  private count(stretch: Stretch, visits: number): void {
    const { handler, statements } = stretch;
    if (stretch.isStart) this.handler(handler).calls = this.node(handler.origin).calls = visits;
    const acting = new Set(
      statements.filter(({ kind }) => kind !== 'assign' && kind !== 'call').map(({ origin }) => origin),
    );
    for (const origin of nodesOf(statements)) {
      const tally = this.node(origin);
      tally.calls = acting.has(origin) ? (tally.calls ?? visits) : (tally.calls ?? 0) + visits;
    }
    for (const origin of nodesOf(stretch.uncounted)) this.node(origin);
    for (const it of statements)
      if (it.kind === 'dispatch') this.dispatches.push({ stretch, origin: it.origin, callee: it.handler, visits });
  }

  private charge(stretch: Stretch, ms: number): void {
    const payers = payersOf(stretch);
    this.handler(stretch.handler).self += ms;
    for (const payer of payers) {
      const share = ms / payers.length;
      const path = this.addToTotals(stretch, payer, share);
      this.node(payer).self += share;
      const names = path.map(({ nodeType, id }) => `${nodeType} (${id})`);
      this.stacks.push({ names: [this.name, nameOf(stretch.handler), ...names], ms: share });
    }
  }

  /** Gives the nodes that the time went to: the loops, branches and macro calls around a node, and then the node. */
  private addToTotals({ handler, around }: Stretch, origin: Origin, ms: number): Origin[] {
    const path = new Set([...around, origin].flatMap(withCalls));
    this.handler(handler).total += ms;
    for (const node of new Set([handler.origin, ...path])) this.node(node).total += ms;
    return [...path];
  }

  /** Sampling sees no stack, so a handler's time is shared among its dispatchers by how often each called it. */
  private chargeDispatches(): void {
    const byCaller = Map.groupBy(this.dispatches, ({ stretch }) => stretch.handler);
    const settled = new Set<Handler>();
    const open = new Set<Handler>();
    const settle = (handler: Handler): void => {
      if (settled.has(handler)) return;
      settled.add(handler);
      open.add(handler);
      for (const { stretch, origin, callee, visits } of byCaller.get(handler) ?? []) {
        // A handler that is reached again from inside itself already has that time.
        if (open.has(callee)) continue;
        settle(callee);
        const { total, calls } = this.handler(callee);
        this.addToTotals(stretch, origin, calls ? (total * visits) / calls : 0);
      }
      open.delete(handler);
    };
    for (const handler of byCaller.keys()) settle(handler);
  }
}

function nameOf({ eventName, name }: Handler): string {
  return eventName ?? name;
}

/** The macro calls that led to a node, outermost first, and then the node. */
function withCalls(origin: Origin): Origin[] {
  return origin.call ? [...withCalls(origin.call), origin] : [origin];
}
