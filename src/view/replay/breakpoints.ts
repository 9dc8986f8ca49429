import * as v from 'valibot';
import type { JsonValue } from '../../run/trace-format.ts';
import type { Replay, Stop } from './replay.ts';

const text = v.string();
const LIMITS = { class: text, instance: v.optional(text), condition: v.optional(text) };
const BREAKPOINT = v.pipe(
  text,
  v.parseJson(),
  v.union([v.object({ ...LIMITS, graph: text, node: text }), v.object({ ...LIMITS, variable: text })]),
);

/** It names things by their ids, so it outlives a save. Without an instance, it holds for all of its class. */
export type Breakpoint = Readonly<v.InferOutput<typeof BREAKPOINT>>;

/** A breakpoint from its JSON, or undefined if that is none. */
export function parseBreakpoint(json: string): Breakpoint | undefined {
  const { success, output } = v.safeParse(BREAKPOINT, json);
  return success ? output : undefined;
}

/** Two breakpoints on the same node, or on the same variable, have the same key. */
export function targetKey(it: Breakpoint): string {
  return JSON.stringify('variable' in it ? [it.class, it.variable] : [it.class, it.graph, it.node]);
}

/** Each takes how the variable compares to the value: below 0, 0, above 0, or NaN if they have no order. */
const COMPARISONS: Readonly<Record<string, (order: number) => boolean>> = {
  '==': (order) => order === 0,
  '!=': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

export interface Condition {
  readonly variable: string;
  holds(value: JsonValue): boolean;
}

/** Reads a condition such as `health <= 20` or `state == "open"`. */
export function parseCondition(condition: string): Condition | undefined {
  const [, variable, operator = '', literal] = /^([^=!<>]+)([=!<>]=|[<>])(.+)$/s.exec(condition) ?? [];
  const passes = COMPARISONS[operator];
  const { success, output: wanted } = v.safeParse(v.pipe(text, v.parseJson()), literal);
  if (variable === undefined || !passes || !success) return undefined;
  const orderOf = (value: JsonValue): number => {
    if (typeof value === 'number' && typeof wanted === 'number') return value - wanted;
    return JSON.stringify(value) === JSON.stringify(wanted) ? 0 : Number.NaN;
  };
  return { variable: variable.trim(), holds: (value) => passes(orderOf(value)) };
}

/** Whether a breakpoint's instance and condition let it stop here. A condition that cannot be checked does, so that a typing mistake hides nothing. */
export function appliesAt({ instance, condition }: Breakpoint, stop: Stop, replay: Replay): boolean {
  if (stop.instance === undefined) return false;
  if (instance !== undefined && replay.trace.instances[stop.instance]?.name !== instance) return false;
  const parsed = condition === undefined ? undefined : parseCondition(condition);
  const variable = parsed && replay.variablesAt(stop, stop.instance).find(({ name }) => name === parsed.variable);
  return !variable || parsed.holds(variable.last.value);
}

/** Whether a stop is the first to show a new value of a breakpoint's variable. The value that it starts with is not new. */
export function changesAt(breakpoint: Breakpoint, stop: Stop, replay: Replay): boolean {
  return (
    'variable' in breakpoint &&
    replay.changesAt(stop).some(({ instance, name }) => {
      const isWanted = name === breakpoint.variable && replay.trace.instances[instance]?.class === breakpoint.class;
      return isWanted && appliesAt(breakpoint, { ...stop, instance }, replay);
    })
  );
}
