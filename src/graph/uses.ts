import type { BlueprintDocument, GraphDescription, GraphNode, Macro } from './model.ts';
import {
  boundaryOf,
  type ClassNode,
  calledMacroId,
  EVENT_NODE,
  ownGraphs,
  PRESET_PREFIX,
  reachedLibraryMacros,
  readClassNode,
  settingOf,
} from './node-types.ts';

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

/** An input whose literal names something. */
export interface NamingPin {
  readonly name: string;
  /** What it names. Only a class, a trait, an event, a function or an input action is a use. */
  readonly names?: string;
}

/** A place where text is typed in: a pin of a node, or an input of the macro that the graph is the body of. */
type Origin = { readonly node: GraphNode; readonly pin: string } | { readonly input: string };

/** The compiler refuses macros that nest deeper. */
const MAX_MACRO_DEPTH = 256;
const NAMED_KINDS = ['class', 'event', 'trait', 'function', 'action'];
const HANDLER_NODE = /^(?:on_|custom_event(?::|$))(.*)$/s;
const DISPATCH_NODE = /^(?:custom_event_dispatch(?::|$)|emit_custom_event$)(.*)$/s;

/**
 * All that one document uses, found from its saved form without compiling it. A library's macro runs as part of the
 * class that calls it, so the variables, events and classes that it names are uses by that class too. The macros and
 * node types inside it are uses by the library alone.
 */
export function findUses(
  user: User,
  libraryMacro: (id: string) => Macro | undefined,
  inputsOf: (nodeType: string) => readonly NamingPin[] | undefined,
): Use[] {
  const scope = new Scope(user);
  const own = new Map(user.macros.map((macro) => [macro.id, macro]));
  const passedOn = new Map<string, NamingPin[]>();
  const namingPins = ({ node_type: type }: GraphNode): readonly NamingPin[] => {
    if (type.startsWith('event::to_class::')) return [{ name: 'class', names: 'class' }];
    const id = calledMacroId(type);
    if (id === undefined) return inputsOf(type) ?? [];
    if (!passedOn.has(id) && depth < MAX_MACRO_DEPTH) {
      // A macro that calls itself finds this empty list.
      passedOn.set(id, []);
      const graph = (own.get(id) ?? libraryMacro(id))?.graph;
      depth++;
      const origins = graph ? namesIn(graph) : [];
      depth--;
      passedOn.set(
        id,
        origins.flatMap(({ origin, names }) => ('input' in origin ? { name: origin.input, names } : [])),
      );
    }
    return passedOn.get(id) ?? [];
  };
  let depth = 0;
  const namesIn = (graph: GraphDescription): { origin: Origin; names: NamingPin['names']; by: GraphNode }[] => {
    let follow: ReturnType<typeof followerOf> | undefined;
    return graph.nodes.flatMap((by) =>
      namingPins(by).flatMap(({ name, names }) => {
        if (names === undefined || !NAMED_KINDS.includes(names)) return [];
        follow ??= followerOf(graph);
        const origin = follow(by, name);
        return origin ? { origin, names, by } : [];
      }),
    );
  };
  const usesIn = (graph: GraphDescription): Use[] => [
    ...graph.nodes.flatMap((node) =>
      scope.namedByType(node).map((use) => ({ ...use, graph: graph.id, node: node.id })),
    ),
    ...namesIn(graph).flatMap(({ origin, names, by }) => {
      const text = 'node' in origin && settingOf(origin.node, origin.pin);
      return text ? { ...scope.namedBy(text, names, by), graph: graph.id, node: origin.node.id, pin: origin.pin } : [];
    }),
  ];
  const borrowed = user.main ? reachedLibraryMacros(user, libraryMacro) : [];
  return [
    ...user.traits.map((name): Use => ({ kind: 'trait', name, role: 'implements' })),
    ...ownGraphs(user).flatMap(usesIn),
    ...borrowed.flatMap(({ graph }) => usesIn(graph)).filter(({ kind }) => kind !== 'node' && kind !== 'macro'),
  ];
}

