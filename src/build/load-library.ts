import { type ConfigLocation, loadConfig } from '../config/config.ts';
import type { Pin } from '../graph/model.ts';
import { ownGraphs } from '../graph/node-types.ts';
import { isExecPin, savedTypeText } from '../graph/pins.ts';
import { EXEC, type PinTypes } from '../nodes/builder/draft-node.ts';
import type { Pins, ProjectLibrary } from '../nodes/builder/project-library.ts';
import { openProject, type Project } from '../project/project.ts';

const HOST_NODE = /^(?:native|comp_\w+)::/;

/** Reads a project's nodes, types, classes, events and traits, for `GraphBuilder`. It writes nothing. */
export async function readLibraryOf(location: ConfigLocation): Promise<ProjectLibrary> {
  const project = await openProject(await loadConfig(location));
  const { nodes, facts } = project;
  let hostFunctions: Map<string, Pins> | undefined;
  return {
    nodes,
    event: (name) => facts.event(name),
    trait: (reference) => facts.assets.trait(reference),
    declaredType: (name) => facts.assets.declaredType(name),
    variablesOf: (className) => facts.variablesOf(className),
    hostFunction(nodeType): Pins | undefined {
      if (!HOST_NODE.test(nodeType)) return undefined;
      hostFunctions ??= savedHostFunctions(project);
      return hostFunctions.get(nodeType);
    },
  };
}

function savedHostFunctions(project: Project): Map<string, Pins> {
  const found = new Map<string, Pins>();
  for (const source of project.classes) {
    const { document } = project.loadSource(source);
    for (const { nodes } of document ? ownGraphs(document) : []) {
      for (const { node_type: type, inputs, outputs } of nodes.values()) {
        if (HOST_NODE.test(type) && !found.has(type))
          found.set(type, { inputs: typesOf(inputs), outputs: typesOf(outputs) });
      }
    }
  }
  return found;
}

function typesOf(pins: readonly Pin[]): PinTypes {
  return Object.fromEntries(pins.map((pin) => [pin.id, isExecPin(pin) ? EXEC : savedTypeText(pin)]));
}
