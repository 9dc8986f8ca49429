import type { BlueprintDocument, GraphDescription, GraphNode, Macro } from './model.ts';
import { boundaryOf, calledMacroId, EVENT_NODE, ownGraphs, reachedLibraryMacros, settingOf } from './node-types.ts';

/**
 * Something that a graph can use. A class's variables, events and own macros are named `Class.name`. A library's macro
 * goes by its id, a trait by what the class calls it, and a node by its type.
 */
export interface Subject {
  readonly kind: 'class' | 'variable' | 'event' | 'macro' | 'trait' | 'node';
  readonly name: string;
}

export type Role =
  | 'reads'
  | 'writes'
  | 'calls'
  | 'handles'
  | 'publishes'
  | 'hears'
  | 'schedules'
  | 'awaits'
  | 'spawns'
  | 'addresses'
  | 'implements';

export interface Use extends Subject {
  readonly role: Role;
  /** `main`, or a macro's id. A class implements a trait on no node, so that use has neither of these. */
  readonly graph?: string;
  readonly node?: string;
  /** Present if the subject is named by the literal on this pin, and not by the node's type. */
  readonly pin?: string;
}

/** A class, a material or a macro library. Only a library has no main graph. */
export interface User extends Pick<BlueprintDocument, 'name' | 'macros' | 'variables' | 'events' | 'traits'> {
  readonly main?: GraphDescription;
}

const SPAWN_NODE = /^native::world::spawn(_child)?$/;
const HANDLER_NODE = /^(?:on_|custom_event(?::|$))(.*)$/s;
const DISPATCH_NODE = /^(?:custom_event_dispatch(?::|$)|emit_custom_event$)(.*)$/s;

/**
 * All that one document uses, found from its saved form without compiling it. A library's macro runs as part of the
 * class that calls it, so the variables, events and classes that it names are uses by that class too. The macros and
 * node types inside it are uses by the library alone.
 */
export function findUses(user: User, libraryMacro: (id: string) => Macro | undefined): Use[] {
  const scope = new Scope(user);
  const usesIn = (graph: GraphDescription): Use[] => {
    const wired = new Set(graph.connections.map((wire) => `${wire.target_node}\n${wire.target_pin}`));
    return graph.nodes.flatMap((node) => {
      const named = scope.namedByLiteral(node).filter(({ pin }) => !wired.has(`${node.id}\n${pin}`));
      return [...scope.namedByType(node), ...named].map((use) => ({ ...use, graph: graph.id, node: node.id }));
    });
  };
  const borrowed = user.main ? reachedLibraryMacros(user, libraryMacro) : [];
  return [
    ...user.traits.map((name): Use => ({ kind: 'trait', name, role: 'implements' })),
    ...ownGraphs(user).flatMap(usesIn),
    ...borrowed.flatMap(({ graph }) => usesIn(graph)).filter(({ kind }) => kind !== 'node' && kind !== 'macro'),
  ];
}

/** Resolves the names in one document's nodes as the compiler does. */
class Scope {
  private readonly prefix: string;
  private readonly variables: ReadonlySet<string>;
  private readonly macros: ReadonlySet<string>;
  /** The name of each event, by its uid as a handler's name spells it. */
  private readonly events: ReadonlyMap<string, string>;

  constructor({ name, main, variables, macros, events }: User) {
    this.prefix = `${name}.`;
    this.variables = new Set(variables.map((variable) => variable.name));
    this.macros = new Set(main ? macros.map(({ id }) => id) : []);
    this.events = new Map(events.map((event) => [event.uid.replaceAll('-', '_'), event.name]));
  }

  namedByType(node: GraphNode): Use[] {
    const type = node.node_type;
    if (type === 'reroute' || boundaryOf(type)) return [];
    const macro = calledMacroId(type);
    if (macro !== undefined) {
      return [{ kind: 'macro', name: this.macros.has(macro) ? this.prefix + macro : macro, role: 'calls' }];
    }
    if (/^[gs]et_/.test(type) && this.variables.has(type.slice(4))) {
      return [{ kind: 'variable', name: this.prefix + type.slice(4), role: type[0] === 'g' ? 'reads' : 'writes' }];
    }
    const [, action, event] = EVENT_NODE.exec(type) ?? [];
    if (event !== undefined) return [{ kind: 'event', name: event, role: action === 'on' ? 'hears' : 'publishes' }];

    const dispatched = DISPATCH_NODE.exec(type)?.[1];
    if (dispatched !== undefined) return [this.ownEvent(settingOf(node, 'event_uid') ?? dispatched, 'calls')];
    const suffix = HANDLER_NODE.exec(type)?.[1];
    const uid = suffix === '' ? settingOf(node, 'event_uid') : suffix;
    // A library's entry points, such as `on_tick`, are spelled like the handlers of older custom events.
    const isCustom = uid !== undefined && (!type.startsWith('on_') || this.events.has(uid.replaceAll('-', '_')));
    return [isCustom ? this.ownEvent(uid, 'handles') : { kind: 'node', name: type, role: 'calls' }];
  }

  namedByLiteral(node: GraphNode): Use[] {
    const type = node.node_type;
    const onPin = (name: string, use: (text: string) => Use | undefined): Use[] => {
      const pin = node.inputs.find((it) => it.id === name || it.name === name)?.id ?? name;
      const text = settingOf(node, pin);
      const found = text === undefined ? undefined : use(text);
      return found ? [{ ...found, pin }] : [];
    };
    if (SPAWN_NODE.test(type)) return onPin('class', (name) => ({ kind: 'class', name, role: 'spawns' }));
    if (type.startsWith('event::to_class::'))
      return onPin('class', (name) => ({ kind: 'class', name, role: 'addresses' }));
    if (type === 'native::wait::event') return onPin('name', (name) => ({ kind: 'event', name, role: 'awaits' }));
    if (!type.startsWith('native::schedule::')) return [];
    return onPin('function', (name) =>
      name.startsWith('on_') ? this.ownEvent(name.slice(3), 'schedules') : undefined,
    );
  }

  private ownEvent(uid: string, role: Role): Use {
    return { kind: 'event', name: this.prefix + (this.events.get(uid.replaceAll('-', '_')) ?? uid), role };
  }
}
