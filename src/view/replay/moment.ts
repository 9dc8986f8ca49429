import type { MacroCall } from '../../diagnostics/diagnostic.ts';
import type { JsonValue } from '../../run/trace-format.ts';
import { callsInside, hasExecPin, isCalledThrough, type PinSite, siteKey, type Wiring } from '../document/wiring.ts';
import type { Site, WireView } from '../model.ts';
import type { NodeRun } from './replay.ts';

/** The trace marks each pass of these by giving their outputs again. */
const LOOPS = /^for_(loop|each)$/;

/**
 * What one instance's graphs show at one stop. A node counts as having run only if nothing before it has run again
 * since, so the arm of a branch that was taken in an earlier frame or pass shows no values in this one.
 */
export class Moment {
  private readonly runs: ReadonlyMap<string, NodeRun>;
  /** The keys of the nodes that ran, and of the macro calls that led to them. */
  private readonly active = new Set<string>();
  private readonly wiring: Wiring;

  constructor(runs: readonly NodeRun[], wiring: Wiring) {
    this.wiring = wiring;
    this.runs = currentRuns(runs, wiring);
    for (const [key, { node }] of this.runs) {
      this.active.add(key);
      for (const [depth, call] of node.calls.entries())
        this.active.add(siteKey({ ...call, calls: node.calls.slice(0, depth) }));
    }
  }

  hasRun(site: Site): boolean {
    return this.active.has(siteKey(site));
  }

  /** The copy of a macro that ran last. It stands in where the macro was opened by no call. */
  lastCallsInto(graph: string): readonly MacroCall[] | undefined {
    for (const { node } of [...this.runs.values()].sort((a, b) => b.entered - a.entered)) {
      const depth = [...node.calls, node].findIndex((it) => it.graph === graph);
      if (depth >= 0) return node.calls.slice(0, depth);
    }
    return undefined;
  }

  /** What an input pin took. For a macro call or a reroute, that is what a node behind it took. */
  taken(pin: PinSite): JsonValue | undefined {
    return this.latest(this.wiring.resolve([pin], 'downstream'), 'inputs')?.value;
  }

  /** What an output pin gave. */
  given(pin: PinSite): JsonValue | undefined {
    const inside = this.wiring.nodeAt(pin)?.macro === undefined ? [] : callsInside(pin);
    const sources = this.wiring.resolve([pin], 'upstream');
    const given = this.latest(
      sources.filter(({ calls }) => isCalledThrough(calls, inside)),
      'outputs',
    );
    if (given || inside.length === 0) return given?.value;
    // A macro's output may be a literal, or one of its inputs passed on. Only its readers have recorded that.
    return this.latest(this.wiring.resolve(this.wiring.across(pin, 'downstream'), 'downstream'), 'inputs')?.value;
  }

  /** The value that a wire carried. It carried none unless a node at its far end has run and taken it. */
  carried(
    { source, sourcePin, target, targetPin }: WireView,
    { graph, calls }: Omit<Site, 'node'>,
  ): JsonValue | undefined {
    const readers = this.wiring.resolve([{ graph, calls, node: target, pin: targetPin }], 'downstream');
    const given = this.latest(
      this.wiring.resolve([{ graph, calls, node: source, pin: sourcePin }], 'upstream'),
      'outputs',
    );
    const taken = this.latest(readers, 'inputs');
    // The source's own value is the truer one, since the reader records it after any conversion.
    if (taken) return given && given.time < taken.time ? given.value : taken.value;
    // A node that reads its inputs one by one records none of them, but its sources run after it has been entered.
    const lazyReader = readers
      .map((it) => this.runs.get(siteKey(it)))
      .find((run) => run && Object.keys(run.inputs).length === 0);
    return lazyReader && given && given.time > lazyReader.entered ? given.value : undefined;
  }

  private latest(pins: readonly PinSite[], side: 'inputs' | 'outputs'): { value: JsonValue; time: number } | undefined {
    let latest: { value: JsonValue; time: number } | undefined;
    for (const at of pins) {
      const run = this.runs.get(siteKey(at));
      const value = run && this.recorded(run, at, side);
      if (!run || value === undefined) continue;
      const time = side === 'inputs' ? run.entered : run.exited;
      if (!latest || time > latest.time) latest = { value, time };
    }
    return latest;
  }

  /** A trace names a pin as the node's definition does, which an older save may spell otherwise. */
  private recorded(run: NodeRun, at: PinSite, side: 'inputs' | 'outputs'): JsonValue | undefined {
    const values = run[side];
    const pins = this.wiring.nodeAt(at)?.[side].filter(({ hue, isSetting }) => hue !== 'exec' && !isSetting) ?? [];
    const label = pins.find(({ id }) => id === at.pin)?.label;
    const names = Object.keys(values);
    const isOnlyPin = pins.length === 1 && names.length === 1 && label !== undefined;
    const name = names.find((it) => it === at.pin) ?? names.find((it) => it === label || isOnlyPin);
    return name === undefined ? undefined : values[name];
  }
}

/** Leaves out each run that something upstream of it has superseded, and the pure nodes that only such runs read. */
function currentRuns(runs: readonly NodeRun[], wiring: Wiring): Map<string, NodeRun> {
  const all = new Map(runs.map((run) => [siteKey(run.node), run]));
  const neighbours = ({ node }: NodeRun, direction: 'downstream' | 'upstream', kind: 'exec' | 'data'): NodeRun[] =>
    wiring.neighbours(node, direction, kind).flatMap((site) => all.get(siteKey(site)) ?? []);
  const { exec = [], pure = [] } = Object.groupBy(runs, ({ node }) => {
    const view = wiring.nodeAt(node);
    return view && hasExecPin(view) ? 'exec' : 'pure';
  });

  // Spreading from the latest run first means that each node is reached once, by the latest run upstream of it.
  const startOf = ({ node, entered, exited }: NodeRun): number => (LOOPS.test(node.nodeType) ? exited : entered);
  const current = new Set(exec);
  const reached = new Set<NodeRun>();
  for (const origin of exec.sort((a, b) => startOf(b) - startOf(a))) {
    const pending = neighbours(origin, 'downstream', 'exec');
    for (const run of pending) {
      if (reached.has(run)) continue;
      reached.add(run);
      if (run.entered < startOf(origin)) current.delete(run);
      for (const next of neighbours(run, 'downstream', 'exec')) pending.push(next);
    }
  }

  // Pure nodes that ran after the last exec node are being evaluated for the next one.
  const lastExec = exec.reduce((latest, { entered }) => Math.max(latest, entered), -1);
  const isPure = new Set(pure);
  for (const run of pure) if (run.entered > lastExec) current.add(run);
  for (const run of current) {
    for (const source of neighbours(run, 'upstream', 'data')) if (isPure.has(source)) current.add(source);
  }
  return new Map([...all].filter(([, run]) => current.has(run)));
}
