import type { Connection, GraphDescription, GraphNode, Pin } from '../../graph/model.ts';
import { boundaryOf, calledMacroId } from '../../graph/node-types.ts';
import { isExecPin, savedTypeText } from '../../graph/pins.ts';
import type { Content } from '../document/content.ts';
import {
  declarationText,
  fieldsText,
  interfaceText,
  isRedundantProperty,
  methodText,
  propertyText,
  typeText,
} from '../document/saved-text.ts';
import type { Change } from './change.ts';
import { type Pair, pairUp } from './pair-up.ts';

/** What differs in meaning. Positions, comment boxes, the saved form and the order of keys are not compared. */
export function compareContent(before: Content, after: Content): Change[] {
  const changes: Change[] = [];
  const declarations = <Item>(
    kind: Change['kind'],
    pairs: Pair<Item>[],
    nameOf: (item: Item) => string,
    textOf: (item: Item) => string,
  ): void => {
    for (const { old, now, latest } of pairs) {
      const isRenamed = old !== undefined && now !== undefined && nameOf(old) !== nameOf(now);
      const show = (item: Item): string => (isRenamed ? `${nameOf(item)} ${textOf(item)}` : textOf(item));
      const [was, is] = [old, now].map((item) => (item === undefined ? undefined : show(item)));
      changes.push(...difference({ kind, name: nameOf(latest) }, was, is));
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
  declarations('method', pairUp(before.methods ?? [], after.methods ?? [], byName), byName, methodText);
  const macros = pairUp(before.macros, after.macros, ({ id }) => id);
  declarations('macro', macros, byName, interfaceText);
  const graphs = [[before.main, after.main], ...macros.map(({ old, now }) => [old?.graph, now?.graph])];
  return changes.concat(graphs.flatMap(([old, now]) => compareGraphs(old, now)));
}

function difference(subject: Omit<Change, 'change'>, before: string | undefined, after: string | undefined): Change[] {
  if (before === after) return [];
  const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return [{ change, ...subject, ...(before !== undefined && { before }), ...(after !== undefined && { after }) }];
}

function compareGraphs(before: GraphDescription | undefined, after: GraphDescription | undefined): Change[] {
  const graph = (after ?? before)?.id;
  const nodes = pairUp(before?.nodes ?? [], after?.nodes ?? [], ({ id }) => id).flatMap(
    ({ old, now, latest }): Change[] => {
      const at = { graph, node: latest.id, nodeType: latest.node_type };
      if (!before || !after || !old || !now || canonicalType(old) !== canonicalType(now)) {
        return difference(
          { kind: 'node', ...at },
          before && old && nodeText(before, old),
          after && now && nodeText(after, now),
        );
      }
      const literals = [...new Set([...propertyNames(old), ...propertyNames(now)])].sort();
      return [
        ...comparePins({ ...at, side: 'input' }, old.inputs, now.inputs),
        ...comparePins({ ...at, side: 'output' }, old.outputs, now.outputs),
        ...literals.flatMap((pin) =>
          difference({ kind: 'literal', ...at, pin }, propertyText(before, old, pin), propertyText(after, now, pin)),
        ),
      ];
    },
  );
  const pairs = pairUp(before?.connections ?? [], after?.connections ?? [], wireKey);
  const wires = pairs.flatMap(({ old, now, latest: wire }): Change[] => {
    if (old && now) return [];
    const source = { node: wire.source_node, pin: wire.source_pin };
    const target = { node: wire.target_node, pin: wire.target_pin };
    return [{ change: now ? 'added' : 'removed', kind: 'wire', graph, source, target }];
  });
  const kept = new Set(pairs.flatMap(({ old, now }) => (old && now ? [old, now] : [])));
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
  return pairUp(before, after, ({ id }) => id).flatMap(({ old, now, latest }) => {
    const [was, is] = [old, now].map((pin) => pin && typeText(savedTypeText(pin)));
    return old && now && (was === '?' || is === '?') ? [] : difference({ kind: 'pin', ...at, pin: latest.id }, was, is);
  });
}

function wireKey({ source_node, source_pin, target_node, target_pin }: Connection): string {
  return JSON.stringify([source_node, source_pin, target_node, target_pin]);
}

/** The wires that share one pin, where their order has a meaning. */
interface Bundle extends Pick<Change, 'side' | 'node' | 'pin'> {
  readonly farEnds: string[];
}

/** The wires from one exec output fire in their saved order, and of several into one data input the last counts. */
function compareOrder(before: GraphDescription, after: GraphDescription, kept: ReadonlySet<Connection>): Change[] {
  const outputs = new Map(after.nodes.map((node) => [node.id, node.outputs]));
  const bundlesOf = ({ connections }: GraphDescription): Map<string, Bundle> => {
    const bundles = new Map<string, Bundle>();
    for (const wire of connections.filter((it) => kept.has(it))) {
      const output = outputs.get(wire.source_node)?.find(({ id }) => id === wire.source_pin);
      const source = { node: wire.source_node, pin: wire.source_pin, side: 'output' } as const;
      const target = { node: wire.target_node, pin: wire.target_pin, side: 'input' } as const;
      const [near, far] = !output || isExecPin(output) ? [source, target] : [target, source];
      bundles.getOrInsert(JSON.stringify(near), { ...near, farEnds: [] }).farEnds.push(`${far.node}.${far.pin}`);
    }
    return bundles;
  };
  const old = bundlesOf(before);
  return [...bundlesOf(after)].flatMap(([key, { farEnds, ...near }]) =>
    difference({ kind: 'order', graph: after.id, ...near }, old.get(key)?.farEnds.join(', '), farEnds.join(', ')),
  );
}
