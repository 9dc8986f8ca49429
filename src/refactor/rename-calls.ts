import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import {
  macrosIn,
  pinsOf,
  renameLiteral,
  renameMacroId,
  renamePin,
  type Side,
  typeOf,
} from '../graph/edit/saved-file.ts';
import { objectsAt, only, renameText } from '../graph/edit/value.ts';
import { snakeCase, traitClosure } from '../graph/engine/traits.ts';
import { boundaryOf } from '../graph/node-types.ts';
import { UsageError } from '../platform/errors.ts';
import type { Draft, UsingNode } from './draft.ts';
import { type OwnerClass, queryFor, type Subject, unknownSubject } from './subjects.ts';

/* Renames of what nodes call: events, macros and a game's nodes, and the pins of each. */

type EventSubject = Subject & { kind: 'event' };
type MacroSubject = Subject & { kind: 'macro' };

/** The nodes of events have pins and settings of these names. */
const OF_EVENT_NODES = ['target', 'class', 'scope', 'event_uid', 'exec', 'exec_in', 'exec_out', 'Body'];

export function refuseIfTaken(name: string, isTaken: boolean, by: string): void {
  if (isTaken) throw new UsageError(`The name \`${name}\` is taken by ${by}.`);
}

/** A class meets a trait by having an event or a macro of each method's name. */
function refuseIfTraitCares({ sources }: Draft, owner: OwnerClass | undefined, from: string, to: string): void {
  for (const trait of traitClosure(owner?.document.traits ?? [], sources.project.environment).traits) {
    const has = (name: string): boolean => trait.methods.some((method) => snakeCase(method.name) === snakeCase(name));
    if (has(from))
      throw new UsageError(`\`${from}\` is a method of the trait \`${trait.name}\`, which the class implements.`);
    refuseIfTaken(to, has(to), `a method of the trait \`${trait.name}\``);
  }
}

/** Changes the full name of an event, `Class.name`, in the nodes that hear, publish and await it. */
export function renameEventNodes(nodes: readonly UsingNode[], from: string, to: string): void {
  for (const { use, node } of nodes) {
    if (use.pin !== undefined) renameLiteral(node, use.pin, only(from, to));
    else if (typeOf(node).endsWith(`::${from}`)) node.set('node_type', typeOf(node).slice(0, -from.length) + to);
  }
}

/** Its uid stays, and so do the handlers and calls that go by it. */
export function renameEvent(draft: Draft, subject: EventSubject, to: string): void {
  const { owner, event } = subject;
  const { asset, document } = owner;
  const isTaken = document.events.some(({ name, uid }) => name === to || (uid === to && uid !== event.uid));
  refuseIfTaken(to, isTaken, `an event of \`${asset.name}\``);
  // A scenario's `call` and a scheduled function look for an entry point first.
  const entry = [to, `on_${to}`].find((type) => draft.sources.project.nodes.node(type)?.kind === 'event');
  refuseIfTaken(to, entry !== undefined, `the entry point \`${entry}\``);
  refuseIfTraitCares(draft, owner, event.name, to);

  const [before, after] = [`${asset.name}.${event.name}`, `${asset.name}.${to}`];
  const { nodes, mentions } = draft.find(queryFor(draft.sources, subject));
  renameEventNodes(nodes, before, after);
  for (const { use, node } of nodes.filter(({ use }) => use.role === 'schedules' && use.file === asset.file)) {
    renameLiteral(node, use.pin ?? '', only(event.name, to));
  }
  for (const mention of mentions) if (mention.kind === 'event' && mention.name === before) mention.rename(after);
  for (const saved of objectsAt(draft.root(asset.file), 'local_events'))
    renameText(saved, 'name', only(event.name, to));
}

