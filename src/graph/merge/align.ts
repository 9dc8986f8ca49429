import {
  graphsIn,
  macrosIn,
  nodesIn,
  pinsOf,
  renameEventUid,
  renameMacroId,
  renameVariableNodes,
  variablesIn,
} from '../edit/saved-file.ts';
import { type Members, membersAt, objectsAt, renameKeys, renameText, same, textAt, type Value } from '../edit/value.ts';
import { type Wire, wiresOf } from './merge-wires.ts';
import { COMMENT, MACRO, NODE, sameMeaning } from './shapes.ts';
import { eachSide, type Sides } from './sides.ts';

/** Something of theirs that was given another id. */
export interface NewId {
  readonly noun: 'node' | 'macro' | 'variable' | 'event' | 'comment';
  readonly from: string;
  readonly to: string;
}

/**
 * Changes the three files so that one id means one thing in all of them, which is what merging them by id relies on. An
 * editor numbers what is added, so two people who each add a node often give it the same id.
 */
export function alignSides(roots: Sides<Value>): NewId[] {
  const newIds = [...alignVariables(roots), ...alignEvents(roots), ...alignMacros(roots)];
  const graphs = eachSide(roots, graphsIn);
  for (const id of graphs.ours.keys().filter((id) => graphs.theirs.has(id))) {
    const sides = eachSide(graphs, (all): Members => all.get(id) ?? new Map());
    for (const newId of [...alignNodes(sides), ...alignComments(sides)]) newIds.push(newId);
    alignWireIds(sides);
  }
  return newIds;
}

function byKey(items: readonly Members[], key: string): Map<string, Members> {
  return new Map(items.flatMap((item) => (textAt(item, key) ? [[textAt(item, key) ?? '', item]] : [])));
}

/** Hands out ids that no side has. */
function idMaker({ base, ours, theirs }: Sides<ReadonlyMap<string, unknown>>): (like: string) => string {
  const taken = new Set([...base.keys(), ...ours.keys(), ...theirs.keys()]);
  return (like) => {
    let copy = 2;
    while (taken.has(`${like}_${copy}`)) copy++;
    taken.add(`${like}_${copy}`);
    return `${like}_${copy}`;
  };
}

function addedByBoth({ base, ours, theirs }: Sides<ReadonlyMap<string, unknown>>): string[] {
  return [...theirs.keys()].filter((id) => ours.has(id) && !base.has(id));
}

/** A variable or an event is known by its name: one that both sides added is one thing, under whichever ids. */
function alignNamed(
  items: Sides<Map<string, Members>>,
  noun: NewId['noun'],
  rename: (item: Members, from: string, to: string) => void,
): NewId[] {
  const freshId = idMaker(items);
  const added = (side: Map<string, Members>): [string, Members][] => [...side].filter(([id]) => !items.base.has(id));
  const ourIds = new Map(added(items.ours).map(([id, item]) => [item.get('name'), id]));
  const moves = added(items.theirs).flatMap(([from, item]) => {
    const twin = ourIds.get(item.get('name'));
    return twin === from || (twin === undefined && !items.ours.has(from))
      ? []
      : { item, from, twin, to: freshId(from) };
  });
  // In two steps, since one of theirs may be about to take the id that another is giving up.
  for (const { item, from, to } of moves) rename(item, from, to);
  for (const { item, twin, to } of moves) if (twin !== undefined) rename(item, to, twin);
  return moves.flatMap(({ from, twin, to }) => (twin === undefined ? { noun, from, to } : []));
}

function alignVariables(roots: Sides<Value>): NewId[] {
  const variables = eachSide(roots, (root) => byKey(variablesIn(root), 'id'));
  // Nodes name a variable by its name, so those that one side added must follow a rename by the other.
  for (const [renamer, other] of [
    ['ours', 'theirs'],
    ['theirs', 'ours'],
  ] as const) {
    const taken = new Set(variables[other].values().map((variable) => textAt(variable, 'name')));
    const names = new Map<string, string>();
    for (const id of variables.base.keys()) {
      const name = eachSide(variables, (side) => textAt(side.get(id), 'name'));
      const now = name[renamer];
      if (name.base && now && name[other] === name.base && !taken.has(now)) names.set(name.base, now);
    }
    if (names.size > 0) for (const root of [roots.base, roots[other]]) renameVariableNodes(nodesIn(root), names);
  }
  return alignNamed(variables, 'variable', (variable, _, to) => variable.set('id', to));
}

function alignEvents(roots: Sides<Value>): NewId[] {
  const events = eachSide(roots, (root) => byKey(objectsAt(root, 'local_events'), 'uid'));
  return alignNamed(events, 'event', (_, from, to) => renameEventUid(roots.theirs, from, to));
}

