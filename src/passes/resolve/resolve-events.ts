import {
  badSetting,
  missingHandler,
  neverFired,
  parameterMismatch,
  unknownNode,
} from '../../diagnostics/catalogue/passes.ts';
import type { SavedField } from '../../graph/model.ts';
import { EVENT_NODE, settingOf } from '../../graph/node-types.ts';
import { savedTypeText } from '../../graph/pins.ts';
import { componentType, ENTITY, STRING } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import { makeLocal, UNPLACED } from '../../ir/construct.ts';
import type { EventSignature, Handler, Publish, Subscription } from '../../ir/program.ts';
import { ENTRY_POINT_NAMES } from '../../nodes/library/built-in-events.ts';
import type { Field, NodeMetadata } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatGraph, FlatNode, Wire } from '../flat-graph.ts';
import { brokenSignature, dataPins } from '../saved-pins.ts';
import { describeFields, makeSignature, type Signature, sameTypes, withPins } from '../signature.ts';
import { EventCatalogue } from './event-catalogue.ts';
import { FAMILY_PREFIX } from './event-families.ts';
import { bindFamilyPins, type SplitFamily, splitFamily } from './resolve-families.ts';

/** The groups are the component and its event. Older editors parted them with colons. */
const COMPONENT_EVENT_NODE = /^event::?on_component(?:::|:|\.)(?:([^.]+)\.(.+)|(.+?)::?([^:]+))$/s;
/** The events that the engine's systems publish, whose fields are known. */
const SYSTEM_EVENT = /^(physics|input)::/;
/** The events that an animation asset defines. Only the node's saved pins show their fields. */
const ASSET_EVENT = /^(animseq|montage|animgraph)::/;
const RECIPIENTS: Record<Publish['channel'], Field[]> = {
  send: [{ name: 'target', type: ENTITY }],
  to_class: [{ name: 'class', type: STRING, names: 'class' }],
  broadcast: [],
};

/** What one event node asks for. Nodes with the same key share a handler. */
interface Entry {
  readonly node: FlatNode;
  readonly key: string;
  readonly name: string;
  readonly uid?: string;
  readonly hears?: { readonly event: EventSignature; readonly scope: Subscription['scope'] };
}

/** A handler, and the event nodes that run in it, in order. */
export interface EntryPoint extends Entry {
  readonly handler: Handler;
  readonly nodes: FlatNode[];
}

/** Resolves event nodes, dispatches and publishers, and groups the event nodes into handlers. */
export class EventResolver {
  readonly entryPoints: EntryPoint[] = [];
  /** Event nodes that were reported. What follows them still counts as reachable. */
  readonly brokenEntries: FlatNode[] = [];
  readonly catalogue: EventCatalogue;
  private readonly entries: Entry[] = [];
  private readonly families: FlatNode[] = [];
  private readonly dispatches: FlatNode[] = [];
  private readonly context: ClassContext;

  constructor(context: ClassContext) {
    this.context = context;
    this.catalogue = new EventCatalogue(context);
  }

  /** The events that the class declares. */
  get declared(): readonly EventSignature[] {
    return this.catalogue.declared;
  }

  static claims(type: string): boolean {
    return /^(event:|on_|custom_event(_dispatch)?(:|$)|emit_custom_event$)/.test(type);
  }

  /** For an event node that a library declares, such as `begin_play`. */
  declaredEntry(node: FlatNode, { name, params }: NodeMetadata): Signature {
    return this.entry({ node, key: `declared ${name}`, name: ENTRY_POINT_NAMES.get(name) ?? name }, params);
  }

  /** Returns undefined for a node that was reported, and for a dispatch or a family, which `finish` resolves. */
  resolve(node: FlatNode, type: string): Signature | undefined {
    if (type.startsWith('custom_event_dispatch') || type === 'emit_custom_event') {
      this.dispatches.push(node);
      return undefined;
    }
    if (type.startsWith(FAMILY_PREFIX)) {
      this.families.push(node);
      return undefined;
    }
    const [, action, name = ''] = EVENT_NODE.exec(type) ?? [];
    if (action === 'send' || action === 'broadcast' || action === 'to_class') return this.publisher(node, action, name);
    let signature: Signature | undefined;
    if (action) signature = this.listener(node, name);
    else signature = type.startsWith('event:') ? this.componentListener(node, type) : this.customEntry(node, type);
    if (!signature) this.brokenEntries.push(node);
    return signature;
  }

  /** Groups the event nodes into handlers, and then resolves the dispatches to those. */
  finish(graph: FlatGraph): void {
    const families = this.splitFamilies(graph);
    const byKey = new Map<string, EntryPoint>();
    const names = new Set<string>();
    for (const entry of this.entries.sort((a, b) => compareBytes(a.node.id, b.node.id))) {
      const { node, key } = entry;
      const entryPoint = byKey.getOrInsertComputed(key, () => this.makeEntryPoint(entry, names));
      if (this.parametersAgree(node, node.signature.outputs, entryPoint.node.signature.outputs)) {
        node.signature = makeSignature({ ...node.signature, role: 'entry', handler: entryPoint.handler });
        entryPoint.nodes.push(node);
      } else {
        node.signature = brokenSignature(node.saved);
        this.brokenEntries.push(node);
      }
    }
    for (const family of families) bindFamilyPins(this.context, family);
    const reported = new Set(this.brokenEntries.map(({ nodeType }) => nodeType));
    for (const node of this.dispatches) node.signature = this.dispatch(node, byKey, reported) ?? node.signature;
  }

