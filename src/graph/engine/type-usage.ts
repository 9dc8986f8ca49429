import type { GraphDescription, GraphNode, Pin, PrefabSlot, TypeUsage } from '../model.ts';
import { isExecPin, savedTypeText } from '../pins.ts';
import { type HandleKind, VALUE_TYPE_LENGTHS } from '../types.ts';

/*
 * A saved pin gives a bare type name, and only the engine's registry knows whether that is a component or a value type.
 * The way in which graphs use the name often shows it.
 */

const COMPONENT_NODE = /^(?:comp_\w+|get_component_ref)::(\w+)/;
const COMPONENT_EVENT_NODE = /^event::?on_component/;
const MEMBER_NODE = /^native::([A-Z]\w*)::(\w+)$/;
/** The engine gives these to every component. */
const COMPONENT_MEMBERS = ['of', 'entity', 'exists'];

/** The engine names its components so. */
export const isNamedAsComponent = (name: string): boolean => name === 'Transform' || name.endsWith('Component');

/** What a class shows of the names that do not speak for themselves. A sign of a component outweighs one of a value. */
export function findTypeUsage(graphs: readonly GraphDescription[], slots: readonly PrefabSlot[]): TypeUsage {
  const usage = new Map<string, HandleKind>();
  const note = (name: string, kind: HandleKind | undefined): void => {
    if (kind && isInDoubt(name) && usage.get(name) !== 'component') usage.set(name, kind);
  };
  for (const { component } of slots) note(component, 'component');
  const unwiredReceivers: string[] = [];
  for (const graph of graphs) {
    let wiredReceivers: Set<string> | undefined;
    for (const node of graph.nodes) {
      const type = node.node_type;
      if (!type.includes(':')) continue;
      const component = node.properties.component_type ?? COMPONENT_NODE.exec(type)?.[1];
      if (typeof component === 'string') note(component, 'component');
      if (COMPONENT_EVENT_NODE.test(type)) {
        for (const pin of node.outputs) if (!isExecPin(pin)) note(bareName(pin), 'value');
      }
      const [, owner, member = ''] = MEMBER_NODE.exec(type) ?? [];
      if (owner === undefined || !isInDoubt(owner)) continue;
      note(owner, kindShownBy(node, owner, member));
      wiredReceivers ??= new Set(graph.connections.flatMap((to) => (to.target_pin === 'self' ? to.target_node : [])));
      if (node.inputs.some(({ id }) => id === 'self') && !wiredReceivers.has(node.id)) unwiredReceivers.push(owner);
    }
  }
  // An unwired receiver is the object's own component, unless the type is known to be a value.
  for (const owner of unwiredReceivers) usage.getOrInsert(owner, 'component');
  return [...usage].sort(([a], [b]) => (a < b ? -1 : 1));
}

function isInDoubt(name: string): boolean {
  return (
    /^[A-Z]\w+$/.test(name) &&
    !isNamedAsComponent(name) &&
    !VALUE_TYPE_LENGTHS.has(name) &&
    !/^(Entity|String)$/.test(name)
  );
}

const bareName = (pin: Pin): string => savedTypeText(pin).split('::').at(-1) ?? '';

function kindShownBy({ inputs, outputs }: GraphNode, owner: string, member: string): HandleKind | undefined {
  const receiver = inputs.find((pin) => bareName(pin) === owner);
  // Only a value comes back changed from its own methods, or is made by a constructor.
  if (receiver ? outputs.some(({ id }) => id === receiver.id) : member === 'new') return 'value';
  if (COMPONENT_MEMBERS.includes(member) || receiver?.id === 'component_ref') return 'component';
  return receiver && member.startsWith('set_') && inputs.some(isExecPin) ? 'component' : undefined;
}
