import type { JsonValue, Trace } from '../trace-format.ts';

/* What the debugger's page and its session say to each other. */

/** How much of a trace the page has. The lengths count only within one `epoch`. */
export interface Seen {
  /** It changes when the world starts again, and when the oldest steps are dropped. */
  readonly epoch: number;
  readonly steps: number;
  readonly instances: number;
  readonly nodes: number;
  readonly failures: number;
  readonly flow: number;
}

export const NOTHING_SEEN: Seen = { epoch: 0, steps: 0, instances: 0, nodes: 0, failures: 0, flow: 0 };

export type WorldState = 'starting' | 'paused' | 'running' | 'ended';

export interface News {
  readonly epoch: number;
  readonly state: WorldState;
  /** The last frame that has run. */
  readonly frame: number;
  /** Its lists hold only what the page has not seen. */
  readonly trace: Trace;
  /** The place, among all the steps, at which the world last left a pause. */
  readonly turnStart: number;
  /** The text says why it cannot be listed. */
  readonly pending: Pending | string;
}

/** What a paused world will do later. Times are seconds of game time from now. */
export interface Pending {
  readonly waits: readonly {
    readonly instance: string;
    readonly node: string;
    readonly until: string;
    readonly invocation: number;
  }[];
  readonly timers: readonly {
    readonly instance: string;
    readonly name: string;
    readonly seconds: number;
    readonly interval: number | null;
  }[];
  readonly events: readonly { readonly name: string; readonly to: string; readonly fields: readonly JsonValue[] }[];
}

export const NOTHING_PENDING: Pending = { waits: [], timers: [], events: [] };

export type DebugRequest =
  /** `advance` lets the world run until it next pauses, which is before each frame. */
  | { readonly do: 'look' | 'advance'; readonly seen: Seen }
  /** The value is JSON text, as a scenario would write it. */
  | {
      readonly do: 'set';
      readonly seen: Seen;
      readonly instance: string;
      readonly variable: string;
      readonly value: string;
    };
