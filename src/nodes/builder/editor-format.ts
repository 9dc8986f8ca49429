import { layOut } from '../../graph/layout.ts';
import type { Declarations, DraftGraph, DraftMacro } from './draft-graph.ts';
import { type DraftNode, EXEC, type Literal } from './draft-node.ts';

/** Fixed, so that the same graph always gives the same text. */
const TIMES = { created_at: '2026-01-01T00:00:00Z', modified_at: '2026-01-01T00:00:00Z' };
export const NODE_WIDTH = 220;
const COMMENT_PADDING = 30;
const COMMENT_LINE_HEIGHT = 22;

export function savedClass(
  main: DraftGraph,
  macros: readonly DraftMacro[],
  declarations: Declarations,
  metadata: object,
): object {
  return {
    format_version: 2,
    main_graph: savedGraph(main, 'EventGraph'),
    subgraphs: macros.map(savedMacro),
    local_events: [...declarations.events].map(([name, fields]) => ({
      uid: name,
      name,
      fields: Object.entries(fields).map(([name, type_name]) => ({ name, type_name })),
      return_type: '()',
    })),
    variables: [...declarations.variables].map(([name, { type, initial }]) => ({
      id: name,
      name,
      data_type: savedType(type),
      default_value: savedDefault(initial),
      description: '',
    })),
    blueprint_metadata: { blueprint_type: 'Actor', parent_class: null, ...metadata },
  };
}

export function savedLibrary(name: string, description: string, macros: readonly DraftMacro[]): object {
  const subgraphs = macros.map(savedMacro);
  return { id: name, name, version: '1.0.0', description, category: name, subgraphs, metadata: TIMES };
}

/** `JSON.stringify` cannot write `3.0` or a 64-bit integer, so such a number goes through it inside a marker. */
function spelled(number: string): object {
  return { '\0': number };
}

export function toJsonText(saved: unknown, indent: number): string {
  return JSON.stringify(saved, null, indent).replace(/\{\s*"\\u0000": ?"([^"]*)"\s*\}/g, '$1');
}

function savedMacro(macro: DraftMacro): object {
  const { inputs = {}, outputs = {}, defaults = {} } = macro.pins;
  const pin = ([id, type]: [string, string]): object => ({ id, name: id, data_type: savedType(type) });
  const input = ([id, type]: [string, string]): object => ({
    ...pin([id, type]),
    default_value: Object.hasOwn(defaults, id) ? savedDefault(defaults[id]) : null,
  });
  return {
    id: macro.id,
    kind: 'macro',
    name: macro.id,
    description: '',
    graph: savedGraph(macro, macro.id),
    interface: { inputs: Object.entries(inputs).map(input), outputs: Object.entries(outputs).map(pin) },
    metadata: TIMES,
  };
}

function nodeHeight(node: DraftNode): number {
  return 50 + 26 * Math.max(node.inputs.size, node.outputs.size);
}

function positionsIn({ nodes, wires }: DraftGraph): (node: DraftNode) => { x: number; y: number } {
  return layOut({
    nodes,
    wires: wires.map(({ source, sourcePin, target }) => ({
      source,
      target,
      isExec: source.outputs.get(sourcePin) === EXEC,
    })),
    hasExecPin: (node) => [...node.inputs.values(), ...node.outputs.values()].includes(EXEC),
    heightOf: nodeHeight,
  });
}

