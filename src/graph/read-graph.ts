import { conflictingLiterals, nodeIdMismatch, reservedNodeId } from '../diagnostics/catalogue/files.ts';
import { type At, isObject, type JsonFile, type JsonObject } from './json-file.ts';
import type { Connection, GraphDescription, GraphNode, Json, LocalEvent, Pin } from './model.ts';
import { isExecPin, readTypeText } from './pins.ts';
import { readLiteral } from './read-literal.ts';

/** Up to this many pins, comparing each pair of ids is cheaper than a set. */
const FEW_PINS = 16;
const CONNECTION_KEYS = ['source_node', 'source_pin', 'target_node', 'target_pin'];

/**
 * Reads one graph. A node that is already in the model's shape, as all are in today's saves, is checked and used as it
 * was parsed. Any other is rebuilt, and only then are paths made.
 */
export function readGraph(file: JsonFile, graph: At, id: string, events: readonly LocalEvent[] = []): GraphDescription {
  return file.within({ graph: id }, () => {
    const { comments } = graph.value;
    return {
      id,
      nodes: readNodes(file, graph, events),
      connections: readConnections(file, graph),
      comments: Array.isArray(comments) ? comments : [],
      source: file.source,
      path: graph.path,
    };
  });
}

function readNodes(file: JsonFile, graph: At, events: readonly LocalEvent[]): GraphNode[] {
  const table = file.object(graph, 'nodes');
  if (!table) return [];
  const saved = table.value;
  const keys = Object.keys(saved);
  const nodes: GraphNode[] = [];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    const node = saved[key];
    const read = isModelNode(node, key) ? node : rebuildNode(file, table, key, events);
    if (read) nodes.push(read);
  }
  if (Object.hasOwn(saved, '__proto__')) {
    file.within({ node: '__proto__' }, () => file.report(reservedNodeId, [...table.path, '__proto__']));
  }
  return nodes;
}

function isModelNode(saved: unknown, key: string): saved is GraphNode {
  if (typeof saved !== 'object' || saved === null) return false;
  const { id, node_type, properties, typed_properties, inputs, outputs } = saved as JsonObject;
  if (id !== key || typeof node_type !== 'string' || typed_properties !== undefined) return false;
  if (!isObject(properties)) return false;
  for (const name in properties) if (typeof properties[name] === 'object') return false;
  return areModelPins(inputs) && areModelPins(outputs);
}

function areModelPins(pins: unknown): boolean {
  if (!Array.isArray(pins) || pins.length > FEW_PINS) return false;
  for (let index = 0; index < pins.length; index++) {
    const pin: JsonObject | null = pins[index];
    if (pin === null) return false;
    const { id, name, data_type } = pin;
    if (typeof id !== 'string' || id.length === 0 || typeof name !== 'string') return false;
    if (typeof data_type !== 'string' && (data_type as JsonObject | undefined)?.Data === undefined) return false;
    for (let earlier = 0; earlier < index; earlier++) if (pins[earlier].id === id) return false;
  }
  return true;
}

function rebuildNode(file: JsonFile, table: At, key: string, events: readonly LocalEvent[]): GraphNode | undefined {
  return file.within({ node: key }, () => {
    const node = file.object(table, key);
    if (!node) return undefined;
    const id = file.name(node, 'id');
    if (id !== undefined && id !== key) file.report(nodeIdMismatch, [...node.path, 'id'], key, id);
    const type = file.name(node, 'node_type') ?? '';
    const properties = readProperties(file, node);
    const declaredOrder = (): string[] => {
      const uid = properties.event_uid ?? type.slice(type.indexOf(':') + 1);
      return events.find((event) => event.uid === uid)?.fields.map((field) => field.name) ?? [];
    };
    return {
      id: key,
      node_type: type,
      position: node.value.position as Json,
      properties,
      inputs: readPins(file, node, 'inputs', declaredOrder),
      outputs: readPins(file, node, 'outputs', declaredOrder),
    };
  });
}

function readProperties(file: JsonFile, node: At): Record<string, Json> {
  const plain = file.optionalObject(node, 'properties');
  const typed = file.optionalObject(node, 'typed_properties');
  const literals = new Map<string, Json>();
  for (const [pin, value] of Object.entries(plain.value)) {
    const isPlain = typeof value !== 'object';
    literals.set(pin, isPlain ? (value as Json) : readLiteral(file, { value, path: [...plain.path, pin] }));
  }
  for (const [pin, value] of Object.entries(typed.value)) {
    const path = [...typed.path, pin];
    const literal = readLiteral(file, { value, path }, [...plain.path, pin]);
    if (literals.has(pin) && !sameJson(literals.get(pin), literal)) {
      file.within({ pin }, () => file.report(conflictingLiterals, path, pin));
    }
    literals.set(pin, literal);
  }
  return Object.fromEntries(literals);
}

function sameJson(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length && entries.every(([key, value]) => sameJson(value, (b as JsonObject)[key]))
  );
}

function readPins(file: JsonFile, node: At, side: 'inputs' | 'outputs', declaredOrder: () => string[]): Pin[] {
  const saved = node.value[side];
  if (areModelPins(saved)) return saved as Pin[];
  if (isObject(saved)) return readPinMap(file, { value: saved, path: [...node.path, side] }, declaredOrder());
  const seen = new Set<string>();
  return file.objects(node, side).flatMap((pin) => {
    const id = file.name(pin, 'id');
    return id !== undefined && file.claimId(seen, id, `${side} of the node`, pin.path) ? readPin(file, pin, id) : [];
  });
}

/**
 * The order of keys means nothing, yet a custom event's arguments go by position. So exec pins come first, then the
 * fields that the event declares, then the rest by id.
 */
function readPinMap(file: JsonFile, table: At, declaredOrder: readonly string[]): Pin[] {
  const pins = Object.keys(table.value)
    .sort()
    .flatMap((id) => {
      const pin = file.object(table, id);
      return pin ? readPin(file, pin, id) : [];
    });
  const ranks = new Map(declaredOrder.map((name, index) => [name, index]));
  const rank = (pin: Pin): number => (isExecPin(pin) ? -1 : (ranks.get(pin.id) ?? declaredOrder.length));
  pins.sort((a, b) => rank(a) - rank(b));
  for (const [index, pin] of pins.entries()) file.source.moved([...table.path, index], [...table.path, pin.id]);
  return pins;
}

function readPin(file: JsonFile, outer: At, id: string): Pin {
  const pin = outer.value.pin === undefined ? outer : file.optionalObject(outer, 'pin');
  const type = pin.value.data_type ?? undefined;
  if (type !== undefined && readTypeText(type) === undefined) file.expected('a type', type, [...pin.path, 'data_type']);
  return { id, name: file.optionalText(pin, 'name') ?? id, data_type: type as Json };
}

function readConnections(file: JsonFile, graph: At): Connection[] {
  const { connections } = graph.value;
  const path = [...graph.path, 'connections'];
  if (!Array.isArray(connections)) return file.expected('a list', connections, path) ?? [];
  for (let index = 0; index < connections.length; index++) {
    if (isConnection(connections[index])) continue;
    const connection = file.asObject(connections[index], [...path, index]);
    if (connection) CONNECTION_KEYS.every((key) => file.name(connection, key));
  }
  return connections;
}

function isConnection(saved: JsonObject | null): boolean {
  return (
    saved !== null &&
    typeof saved.source_node === 'string' &&
    typeof saved.source_pin === 'string' &&
    typeof saved.target_node === 'string' &&
    typeof saved.target_pin === 'string'
  );
}
