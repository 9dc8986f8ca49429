import { replacedSlotId } from '../../diagnostics/catalogue/engine-projects.ts';
import { badSetting } from '../../diagnostics/catalogue/passes.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';

/** The spellings that the engine takes for a UUID. */
const UUID = /^(urn:uuid:|\{)?[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}\}?$/i;

/** The prefab's slot that a node names, by its present id or an old one, with its place among those of its type. */
export function findSlot(
  { document, findings, options }: ClassContext,
  node: FlatNode,
  component: string,
  id: string,
): { id: string; index: number } {
  const slots = document.slots.filter((slot) => slot.component === component);
  const slot = slots.find((it) => it.id === id) ?? slots.find(({ aliases }) => aliases.includes(id));
  if (!slot) {
    const problem = `is not a ${component} of the prefab`;
    if (document.slots.length > 0) findings.at(node, undefined, badSetting, node.label, 'slot_id', problem);
    return { id, index: 0 };
  }
  if (slot.id !== id) findings.at(node, undefined, replacedSlotId, id, slot.id);
  else if (options.engine && !UUID.test(id)) findings.at(node, undefined, replacedSlotId, id, undefined);
  return { id: slot.id, index: slots.indexOf(slot) };
}
