import { at, compact, type Members, membersAt, same, setItems, textAt, type Value } from '../edit/value.ts';
import { mergeWires, wiresOf } from './merge-wires.ts';
import { ANY, type Collection, itemsOf, NODE, type Shape, sameMeaning } from './shapes.ts';
import {
  type Conflict,
  conflictAt,
  DELETED_BY_THEM,
  DELETED_BY_US,
  eachSide,
  mergeOrder,
  type Sides,
  type Trail,
} from './sides.ts';

/** A side that lacks the value has `undefined`. */
type Versions = Sides<Value | undefined>;

/** Values in a conflict's message are cut here. */
const SHOWN_CHARACTERS = 80;

/** Applies their changes to our value, in place where it is a container. On a conflict, our side stays. */
export function mergeValues(sides: Versions, shape: Shape, trail: Trail, conflicts: Conflict[]): Value | undefined {
  const { base, ours, theirs } = sides;
  if (same(base, theirs) || same(ours, theirs)) return ours;
  switch (shape.kind) {
    case 'layout':
      return mergeValues(sides, shape.inner, trail, []);
    case 'set':
      if (Array.isArray(ours) && Array.isArray(theirs)) return mergeSets(Array.isArray(base) ? base : [], ours, theirs);
      break;
    case 'collection': {
      const merged = mergeCollections(sides, shape, trail, conflicts);
      if (merged) return merged;
      break;
    }
    case 'record':
      if (!(ours instanceof Map && theirs instanceof Map)) break;
      if (shape.isGraph) mergeGraphs({ base: membersAt(base), ours, theirs }, shape.fields, trail, conflicts);
      else mergeFields({ base: membersAt(base), ours, theirs }, shape.fields, trail, conflicts);
      return ours;
    case 'atom':
      break;
  }
  if (same(base, ours)) return theirs;
  if (sameMeaning(base, theirs, shape) || sameMeaning(ours, theirs, shape)) return ours;
  if (sameMeaning(base, ours, shape)) return theirs;
  conflicts.push(conflictAt(trail, disagreement(ours, theirs)));
  return ours;
}

function disagreement(ours: Value | undefined, theirs: Value | undefined): string {
  if (ours === undefined) return `${DELETED_BY_US}, and changed on theirs`;
  if (theirs === undefined) return `${DELETED_BY_THEM}, and changed on ours`;
  const [left, right] = [ours, theirs]
    .map(compact)
    .map((text) => (text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text));
  return `is ${left} on our side, and ${right} on theirs`;
}

function mergeSets(base: readonly Value[], ours: Value[], theirs: readonly Value[]): Value[] {
  const has = eachSide({ base, ours, theirs }, (items) => new Set(items.map(compact)));
  const kept = ours.filter((item) => has.theirs.has(compact(item)) || !has.base.has(compact(item)));
  const added = theirs.filter((item) => !has.ours.has(compact(item)) && !has.base.has(compact(item)));
  setItems(ours, [...kept, ...added]);
  return ours;
}

function mergeMembers(sides: Sides<Members>, merge: (key: string, versions: Versions) => Value | undefined): void {
  for (const key of new Set([...sides.ours.keys(), ...sides.theirs.keys()])) {
    const merged = merge(
      key,
      eachSide(sides, (members) => members.get(key)),
    );
    if (merged === undefined) sides.ours.delete(key);
    else sides.ours.set(key, merged);
  }
}

function mergeFields(
  sides: Sides<Members>,
  fields: ReadonlyMap<string, Shape>,
  trail: Trail,
  conflicts: Conflict[],
): void {
  mergeMembers(sides, (key, versions) => {
    const shape = fields.get(key) ?? ANY;
    // A message names a node, and not the list of nodes or the graph that it is in.
    const isNamed = shape.kind !== 'collection' && !(shape.kind === 'record' && shape.isGraph);
    return mergeValues(versions, shape, isNamed ? [...trail, ['key', key]] : trail, conflicts);
  });
}

/** Gives nothing if the items cannot be told apart, or if the sides keep them in different kinds of container. */
function mergeCollections(sides: Versions, shape: Collection, trail: Trail, conflicts: Conflict[]): Value | undefined {
  const { base, ours, theirs } = eachSide(sides, (value) => itemsOf(value, shape));
  const container = sides.ours ?? (Array.isArray(sides.theirs) ? [] : new Map());
  const areAlike = sides.theirs == null || Array.isArray(sides.theirs) === Array.isArray(container);
  if (!base || !ours || !theirs || !areAlike || (sides.theirs == null && same(sides.base, sides.ours)))
    return undefined;

  const before = eachSide({ base, ours, theirs }, (items) => [...items.keys()]);
  mergeMembers({ base, ours, theirs }, (id, versions) => {
    const isNamed = shape.noun === 'variable' || shape.noun === 'event';
    const label = isNamed ? textAt(versions.ours ?? versions.theirs, 'name') : undefined;
    return mergeValues(versions, shape.of, [...trail, [shape.noun, id, label]], conflicts);
  });
  if (!Array.isArray(container)) return ours;
  const { order, clashes } = mergeOrder(before, new Set(ours.keys()));
  if (clashes && shape.isOrdered) {
    conflicts.push(conflictAt(trail, `has its ${shape.noun}s in a different order on each side`));
  }
  setItems(
    container,
    order.map((id) => ours.get(id) ?? null),
  );
  return container;
}

function mergeGraphs(
  sides: Sides<Members>,
  fields: ReadonlyMap<string, Shape>,
  trail: Trail,
  conflicts: Conflict[],
): void {
  const wires = eachSide(sides, wiresOf);
  const nodes = eachSide(sides, (graph) => membersAt(graph, 'nodes'));
  const nodesBefore = new Set([...nodes.ours.keys(), ...nodes.theirs.keys()]);

  // A node that they deleted stays if we have changed it or wired it since.
  const elsewhere = new Set([...wires.base, ...wires.theirs].map(({ key }) => key));
  const newlyWired = new Set(
    wires.ours.flatMap(({ key, source, target }) => (elsewhere.has(key) ? [] : [source, target])),
  );
  const disputed = new Set<string>();
  for (const [id, node] of nodes.ours) {
    const old = nodes.base.get(id);
    if (old === undefined || nodes.theirs.has(id)) continue;
    const ourEdit = newlyWired.has(id) ? 'wired' : !sameMeaning(old, node, NODE) && 'changed';
    if (!ourEdit) continue;
    conflicts.push(conflictAt([...trail, ['node', id]], `${DELETED_BY_THEM}, and ${ourEdit} on ours`));
    disputed.add(id);
    nodes.theirs.set(id, old);
  }

  // With the same list on every side, merging the other keys leaves the wires alone.
  for (const side of [sides.base, sides.theirs]) side.set('connections', at(sides.ours, 'connections') ?? []);
  mergeFields(sides, fields, trail, conflicts);
  for (const conflict of mergeWires(wires, sides.ours, { nodesBefore, disputed }, trail)) conflicts.push(conflict);
}
