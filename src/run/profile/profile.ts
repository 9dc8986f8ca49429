import type { MacroCall } from '../../diagnostics/diagnostic.ts';

/** Times are in milliseconds, over the whole recording. */
export interface Cost {
  /** Null for a node under a branch of a tight loop, where counting would cost more than the node does. */
  readonly calls: number | null;
  readonly self: number;
  /** With the time of all that runs inside it: a loop's body, a branch's arms, a macro's nodes, a dispatched event. */
  readonly total: number;
}

export interface NodeCost extends Cost {
  readonly class: string;
  readonly graph: string;
  readonly node: string;
  readonly nodeType: string;
  /** The macro calls that led to this copy of the node, outermost first. */
  readonly through: readonly MacroCall[];
}

export interface SlowFrame {
  readonly frame: number;
  readonly ms: number;
  /** The node that was seen running most often in it, if any was. */
  readonly busiest?: Pick<NodeCost, 'class' | 'graph' | 'node' | 'nodeType' | 'through'> | undefined;
}

/** Where the time of some frames went. Each list has its costliest first. */
export interface Profile {
  readonly frames: number;
  readonly ms: number;
  /** How many times the sampling thread looked. The time is shared out by what it saw. */
  readonly samples: number;
  /** The time in which no graph ran: systems, timers and the delivery of events. */
  readonly worldMs: number;
  readonly classes: readonly (Cost & { readonly class: string })[];
  readonly handlers: readonly (Cost & { readonly class: string; readonly handler: string })[];
  readonly nodes: readonly NodeCost[];
  readonly slowestFrames: readonly SlowFrame[];
  /** Classes that have changed or gone since the recording. They have a time, and no handlers or nodes. */
  readonly outdated: readonly string[];
}

/** A class, a handler, the nodes around a node and the node itself, by name, with the time that was spent there. */
export interface TimedStack {
  readonly names: readonly string[];
  readonly ms: number;
}

export interface Analysis {
  readonly profile: Profile;
  readonly stacks: readonly TimedStack[];
}

/** The file format of speedscope, whose schema the first key names. */
export function speedscopeFile(name: string, { profile, stacks }: Analysis): string {
  const frames = new Map<string, number>();
  const samples = stacks.map(({ names }) => names.map((it) => frames.getOrInsert(it, frames.size)));
  const weights = stacks.map(({ ms }) => ms);
  return `${JSON.stringify({
    $schema: 'https://www.speedscope.app/file-format-schema.json',
    name,
    exporter: 'pulsar',
    shared: { frames: [...frames.keys()].map((it) => ({ name: it })) },
    profiles: [{ type: 'sampled', name, unit: 'milliseconds', startValue: 0, endValue: profile.ms, samples, weights }],
  })}\n`;
}

/** A time with three digits, in the unit that suits it. */
export function showMs(ms: number): string {
  const [value, unit] = ms >= 1000 ? [ms / 1000, 's'] : ms >= 1 || ms === 0 ? [ms, 'ms'] : [ms * 1000, 'µs'];
  return `${Number(value.toPrecision(3))} ${unit}`;
}
