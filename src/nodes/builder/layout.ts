import { type DraftNode, type DraftWire, EXEC } from './draft-node.ts';

export const NODE_WIDTH = 220;
const COLUMN_WIDTH = 300;
const MARGIN = 80;
const LANE_GAP = 30;
const ROW_GAP = 110;

export function nodeHeight(node: DraftNode): number {
  return 50 + 26 * Math.max(node.inputs.size, node.outputs.size);
}

/** A run of exec nodes. Lane 0 holds them, and the lanes beneath hold the pure nodes that feed them. */
interface Row {
  readonly laneHeights: number[];
  last: DraftNode;
}

interface Cell {
  column: number;
  readonly row: Row;
  readonly lane: number;
}

/** Places exec chains left to right, each further branch on a row of its own, with no two nodes overlapping. */
export function layOut(
  nodes: readonly DraftNode[],
  wires: readonly DraftWire[],
): Map<DraftNode, { x: number; y: number }> {
  const grid = new Grid(wires);
  // Events come first, then whatever nothing reads, and last the nodes that a cycle kept from being placed.
  for (const node of nodes) if (hasExecPin(node) && grid.isReady(node)) grid.placeFrom(node);
  for (const node of nodes) if (!grid.isRead(node)) grid.placeFrom(node);
  for (const node of nodes) grid.placeFrom(node);

  const laneTops = new Map<Row, number[]>();
  let bottom = MARGIN;
  for (const row of grid.rows) {
    const tops = row.laneHeights.map((height) => {
      bottom += height + LANE_GAP;
      return bottom - height - LANE_GAP;
    });
    laneTops.set(row, tops);
    bottom += ROW_GAP;
  }
  return new Map(
    [...grid.cells].map(([node, { column, row, lane }]) => [
      node,
      { x: MARGIN + column * COLUMN_WIDTH, y: laneTops.get(row)![lane]! },
    ]),
  );
}

function hasExecPin(node: DraftNode): boolean {
  return [...node.inputs.values(), ...node.outputs.values()].includes(EXEC);
}

class Grid {
  readonly rows: Row[] = [];
  readonly cells = new Map<DraftNode, Cell>();
  private readonly before = new Map<DraftNode, DraftNode[]>();
  private readonly after = new Map<DraftNode, DraftNode[]>();
  private readonly feeders = new Map<DraftNode, DraftNode[]>();
  private readonly awaited = new Map<DraftNode, number>();
  private readonly read = new Set<DraftNode>();

  constructor(wires: readonly DraftWire[]) {
    const link = (links: Map<DraftNode, DraftNode[]>, from: DraftNode, to: DraftNode): void => {
      if (!links.get(from)?.push(to)) links.set(from, [to]);
    };
    for (const { source, sourcePin, target } of wires) {
      if (source.outputs.get(sourcePin) === EXEC) {
        link(this.before, target, source);
        link(this.after, source, target);
        this.awaited.set(target, (this.awaited.get(target) ?? 0) + 1);
      } else if (!hasExecPin(source)) {
        link(this.feeders, target, source);
        this.read.add(source);
      }
    }
  }

  isReady(node: DraftNode): boolean {
    return !this.awaited.get(node);
  }

  isRead(node: DraftNode): boolean {
    return this.read.has(node);
  }

  /** A merge waits for all the nodes before it, so that every exec wire runs rightwards. */
  placeFrom(start: DraftNode): void {
    const pending = [start];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (this.cells.has(node)) continue;
      this.place(node);
      for (const next of this.after.get(node)?.toReversed() ?? []) {
        this.awaited.set(next, this.awaited.get(next)! - 1);
        if (this.isReady(next)) pending.push(next);
      }
    }
  }

  private place(node: DraftNode): void {
    const earlier = (this.before.get(node) ?? []).filter((it) => this.cells.has(it));
    let row = earlier.map((it) => this.cells.get(it)!.row).find((it) => earlier.includes(it.last));
    if (!row) {
      row = { laneHeights: [], last: node };
      this.rows.push(row);
    }
    row.last = node;

    // Columns count leftwards from the node until the depth of its pure nodes is known.
    const block: Cell[] = [];
    const pending = [{ node, column: 0, lane: 0 as number | undefined }];
    let lanes = 0;
    let depth = 0;
    for (let item = pending.pop(); item; item = pending.pop()) {
      if (this.cells.has(item.node)) continue;
      const cell = { column: item.column, row, lane: item.lane ?? ++lanes };
      this.cells.set(item.node, cell);
      block.push(cell);
      row.laneHeights[cell.lane] = Math.max(row.laneHeights[cell.lane] ?? 0, nodeHeight(item.node));
      depth = Math.max(depth, -cell.column);
      const feeders = (this.feeders.get(item.node) ?? []).map((feeder, index) => ({
        node: feeder,
        column: cell.column - 1,
        lane: index === 0 && cell.lane > 0 ? cell.lane : undefined,
      }));
      for (const feeder of feeders.reverse()) pending.push(feeder);
    }
    const left = earlier.reduce((column, it) => Math.max(column, this.cells.get(it)!.column), 0);
    const column = left + Math.max(depth, earlier.length > 0 ? 1 : 0);
    for (const cell of block) cell.column += column;
  }
}
