import type { Fault } from '../diagnostic.ts';
import * as engine from './engine.ts';
import * as engineProjects from './engine-projects.ts';
import * as files from './files.ts';
import * as gameTypes from './game-types.ts';
import * as levels from './levels.ts';
import * as nodes from './nodes.ts';
import * as passes from './passes.ts';
import * as plugins from './plugins.ts';
import * as project from './project.ts';
import * as reporting from './reporting.ts';
import * as rust from './rust.ts';
import * as scenarios from './scenarios.ts';
import * as shaders from './shaders.ts';
import * as systems from './systems.ts';

/** Each of these modules exports faults and nothing else. */
const AREAS: readonly Record<string, Fault>[] = [
  engine,
  engineProjects,
  files,
  gameTypes,
  levels,
  nodes,
  passes,
  plugins,
  project,
  reporting,
  rust,
  scenarios,
  shaders,
  systems,
];

/** Every fault, in the order of the codes. A published code keeps its meaning for good. */
export const FAULTS: readonly Fault[] = AREAS.flatMap((area) => Object.values(area)).sort((a, b) =>
  a.code < b.code ? -1 : 1,
);

export function findFault(code: string): Fault | undefined {
  return FAULTS.find((fault) => fault.code === code);
}
