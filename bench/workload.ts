import { GraphBuilder } from '../src/nodes/builder/graph-builder.ts';

export interface Workload {
  readonly title: string;
  /** The class's name. */
  readonly name: string;
  /** The text of that class, and of those that it spawns, by name. */
  readonly classes: ReadonlyMap<string, string>;
  readonly instances: number;
}

/** How many passes a tick's loop makes. It is the variable `count`, so that no compiler knows it. */
export const PASSES = 10_000;
export const DELTA_TIME = 0.016;

export function start(name: string): GraphBuilder {
  return new GraphBuilder(name).variable('count', 'i64', PASSES).variable('result', 'i64', 0);
}

export function workload(title: string, g: GraphBuilder, instances = 1, ...others: GraphBuilder[]): Workload {
  return { title, name: g.name, classes: new Map([g, ...others].map((each) => [each.name, each.save()])), instances };
}
