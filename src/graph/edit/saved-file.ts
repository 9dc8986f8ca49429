import { calledMacroId } from '../node-types.ts';
import { at, type Members, membersAt, objectsAt, only, renameKeys, renameText, textAt, type Value } from './value.ts';

/* Finds and renames the parts of a class, a material or a library, in whichever form it was saved. */

export type Side = 'inputs' | 'outputs';

export interface SavedMacro {
  readonly id: string;
  /** Holds its `interface`. */
  readonly owner: Members;
  readonly graph: Members;
}

export function macrosIn(root: Value | undefined): SavedMacro[] {
  const listed = [...objectsAt(root, 'subgraphs'), ...objectsAt(root, 'local_macros')];
  const keyed = [...membersAt(root, 'graphs').keys()].filter((key) => key !== at(root, 'entry_graph'));
  return [
    ...listed.map((owner) => ({ id: textAt(owner, 'id') ?? '', owner, graph: membersAt(owner, 'graph') })),
    ...keyed.map((key) => {
      const graph = membersAt(root, 'graphs', key);
      return { id: key.replace(/^(macro|collapsed):/, ''), owner: graph, graph };
    }),
  ];
}

/** By `main`, or a macro's id. */
export function graphsIn(root: Value | undefined): Map<string, Members> {
  const main = [at(root, 'main_graph'), at(root, 'graphs', textAt(root, 'entry_graph') ?? ''), root].find(
    (graph): graph is Members => graph instanceof Map && graph.has('nodes'),
  );
  const macros = macrosIn(root).map(({ id, graph }) => [id, graph] as const);
  return new Map(main ? [['main', main], ...macros] : macros);
}

export function nodesIn(root: Value | undefined): Members[] {
  return [...graphsIn(root).values()].flatMap((graph) => objectsAt(graph, 'nodes'));
}

/** A graph file's list, or the whole of a `vars_save.json`. */
export function variablesIn(root: Value | undefined): Members[] {
  return Array.isArray(root) ? objectsAt(root) : objectsAt(root, 'variables');
}

export function typeOf(node: Members): string {
  return textAt(node, 'node_type') ?? '';
}

/** Each pin of a node's side by its id, with the objects that describe it: one, or two in the nested form. */
export function pinsOf(node: Members, side: Side): [id: string, parts: Members[]][] {
  const pins = node.get(side);
  const ids = pins instanceof Map ? [...pins.keys()] : objectsAt(pins).map((pin) => textAt(pin, 'id') ?? '');
  return objectsAt(pins).map((pin, index) => [ids[index] ?? '', pin.has('pin') ? [pin, membersAt(pin, 'pin')] : [pin]]);
}

/** Replaces the text of a literal, under whatever tag it was saved. */
export function renameLiteral(node: Members, pin: string, rename: (text: string) => string | undefined): void {
  for (const table of [membersAt(node, 'properties'), membersAt(node, 'typed_properties')]) {
    const trimmed = (text: string): string | undefined => rename(text.trim());
    renameText(table, pin, trimmed);
    for (const tag of ['String', 'value']) renameText(membersAt(table, pin), tag, trimmed);
  }
}

/** Makes the nodes that read and write variables follow their new names. */
export function renameVariableNodes(nodes: readonly Members[], names: ReadonlyMap<string, string>): void {
  for (const node of nodes) {
    const [, prefix, name = ''] = /^([gs]et_)(.*)$/s.exec(typeOf(node)) ?? [];
    const renamed = names.get(name);
    if (renamed !== undefined) node.set('node_type', prefix + renamed);
  }
}

/** Gives a macro that this file declares or calls another id. */
export function renameMacroId(root: Value, from: string, to: string): void {
  const atEnd = (text: string): string => text.slice(0, text.length - from.length) + to;
  for (const node of nodesIn(root)) {
    if (calledMacroId(typeOf(node)) !== from) continue;
    renameText(node, 'node_type', atEnd);
    renameLiteral(node, 'macro_id', only(from, to));
  }
  for (const { owner } of macrosIn(root).filter(({ id }) => id === from)) {
    const graphs = membersAt(root, 'graphs');
    const [key] = graphs.entries().find(([, graph]) => graph === owner) ?? [];
    if (key !== undefined) renameKeys(graphs, only(key, atEnd(key)));
    renameText(owner, 'id', (id) => (id.endsWith(from) ? atEnd(id) : undefined));
    const editor = membersAt(root, 'editor_state');
    renameText(editor, 'open_tab_ids', only(from, to));
    renameKeys(membersAt(editor, 'graph_view_states'), only(from, to));
  }
}

/** Gives a custom event another uid, in its declaration and in the nodes that handle, call and schedule it. */
export function renameEventUid(root: Value, from: string, to: string): void {
  const handlerOf = (uid: string): string => `on_${uid.replaceAll('-', '_')}`;
  const spellings = new Map([
    ...['custom_event:', 'custom_event_dispatch:', 'on_'].map((prefix) => [prefix + from, prefix + to] as const),
    [handlerOf(from), handlerOf(to)],
  ]);
  for (const event of objectsAt(root, 'local_events')) renameText(event, 'uid', only(from, to));
  for (const node of nodesIn(root)) {
    renameText(node, 'node_type', (type) => spellings.get(type));
    renameLiteral(node, 'event_uid', only(from, to));
    if (typeOf(node).startsWith('native::schedule::')) renameLiteral(node, 'function', (name) => spellings.get(name));
  }
}

/** Renames a pin of some nodes of one graph, with its literal and its wires. */
export function renamePin(graph: Members, all: readonly Members[], side: Side, from: string, to: string): void {
  const rename = only(from, to);
  const has = (node: Members, pin: string): boolean => pinsOf(node, side).some(([id]) => id === pin);
  const nodes = all.filter((node) => !has(node, to));
  for (const node of nodes) {
    const hadPin = has(node, from);
    for (const [id, parts] of pinsOf(node, side)) {
      // Some files give a pin an id of its own, such as `add_1_a`, and name the parameter in the label.
      if (id !== from && !(id.endsWith(`_${from}`) && parts.some((part) => part.get('name') === from))) continue;
      for (const part of parts) for (const key of ['id', 'name']) renameText(part, key, rename);
    }
    renameKeys(membersAt(node, side), rename);
    if (side === 'outputs') continue;
    for (const table of ['properties', 'typed_properties']) {
      // A leftover under the new name would otherwise become the pin's literal.
      if (hadPin) membersAt(node, table).delete(to);
      renameKeys(membersAt(node, table), rename);
    }
  }
  const ids = new Set(nodes.map((node) => node.get('id')));
  const end = side === 'inputs' ? 'target' : 'source';
  for (const wire of objectsAt(graph, 'connections')) {
    if (ids.has(wire.get(`${end}_node`))) renameText(wire, `${end}_pin`, rename);
  }
}