export function renameField(draft: Draft, subject: EventSubject, from: string, to: string): void {
  const { owner, event } = subject;
  refuseIfTaken(
    to,
    event.fields.some(({ name }) => name === to),
    `a field of \`${event.name}\``,
  );
  const query = queryFor(draft.sources, subject);
  const { nodes, mentions } = draft.find(query);
  const isSent = nodes.some(({ node }) => /^event::(send|to_class)::/.test(typeOf(node)));
  refuseIfTaken(to, OF_EVENT_NODES.includes(to), "a pin or a setting of the event's nodes");
  if (isSent && OF_EVENT_NODES.includes(from))
    throw new UsageError(`\`${from}\` is also the pin that says who gets the event.`);

  // A listener with no scope hears `self` if the event's first field is an Entity called `entity` or `target`.
  const [first] = event.fields;
  const isAboutOne = (name: string): boolean => name === 'entity' || name === 'target';
  if (first?.name === from && first.typeText.endsWith('Entity') && isAboutOne(from) !== isAboutOne(to)) {
    for (const { use, node } of nodes) {
      const properties = node.get('properties');
      if (use.role !== 'hears' || use.class === owner.asset.name || !(properties instanceof Map)) continue;
      if (!properties.get('scope')) properties.set('scope', isAboutOne(from) ? 'self' : 'global');
    }
  }

  const having = (...roles: string[]): UsingNode[] => nodes.filter(({ use }) => roles.includes(use.role));
  renamePins(having('handles', 'hears'), 'outputs', from, to);
  renamePins(having('calls', 'publishes'), 'inputs', from, to);
  for (const { kind, name, role, rename } of mentions) {
    const of = name.slice(0, -`.${from}`.length);
    const isField = kind === 'field' && name.endsWith(`.${from}`);
    if (isField && query.matches({ kind: 'event', name: of, role, file: '' })) rename(`${of}.${to}`);
  }
  const saved = objectsAt(draft.root(owner.asset.file), 'local_events').find((it) => it.get('uid') === event.uid);
  for (const field of objectsAt(saved, 'fields')) renameText(field, 'name', only(from, to));
}

function renamePins(nodes: readonly Omit<UsingNode, 'use'>[], side: Side, from: string, to: string): void {
  for (const [graph, own] of Map.groupBy(nodes, ({ graph }) => graph)) {
    renamePin(
      graph,
      own.map(({ node }) => node),
      side,
      from,
      to,
    );
  }
}

/** Renames whichever of its id and its name was given, or both if they are the same. */
export function renameMacro(draft: Draft, subject: MacroSubject, to: string): void {
  const { owner, macro, called } = subject;
  const { file } = macro.graph.source;
  const rivals = [
    ...(owner?.document.macros ?? []),
    ...draft.sources.project.libraries.flatMap(({ macros }) => macros),
  ];
  const isOther = ({ id, graph }: typeof macro): boolean => id !== macro.id || graph.source.file !== file;
  refuseIfTaken(
    to,
    to === called || to === 'main' || rivals.some((it) => isOther(it) && [it.id, it.name].includes(to)),
    'a macro',
  );
  refuseIfTraitCares(draft, owner, macro.name, to);

  for (const saved of macrosIn(draft.root(file)).filter(({ id }) => id === macro.id)) {
    renameText(saved.owner, 'name', only(called, to));
    for (const metadata of objectsAt([saved.graph.get('metadata') ?? null]))
      renameText(metadata, 'name', only(called, to));
  }
  if (called !== macro.id) return;
  const files = new Set([file, ...draft.find(queryFor(draft.sources, subject)).nodes.map(({ use }) => use.file)]);
  for (const caller of files) {
    // A class's own macro would hide the library's.
    refuseIfTaken(
      to,
      macrosIn(draft.root(caller)).some(({ id }) => id === to),
      `a macro in ${caller}`,
    );
    renameMacroId(draft.root(caller), macro.id, to);
  }
}

