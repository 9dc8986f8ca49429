import type { CommentView, GraphView, Hue, NodeView, PinView, WireView } from '../model.ts';
import { type Box, boundsOfCurve, type Curve, curveBetween, curvesAlong, enclose, type Point } from './geometry.ts';
import { BOLD_WIDENING, fitText, textWidth, wrapText } from './text.ts';

export const HEADER_HEIGHT = 28;
export const ROW_HEIGHT = 22;
export const TITLE_SIZE = 13;
export const LABEL_SIZE = 12;
export const LITERAL_SIZE = 11;
/** From a node's edge to its labels. */
export const INSET = 13;
export const FIELD_PADDING = 5;
export const GAP = 6;
export const COMMENT_PADDING = 12;
export const COMMENT_LEADING = 1.35;
const BODY_PADDING = 5;
const MIN_WIDTH = 150;
/** The editor's graphs have their columns 300 apart. */
export const MAX_WIDTH = 250;
const REROUTE_SIZE = 14;
const MAX_BOX_WIDTH = 480;
const BOX_HEIGHT = 38;
/** The room that a colour's swatch takes, in a header or before a literal. */
export const SWATCH_ROOM = 18;
const SMALLEST_COMMENT_SIZE = 11;
const LARGER_COMMENT_SIZES = [14, 13, 12];

export interface PlacedPin extends Point {
  readonly view: PinView;
  readonly isInput: boolean;
  isWired: boolean;
  /** A generic pin takes the hue of its wire. */
  hue: Hue;
  /** The texts of `view`, cut to fit the node. */
  readonly label: string;
  readonly literal?: string | undefined;
  readonly before?: string | undefined;
}

export interface PlacedNode extends Box {
  readonly view: NodeView;
  /** A `pill` is a header alone, with its pins at its ends. A `box` is a part of the map, and has no pins. */
  readonly shape: 'card' | 'pill' | 'dot' | 'box';
  readonly title: string;
  readonly pins: readonly PlacedPin[];
}

export interface PlacedWire {
  readonly view: WireView;
  /** One for a wire between pins, and several for an arrow of the map. */
  readonly curves: readonly Curve[];
  readonly hue: Hue;
  readonly bounds: Box;
}

export interface PlacedComment extends CommentView {
  readonly lines: readonly string[];
  readonly size: number;
}

/** A graph with every part measured and placed. */
export interface Scene {
  readonly nodes: readonly PlacedNode[];
  readonly nodesById: ReadonlyMap<string, PlacedNode>;
  readonly wires: readonly PlacedWire[];
  readonly comments: readonly PlacedComment[];
  readonly bounds: Box;
}

export function buildScene(graph: GraphView): Scene {
  // A wire hides the literal beneath it, but a diff must still show one that has changed.
  const fed = new Set(graph.wires.flatMap((it) => (it.mark === 'removed' ? [] : `${it.target}\n${it.targetPin}`)));
  const nodes = graph.nodes.map((node) =>
    placeNode(node, (pin) => pin.mark !== undefined || !fed.has(`${node.id}\n${pin.id}`)),
  );
  const nodesById = new Map(nodes.map((node) => [node.view.id, node]));
  const wires = graph.wires.flatMap((wire) => placeWire(wire, nodesById) ?? []);
  const comments = graph.comments.map(placeComment);
  return {
    nodes,
    nodesById,
    wires,
    comments,
    bounds: enclose([
      ...nodes,
      ...comments,
      ...wires.flatMap(({ view, curves, bounds }) => (view.arrow || curves[0]?.sag ? bounds : [])),
    ]),
  };
}

export function sizeOfNode(node: NodeView): { width: number; height: number } {
  return placeNode(node, () => true);
}

function shapeOf({ style, inputs, outputs, isBox }: NodeView): PlacedNode['shape'] {
  if (isBox) return 'box';
  if (style === 'reroute') return 'dot';
  const isBare = (pins: readonly PinView[]): boolean => pins.length <= 1 && !pins[0]?.label && !pins[0]?.literal;
  return style === 'getter' && isBare(inputs) && isBare(outputs) ? 'pill' : 'card';
}

export function fieldWidth(text: string | undefined): number {
  return text === undefined ? 0 : textWidth(text, LITERAL_SIZE) + 2 * FIELD_PADDING;
}

