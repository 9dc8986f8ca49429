import { type ScriptType, scriptType } from '../reference/values.ts';

/* The editor's file, read just far enough to walk it. */

export type SavedType = 'Execution' | { Data: { base_type: string; wrappers: string[] } };

export interface SavedPin {
  id: string;
  data_type: SavedType;
  default_value?: string | null;
}

export interface SavedNode {
  id: string;
  node_type: string;
  properties: Record<string, unknown>;
  inputs: SavedPin[];
  outputs: SavedPin[];
}

interface SavedGraph {
  nodes: Record<string, SavedNode>;
  connections: { source_node: string; source_pin: string; target_node: string; target_pin: string }[];
}

export interface SavedClass {
  main_graph: SavedGraph;
  blueprint_metadata: { implemented_trait_ids: string[] };
  subgraphs: { id: string; graph: SavedGraph; interface: { inputs: SavedPin[] } }[];
  variables: { name: string; data_type: SavedType; default_value: string | null }[];
  local_events: { uid: string; name: string; fields: { name: string; type_name: string }[] }[];
}

export function savedType(saved: SavedType): ScriptType {
  const { base_type, wrappers } = (saved as Exclude<SavedType, string>).Data;
  return scriptType(
    wrappers.reduceRight((inner, outer) => (outer === 'Ref' ? inner : `${outer}<${inner}>`), base_type),
  );
}

export interface End {
  node: PlacedNode;
  pin: string;
}

/** A node of the event graph, or of one call's copy of a macro. */
export interface PlacedNode extends SavedNode {
  /** Unique in the class. */
  path: string;
  isImpure: boolean;
  wiresFrom: Map<string, End[]>;
  wireInto: Map<string, End>;
  /** For a macro's call, entry and exit nodes: all three, and the macro's inputs. */
  boundary?: { call: PlacedNode; entry: PlacedNode; exit: PlacedNode; inputs: SavedPin[] };
}

/** The nodes of a graph. Each macro call gets its own copy of the body, which stays behind its boundary nodes. */
export function placeNodes(saved: SavedClass, graph = saved.main_graph, prefix = ''): PlacedNode[] {
  const nodes = new Map<string, PlacedNode>();
  for (const node of Object.values(graph.nodes)) {
    const isImpure = [...node.inputs, ...node.outputs].some((pin) => pin.data_type === 'Execution');
    nodes.set(node.id, { ...node, path: prefix + node.id, isImpure, wiresFrom: new Map(), wireInto: new Map() });
  }
  for (const { source_node, source_pin, target_node, target_pin } of graph.connections) {
    const [source, target] = [nodes.get(source_node)!, nodes.get(target_node)!];
    source.wiresFrom.set(source_pin, [...(source.wiresFrom.get(source_pin) ?? []), { node: target, pin: target_pin }]);
    target.wireInto.set(target_pin, { node: source, pin: source_pin });
  }
  for (const call of nodes.values()) {
    const macro = saved.subgraphs.find(({ id }) => call.node_type === `macro:${id}`);
    if (!macro) continue;
    const body = placeNodes(saved, macro.graph, `${call.path}__`);
    const [entry, exit] = ['macro_entry', 'macro_exit'].map((type) => body.find((node) => node.node_type === type)!);
    call.boundary = entry.boundary = exit.boundary = { call, entry, exit, inputs: macro.interface.inputs };
  }
  return [...nodes.values()];
}

/** The nodes that an exec output runs, in order, seen through macro boundaries. */
export function nodesAfter({ node, pin }: End): PlacedNode[] {
  return (node.wiresFrom.get(pin) ?? []).flatMap(({ node: next, pin: entered }) => {
    const { boundary } = next;
    return boundary
      ? nodesAfter({ node: next === boundary.call ? boundary.entry : boundary.call, pin: entered })
      : next;
  });
}

/** A default is saved as text, and a text may have quotes around it. */
export const unquote = (saved?: string | null) => (saved?.startsWith('"') ? JSON.parse(saved) : (saved ?? undefined));

/** What feeds an input, seen through macro boundaries: an output of a real node, a literal, or nothing. */
export function feeder({ node, pin }: End): End | { literal: unknown } | undefined {
  const wire = node.wireInto.get(pin);
  const boundary = wire?.node.boundary;
  if (wire && !boundary) return wire;
  const beyond =
    boundary && feeder({ node: wire.node === boundary.entry ? boundary.call : boundary.exit, pin: wire.pin });
  if (beyond) return beyond;
  const fallback = node.boundary?.call === node ? node.boundary.inputs.find(({ id }) => id === pin) : undefined;
  const value = node.properties[pin] ?? unquote(fallback?.default_value);
  return value === undefined ? undefined : { literal: value };
}
