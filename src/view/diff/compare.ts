import type {
  BlueprintDocument,
  Connection,
  GraphDescription,
  GraphNode,
  InterfacePin,
  Macro,
  Pin,
} from '../../graph/model.ts';
import { isExecPin, savedTypeText } from '../../graph/pins.ts';
import { boundaryOf, calledMacroId } from '../../passes/expand/expand-macros.ts';
import { declarationText, fieldsText, isRedundantProperty, propertyText, typeText } from '../saved-text.ts';
import type { Change } from './change.ts';

/** A class, a material or a macro library, which has no main graph. */
export interface Content extends Omit<BlueprintDocument, 'main'> {
  readonly main?: GraphDescription;
}

export const NO_CONTENT: Content = {
  name: '',
  macros: [],
  variables: [],
  events: [],
  traits: [],
  slots: [],
  description: '',
};

/** What differs in meaning. Positions, comment boxes, the saved form and the order of keys are not compared. */
export function compareContent(before: Content, after: Content): Change[] {
  const changes: Change[] = [];
  const declarations = <Item>(
    kind: Change['kind'],
    pairs: Pair<Item>[],
    nameOf: (item: Item) => string,
    textOf: (item: Item) => string,
  ): void => {
    for (const [old, now] of pairs) {
      const isRenamed = old !== undefined && now !== undefined && nameOf(old) !== nameOf(now);
      const show = (item: Item): string => (isRenamed ? `${nameOf(item)} ${textOf(item)}` : textOf(item));
      const [was, is] = [old, now].map((item) => (item === undefined ? undefined : show(item)));
      changes.push(...difference({ kind, name: nameOf((now ?? old)!) }, was, is));
    }
  };
  const byName = ({ name }: { name: string }): string => name;
  const quoted = (text: string): string | undefined => (text ? JSON.stringify(text) : undefined);
  changes.push(...difference({ kind: 'description' }, quoted(before.description), quoted(after.description)));
  declarations('trait', pairUp(before.traits, after.traits, String), String, () => '');
  const slotName = ({ id, component }: Content['slots'][number]): string => id || component;
  declarations('component', pairUp(before.slots, after.slots, slotName), slotName, ({ component }) => component);
  // Older forms give variables no ids.
  declarations(
    'variable',
    pairUp(before.variables, after.variables, ({ id }) => id, byName),
    byName,
    declarationText,
  );
  declarations(
    'event',
    pairUp(before.events, after.events, ({ uid }) => uid),
    byName,
    ({ fields }) => fieldsText(fields),
  );
  const macros = pairUp(before.macros, after.macros, ({ id }) => id);
  declarations('macro', macros, byName, interfaceText);
  const graphs = [[before.main, after.main], ...macros.map(([old, now]) => [old?.graph, now?.graph])];
  return changes.concat(graphs.flatMap(([old, now]) => compareGraphs(old, now)));
}

type Pair<Item> = [before: Item | undefined, after: Item | undefined];

