import { pinsOf } from '../edit/saved-file.ts';
import { at, compact, type Members, membersAt, objectsAt, same, setItems, textAt, type Value } from '../edit/value.ts';
import { type Conflict, conflictAt, DELETED_BY_US, eachSide, mergeOrder, type Sides, type Trail } from './sides.ts';

/*
 * A wire is known by its ends, whatever its id. Wires merge socket by socket. The socket of a data wire is the input that
 * it feeds, and that of an exec wire is the output that it leaves, where their order decides what runs first.
 */

export interface Wire {
  readonly key: string;
  readonly source: string;
  readonly target: string;
  readonly socket: Socket;
  readonly saved: Members;
}

interface Socket {
  readonly key: string;
  readonly side: 'input' | 'output';
  readonly node: string;
  readonly pin: string;
}

export function wiresOf(graph: Value | undefined): Wire[] {
  const copies = new Map<string, number>();
  return objectsAt(graph, 'connections').map((saved) => {
    const ends = ['source_node', 'source_pin', 'target_node', 'target_pin'].map((end) => textAt(saved, end) ?? '');
    const [source = '', sourcePin = '', target = '', targetPin = ''] = ends;
    const [side, node, pin] = isExec(saved, membersAt(graph, 'nodes', source), sourcePin)
      ? (['output', source, sourcePin] as const)
      : (['input', target, targetPin] as const);
    // A second wire between the same pins runs its target twice, so it counts by itself.
    const name = JSON.stringify(ends);
    copies.set(name, (copies.get(name) ?? 0) + 1);
    const socket = { key: JSON.stringify([side, node, pin]), side, node, pin };
    return { key: `${name}${copies.get(name)}`, source, target, socket, saved };
  });
}

function isExec(wire: Members, source: Members, pin: string): boolean {
  const [, parts = []] = pinsOf(source, 'outputs').find(([id]) => id === pin) ?? [];
  const type = parts.at(-1)?.get('data_type') ?? wire.get('connection_type') ?? null;
  return /"(exec|execution|\(\))"/i.test(compact(type));
}

/**
 * Merges the wires into our graph, whose nodes have been merged. `disputed` are the nodes that they deleted and that we
 * keep, which keep our wires too.
 */
export function mergeWires(
  wires: Sides<readonly Wire[]>,
  graph: Members,
  { nodesBefore, disputed }: { nodesBefore: ReadonlySet<string>; disputed: ReadonlySet<string> },
  trail: Trail,
): Conflict[] {
  const conflicts: Conflict[] = [];
  const nodes = membersAt(graph, 'nodes');
  const lostEnd = ({ source, target }: Wire): string | undefined =>
    [source, target].find((id) => nodesBefore.has(id) && !nodes.has(id));
  const bySocket = eachSide(wires, (list) => Map.groupBy(list, ({ socket }) => socket.key));
  const sockets = new Map([...wires.ours, ...wires.theirs].map(({ socket }) => [socket.key, socket]));

  const merged = new Map<string, Wire[]>();
  for (const socket of sockets.values()) {
    const sides = eachSide(bySocket, (groups) => groups.get(socket.key) ?? []);
    let { kept, problem } = mergeSocket(sides, socket);
    const isNew = (wire: Wire): boolean => !sides.base.some(({ key }) => key === wire.key);
    const lost = kept.flatMap((wire) => (lostEnd(wire) !== undefined && isNew(wire) ? (lostEnd(wire) ?? []) : []));
    for (const id of lost)
      conflicts.push(conflictAt([...trail, ['node', id]], `${DELETED_BY_US}, and wired on theirs`));
    if (problem) conflicts.push(conflictAt([...trail, ['node', socket.node], [socket.side, socket.pin]], problem));
    const isDisputed = sides.ours.some(({ source, target }) => disputed.has(source) || disputed.has(target));
    if (problem || lost.length > 0 || isDisputed) kept = sides.ours;
    merged.set(
      socket.key,
      kept.filter((wire) => lostEnd(wire) === undefined),
    );
  }

  // Our wires keep their places in the list, though those of one socket may swap them. Theirs go at the end.
  const stays = new Set([...merged.values()].flat());
  const queues = new Map(merged.entries().map(([key, list]) => [key, list.values()]));
  const places = [...wires.ours, ...wires.theirs].filter((wire) => stays.has(wire));
  const list = graph.get('connections');
  const placed = places.flatMap(({ socket }) => queues.get(socket.key)?.next().value?.saved ?? []);
  if (Array.isArray(list)) setItems(list, placed);
  forgetWires(
    graph,
    [...wires.ours, ...wires.theirs].filter((wire) => !stays.has(wire)),
  );
  return conflicts;
}

function mergeSocket(sides: Sides<Wire[]>, { side }: Socket): { kept: Wire[]; problem?: string } {
  const keys = eachSide(sides, (list) => list.map(({ key }) => key));
  if (same(keys.base, keys.theirs) || same(keys.ours, keys.theirs)) return { kept: sides.ours };
  const { base, ours, theirs } = eachSide(keys, (list) => new Set(list));
  const [weAdded, theyAdded] = [ours.difference(base).difference(theirs), theirs.difference(base).difference(ours)];
  const kept = ours.intersection(theirs).union(weAdded).union(theyAdded);
  const { order, clashes } = mergeOrder(keys, kept);
  const byKey = new Map([...sides.theirs, ...sides.ours].map((wire) => [wire.key, wire]));
  const result = order.flatMap((key) => byKey.get(key) ?? []);

  // If both sides put a node into the same exec wire, keeping both would run what follows twice.
  const bothReplacedOne = base.difference(ours).difference(theirs).size > 0;
  if (weAdded.size > 0 && theyAdded.size > 0 && (side === 'input' || bothReplacedOne)) {
    const [end, word] = side === 'input' ? (['source', 'from'] as const) : (['target', 'to'] as const);
    const list = (added: Set<string>): string => [...added].map((key) => `\`${byKey.get(key)?.[end]}\``).join(', ');
    return {
      kept: result,
      problem: `is wired ${word} ${list(weAdded)} on our side, and ${word} ${list(theyAdded)} on theirs`,
    };
  }
  return { kept: result, problem: clashes ? 'has its wires in a different order on each side' : undefined };
}

/** Takes the ids of wires that are gone out of the pins' `connected_to`. */
function forgetWires(graph: Members, gone: readonly Wire[]): void {
  const living = new Set(objectsAt(graph, 'connections').map((wire) => wire.get('id')));
  for (const { saved, source, target } of gone) {
    const id = saved.get('id');
    if (living.has(id)) continue;
    const pins = [
      ...pinsOf(membersAt(graph, 'nodes', source), 'outputs'),
      ...pinsOf(membersAt(graph, 'nodes', target), 'inputs'),
    ];
    for (const list of pins.flatMap(([, parts]) => parts).map((part) => at(part, 'connected_to'))) {
      if (Array.isArray(list))
        setItems(
          list,
          list.filter((other) => other !== id),
        );
    }
  }
}
