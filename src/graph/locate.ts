import type { Diagnostic, JsonPath, MacroCall, Neighbour } from '../diagnostics/diagnostic.ts';
import { JsonSource } from './json-source.ts';
import type { GraphDescription, GraphNode, GraphSource } from './model.ts';

const MAX_NEIGHBOURS = 4;

/**
 * Gives each diagnostic its file, line and column, from its path or else its graph, node and pin. The class's own
 * graph comes first in `graphs`, and its macros before a library's. A diagnostic that has only a line is left alone.
 */
export function locateDiagnostics(
  diagnostics: readonly Diagnostic[],
  graphs: Iterable<GraphDescription>,
): Diagnostic[] {
  if (diagnostics.length === 0) return [];
  const locator = new Locator(graphs);
  return diagnostics.map((diagnostic) => locator.locate(diagnostic));
}

class Locator {
  private readonly graphs = new Map<string | undefined, GraphIndex>();
  private readonly sources = new Map<string, GraphSource>();

  constructor(graphs: Iterable<GraphDescription>) {
    for (const graph of graphs) {
      const index = new GraphIndex(graph);
      for (const id of [undefined, graph.id]) if (!this.graphs.has(id)) this.graphs.set(id, index);
      const sidecars = graph.source instanceof JsonSource ? graph.source.sidecars : [];
      for (const source of [graph.source, ...sidecars]) this.sources.set(source.file, source);
    }
  }

  locate(diagnostic: Diagnostic): Diagnostic {
    const { file, path, node, pin, calls } = diagnostic;
    const index = this.graphs.get(diagnostic.graph);
    const namesFile = file !== undefined && (path !== undefined || node === undefined);
    const source = namesFile ? this.sources.get(file) : index?.graph.source;
    if (!source || (diagnostic.line !== undefined && !path && node === undefined)) return diagnostic;
    const inGraph = index?.graph.source === source ? index.pathOf(node, pin) : [];
    const located = { ...diagnostic, file: source.file, ...source.position(path ?? inGraph) };
    if (calls) located.calls = calls.map((call) => this.locateCall(call));
    const saved = node === undefined ? undefined : index?.node(node);
    if (index && saved) {
      located.nodeType = saved.node_type;
      located.neighbours = index.neighbours(saved.id, pin);
    }
    return located;
  }

  private locateCall(call: MacroCall): MacroCall {
    const index = this.graphs.get(call.graph);
    const saved = index?.node(call.node);
    if (!index || !saved) return call;
    const { source } = index.graph;
    return { ...call, nodeType: saved.node_type, file: source.file, ...source.position(index.pathOf(call.node)) };
  }
}

/** A graph's nodes by id and its wires by node and pin, built when first needed. */
class GraphIndex {
  private nodes: Map<string, GraphNode> | undefined;
  private wires: Map<string, NodeWires> | undefined;
  readonly graph: GraphDescription;

  constructor(graph: GraphDescription) {
    this.graph = graph;
  }

  node(id: string): GraphNode | undefined {
    this.nodes ??= new Map(this.graph.nodes.map((node) => [node.id, node]));
    return this.nodes.get(id);
  }

  /** A pin's place is what gives it its value: its wire, else its literal, else the pin itself. */
  pathOf(id?: string, pin?: string): JsonPath {
    const { path } = this.graph;
    if (id === undefined) return path;
    const node = this.node(id);
    const wire = pin === undefined ? undefined : this.wiresOf(id)?.byPin.get(pin);
    if (wire) return [...path, 'connections', wire.index, wire.side === 'input' ? 'target_pin' : 'source_pin'];
    if (!node) {
      const loose = this.wiresOf(id)?.all[0];
      return loose
        ? [...path, 'connections', loose.index, loose.side === 'input' ? 'target_node' : 'source_node']
        : path;
    }
    const nodePath = [...path, 'nodes', id];
    if (pin === undefined) return nodePath;
    if (Object.hasOwn(node.properties, pin)) return [...nodePath, 'properties', pin];
    for (const side of ['inputs', 'outputs'] as const) {
      const index = node[side].findIndex((saved) => saved.id === pin);
      if (index >= 0) return [...nodePath, side, index, 'id'];
    }
    return nodePath;
  }

  /** The wire on the pin, then the node's first few others. */
  neighbours(id: string, pin: string | undefined): Neighbour[] {
    const wires = this.wiresOf(id);
    const onPin = pin === undefined ? undefined : wires?.byPin.get(pin);
    const ends = new Set([...(onPin ? [onPin] : []), ...(wires?.all.slice(0, MAX_NEIGHBOURS) ?? [])]);
    return [...ends].slice(0, MAX_NEIGHBOURS).map(({ index, side, pin }) => {
      const wire = this.graph.connections[index]!;
      const [node, nodePin] =
        side === 'input' ? [wire.source_node, wire.source_pin] : [wire.target_node, wire.target_pin];
      const nodeType = this.node(node)?.node_type;
      return { side, pin, node, nodePin, ...(nodeType !== undefined && { nodeType }) };
    });
  }

  private wiresOf(id: string): NodeWires | undefined {
    if (!this.wires) {
      const wires = new Map<string, NodeWires>();
      const add = (node: string, end: WireEnd): void => {
        if (!wires.has(node)) wires.set(node, { all: [], byPin: new Map() });
        const { all, byPin } = wires.get(node)!;
        all.push(end);
        // An input and an output may share an id, and of several wires into an input the last one counts.
        if (end.side === 'input' || !byPin.has(end.pin)) byPin.set(end.pin, end);
      };
      for (const [index, wire] of this.graph.connections.entries()) {
        add(wire.source_node, { index, side: 'output', pin: wire.source_pin });
        add(wire.target_node, { index, side: 'input', pin: wire.target_pin });
      }
      this.wires = wires;
    }
    return this.wires.get(id);
  }
}

interface WireEnd {
  /** In `connections`. */
  readonly index: number;
  readonly side: Neighbour['side'];
  readonly pin: string;
}

interface NodeWires {
  readonly all: WireEnd[];
  readonly byPin: Map<string, WireEnd>;
}