  /** The class's own event that a custom handler also hears, if their parameters agree. */
  ownEventOf({ uid, node }: EntryPoint): EventSignature | undefined {
    const event = uid === undefined ? undefined : this.catalogue.local.get(uid)?.event;
    return event && sameTypes(event.fields, node.signature.outputs) ? event : undefined;
  }

  private splitFamilies(graph: FlatGraph): SplitFamily[] {
    const wiresOf = new Map(this.families.map((node): [FlatNode, Wire[]] => [node, []]));
    for (const wire of wiresOf.size > 0 ? graph.wires : []) {
      wiresOf.get(wire.source)?.push(wire);
      wiresOf.get(wire.target)?.push(wire);
    }
    return [...wiresOf].flatMap(([node, wires]) => {
      const family = splitFamily(this.context, this.catalogue, graph, node, wires);
      if (!family) {
        if (wires.some(({ source }) => source === node)) this.brokenEntries.push(node);
        return [];
      }
      const { inputs, pins, members, read, followsComponent } = family;
      if (read.size > 0) node.markReachable();
      const name = node.nodeType;
      node.signature = makeSignature({ role: 'event', name, inputs, outputs: pins, execOutputs: [], needsExec: true });
      for (const { node: member, output, event } of members) {
        const scope = followsComponent ? 'component' : (this.scopeOf(node, event) ?? 'self');
        const entry = { node: member, key: `family ${node.id} ${output}`, name: handlerName(event, scope) };
        const signature = this.entry({ ...entry, hears: { event, scope } }, event.fields, inputs);
        member.signature = withPins(signature, { execOutputs: [output] });
        graph.nodes.push(member);
      }
      return family;
    });
  }

  private makeEntryPoint(entry: Entry, names: Set<string>): EntryPoint {
    const { node, uid } = entry;
    let name = entry.name;
    const isReserved = (): boolean => uid !== undefined && this.entries.some((e) => e.name === name && !e.uid);
    for (let copy = 2; names.has(name) || (name.startsWith('on_input_') && isReserved()); copy++) {
      name = `${entry.name}_${copy}`;
    }
    names.add(name);
    const handler: Handler = {
      kind: 'handler',
      index: this.entryPoints.length,
      origin: node,
      block: [],
      scope: UNPLACED,
      waits: false,
      name,
      eventName: uid === undefined ? null : (this.catalogue.local.get(uid)?.saved.name ?? uid),
      params: node.signature.outputs.map((field) => makeLocal(field.type.runtime, node, field.name)),
    };
    const entryPoint = { node, key: entry.key, name: entry.name, uid, hears: entry.hears, handler, nodes: [] };
    this.entryPoints.push(entryPoint);
    return entryPoint;
  }

  private parametersAgree(node: FlatNode, found: readonly Field[], wanted: readonly Field[]): boolean {
    if (sameTypes(found, wanted)) return true;
    const details = [node.label, describeFields(found), describeFields(wanted)] as const;
    this.context.findings.at(node, undefined, parameterMismatch, ...details);
    return false;
  }

  private entry(entry: Entry, params: readonly Field[], inputs: readonly Field[] = []): Signature {
    this.entries.push(entry);
    return makeSignature({ role: 'event', name: entry.name, inputs, outputs: params, needsExec: true });
  }

  private customEntry(node: FlatNode, type: string): Signature | undefined {
    const uid = type.startsWith('on_')
      ? type.slice('on_'.length)
      : type.slice('custom_event:'.length) || settingOf(node.saved, 'event_uid');
    if (uid === undefined) {
      this.context.findings.at(node, undefined, badSetting, node.label, 'event_uid', 'is missing');
      return undefined;
    }
    const declared = this.catalogue.local.get(uid)?.saved.fields ?? [];
    const pins = this.savedOutputs(node).map((pin) => {
      const type = this.context.parseType(pin.typeText);
      return (typeof type === 'object' && type.open && declared.find(({ name }) => name === pin.name)) || pin;
    });
    const params = this.catalogue.typed(uid, pins, node)?.fields;
    const name = `on_${uid.replaceAll('-', '_')}`;
    return params && this.entry({ node, key: `custom ${uid}`, name, uid }, params);
  }

  private listener(node: FlatNode, name: string): Signature | undefined {
    const event = ASSET_EVENT.test(name) ? this.savedEvent(node, name) : this.catalogue.find(node, name);
    const scope = event && this.scopeOf(node, event);
    if (!scope) return undefined;
    const entry = { node, key: `${scope} ${name}`, name: handlerName(event, scope) };
    return this.entry({ ...entry, hears: { event, scope } }, event.fields);
  }

