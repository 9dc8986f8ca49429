import type { GraphDescription, GraphNode } from '../../graph/model.ts';
import { hexColour } from '../drawing/theme.ts';
import type { PinView } from '../model.ts';
import { propertyText } from './saved-text.ts';

/** A colour has the type of any other vector, so only a name can tell it apart. */
const COLOUR_NAME = /colou?r|tint|albedo/i;
const NUMBER = /(?<![\w.])-?\d*\.?\d+(?:e[-+]?\d+)?/gi;
const CHANNELS = ['r', 'g', 'b'];

/** The colour that a pin's literal stands for, if the pin or its node is named after one. */
export function swatchOfLiteral(nodeType: string, pin: PinView, literal: string): string | undefined {
  if (pin.hue === 'string' || ![pin.id, pin.label, pin.type, nodeType].some((name) => COLOUR_NAME.test(name)))
    return undefined;
  const numbers = literal.match(NUMBER)?.map(Number) ?? [];
  // Keys are shown sorted, so `{r, g, b, a}` reads backwards.
  const channels = /"r":/.test(literal) ? numbers.reverse() : numbers;
  return channels.length === 3 || channels.length === 4 ? hexColour(channels) : undefined;
}

/** The colour that an `rgb` or `rgba` node makes, unless a wire decides one of its channels. */
export function swatchOfNode(graph: GraphDescription, node: GraphNode): string | undefined {
  if (node.node_type !== 'rgb' && node.node_type !== 'rgba') return undefined;
  const pins = CHANNELS.map((name) => node.inputs.find((pin) => pin.name === name)?.id ?? name);
  if (graph.connections.some((wire) => wire.target_node === node.id && pins.includes(wire.target_pin)))
    return undefined;
  return hexColour(pins.map((pin) => Number(propertyText(graph, node, pin)) || 0));
}
