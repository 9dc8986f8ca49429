import { centreOf, type Point } from '../../drawing/geometry.ts';
import type { PlacedNode, Scene } from '../../drawing/scene.ts';

/** How much more a step sideways counts than a step in the direction that was asked for. */
const SIDEWAYS_COST = 3;

/** Where a graph begins: its topmost event or macro entry, or a material's output, or else its topmost node. */
export function firstNodeOf({ nodes }: Scene): PlacedNode | undefined {
  const isStart = ({ view }: PlacedNode): boolean =>
    view.style === 'event' ||
    (view.style === 'boundary' && view.inputs.length === 0) ||
    (view.style === 'material' && !view.isBox);
  const starts = nodes.filter(isStart);
  const isEarlier = (a: PlacedNode, b: PlacedNode): boolean => (a.y - b.y || a.x - b.x) < 0;
  return (starts.length > 0 ? starts : nodes).reduce<PlacedNode | undefined>(
    (first, node) => (first && !isEarlier(node, first) ? first : node),
    undefined,
  );
}

/** The node that an arrow key leads to. Left and right follow a wire if one goes that way, and an exec wire before any other. */
export function nodeTowards(scene: Scene, from: PlacedNode, direction: Point): PlacedNode | undefined {
  const origin = centreOf(from);
  const costOf = (node: PlacedNode): number => {
    const { x, y } = centreOf(node);
    const ahead = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const aside = Math.abs((x - origin.x) * direction.y) + Math.abs((y - origin.y) * direction.x);
    return ahead > 0 ? ahead + SIDEWAYS_COST * aside : Number.POSITIVE_INFINITY;
  };
  const nearest = (candidates: readonly PlacedNode[]): PlacedNode | undefined =>
    candidates.filter((node) => Number.isFinite(costOf(node))).sort((a, b) => costOf(a) - costOf(b))[0];
  const wiredBy = (wires: Scene['wires']): PlacedNode[] =>
    wires.flatMap(
      ({ view: { source, target } }) => scene.nodesById.get(source === from.view.id ? target : source) ?? [],
    );

  const own =
    direction.x === 0
      ? []
      : scene.wires.filter(({ view }) => view.source === from.view.id || view.target === from.view.id);
  return nearest(wiredBy(own.filter(({ hue }) => hue === 'exec'))) ?? nearest(wiredBy(own)) ?? nearest(scene.nodes);
}
