import { badSetting } from '../../diagnostics/catalogue/passes.ts';
import { settingOf } from '../../graph/node-types.ts';
import { componentType } from '../../graph/types.ts';
import { assign, makeLocal, readLocal } from '../../ir/construct.ts';
import type { EventSignature, Handler } from '../../ir/program.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import { type FlatGraph, FlatNode, Wire } from '../flat-graph.ts';
import { describeFields, makeSignature } from '../signature.ts';
import type { EventCatalogue } from './event-catalogue.ts';
import { type FamilyPin, familyOf, familyPin, familyPinValue } from './event-families.ts';

/*
 * Each wired exec output of a family node becomes an event node of its own, which takes over that output's wires. The
 * family node keeps the data wires. Its data outputs are locals that each of those handlers sets before its chain runs,
 * so a chain that several outputs lead into exists once.
 */

/** The event node that stands for one exec output. */
export interface FamilyMember {
  readonly node: FlatNode;
  readonly output: string;
  readonly event: EventSignature;
}

export interface SplitFamily {
  readonly node: FlatNode;
  readonly members: readonly FamilyMember[];
  readonly inputs: readonly Field[];
  /** A wire says which component it hears. */
  readonly followsComponent: boolean;
  readonly pins: readonly FamilyPin[];
  /** The names of the pins that wires read. */
  readonly read: ReadonlySet<string>;
}

/** Takes the wires that touch the node. Returns undefined for a node that it has reported. */
export function splitFamily(
  context: ClassContext,
  catalogue: EventCatalogue,
  graph: FlatGraph,
  node: FlatNode,
  wires: readonly Wire[],
): SplitFamily | undefined {
  const refuse = (setting: string, problem: string): undefined => {
    context.findings.at(node, undefined, badSetting, node.label, setting, problem);
  };
  const family = familyOf(node.saved, context.environment);
  const events = new Map<string, EventSignature>();
  for (const [output, name] of family.events) {
    const event = catalogue.find(node, name);
    if (!event) return undefined;
    events.set(output, event);
  }
  const [first, ...others] = events.values();
  if (!first) return refuse('events', 'names no event');
  const odd = others.find(({ fields }) => describeFields(fields) !== describeFields(first.fields));
  if (odd) return refuse('events', `names \`${first.name}\` and \`${odd.name}\`, which have different fields`);
  const pins: FamilyPin[] = [];
  for (const [name, recipe] of family.lowering) {
    const pin = familyPin(name, recipe, first.fields);
    if (typeof pin === 'string') return refuse('lowering', pin);
    pins.push(pin);
  }

  const component = componentType(settingOf(node.saved, 'component_type') ?? 'PlayerInputComponent');
  const entering = wires.filter(({ target, targetPin }) => target === node && targetPin === 'component_ref');
  const leaving = Map.groupBy(
    wires.filter(({ source }) => source === node),
    ({ sourcePin }) => sourcePin,
  );
  const members = [...events].flatMap(([output, event]) => {
    const exits = leaving.get(output);
    if (!exits) return [];
    const member = new FlatNode(node.id, node.saved, node.description, node.call);
    for (const wire of exits) wire.source = member;
    for (const { source, sourcePin, targetPin } of entering) {
      graph.wires.push(new Wire(source, sourcePin, member, targetPin));
    }
    return { node: member, output, event };
  });
  const inputs = [{ name: 'component_ref', type: component }];
  return { node, members, inputs, followsComponent: entering.length > 0, pins, read: new Set(leaving.keys()) };
}

/** Has each member's handler set the family's pins. Call it once the members have their handlers. */
export function bindFamilyPins({ environment }: ClassContext, { node, members, pins, read }: SplitFamily): void {
  const handlers = members.flatMap(({ node: { signature } }) => (signature.role === 'entry' ? signature.handler : []));
  const params = pins.map((pin) => {
    const local = makeLocal(pin.type, node, pin.name);
    local.storage = 'body';
    for (const { block, params: fields } of read.has(pin.name) ? handlers : []) {
      const sources = pin.sources.flatMap((at) => fields[at] ?? []).map((field) => readLocal(node, field));
      block.push(assign(node, local, familyPinValue(node, pin, sources, environment.nodes)));
    }
    return local;
  });
  // Lowering reads an event node's outputs from its handler's parameters. This handler is in no program.
  const [model] = handlers;
  if (!model) return;
  const handler: Handler = { ...model, block: [], params };
  node.signature = makeSignature({ ...node.signature, role: 'entry', handler });
}
