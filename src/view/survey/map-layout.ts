import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import { type Box, centreOf, enclose, type Point } from '../drawing/geometry.ts';
import { sizeOfNode } from '../drawing/scene.ts';
import type { GraphView, Hue, NodeView, WireView } from '../model.ts';
import type { MapBox, MapLink, Relations } from './relations.ts';

export const LINK_HUES: Readonly<Record<MapLink['verb'], Hue>> = {
  publishes: 'data',
  'is heard by': 'data',
  spawns: 'entity',
  'lends macros to': 'component',
  'is implemented by': 'int',
  'is extended by': 'int',
};

const SPACING = { rankdir: 'LR', nodesep: 18, edgesep: 12, ranksep: 90 } as const;
/** Arrows that run leftwards meet a box below those that run rightwards, so that no two opposite ones share an end. */
const LANE_OFFSET = 7;
const LOOSE_GAP = 18;
const NARROWEST_ROW = 800;

/** Lays the boxes out in layers from left to right. No arrow passes under a box: they bend only between the layers. */
export function layOutMap({ boxes, links }: Relations, id: string, title: string): GraphView {
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({ ...SPACING });
  // The library keeps its nodes in plain objects, so they go by their position and not by a name that a user chose.
  const entries = new Map(boxes.map((box, index) => [box.id, { view: nodeOf(box), name: `box ${index}` }]));
  const layered = [...entries.values()].filter(({ view }) => linked.has(view.id));
  const nameOf = (boxId: string): string => entries.get(boxId)?.name ?? '';
  for (const { view, name } of layered) {
    const { width, height } = sizeOfNode(view);
    graph.setNode(name, { width, height });
  }
  for (const { from, to } of links) graph.setEdge(nameOf(from), nameOf(to), {});
  if (layered.length > 0) layout(graph);

  const boundsOf = (boxId: string): Box => {
    const { x = 0, y = 0, width, height } = graph.node(nameOf(boxId));
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const placed = layered.map(({ view }) => ({ view, bounds: boundsOf(view.id) }));
  const layerWidths = new Map<number, number>();
  for (const { bounds } of placed) {
    const middle = Math.round(centreOf(bounds).x);
    layerWidths.set(middle, Math.max(bounds.width, layerWidths.get(middle) ?? 0));
  }
  const wires = links.map(({ from, verb, to }): WireView => {
    const { points = [] } = graph.edge(nameOf(from), nameOf(to));
    const route = routeOf(boundsOf(from), points.slice(1, -1), boundsOf(to), layerWidths);
    return { source: from, sourcePin: '', target: to, targetPin: '', arrow: { hue: LINK_HUES[verb], route } };
  });

  const bends = wires.flatMap(({ arrow }) => arrow?.route.map((point) => ({ ...point, width: 0, height: 0 })) ?? []);
  const loose = [...entries.values()].flatMap(({ view }) => (linked.has(view.id) ? [] : view));
  const nodes = [
    ...placed.map(({ view, bounds: { x, y } }) => ({ ...view, x, y })),
    ...inRowsBelow(enclose([...placed.map(({ bounds }) => bounds), ...bends]), loose),
  ];
  return { id, title, nodes, wires, comments: [] };
}

function nodeOf({ id, title, kind }: MapBox): NodeView {
  return {
    id,
    type: kind,
    title,
    style: kind === 'event' ? 'signal' : kind,
    x: 0,
    y: 0,
    inputs: [],
    outputs: [],
    isBox: true,
  };
}

/** The layout keeps a gap for the arrow in each layer that it crosses. The route runs straight through the whole layer there. */
function routeOf(tail: Box, bends: readonly Point[], head: Box, layerWidths: ReadonlyMap<number, number>): Point[] {
  const sense = head.x > tail.x ? 1 : -1;
  const halfLayerAt = (x: number): number => (sense * (layerWidths.get(Math.round(x)) ?? 0)) / 2;
  const start = centreOf(tail);
  const end = centreOf(head);
  const [startY, endY] = [start.y - sense * LANE_OFFSET, end.y - sense * LANE_OFFSET];
  const crossings = bends.filter(({ x }) => layerWidths.has(Math.round(x)));
  // The arrowhead needs a straight stretch to sit on, even at the widest box of a layer.
  const approach = end.x - halfLayerAt(end.x) - sense * 12;
  return [
    { x: start.x + (sense * tail.width) / 2, y: startY },
    { x: start.x + halfLayerAt(start.x), y: startY },
    ...crossings.flatMap(({ x, y }) => [
      { x: x - halfLayerAt(x), y },
      { x: x + halfLayerAt(x), y },
    ]),
    { x: approach, y: endY },
    { x: end.x - (sense * head.width) / 2, y: endY },
  ];
}

/** Boxes with no links would only stretch the first layer, so they are set like words beneath the rest. */
function inRowsBelow(above: Box, nodes: readonly NodeView[]): NodeView[] {
  const right = above.x + Math.max(above.width, NARROWEST_ROW);
  let [x, y] = [above.x, above.y + above.height + 3 * LOOSE_GAP];
  return nodes.map((node) => {
    const { width, height } = sizeOfNode(node);
    if (x + width > right) [x, y] = [above.x, y + height + LOOSE_GAP];
    x += width + LOOSE_GAP;
    return { ...node, x: x - width - LOOSE_GAP, y };
  });
}
