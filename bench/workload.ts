import { GraphBuilder, type GraphBuilderOptions } from '../src/nodes/builder/graph-builder.ts';

export interface Workload {
  readonly title: string;
  /** The class's name. */
  readonly name: string;
  /** That class, and those that it spawns. */
  readonly classes: readonly { readonly name: string; readonly text: string }[];
  readonly instances: number;
}

/** How many passes a tick's loop makes. It is the variable `count`, so that no compiler knows it. */
export const PASSES = 10_000;
export const DELTA_TIME = 0.016;

export function start(name: string, options?: GraphBuilderOptions): GraphBuilder {
  return new GraphBuilder(name, options).variable('count', 'i64', PASSES).variable('result', 'i64', 0);
}

export function workload(title: string, g: GraphBuilder, instances = 1, ...others: GraphBuilder[]): Workload {
  return {
    title,
    name: g.name,
    classes: [g, ...others].map((each) => ({ name: each.name, text: each.save() })),
    instances,
  };
}