function savedGraph(graph: DraftGraph, name: string): object {
  const positionOf = positionsIn(graph);
  const wireIds = new Map<string, string[]>();
  const pinKey = (node: DraftNode, side: string, pin: string): string => `${node.id}\n${side}\n${pin}`;
  const connections = graph.wires.map(({ source, sourcePin, target, targetPin }, index) => {
    const id = `c${index + 1}`;
    for (const key of [pinKey(source, 'Output', sourcePin), pinKey(target, 'Input', targetPin)]) {
      if (!wireIds.get(key)?.push(id)) wireIds.set(key, [id]);
    }
    return {
      id,
      source_node: source.id,
      source_pin: sourcePin,
      target_node: target.id,
      target_pin: targetPin,
      connection_type: source.outputs.get(sourcePin) === EXEC ? 'Execution' : 'Data',
    };
  });

  const nodes: Record<string, object> = Object.create(null);
  for (const node of graph.nodes) {
    if (node.id in nodes) throw new Error(`Two nodes have the id \`${node.id}\`.`);
    const pins = (types: Map<string, string>, side: string): object[] =>
      [...types].map(([id, type]) => ({
        id,
        name: id === 'exec_out' ? 'exec' : id,
        pin_type: side,
        data_type: savedType(type),
        connected_to: wireIds.get(pinKey(node, side, id)) ?? [],
      }));
    const { x, y } = positionOf(node);
    const literals = [...node.properties].map(([pin, value]) => [pin, savedLiteral(value, node.inputs.get(pin))]);
    nodes[node.id] = {
      id: node.id,
      node_type: node.type,
      position: { x: spelled(`${x}.0`), y: spelled(`${y}.0`) },
      properties: Object.fromEntries(literals),
      inputs: pins(node.inputs, 'Input'),
      outputs: pins(node.outputs, 'Output'),
    };
  }
  const metadata = { name, description: '', version: '1.0.0', ...TIMES };
  return { nodes, connections, metadata, comments: savedComments(graph, positionOf) };
}

function savedComments(graph: DraftGraph, positionOf: ReturnType<typeof positionsIn>): object[] {
  let headingsTop = 0;
  return graph.comments.map(({ text, around }, index) => {
    const textHeight = text.split('\n').length * COMMENT_LINE_HEIGHT + COMMENT_PADDING;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const node of around) {
      const { x, y } = positionOf(node);
      left = Math.min(left, x - COMMENT_PADDING);
      top = Math.min(top, y - textHeight);
      right = Math.max(right, x + NODE_WIDTH + COMMENT_PADDING);
      bottom = Math.max(bottom, y + nodeHeight(node) + COMMENT_PADDING);
    }
    if (around.length === 0) {
      headingsTop -= textHeight + COMMENT_PADDING;
      [left, top, right, bottom] = [COMMENT_PADDING, headingsTop, 4 * NODE_WIDTH, headingsTop + textHeight];
    }
    return {
      id: `comment-${index + 1}`,
      text,
      position: [left, top],
      size: [right - left, bottom - top],
      color: [0.2, 0.4, 0.8, 0.3],
      contained_node_ids: around.map((node) => node.id),
    };
  });
}

function savedType(type: string): unknown {
  if (type === EXEC) return 'Execution';
  const wrappers: string[] = [];
  let base = type;
  for (let outer = unwrap(base); outer; outer = unwrap(base)) {
    wrappers.push(outer.wrapper);
    base = outer.inner;
    if (outer.wrapper === 'HashMap' || outer.wrapper === 'Result') break;
  }
  return { Data: { base_type: base === '?' ? 'wildcard' : base, wrappers, is_wildcard: base === '?' } };
}

function unwrap(type: string): { wrapper: string; inner: string } | undefined {
  if (type.startsWith('&mut ')) return { wrapper: 'RefMut', inner: type.slice(5) };
  if (type.startsWith('&')) return { wrapper: 'Ref', inner: type.slice(1) };
  const match = /^(Vec|HashMap|HashSet|Arc|Box|Option|Result)<(.+)>$/.exec(type);
  return match ? { wrapper: match[1]!, inner: match[2]! } : undefined;
}

function savedLiteral(value: Literal, type?: string): unknown {
  if (typeof value === 'bigint') return spelled(String(value));
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return String(value).replace('Infinity', 'inf');
    if (Object.is(value, -0)) return spelled('-0.0');
    return (type === 'f64' || type === 'f32') && Number.isSafeInteger(value) ? spelled(`${value}.0`) : value;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => savedLiteral(item));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, savedLiteral(item)]));
}

/** What a person would type into the editor's box. It is trimmed and unescaped when read, which quotes prevent. */
function savedDefault(value: Literal | undefined): string | null {
  if (value === undefined) return null;
  const saved = savedLiteral(value);
  if (typeof saved === 'string' && !/^\s|\s$|"|^(true|false)$/i.test(saved)) return saved;
  return toJsonText(saved, 0).replace(/\\["\\]/g, (pair) => (pair === '\\"' ? '\\u0022' : '\\u005c'));
}