/** Matches items by the first key, then those left over by the next. Sorted, since the order in a file means nothing. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  ...keys: ((item: Item) => string)[]
): Pair<Item>[] {
  const pairs = before.map((item): Pair<Item> => [item, undefined]);
  let unmatched = after;
  for (const keyOf of keys) {
    const waiting = new Map<string, Pair<Item>[]>();
    for (const pair of pairs) {
      if (pair[1] === undefined && !waiting.get(keyOf(pair[0]!))?.push(pair)) waiting.set(keyOf(pair[0]!), [pair]);
    }
    unmatched = unmatched.filter((item) => {
      const pair = waiting.get(keyOf(item))?.shift();
      if (pair) pair[1] = item;
      return !pair;
    });
  }
  return [...pairs, ...unmatched.map((item): Pair<Item> => [undefined, item])]
    .map((pair) => ({ pair, key: keys[0]!((pair[1] ?? pair[0])!) }))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    .map(({ pair }) => pair);
}

function difference(subject: Omit<Change, 'change'>, before: string | undefined, after: string | undefined): Change[] {
  if (before === after) return [];
  const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return [{ change, ...subject, ...(before !== undefined && { before }), ...(after !== undefined && { after }) }];
}

function interfaceText({ inputs, outputs }: Macro): string {
  const list = (pins: readonly InterfacePin[]): string =>
    pins.map((pin) => `${pin.id}: ${declarationText(pin)}`).join(', ');
  return `(${list(inputs)}) gives (${list(outputs)})`;
}

function compareGraphs(before: GraphDescription | undefined, after: GraphDescription | undefined): Change[] {
  const graph = (after ?? before)?.id;
  const nodes = pairUp(before?.nodes ?? [], after?.nodes ?? [], ({ id }) => id).flatMap(([old, now]): Change[] => {
    const { id: node, node_type: nodeType } = (now ?? old)!;
    const at = { graph, node, nodeType };
    if (!old || !now || canonicalType(old) !== canonicalType(now)) {
      return difference({ kind: 'node', ...at }, old && nodeText(before!, old), now && nodeText(after!, now));
    }
    const literals = [...new Set([...propertyNames(old), ...propertyNames(now)])].sort();
    return [
      ...comparePins({ ...at, side: 'input' }, old.inputs, now.inputs),
      ...comparePins({ ...at, side: 'output' }, old.outputs, now.outputs),
      ...literals.flatMap((pin) =>
        difference({ kind: 'literal', ...at, pin }, propertyText(before!, old, pin), propertyText(after!, now, pin)),
      ),
    ];
  });
  const pairs = pairUp(before?.connections ?? [], after?.connections ?? [], wireKey);
  const wires = pairs.flatMap(([old, now]): Change[] => {
    if (old && now) return [];
    const wire = (now ?? old)!;
    const source = { node: wire.source_node, pin: wire.source_pin };
    const target = { node: wire.target_node, pin: wire.target_pin };
    return [{ change: now ? 'added' : 'removed', kind: 'wire', graph, source, target }];
  });
  const kept = new Set(pairs.filter(([old, now]) => old && now).flat());
  return [...nodes, ...wires, ...(before && after ? compareOrder(before, after, kept) : [])];
}

/** The forms spell a macro's call and its boundary in several ways. */
function canonicalType({ node_type: type }: GraphNode): string {
  const macro = calledMacroId(type);
  return macro === undefined ? (boundaryOf(type) ?? type) : `macro:${macro}`;
}

function propertyNames(node: GraphNode): string[] {
  return Object.keys(node.properties).filter((name) => !isRedundantProperty(node, name));
}

function nodeText(graph: GraphDescription, node: GraphNode): string {
  const literals = propertyNames(node)
    .sort()
    .map((name) => `${name} = ${propertyText(graph, node, name)}`);
  return node.node_type + (literals.length > 0 ? ` (${literals.join(', ')})` : '');
}

/** A form that saves no pins, or no type for one, says nothing about them. */
function comparePins(
  at: Pick<Change, 'graph' | 'node' | 'nodeType' | 'side'>,
  before: readonly Pin[],
  after: readonly Pin[],
): Change[] {
  if (before.length === 0 || after.length === 0) return [];
  return pairUp(before, after, ({ id }) => id).flatMap(([old, now]) => {
    const [was, is] = [old, now].map((pin) => pin && typeText(savedTypeText(pin)));
    return old && now && (was === '?' || is === '?')
      ? []
      : difference({ kind: 'pin', ...at, pin: (now ?? old)!.id }, was, is);
  });
}

function wireKey({ source_node, source_pin, target_node, target_pin }: Connection): string {
  return JSON.stringify([source_node, source_pin, target_node, target_pin]);
}

/** The wires from one exec output fire in their saved order, and of several into one data input the last counts. */
function compareOrder(
  before: GraphDescription,
  after: GraphDescription,
  kept: ReadonlySet<Connection | undefined>,
): Change[] {
  const outputs = new Map(after.nodes.map((node) => [node.id, node.outputs]));
  const bundles = ({ connections }: GraphDescription): Map<string, string[]> => {
    const farEnds = new Map<string, string[]>();
    for (const wire of connections.filter((it) => kept.has(it))) {
      const pin = outputs.get(wire.source_node)?.find(({ id }) => id === wire.source_pin);
      const ends = [
        [wire.source_node, wire.source_pin],
        [wire.target_node, wire.target_pin],
      ];
      const isExec = !pin || isExecPin(pin);
      const [near, far] = isExec ? ends : ends.reverse();
      const key = JSON.stringify([isExec ? 'output' : 'input', ...near!]);
      if (!farEnds.get(key)?.push(far!.join('.'))) farEnds.set(key, [far!.join('.')]);
    }
    return farEnds;
  };
  const old = bundles(before);
  return [...bundles(after)].flatMap(([key, now]) => {
    const [side, node, pin] = JSON.parse(key) as [Change['side'], string, string];
    return difference({ kind: 'order', graph: after.id, node, pin, side }, old.get(key)!.join(', '), now.join(', '));
  });
}
