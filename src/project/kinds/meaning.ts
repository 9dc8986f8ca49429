import { ValueHash } from '../../cache/value-hash.ts';
import type { BlueprintDocument, GraphDescription, GraphNode, Macro, Pin, SavedDefault } from '../../graph/model.ts';
import { savedTypeText } from '../../graph/pins.ts';

/*
 * Fingerprints of what the passes can see of a document. Positions, comments, the header, the order of keys and of
 * nodes, and where in its file a thing is saved are all left out. A new field of the model must be added here.
 */

/** Unlike any length or tag that `ValueHash` writes. */
const SAME_AS_ID = -100;

export function classMeaning(document: BlueprintDocument): string {
  const hash = new ValueHash();
  addGraph(hash, document.main);
  hash.word(document.macros.length);
  for (const macro of document.macros) addMacro(hash, macro);
  hash.value([
    document.name,
    document.description,
    document.traits,
    document.namesTraitsByPath,
    document.slots,
    document.events.map(({ uid, name, fields, returnsValue }) => [uid, name, fields, returnsValue]),
    document.variables.map(({ id, name, typeText, defaultValue }) => [id, name, typeText, savedValue(defaultValue)]),
  ]);
  return hash.digest();
}

export function macroMeaning(macro: Macro): string {
  const hash = new ValueHash();
  addMacro(hash, macro);
  return hash.digest();
}

function savedValue(saved: SavedDefault | undefined): unknown {
  return saved && [saved.value, saved.typedAsText];
}

function addMacro(hash: ValueHash, macro: Macro): void {
  hash.text(macro.id);
  hash.text(macro.name);
  hash.value(macro.isCollapsed);
  for (const pins of [macro.inputs, macro.outputs]) {
    hash.value(pins.map(({ id, name, typeText, defaultValue }) => [id, name, typeText, savedValue(defaultValue)]));
  }
  addGraph(hash, macro.graph);
}

function addGraph(hash: ValueHash, graph: GraphDescription): void {
  hash.text(graph.id);
  hash.unordered(graph.nodes, addNode);
  hash.word(graph.connections.length);
  for (const connection of graph.connections) {
    hash.text(connection.source_node);
    hash.text(connection.source_pin);
    hash.text(connection.target_node);
    hash.text(connection.target_pin);
  }
}

function addNode(hash: ValueHash, node: GraphNode): void {
  hash.text(node.id);
  hash.text(node.node_type);
  hash.value(node.properties);
  addPins(hash, node.inputs);
  addPins(hash, node.outputs);
}

function addPins(hash: ValueHash, pins: readonly Pin[]): void {
  hash.word(pins.length);
  for (let index = 0; index < pins.length; index++) {
    const pin = pins[index]!;
    hash.text(pin.id);
    if (pin.name === pin.id) hash.word(SAME_AS_ID);
    else hash.value(pin.name);
    hash.text(savedTypeText(pin));
  }
}
