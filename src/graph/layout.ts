/** The distance between the left edges of two columns, as in the editor's own graphs. */
const COLUMN_WIDTH = 300;
const MARGIN = 80;
const LANE_GAP = 30;
const ROW_GAP = 110;

/** What the layout needs to know of a graph, whatever its nodes are. */
export interface Unplaced<Node> {
  readonly nodes: readonly Node[];
  readonly wires: readonly { readonly source: Node; readonly target: Node; readonly isExec: boolean }[];
  hasExecPin(node: Node): boolean;
  heightOf(node: Node): number;
}

/** A run of exec nodes. Its first lane holds them, and the lanes beneath hold the pure nodes that feed them. */
interface Row<Node> {
  readonly lanes: Lane[];
  last: Node;
}

interface Lane {
  height: number;
  top: number;
}

interface Cell<Node> {
  column: number;
  readonly row: Row<Node>;
  readonly lane: Lane;
}

/**
 * Places exec chains left to right, each further branch on a row of its own, with no two nodes overlapping. It gives
 * a function that says where a node's top left corner is.
 */
export function layOut<Node>(graph: Unplaced<Node>): (node: Node) => { x: number; y: number } {
  const grid = new Grid(graph);
  // Events come first, then whatever nothing reads, and last the nodes that a cycle kept from being placed.
  for (const node of graph.nodes) if (graph.hasExecPin(node) && grid.isReady(node)) grid.placeFrom(node);
  for (const node of graph.nodes) if (!grid.isRead(node)) grid.placeFrom(node);
  for (const node of graph.nodes) grid.placeFrom(node);

  let bottom = MARGIN;
  for (const row of grid.rows) {
    for (const lane of row.lanes) {
      lane.top = bottom;
      bottom += lane.height + LANE_GAP;
    }
    bottom += ROW_GAP;
  }
  return (node) => {
    const cell = grid.cells.get(node);
    if (!cell) throw new Error('The node is not in the graph that was laid out.');
    return { x: MARGIN + cell.column * COLUMN_WIDTH, y: cell.lane.top };
  };
}

class Grid<Node> {
  readonly rows: Row<Node>[] = [];
  readonly cells = new Map<Node, Cell<Node>>();
  private readonly before = new Map<Node, Node[]>();
  private readonly after = new Map<Node, Node[]>();
  private readonly feeders = new Map<Node, Node[]>();
  /** How many of the exec wires into each node come from nodes that are not yet placed. */
  private readonly awaited = new Map<Node, number>();
  private readonly read = new Set<Node>();
  private readonly graph: Unplaced<Node>;

  constructor(graph: Unplaced<Node>) {
    this.graph = graph;
    for (const { source, target, isExec } of graph.wires) {
      if (isExec) {
        this.before.getOrInsert(target, []).push(source);
        this.after.getOrInsert(source, []).push(target);
        this.awaited.set(target, (this.awaited.get(target) ?? 0) + 1);
      } else if (!graph.hasExecPin(source)) {
        this.feeders.getOrInsert(target, []).push(source);
        this.read.add(source);
      }
    }
  }

  isReady(node: Node): boolean {
    return !this.awaited.get(node);
  }

  isRead(node: Node): boolean {
    return this.read.has(node);
  }

  /** A merge waits for all the nodes before it, so that every exec wire runs rightwards. */
  placeFrom(start: Node): void {
    const pending = [start];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (this.cells.has(node)) continue;
      this.place(node);
      for (const next of this.after.get(node)?.toReversed() ?? []) {
        this.awaited.set(next, (this.awaited.get(next) ?? 0) - 1);
        if (this.isReady(next)) pending.push(next);
      }
    }
  }

  private place(node: Node): void {
    const predecessors = this.before.get(node) ?? [];
    const earlier = predecessors.flatMap((it) => this.cells.get(it) ?? []);
    let row = earlier.find((cell) => predecessors.includes(cell.row.last))?.row;
    if (!row) {
      row = { lanes: [], last: node };
      this.rows.push(row);
    }
    row.last = node;

    // Columns count leftwards from the node until the depth of its pure nodes is known.
    const block: Cell<Node>[] = [];
    const pending: { node: Node; column: number; lane: number | undefined }[] = [{ node, column: 0, lane: 0 }];
    let lanes = 0;
    let depth = 0;
    for (let item = pending.pop(); item; item = pending.pop()) {
      if (this.cells.has(item.node)) continue;
      const { column, lane: laneIndex = ++lanes } = item;
      const lane = row.lanes[laneIndex] ?? { height: 0, top: 0 };
      row.lanes[laneIndex] = lane;
      lane.height = Math.max(lane.height, this.graph.heightOf(item.node));
      const cell = { column, row, lane };
      this.cells.set(item.node, cell);
      block.push(cell);
      depth = Math.max(depth, -column);
      const feeders = (this.feeders.get(item.node) ?? []).map((feeder, index) => ({
        node: feeder,
        column: column - 1,
        lane: index === 0 && laneIndex > 0 ? laneIndex : undefined,
      }));
      for (const feeder of feeders.reverse()) pending.push(feeder);
    }
    const left = earlier.reduce((most, { column }) => Math.max(most, column), 0);
    const column = left + Math.max(depth, earlier.length > 0 ? 1 : 0);
    for (const cell of block) cell.column += column;
  }
}
