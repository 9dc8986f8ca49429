import type { MacroCall } from '../../diagnostics/diagnostic.ts';
import { boundaryOf } from '../../graph/node-types.ts';
import { callsOf } from '../../ir/origin.ts';
import type { Origin } from '../../ir/program.ts';
import type { GraphView, NodeView, PinView, Site, WireView } from '../model.ts';

/** A pin of one copy of a node. */
export interface PinSite extends Site {
  readonly pin: string;
}

/** Downstream follows wires from outputs to inputs, and upstream goes against them. */
export type Direction = 'downstream' | 'upstream';

export function siteOf(origin: Origin): Site {
  return { graph: origin.graph, node: origin.node, calls: callsOf(origin) };
}

export function siteKey({ calls, graph, node }: Site): string {
  return JSON.stringify([...calls.map((call) => call.node), graph, node]);
}

/** Whether `calls` starts with `prefix`. */
export function isCalledThrough(calls: readonly MacroCall[], prefix: readonly MacroCall[]): boolean {
  return prefix.every(({ graph, node }, depth) => calls[depth]?.graph === graph && calls[depth].node === node);
}

/** The calls that lead into the macro which a node calls. */
export function callsInside({ calls, graph, node }: Site): MacroCall[] {
  return [...calls, { graph, node }];
}

export function hasExecPin({ inputs, outputs }: NodeView): boolean {
  return inputs.some(isExecPin) || outputs.some(isExecPin);
}

export function isExecPin({ hue }: PinView): boolean {
  return hue === 'exec';
}

interface IndexedGraph {
  readonly nodes: ReadonlyMap<string, NodeView>;
  readonly boundaries: ReadonlyMap<string | undefined, readonly NodeView[]>;
  /** The wires that leave each node in a direction. */
  readonly wires: Readonly<Record<Direction, ReadonlyMap<string, readonly WireView[]>>>;
}

/**
 * Follows the wires of a document through reroutes and into and out of macros, to the nodes that really run. Traces and
 * generated code know only those nodes. Nothing is expanded beforehand, so deep macros cost only what is followed.
 */
export class Wiring {
  private readonly graphs: ReadonlyMap<string, IndexedGraph>;

  constructor(graphs: readonly GraphView[]) {
    const index = ({ nodes, wires }: GraphView): IndexedGraph => ({
      nodes: new Map(nodes.map((node) => [node.id, node])),
      boundaries: Map.groupBy(nodes, ({ type }) => boundaryOf(type)),
      wires: {
        downstream: Map.groupBy(wires, ({ source }) => source),
        upstream: Map.groupBy(wires, ({ target }) => target),
      },
    });
    this.graphs = new Map(graphs.map((graph) => [graph.id, index(graph)]));
  }

  nodeAt({ graph, node }: Site): NodeView | undefined {
    return this.graphs.get(graph)?.nodes.get(node);
  }

  /** The pins of running nodes that are wired to a node's exec pins, or to its data pins, on one side. */
  neighbours(site: Site, direction: Direction, kind: 'exec' | 'data'): PinSite[] {
    const pins = this.nodeAt(site)?.[direction === 'downstream' ? 'outputs' : 'inputs'] ?? [];
    const chosen = pins.filter((pin) => isExecPin(pin) === (kind === 'exec'));
    return this.resolve(
      chosen.flatMap(({ id }) => this.across({ ...site, pin: id }, direction)),
      direction,
    );
  }

  /** The far ends of the wires on a pin, within its graph and in their saved order. */
  across({ calls, graph, node, pin }: PinSite, direction: Direction): PinSite[] {
    const wires = this.graphs.get(graph)?.wires[direction].get(node) ?? [];
    const isReroute = this.nodeAt({ calls, graph, node })?.style === 'reroute';
    return wires.flatMap(({ source, sourcePin, target, targetPin }) => {
      const [near, far, farPin] =
        direction === 'downstream' ? [sourcePin, target, targetPin] : [targetPin, source, sourcePin];
      return isReroute || near === pin ? { calls, graph, node: far, pin: farPin } : [];
    });
  }

  /** The pins of running nodes that these stand for: inputs when going downstream, and outputs when going upstream. */
  resolve(pins: readonly PinSite[], direction: Direction): PinSite[] {
    const found: PinSite[] = [];
    const seen = new Set<string>();
    const pending = pins.toReversed();
    for (let at = pending.pop(); at; at = pending.pop()) {
      const key = siteKey(at) + at.pin;
      if (seen.has(key)) continue;
      seen.add(key);
      const otherSide = this.otherSideOf(at, direction);
      if (!otherSide) found.push(at);
      for (const next of otherSide?.flatMap((it) => this.across(it, direction)).reverse() ?? []) pending.push(next);
    }
    return found;
  }

  /** Where a value or a flow that reaches this pin comes out again. It is undefined for a node that really runs. */
  private otherSideOf(at: PinSite, direction: Direction): PinSite[] | undefined {
    const node = this.nodeAt(at);
    if (node?.style === 'reroute') return [at];
    if (node?.style === 'boundary') {
      const call = at.calls.at(-1);
      return call ? [{ calls: at.calls.slice(0, -1), graph: call.graph, node: call.node, pin: at.pin }] : [];
    }
    const macro = node?.macro;
    if (macro === undefined) return undefined;
    const calls = callsInside(at);
    const isRecursive = calls.some(({ graph }) => graph === macro);
    const ends = isRecursive
      ? []
      : this.graphs.get(macro)?.boundaries.get(direction === 'downstream' ? 'entry' : 'exit');
    return ends?.map(({ id }) => ({ calls, graph: macro, node: id, pin: at.pin })) ?? [];
  }
}