  /** Returns undefined for a scope that it has reported. */
  private scopeOf(node: FlatNode, { name, fields }: EventSignature): Subscription['scope'] | undefined {
    const { findings, document } = this.context;
    const [first] = fields;
    const isAboutOne = first?.type === ENTITY && (first.name === 'entity' || first.name === 'target');
    const usual = isAboutOne || name === 'TimerFired' || name.startsWith(`${document.name}.`) ? 'self' : 'global';
    const scope = settingOf(node.saved, 'scope')?.toLowerCase() ?? usual;
    if (scope === 'self' || scope === 'global' || scope === 'class') return scope;
    const problem = `is \`${scope}\`, but must be \`self\`, \`global\` or \`class\``;
    findings.at(node, undefined, badSetting, node.label, 'scope', problem);
    return undefined;
  }

  private componentListener(node: FlatNode, type: string): Signature | undefined {
    const [owner, member] = COMPONENT_EVENT_NODE.exec(type)?.slice(1).filter(Boolean) ?? [];
    if (owner === undefined || member === undefined) {
      this.context.findings.at(node, undefined, unknownNode, type);
      return undefined;
    }
    const name = member.includes('::') ? member : `${owner}.${member}`;
    const event = SYSTEM_EVENT.test(name) ? this.catalogue.find(node, name) : this.savedEvent(node, name);
    if (!event) return undefined;
    const component = componentType(settingOf(node.saved, 'component_type') ?? owner.replace(SYSTEM_EVENT, ''));
    const { slots } = this.context.document;
    if (ASSET_EVENT.test(name) && !slots.some((slot) => slot.component === component.name && slot.hasText)) {
      const reason = `no ${component.name} of the prefab names an asset, and so the engine has no such event for it`;
      this.context.findings.at(node, undefined, neverFired, node.label, reason);
    }
    const entry = { node, key: `component ${node.id}`, name: handlerName(event, 'component') };
    const inputs = [{ name: 'component_ref', type: component }];
    return this.entry({ ...entry, hears: { event, scope: 'component' } }, event.fields, inputs);
  }

  private savedEvent(node: FlatNode, name: string): EventSignature | undefined {
    return this.catalogue.typed(name, this.savedOutputs(node), node);
  }

  private publisher(node: FlatNode, channel: Publish['channel'], name: string): Signature | undefined {
    const { catalogue, context } = this;
    const method = channel === 'send' ? catalogue.traitMethod(name) : undefined;
    const event = method ? catalogue.typed(method.name, method.fields, node) : catalogue.find(node, name);
    if (!event) return undefined;
    if (method) context.beyondEditor(node, `a send of the trait's method \`${name}\``);
    const relays = method && (context.environment.traitRelays?.(method.name) ?? []);
    const inputs = [...RECIPIENTS[channel], ...event.fields];
    return makeSignature({ role: 'publish', name, inputs, needsExec: true, event, channel, relays });
  }

  private dispatch(
    node: FlatNode,
    entryPoints: ReadonlyMap<string, EntryPoint>,
    reported: ReadonlySet<string>,
  ): Signature | undefined {
    const { findings } = this.context;
    const uid = settingOf(node.saved, 'event_uid');
    if (uid === undefined) {
      findings.at(node, undefined, badSetting, node.label, 'event_uid', 'is missing');
      return undefined;
    }
    const target = entryPoints.get(`custom ${uid}`) ?? entryPoints.get(`custom ${uid.replaceAll('-', '_')}`);
    if (!target) {
      if (reported.has(`custom_event:${uid}`)) return undefined;
      const near = this.context.suggest('handler', uid, () => this.entryPoints.flatMap((entry) => entry.uid ?? []));
      findings.at(node, undefined, missingHandler, uid, near);
      return undefined;
    }
    const params = target.node.signature.outputs;
    const pins = dataPins(node.saved.inputs);
    if (pins.length !== params.length) {
      const found = pins.map(({ id }) => id).join(', ');
      findings.at(node, undefined, parameterMismatch, node.label, found, describeFields(params));
      return undefined;
    }
    // The saved pins are matched to the parameters by position, whatever their names.
    const inputs = params.map(({ name, type }, index) => ({ name: pins[index]?.id ?? name, type }));
    const { handler } = target;
    return makeSignature({ role: 'dispatch', name: handler.name, inputs, needsExec: true, handler });
  }

  private savedOutputs(node: FlatNode): SavedField[] {
    return dataPins(node.saved.outputs).map((pin) => ({ name: pin.id, typeText: savedTypeText(pin) }));
  }
}

function handlerName(event: EventSignature, scope: Subscription['scope']): string {
  const plain = event.name.replace(/[^A-Za-z0-9]/gu, '_');
  return scope === 'component' ? `on_component_event__${plain}` : `on_event__${plain}__${scope}`;
}
