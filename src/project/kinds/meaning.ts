import { hashText, hashValue, spell } from '../../cache/hash.ts';
import type { BlueprintDocument, GraphDescription, Macro, Pin, SavedDefault } from '../../graph/model.ts';
import { savedTypeText } from '../../graph/pins.ts';

/*
 * Fingerprints of what the passes can see of a document. Positions, comments, the header, the order of keys and of
 * nodes, and where in its file a thing is saved are all left out. A new field of the model must be added here.
 */

export function classMeaning(document: BlueprintDocument): string {
  return hashValue([
    graphMeaning(document.main),
    document.macros.map(macroMeaning),
    document.name,
    document.description,
    document.traits,
    document.namesTraitsByPath,
    document.slots,
    document.events.map(({ uid, name, fields, returnsValue }) => [uid, name, fields, returnsValue]),
    document.variables.map(({ id, name, typeText, defaultValue }) => [id, name, typeText, savedValue(defaultValue)]),
  ]);
}

export function macroMeaning({ id, name, isCollapsed, inputs, outputs, graph }: Macro): string {
  const pins = [inputs, outputs].map((side) =>
    side.map((pin) => [pin.id, pin.name, pin.typeText, savedValue(pin.defaultValue)]),
  );
  return hashValue([id, name, isCollapsed, pins, graphMeaning(graph)]);
}

function savedValue(saved: SavedDefault | undefined): unknown {
  return saved && [saved.value, saved.typedAsText];
}

/** This runs for every node of every class, so it gives `JSON.stringify` flat lists, which is far quicker than `spell`. */
function graphMeaning({ id, nodes, connections }: GraphDescription): string {
  const parts: unknown[] = [id, nodes.length];
  for (const node of nodes.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    parts.push(node.id, node.node_type);
    for (const key of Object.keys(node.properties).sort()) {
      const value = node.properties[key];
      const isSafeInJson = typeof value === 'string' || (value !== 0 && Number.isFinite(value));
      parts.push(key, isSafeInJson ? value : [spell(value)]);
    }
    addPins(parts, node.inputs);
    addPins(parts, node.outputs);
  }
  for (const wire of connections) parts.push(wire.source_node, wire.source_pin, wire.target_node, wire.target_pin);
  return hashText(JSON.stringify(parts));
}

function addPins(parts: unknown[], pins: readonly Pin[]): void {
  parts.push(pins.length);
  for (const pin of pins) parts.push(pin.id, pin.name, savedTypeText(pin));
}