function placeNode(view: NodeView, showsLiteral: (pin: PinView) => boolean): PlacedNode {
  const { x, y, inputs, outputs } = view;
  const shape = shapeOf(view);
  const widest = shape === 'box' ? MAX_BOX_WIDTH : MAX_WIDTH;
  const titleRoom = widest - 2 * INSET - (view.macro === undefined ? 0 : TITLE_SIZE) - (view.swatch ? SWATCH_ROOM : 0);
  const title = fitText(view.title, TITLE_SIZE * BOLD_WIDENING, titleRoom);
  const rows = Math.max(inputs.length, outputs.length);
  let width = textWidth(title, TITLE_SIZE * BOLD_WIDENING) + widest - titleRoom;
  let height = HEADER_HEIGHT;

  const outputTexts = outputs.map((view) => ({ view, label: fitText(view.label, LABEL_SIZE, MAX_WIDTH * 0.45) }));
  const inputTexts = inputs.map((view, row) => {
    const output = outputTexts[row]?.label;
    const taken = 2 * INSET + (output ? textWidth(output, LABEL_SIZE) + 2 * GAP : 0);
    const { width: needed, ...texts } = fitInput(view, showsLiteral(view), MAX_WIDTH - taken);
    width = Math.max(width, taken + needed);
    return { view, ...texts };
  });
  for (const { label } of outputTexts) width = Math.max(width, textWidth(label, LABEL_SIZE) + 2 * INSET);
  if (shape === 'dot') {
    width = height = REROUTE_SIZE;
  } else if (shape === 'box') {
    height = BOX_HEIGHT;
  } else if (shape === 'card') {
    width = Math.max(width, MIN_WIDTH);
    height += rows * ROW_HEIGHT + 2 * BODY_PADDING;
  }
  width = Math.ceil(width);

  const place = (
    texts: Pick<PlacedPin, 'view' | 'label' | 'literal' | 'before'>,
    row: number,
    isInput: boolean,
  ): PlacedPin => ({
    ...texts,
    isInput,
    isWired: false,
    hue: texts.view.hue,
    x: shape === 'dot' ? x + width / 2 : isInput ? x : x + width,
    y: shape === 'card' ? y + HEADER_HEIGHT + BODY_PADDING + (row + 0.5) * ROW_HEIGHT : y + height / 2,
  });
  const pins = [
    ...inputTexts.map((texts, row) => place(texts, row, true)),
    ...outputTexts.map((texts, row) => place(texts, row, false)),
  ];
  return { view, shape, title, x, y, width, height, pins };
}

function fitInput(
  pin: PinView,
  showsLiteral: boolean,
  room: number,
): Pick<PlacedPin, 'label' | 'literal' | 'before'> & { width: number } {
  const fields = showsLiteral ? [pin.before, pin.literal] : [];
  const count = fields.filter((text) => text !== undefined).length;
  const label = fitText(pin.label, LABEL_SIZE, count > 0 ? room * 0.55 : room);
  let width = textWidth(label, LABEL_SIZE) + (count > 0 && pin.swatch ? SWATCH_ROOM : 0);
  const share = (room - width) / count - GAP - 2 * FIELD_PADDING;
  const [before, literal] = fields.map((text) => (text === undefined ? text : fitText(text, LITERAL_SIZE, share)));
  width += count * GAP + fieldWidth(before) + fieldWidth(literal);
  return { label, literal, before, width };
}

/** A wire to a pin that does not exist ends at the node's header. One to a missing node is a stub. */
function placeWire(view: WireView, nodes: ReadonlyMap<string, PlacedNode>): PlacedWire | undefined {
  if (view.arrow) {
    const curves = curvesAlong(view.arrow.route);
    return { view, curves, hue: view.arrow.hue, bounds: enclose(curves.map(boundsOfCurve)) };
  }
  const end = (id: string, pinId: string, isInput: boolean): (Point & { pin?: PlacedPin }) | undefined => {
    const node = nodes.get(id);
    if (!node) return undefined;
    const pin = node.pins.find((it) => it.isInput === isInput && it.view.id === pinId);
    if (!pin)
      return { x: isInput ? node.x : node.x + node.width, y: node.y + Math.min(HEADER_HEIGHT, node.height) / 2 };
    return { x: pin.x, y: pin.y, pin };
  };
  const source = end(view.source, view.sourcePin, false);
  const target = end(view.target, view.targetPin, true);
  const from = source ?? (target && { x: target.x - 40, y: target.y + 12 });
  if (!from) return undefined;
  const curve = curveBetween(from, target ?? { x: from.x + 40, y: from.y + 12 });
  const pins = [source?.pin, target?.pin].filter((pin) => pin !== undefined);
  const hue = pins.find((pin) => pin.hue !== 'any')?.hue ?? 'any';
  for (const pin of pins) {
    pin.isWired = true;
    if (pin.hue === 'any') pin.hue = hue;
  }
  return { view, curves: [curve], hue, bounds: boundsOfCurve(curve) };
}

/** The text is set as large as fits its box. */
function placeComment(comment: CommentView): PlacedComment {
  const room = comment.width - 2 * COMMENT_PADDING;
  const rowsAt = (size: number): number =>
    Math.max(1, Math.floor((comment.height - COMMENT_PADDING) / (size * COMMENT_LEADING)));
  const wrap = (size: number): string[] => wrapText(comment.text, size, room);
  const size = LARGER_COMMENT_SIZES.find((it) => wrap(it).length <= rowsAt(it)) ?? SMALLEST_COMMENT_SIZE;
  const lines = wrap(size);
  if (lines.splice(rowsAt(size)).length > 0) lines.push(fitText(`${lines.pop()} …`, size, room));
  return { ...comment, lines, size };
}
