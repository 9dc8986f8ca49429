import { MAX_WIDTH, sizeOfNode } from './drawing/scene.ts';
import type { NodeView, WireView } from './model.ts';

const COLUMN_GAP = 90;
const ROW_GAP = 26;
const GROUP_GAP = 70;
/** Wide for tall, as a window is. */
const ASPECT = 1.6;
const MIN_COLUMN_HEIGHT = 900;

interface Item {
  readonly node: NodeView;
  readonly width: number;
  readonly height: number;
  readonly sources: Item[];
  readonly targets: Item[];
  layer: number;
  x: number;
  y: number;
}

/** Places nodes that have no position: each connected group in columns from left to right, and the groups in rows. */
export function layOut(nodes: readonly NodeView[], wires: readonly WireView[]): NodeView[] {
  const items = new Map<string, Item>();
  for (const node of nodes) {
    const { width, height } = sizeOfNode(node);
    items.set(node.id, { node, width, height, sources: [], targets: [], layer: 0, x: 0, y: 0 });
  }
  for (const wire of wires) {
    const [source, target] = [items.get(wire.source), items.get(wire.target)];
    if (!source || !target) continue;
    source.targets.push(target);
    target.sources.push(source);
  }
  const all = [...items.values()];
  assignLayers(all);
  const groups = connectedGroups(all).sort((a, b) => b.length - a.length);
  const sizes = groups.map(placeInColumns);
  const area = sizes.reduce((sum, { width, height }) => sum + (width + GROUP_GAP) * (height + GROUP_GAP), 0);
  const rowWidth = Math.max(Math.sqrt(area * ASPECT), sizes[0]?.width ?? 0);
  let [left, top, bottom] = [0, 0, 0];
  for (const [index, { width, height }] of sizes.entries()) {
    if (left > 0 && left + width > rowWidth) [left, top] = [0, bottom + GROUP_GAP];
    for (const item of groups[index]!) [item.x, item.y] = [item.x + left, item.y + top];
    left += width + GROUP_GAP;
    bottom = Math.max(bottom, top + height);
  }
  return all.map(({ node, x, y }) => ({ ...node, x, y }));
}

/** Each node goes right of its sources. A cycle is cut at the first of its nodes. */
function assignLayers(items: readonly Item[]): void {
  const awaited = new Map(items.map((item) => [item, item.sources.length]));
  const spread = (start: Item): void => {
    const ready = awaited.delete(start) ? [start] : [];
    for (const item of ready) {
      for (const target of item.targets) {
        const count = awaited.get(target);
        if (count === undefined) continue;
        target.layer = Math.max(target.layer, item.layer + 1);
        if (count > 1) awaited.set(target, count - 1);
        else if (awaited.delete(target)) ready.push(target);
      }
    }
  };
  const starts = items.filter(({ sources }) => sources.length === 0);
  for (const item of [...starts, ...items]) spread(item);
  for (const item of starts) {
    if (item.targets.length > 0)
      item.layer = item.targets.reduce((least, it) => Math.min(least, it.layer), Infinity) - 1;
  }
}

function connectedGroups(items: readonly Item[]): Item[][] {
  const seen = new Set<Item>();
  return items.flatMap((first) => {
    if (seen.has(first)) return [];
    const group = new Set([first]);
    for (const item of group) {
      seen.add(item);
      for (const other of [...item.sources, ...item.targets]) group.add(other);
    }
    return [[...group]];
  });
}

/** A layer too tall for a window takes several columns. Each is in the order of its sources, so that few wires cross. */
function placeInColumns(group: readonly Item[]): { width: number; height: number } {
  const layers: Item[][] = [];
  for (const item of group) if (!layers[item.layer]?.push(item)) layers[item.layer] = [item];
  const area = group.reduce((sum, { height }) => sum + (height + ROW_GAP) * (MAX_WIDTH + COLUMN_GAP), 0);
  const tallest = Math.max(MIN_COLUMN_HEIGHT, Math.sqrt(area / ASPECT));
  const columns: { items: Item[]; height: number }[] = [];
  let [left, right] = [0, -COLUMN_GAP];
  for (const layer of layers.filter(Boolean)) {
    const pull = ({ sources }: Item): number => sources.reduce((sum, { y }) => sum + y, 0) / (sources.length || 1);
    const ordered = layer.map((item) => ({ item, pull: pull(item) })).sort((a, b) => a.pull - b.pull);
    for (const [index, { item }] of ordered.entries()) {
      if (index === 0 || columns.at(-1)!.height + item.height > tallest) {
        columns.push({ items: [], height: -ROW_GAP });
        left = right + COLUMN_GAP;
      }
      const column = columns.at(-1)!;
      [item.x, item.y] = [left, column.height + ROW_GAP];
      column.items.push(item);
      column.height = item.y + item.height;
      right = Math.max(right, left + item.width);
    }
  }
  const height = columns.reduce((most, column) => Math.max(most, column.height), 0);
  for (const column of columns) for (const item of column.items) item.y += (height - column.height) / 2;
  return { width: right, height };
}
