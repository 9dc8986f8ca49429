import { bump, draw, print } from '../run/classes.ts';

/* A saved class as plain JSON, and the edits that an editor makes to one. */

// biome-ignore lint/suspicious/noExplicitAny: these tests reach all over a saved file
export type Save = any;

export const DOOR = draw('Door', (g) => {
  g.variable('opens', 'i64', 0).variable('label', 'String', 'door').variable('spare', 'f64', 1.5);
  const twice = g.macro('twice', { inputs: { value: 'i64' }, outputs: { result: 'i64' } });
  twice.exit.with({ result: twice.node('multiply', { a: twice.entry.out('value'), b: 2 }).named('times') });
  g.node('begin_play').named('begin').next(print(g, 'one').named('first'), print(g, 'two').named('second'));
  const open = g.event('open', { by: 'i64' }).named('opened');
  open.next(bump(g, 'opens', g.call(twice, { value: open.out('by') })).named('count'));
}).save();

export const textOf = (save: Save) => `${JSON.stringify(save, null, 2)}\n`;

export function edited(text: string, ...edits: ((save: Save) => unknown)[]) {
  const save = JSON.parse(text);
  for (const edit of edits) edit(save);
  return textOf(save);
}

/** Adds a node as the builder would save it. */
export function addNode(save: Save, id: string, make: Parameters<typeof draw>[1]) {
  const [node] = Object.values(JSON.parse(draw('Any', make).save()).main_graph.nodes);
  save.main_graph.nodes[id] = { ...(node as object), id };
}

export const addPrint = (save: Save, id: string, message: string) => addNode(save, id, (g) => print(g, message));

/** Ends are `node.pin`. The id is the next number, as in an editor, so two sides choose the same one. */
export function wire({ main_graph: graph }: Save, from: string, to: string) {
  const [[source_node, source_pin], [target_node, target_pin]]: Save = [from.split('.'), to.split('.')];
  const id = `c${Math.max(...graph.connections.map(({ id }) => Number.parseInt(id.slice(1), 10)), 0) + 1}`;
  const connection_type = target_pin === 'exec' ? 'Execution' : 'Data';
  graph.connections.push({ id, source_node, source_pin, target_node, target_pin, connection_type });
  graph.nodes[source_node].outputs.find((pin) => pin.id === source_pin).connected_to.push(id);
  graph.nodes[target_node].inputs.find((pin) => pin.id === target_pin).connected_to.push(id);
}

export function unwire({ main_graph: graph }: Save, isGone: (wire: Save) => boolean) {
  const ids = graph.connections.filter(isGone).map(({ id }) => id);
  graph.connections = graph.connections.filter((it) => !isGone(it));
  for (const pin of Object.values(graph.nodes).flatMap((node: Save) => [...node.inputs, ...node.outputs])) {
    pin.connected_to = pin.connected_to.filter((id) => !ids.includes(id));
  }
}

export function deleteNode(save: Save, id: string) {
  unwire(save, (it) => it.source_node === id || it.target_node === id);
  delete save.main_graph.nodes[id];
}

export function wiresIn(text: string): string[] {
  return JSON.parse(text).main_graph.connections.map((it) => `${it.source_node}>${it.target_node}`);
}