function alignMacros(roots: Sides<Value>): NewId[] {
  const macros = eachSide(roots, (root) => new Map(macrosIn(root).map(({ id, owner }) => [id, owner])));
  const freshId = idMaker(macros);
  const newIds: NewId[] = [];
  const alike = new Set(addedByBoth(macros));
  // A macro that calls a renamed one is no longer like ours, so this goes on until no more differ.
  for (let count = -1; count < newIds.length; ) {
    count = newIds.length;
    for (const from of alike) {
      if (sameMeaning(macros.ours.get(from), macros.theirs.get(from), MACRO)) continue;
      const to = freshId(from);
      alike.delete(from);
      renameMacroId(roots.theirs, from, to);
      newIds.push({ noun: 'macro', from, to });
    }
  }
  return newIds;
}

/** Two added nodes are one node if they are alike, and are fed by the same wires from the same nodes. */
function alignNodes(graphs: Sides<Members>): NewId[] {
  const nodes = eachSide(graphs, (graph) => membersAt(graph, 'nodes'));
  const suspects = new Set(addedByBoth(nodes));
  if (suspects.size === 0) return [];
  const wires = eachSide(graphs, wiresOf);
  const into = eachSide(wires, (list) => Map.groupBy(list, ({ target }) => target));
  const feeds = (side: Map<string, Wire[]>, id: string): string[] => (side.get(id) ?? []).map(({ key }) => key).sort();
  const isAlike = (id: string): boolean =>
    sameMeaning(nodes.ours.get(id), nodes.theirs.get(id), NODE) && same(feeds(into.ours, id), feeds(into.theirs, id));
  const different = new Set(suspects.values().filter((id) => !isAlike(id)));
  const outOf = Map.groupBy(wires.theirs, ({ source }) => source);
  // A set's iterator also visits what is added on the way.
  for (const id of different)
    for (const { target } of outOf.get(id) ?? []) if (suspects.has(target)) different.add(target);

  const freshId = idMaker(nodes);
  const ids = new Map(different.values().map((id) => [id, freshId(id)]));
  const rename = (id: string): string | undefined => ids.get(id);
  renameKeys(nodes.theirs, rename);
  for (const node of objectsAt(nodes.theirs)) renameText(node, 'id', rename);
  for (const { saved } of wires.theirs)
    for (const end of ['source_node', 'target_node']) renameText(saved, end, rename);
  for (const comment of objectsAt(graphs.theirs, 'comments')) renameText(comment, 'contained_node_ids', rename);
  return [...ids].map(([from, to]) => ({ noun: 'node', from, to }));
}

function alignComments(graphs: Sides<Members>): NewId[] {
  const comments = eachSide(graphs, (graph) => byKey(objectsAt(graph, 'comments'), 'id'));
  const freshId = idMaker(comments);
  return addedByBoth(comments)
    .filter((id) => !sameMeaning(comments.ours.get(id), comments.theirs.get(id), COMMENT))
    .map((from) => {
      const to = freshId(from);
      comments.theirs.get(from)?.set('id', to);
      return { noun: 'comment', from, to };
    });
}

/** Gives each wire of the other sides our id for it, or else an id that none of ours has. */
function alignWireIds(graphs: Sides<Members>): void {
  const taken = eachSide(graphs, (graph) => byKey(objectsAt(graph, 'connections'), 'id'));
  const freshId = idMaker(taken);
  const known = new Map(wiresOf(graphs.ours).map(({ key, saved }) => [key, textAt(saved, 'id')]));
  for (const graph of [graphs.theirs, graphs.base]) {
    const ids = new Map<string, string>();
    for (const { key, saved } of wiresOf(graph)) {
      const id = textAt(saved, 'id');
      if (id === undefined) continue;
      const wanted = known.getOrInsertComputed(key, () => (taken.ours.has(id) ? freshId(id) : id)) ?? id;
      if (wanted === id) continue;
      ids.set(id, wanted);
      saved.set('id', wanted);
    }
    if (ids.size === 0) continue;
    const rename = (id: string): string | undefined => ids.get(id);
    const pins = objectsAt(graph, 'nodes').flatMap((node) => [...pinsOf(node, 'inputs'), ...pinsOf(node, 'outputs')]);
    for (const part of pins.flatMap(([, parts]) => parts)) renameText(part, 'connected_to', rename);
    for (const tie of objectsAt(graph, 'zip_ties')) {
      for (const key of tie.keys()) if (key !== 'id') renameText(tie, key, rename);
    }
  }
}