export function renameMacroPin(draft: Draft, subject: MacroSubject, from: string, to: string): void {
  const { macro } = subject;
  const calls = draft.find(queryFor(draft.sources, subject)).nodes;
  const saved = macrosIn(draft.root(macro.graph.source.file)).filter(({ id }) => id === macro.id);
  for (const [side, inside, end] of [
    ['inputs', 'outputs', 'entry'],
    ['outputs', 'inputs', 'exit'],
  ] as const) {
    const pin = macro[side].find(({ id, name }) => id === from || name === from);
    if (!pin) continue;
    refuseIfTaken(
      to,
      to === 'macro_id' || macro[side].some(({ id, name }) => id === to || (name === to && id !== pin.id)),
      `a pin of \`${macro.name}\``,
    );
    const ends = saved.flatMap(({ graph }) =>
      objectsAt(graph, 'nodes').flatMap((node) => (boundaryOf(typeOf(node)) === end ? { graph, node } : [])),
    );
    const declared = saved
      .flatMap(({ owner }) => objectsAt(owner, 'interface', side))
      .filter((it) => it.get('id') === pin.id);
    const drawn = [
      ...calls.flatMap(({ node }) => pinsOf(node, side)),
      ...ends.flatMap(({ node }) => pinsOf(node, inside)),
    ];
    for (const part of [...declared, ...drawn.flatMap(([id, parts]) => (id === pin.id ? parts : []))]) {
      renameText(part, 'name', only(from, to));
    }
    if (pin.id !== from) continue;
    for (const part of declared) part.set('id', to);
    renamePins(calls, side, from, to);
    renamePins(ends, inside, from, to);
  }
}

/** Moves graphs over to a node, or to a node's pin, that has its new name in Rust or WGSL already. */
export function renameNodeOrPin(draft: Draft, text: string, to: string): void {
  const { nodes: library, shaderNodes } = draft.sources.project;
  const definitionOf = (type: string): { params: readonly { name: string }[] } | undefined =>
    library.node(type) ?? shaderNodes.node(type);
  const usersOf = (name: string): ReturnType<Draft['find']> =>
    draft.find({ words: [name], wantsNodes: true, matches: (use) => use.kind === 'node' && use.name === name });
  const renameFirst = (what: string): UsageError =>
    new UsageError(`${what} Rename it in its source first; this command then moves the graphs over.`);

  const { nodes, mentions } = usersOf(text);
  if (nodes.length > 0) {
    if (definitionOf(text)) throw renameFirst(`The node \`${text}\` still exists.`);
    // A host function has no definition: its nodes are all that there is of it.
    const isHostFunction = [text, to].every((name) => name.startsWith('native::'));
    if (!definitionOf(to)) {
      if (!isHostFunction)
        throw new UsageError(`There is no node \`${to}\`.${didYouMean(nearMatch(to, library.nodeNames()))}`);
      refuseIfTaken(to, usersOf(to).nodes.length > 0, 'another host function');
    }
    for (const { node } of nodes) node.set('node_type', to);
    for (const mention of mentions) if (mention.kind === 'node' && mention.name === text) mention.rename(to);
    return;
  }

  const [, type = '', from = ''] = /^(.+)\.([^.]+)$/s.exec(text) ?? [];
  const users = type === '' ? [] : usersOf(type).nodes;
  const sides = (['inputs', 'outputs'] as const).filter((side) =>
    users.some(({ node }) => pinsOf(node, side).some(([id]) => id === from)),
  );
  if (sides.length === 0) throw unknownSubject(draft.sources, text);
  const metadata = library.node(type);
  const inputs = definitionOf(type)?.params.map(({ name }) => name) ?? [];
  const outputs = metadata ? [...metadata.outputs.map(({ name }) => name), ...metadata.execOutputs] : [];
  const defined = { inputs, outputs };
  const moved = sides.filter(
    (side) => !definitionOf(type) || (defined[side].includes(to) && !defined[side].includes(from)),
  );
  if (moved.length === 0) {
    throw renameFirst(
      sides.some((side) => defined[side].includes(from))
        ? `\`${type}\` still has the pin \`${from}\`.`
        : `\`${type}\` has no pin \`${to}\`.`,
    );
  }
  for (const side of moved) {
    const hasBoth = users.find(({ node }) =>
      [from, to].every((name) => pinsOf(node, side).some(([id]) => id === name)),
    );
    refuseIfTaken(
      to,
      hasBoth !== undefined,
      `another pin of the node \`${hasBoth?.use.node}\` in ${hasBoth?.use.file}`,
    );
    renamePins(users, side, from, to);
  }
}
