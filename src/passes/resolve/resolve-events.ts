import {
  badSetting,
  missingHandler,
  neverFired,
  parameterMismatch,
  unknownEvent,
  unknownNode,
} from '../../diagnostics/catalogue/passes.ts';
import type { Place } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import type { LocalEvent, SavedField } from '../../graph/model.ts';
import { EVENT_NODE, settingOf } from '../../graph/node-types.ts';
import { savedTypeText } from '../../graph/pins.ts';
import { componentType, ENTITY, STRING } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import { makeLocal, UNPLACED } from '../../ir/construct.ts';
import type { EventSignature, Handler, Publish, Subscription } from '../../ir/program.ts';
import type { Field, NodeMetadata } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { brokenSignature, dataPins } from '../saved-pins.ts';
import { describeFields, Signature, sameTypes } from '../signature.ts';
import { BUILT_IN_EVENTS, ENTRY_POINT_NAMES } from './built-in-events.ts';

const COMPONENT_EVENT_NODE = /^event::?on_component(?:::|:|\.)(.+?)(?:::|:|\.)([^:.]+)$/s;
const RECIPIENTS: Record<Publish['channel'], Field[]> = {
  send: [{ name: 'target', type: ENTITY }],
  to_class: [{ name: 'class', type: STRING }],
  broadcast: [],
};
const SCOPES_REACHED: Record<Publish['channel'], Subscription['scope']> = {
  send: 'self',
  to_class: 'class',
  broadcast: 'global',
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
  readonly declared: EventSignature[] = [];
  private readonly known = new Map<string, EventSignature | undefined>();
  private readonly local = new Map<string, { saved: LocalEvent; event: EventSignature | undefined }>();
  private readonly entries: Entry[] = [];
  private readonly dispatches: FlatNode[] = [];
  private readonly dispatched: [FlatNode, Handler][] = [];
  private readonly context: ClassContext;

  constructor(context: ClassContext) {
    this.context = context;
    const { name: className, events, main } = context.document;
    for (const saved of events) {
      const name = `${className}.${saved.name}`;
      const event =
        this.known.get(name) ?? this.typed(name, saved.fields, { file: main.source.file, path: saved.path });
      if (event && !this.known.has(name)) this.declared.push(event);
      this.known.set(name, event);
      this.local.set(saved.uid, { saved, event });
    }
  }

  static claims(type: string): boolean {
    return /^(event:|on_|custom_event(_dispatch)?(:|$)|emit_custom_event$)/.test(type);
  }

  /** For an event node that a library declares, such as `begin_play`. */
  declaredEntry(node: FlatNode, { name, params }: NodeMetadata): Signature {
    return this.entry({ node, key: `declared ${name}`, name: ENTRY_POINT_NAMES.get(name) ?? name }, params);
  }

  /** Gives undefined for a node that was reported, and for a dispatch, which must wait for `finish`. */
  resolve(node: FlatNode, type: string): Signature | undefined {
    if (type.startsWith('custom_event_dispatch') || type === 'emit_custom_event') {
      this.dispatches.push(node);
      return undefined;
    }
    const [, action, name] = EVENT_NODE.exec(type) ?? [];
    if (action !== undefined && action !== 'on') return this.publisher(node, action as Publish['channel'], name!);
    let signature: Signature | undefined;
    if (action) signature = this.listener(node, name!);
    else signature = type.startsWith('event:') ? this.componentListener(node, type) : this.customEntry(node, type);
    if (!signature) this.brokenEntries.push(node);
    return signature;
  }

  finish(): void {
    const byKey = new Map<string, EntryPoint>();
    const names = new Set<string>();
    for (const entry of this.entries.sort((a, b) => compareBytes(a.node.id, b.node.id))) {
      const { node, key } = entry;
      const entryPoint = byKey.get(key) ?? this.makeEntryPoint(entry, names);
      byKey.set(key, entryPoint);
      if (this.parametersAgree(node, node.signature.outputs, entryPoint.node.signature.outputs)) {
        node.signature.handler = entryPoint.handler;
        entryPoint.nodes.push(node);
      } else {
        node.signature = brokenSignature(node.saved);
        this.brokenEntries.push(node);
      }
    }
    for (const node of this.dispatches) node.signature = this.dispatch(node, byKey) ?? node.signature;
  }

  /** The class's own event that a custom handler also hears, if their parameters agree. */
  ownEventOf({ uid, node }: EntryPoint): EventSignature | undefined {
    const event = uid === undefined ? undefined : this.local.get(uid)?.event;
    return event && sameTypes(event.fields, node.signature.outputs) ? event : undefined;
  }

  /** Call this once reachability is known. */
  warnOfHandlersNeverFired(nodes: readonly FlatNode[]): void {
    this.warnOfWrongScopes(nodes);
    const unheard = this.entryPoints.filter((entry) => entry.uid !== undefined && !this.ownEventOf(entry));
    if (unheard.length === 0) return;
    const fired = new Set<unknown>();
    for (const [node, handler] of this.dispatched) if (node.reachable) fired.add(handler.name);
    for (const { signature, reachable, inputs } of nodes) {
      if (!reachable || !signature.name.startsWith('native::schedule::')) continue;
      const input = inputs[signature.inputs.findIndex(({ name }) => name === 'function')];
      if (input?.kind === 'wire') return;
      if (input?.kind === 'literal') fired.add(input.value);
    }
    const { findings, environment } = this.context;
    for (const { node, handler, uid } of unheard) {
      if (fired.has(handler.name)) continue;
      const reason = this.local.has(uid!)
        ? 'no node dispatches it, and its parameters differ from those that the class declares for it'
        : 'no node dispatches it, and the class does not declare it';
      const near = node.nodeType.startsWith('on_')
        ? nearMatch(node.nodeType, environment.nodes.nodeNames())
        : undefined;
      findings.at(node, undefined, neverFired, node.label, reason, near);
    }
  }

  private warnOfWrongScopes(nodes: readonly FlatNode[]): void {
    for (const { hears, nodes: listeners } of this.entryPoints) {
      const published = hears && BUILT_IN_EVENTS.get(hears.event.name)?.scope;
      if (!published || published === hears.scope) continue;
      const { event, scope } = hears;
      const fires = ({ signature, reachable }: FlatNode): boolean =>
        reachable && signature.event === event && SCOPES_REACHED[signature.channel] === scope;
      if (nodes.some(fires)) continue;
      const reason = `the engine publishes ${event.name} to the \`${published}\` scope, and this node hears \`${scope}\``;
      for (const node of listeners) this.context.findings.at(node, undefined, neverFired, node.label, reason);
    }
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
      eventName: uid === undefined ? null : (this.local.get(uid)?.saved.name ?? uid),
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
    const signature = new Signature('entry', entry.name, inputs, params);
    signature.needsExec = true;
    return signature;
  }

  private customEntry(node: FlatNode, type: string): Signature | undefined {
    const uid = type.startsWith('on_')
      ? type.slice('on_'.length)
      : type.slice('custom_event:'.length) || settingOf(node.saved, 'event_uid');
    if (uid === undefined) {
      this.context.findings.at(node, undefined, badSetting, node.label, 'event_uid', 'is missing');
      return undefined;
    }
    const declared = this.local.get(uid)?.saved.fields ?? [];
    const pins = this.savedOutputs(node).map((pin) => {
      const type = this.context.parseType(pin.typeText);
      return (typeof type === 'object' && type.open && declared.find(({ name }) => name === pin.name)) || pin;
    });
    const params = this.typed(uid, pins, node)?.fields;
    const name = `on_${uid.replaceAll('-', '_')}`;
    return params && this.entry({ node, key: `custom ${uid}`, name, uid }, params);
  }

  private listener(node: FlatNode, name: string): Signature | undefined {
    const event = this.event(node, name);
    if (!event) return undefined;
    const { findings, document } = this.context;
    const [first] = event.fields;
    const isAboutOne = first?.type === ENTITY && (first.name === 'entity' || first.name === 'target');
    const usual = isAboutOne || name === 'TimerFired' || name.startsWith(`${document.name}.`) ? 'self' : 'global';
    const scope = settingOf(node.saved, 'scope')?.toLowerCase() ?? usual;
    if (scope !== 'self' && scope !== 'global' && scope !== 'class') {
      const problem = `is \`${scope}\`, but must be \`self\`, \`global\` or \`class\``;
      findings.at(node, undefined, badSetting, node.label, 'scope', problem);
      return undefined;
    }
    const entry = { node, key: `${scope} ${name}`, name: `on_event__${plain(name)}__${scope}` };
    return this.entry({ ...entry, hears: { event, scope } }, event.fields);
  }

  private componentListener(node: FlatNode, type: string): Signature | undefined {
    const [, named, member] = COMPONENT_EVENT_NODE.exec(type) ?? [];
    if (member === undefined) {
      this.context.findings.at(node, undefined, unknownNode, type);
      return undefined;
    }
    const component = componentType(settingOf(node.saved, 'component_type') ?? named!);
    const event = this.typed(`${named}.${member}`, this.savedOutputs(node), node);
    if (!event) return undefined;
    const entry = { node, key: `component ${node.id}`, name: `on_component_event__${plain(event.name)}` };
    const inputs = [{ name: 'component_ref', type: component }];
    return this.entry({ ...entry, hears: { event, scope: 'component' } }, event.fields, inputs);
  }

  private publisher(node: FlatNode, channel: Publish['channel'], name: string): Signature | undefined {
    const event = this.event(node, name);
    if (!event) return undefined;
    const signature = new Signature('publish', name, [...RECIPIENTS[channel], ...event.fields], []);
    signature.needsExec = true;
    signature.event = event;
    signature.channel = channel;
    return signature;
  }

  private dispatch(node: FlatNode, entryPoints: ReadonlyMap<string, EntryPoint>): Signature | undefined {
    const { findings } = this.context;
    const uid = settingOf(node.saved, 'event_uid');
    if (uid === undefined) {
      findings.at(node, undefined, badSetting, node.label, 'event_uid', 'is missing');
      return undefined;
    }
    const target = entryPoints.get(`custom ${uid}`) ?? entryPoints.get(`custom ${uid.replaceAll('-', '_')}`);
    if (!target) {
      const uids = this.entryPoints.flatMap((entry) => entry.uid ?? []);
      const wasReported = this.brokenEntries.some(({ nodeType }) => nodeType === `custom_event:${uid}`);
      if (!wasReported) findings.at(node, undefined, missingHandler, uid, nearMatch(uid, uids));
      return undefined;
    }
    this.dispatched.push([node, target.handler]);
    const params = target.node.signature.outputs;
    const pins = dataPins(node.saved.inputs);
    if (pins.length !== params.length) {
      const found = pins.map(({ id }) => id).join(', ');
      findings.at(node, undefined, parameterMismatch, node.label, found, describeFields(params));
      return undefined;
    }
    const inputs = pins.map(({ id }, index) => ({ name: id, type: params[index]!.type }));
    const signature = new Signature('dispatch', target.handler.name, inputs, []);
    signature.needsExec = true;
    signature.handler = target.handler;
    return signature;
  }

  private event(node: FlatNode, name: string): EventSignature | undefined {
    const builtIn = BUILT_IN_EVENTS.get(name);
    if (builtIn || this.known.has(name)) return builtIn ?? this.known.get(name);
    const { environment, findings } = this.context;
    const declaration = environment.event(name);
    if (!declaration) {
      const names = [...BUILT_IN_EVENTS.keys(), ...this.known.keys(), ...environment.names('event')];
      findings.at(node, undefined, unknownEvent, name, nearMatch(name, names));
      return undefined;
    }
    const event = this.typed(name, declaration.fields, node);
    if (event) this.known.set(name, event);
    return event;
  }

  private savedOutputs(node: FlatNode): SavedField[] {
    return dataPins(node.saved.outputs).map((pin) => ({ name: pin.id, typeText: savedTypeText(pin) }));
  }

  private typed(name: string, saved: readonly SavedField[], where: FlatNode | Place): EventSignature | undefined {
    const fields = saved.map((field) => ({
      name: field.name,
      type: this.context.valueType(field.typeText, `Parameter \`${field.name}\` of \`${name}\``, where).runtime,
    }));
    return fields.some(({ type }) => type.open) ? undefined : { name, fields };
  }
}

function plain(name: string): string {
  return name.replace(/[^A-Za-z0-9]/gu, '_');
}