/** Finds where the text that reaches an input is typed in. It has no such place if a node computes it. */
function followerOf(graph: GraphDescription): (node: GraphNode, input: string) => Origin | undefined {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const wires = new Map(graph.connections.map((wire) => [`${wire.target_node}\n${wire.target_pin}`, wire]));
  return (start, input) => {
    let [node, name] = [start, input];
    // A ring of reroutes ends here too.
    for (let steps = 0; steps <= wires.size; steps++) {
      const pin = node.inputs.find((it) => it.id === name || it.name === name)?.id ?? name;
      const wire = wires.get(`${node.id}\n${pin}`);
      if (!wire) return { node, pin };
      const source = nodes.get(wire.source_node);
      if (source && boundaryOf(source.node_type) === 'entry') return { input: wire.source_pin };
      if (source?.node_type !== 'reroute' && source?.node_type !== 'make_literal_string') break;
      [node, name] = [source, source.inputs[0]?.id ?? 'value'];
    }
    return undefined;
  };
}

function usesOfClassNode(wanted: ClassNode, { inputs }: GraphNode): Use[] {
  const { className } = wanted;
  const variable = (name: string, role: Role): Use => ({ kind: 'variable', name: `${className}.${name}`, role });
  if (wanted.action === 'get')
    return [{ kind: 'class', name: className, role: 'addresses' }, variable(wanted.variable, 'reads')];
  const presets = inputs.filter(({ id }) => id.startsWith(PRESET_PREFIX));
  return [
    { kind: 'class', name: className, role: 'spawns' },
    ...presets.map(({ id }) => variable(id.slice(PRESET_PREFIX.length), 'writes')),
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
    const classNode = readClassNode(type);
    if (classNode) return usesOfClassNode(classNode, node);
    const [, action, event] = EVENT_NODE.exec(type) ?? [];
    if (event !== undefined) return [{ kind: 'event', name: event, role: action === 'on' ? 'hears' : 'publishes' }];

    // A family's node is known by its action's id, which newer editors save as a setting.
    const actionId = type.startsWith('event::family::') && settingOf(node, 'action');
    if (actionId) return [{ kind: 'node', name: `event::family::input.action:${actionId}`, role: 'calls' }];

    const dispatched = DISPATCH_NODE.exec(type)?.[1];
    if (dispatched !== undefined) return [this.ownEvent(settingOf(node, 'event_uid') ?? dispatched, 'calls')];
    const suffix = HANDLER_NODE.exec(type)?.[1];
    const uid = suffix === '' ? settingOf(node, 'event_uid') : suffix;
    // A library's entry points, such as `on_tick`, are spelled like the handlers of older custom events.
    const isCustom = uid !== undefined && (!type.startsWith('on_') || this.events.has(uid.replaceAll('-', '_')));
    return [isCustom ? this.ownEvent(uid, 'handles') : { kind: 'node', name: type, role: 'calls' }];
  }

  /** What a literal names, which reaches a pin of the node `by`. */
  namedBy(text: string, names: NamingPin['names'], by: GraphNode): Use {
    if (names === 'action') return { kind: 'event', name: `input::${text}`, role: 'reads' };
    if (names === 'event') return { kind: 'event', name: text, role: 'awaits' };
    if (names === 'trait') return { kind: 'trait', name: text, role: 'addresses' };
    if (names === 'class')
      return { kind: 'class', name: text, role: /^(?:event|class)::/.test(by.node_type) ? 'addresses' : 'spawns' };
    const isDeclared = this.events.values().some((name) => name === text);
    return isDeclared
      ? { kind: 'event', name: this.prefix + text, role: 'schedules' }
      : this.ownEvent(text.replace(/^on_/, ''), 'schedules');
  }

  private ownEvent(uid: string, role: Role): Use {
    return { kind: 'event', name: this.prefix + (this.events.get(uid.replaceAll('-', '_')) ?? uid), role };
  }
}
