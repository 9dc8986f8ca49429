import { printable } from '../diagnostics/printable.ts';
import { BUILT_IN_EVENTS } from '../nodes/library/built-in-events.ts';
import type { Project } from '../project/project.ts';
import { describeNode } from './node-listing.ts';

/** What `pulsar explain` says of a node or an event. A class or a material of that name comes first. */
export function definitionOf(project: Project, name: string): string | undefined {
  const { classes, materials, nodes, shaderNodes, environment } = project;
  if ([...classes, ...materials].some((asset) => asset.name === name)) return undefined;
  const [node, shaderNode] = [nodes.node(name), shaderNodes.node(name)];
  const described = [node ? describeNode(node, false) : [], shaderNode ? describeNode(shaderNode, true) : []].flat();
  if (described.length > 0) return described.join('\n');

  const builtIn = BUILT_IN_EVENTS.get(name);
  const fields =
    builtIn?.fields.map((field) => `${field.name}: ${field.type.text}`) ??
    environment.event(name)?.fields.map((field) => `${field.name}: ${field.typeText}`);
  const origin = builtIn ? `the engine's event, for the \`${builtIn.scope}\` scope` : 'an event of the project';
  return fields && `${printable(`${name}(${fields.join(', ')})  ${origin}`)}\n`;
}
