import { defineGetter, SWITCHES, TRAITS, withSupertraits } from '../reference/game-types.ts';
import { GRAPH_NODES } from '../reference/language.ts';
import {
  BOOL,
  defaultOf,
  FLOAT,
  type Handle,
  INT,
  RunTimeError,
  type ScriptType,
  STR,
  scriptType,
  textOf,
  type Value,
} from '../reference/values.ts';
import type { Instance, Pause, Script, Task, World } from '../reference/world.ts';
import {
  type End,
  feeder,
  nodesAfter,
  type PlacedNode,
  placeNodes,
  type SavedClass,
  savedType,
  unquote,
} from './saved-graph.ts';
import { literal, outputType, PARTS, typed, wiredType } from './typing.ts';

/* Runs a saved class by walking its wires, as the language's description reads. It shares no code with the compiler. */

/** The graph runs too long, or its values grow too large, to make a useful test. */
export class TooMuchWork extends Error {}

const MAX_STEPS = 25_000;
const PURE_STEP = 0.1;
const MAX_LENGTH = 600;
const MAX_INSTANCES = 60;
const MAX_DISPATCH_DEPTH = 256;

const ENTRY_POINTS: Record<string, string> = {
  begin_play: 'begin_play',
  main: 'main',
  on_tick: 'tick',
  on_end_play: 'end_play',
};
const THENS = ['Then0', 'Then1', 'Then2', 'Then3'];

/** One call of a handler. */
interface Call {
  self: Instance;
  world: World;
  depth: number;
  /** This handler has waited, itself or in a handler that it dispatched. */
  hasWaited: boolean;
  /** It, or a call beneath it, took the place of a handler whose last act after a wait was to dispatch it. */
  tookOver: boolean;
  /** Parameters, and the latest outputs of impure nodes. */
  results: Map<PlacedNode, Record<string, Value>>;
}

interface FlowState {
  on: boolean;
  count: bigint;
  deadline: number;
}

const dataPins = (pins: PlacedNode['inputs']) => pins.filter((pin) => pin.data_type !== 'Execution');

export class GraphInterpreter implements Script {
  readonly events;
  readonly traits;
  readonly subscriptions: Script['subscriptions'] = [];
  /** The node types that have run, and what else happened, so that a test can tell that the graphs cover the language. */
  readonly seen = new Set<string>();
  private readonly saved: SavedClass;
  private readonly handlers = new Map<string, PlacedNode[]>();
  private readonly states = new Map<string, FlowState>();
  private steps = 0;
  private readonly inEngine;

  /**
   * With `inEngine`, it keeps to what a module cannot do as the other targets do: an error leaves a `while_loop` busy,
   * `main` is the end of `begin_play`, and the entry point and every dispatch count towards the call depth.
   */
  constructor(className: string, text: string, inEngine = false) {
    this.inEngine = inEngine;
    this.saved = JSON.parse(text);
    this.events = this.saved.local_events.map(({ name, fields }) => ({
      name: `${className}.${name}`,
      fields: fields.map((field) => ({ name: field.name, ty: scriptType(field.type_name) })),
    }));
    for (const node of placeNodes(this.saved).sort((a, b) => (a.id < b.id ? -1 : 1))) {
      const type = node.node_type;
      const { event_uid, scope = 'self' } = node.properties;
      const event = type.startsWith('custom_event:') ? `${className}.${event_uid}` : type.split('event::on::')[1];
      if (!event && !(type in ENTRY_POINTS)) continue;
      const entry = ENTRY_POINTS[type] ?? (event_uid ? type : `${type} ${scope}`);
      if (event && !this.handlers.has(entry)) this.subscriptions.push({ event, scope: `${scope}`, entry });
      this.handlers.set(entry, [...(this.handlers.get(entry) ?? []), node]);
    }
    this.traits = withSupertraits(this.saved.blueprint_metadata.implemented_trait_ids);
    for (const trait of this.traits) {
      for (const method of withSupertraits([trait]).flatMap((id) => Object.keys(TRAITS[id].methods))) {
        this.subscriptions.push({ event: `${trait}.${method}`, scope: 'self', entry: `custom_event:${method}` });
      }
    }
    for (const { name, data_type } of this.saved.variables) {
      const { base_type, wrappers } = (data_type as Exclude<typeof data_type, string>).Data;
      if (wrappers.length === 0) defineGetter(className, name, base_type);
    }
  }

  variables() {
    return new Map(
      this.saved.variables.map(({ name, data_type, default_value }) => {
        const ty = savedType(data_type);
        return [name, { ty, value: literal(unquote(default_value), ty) }];
      }),
    );
  }

  *start(entry: string, args: Value[], self: Instance, world: World): Task {
    const depth = Number(this.inEngine);
    try {
      yield this.handle(entry, args, self, world, depth);
    } catch (error) {
      this.seen.add('error');
      if (entry !== 'begin_play' || this.inEngine) throw error;
      world.errors++;
    }
    const goesOn = this.inEngine || world.alive.has(self.entity);
    if (entry === 'begin_play' && goesOn) yield this.handle('main', [], self, world, depth * 2);
  }

  private *handle(entry: string, args: Value[], self: Instance, world: World, depth: number, caller?: Call): Task {
    if (world.instances.length > MAX_INSTANCES) throw new TooMuchWork();
    if (depth > 2) this.seen.add(depth > MAX_DISPATCH_DEPTH ? 'endless recursion' : 'nested dispatch');
    const tookOver = caller !== undefined && (caller.tookOver || caller.depth === depth);
    // Whether taking over also frees the callers' depth depends on what the compiler can prove of them.
    if (depth > MAX_DISPATCH_DEPTH && tookOver) throw new TooMuchWork();
    if (depth > MAX_DISPATCH_DEPTH) throw new RunTimeError('dispatched too deep');
    const call: Call = { self, world, depth, hasWaited: false, tookOver, results: new Map() };
    const nodes = this.handlers.get(entry) ?? [];
    for (const node of nodes) {
      call.results.set(node, Object.fromEntries(dataPins(node.outputs).map(({ id }, at) => [id, args[at]])));
      yield this.fire(node, 'Body', call, node === nodes.at(-1));
    }
    if (caller) caller.hasWaited ||= call.hasWaited;
  }

  /** `isLast` says that the handler has nothing left to do after the chains that start here. */
  private *fire(node: PlacedNode, pin: string, call: Call, isLast: boolean): Task {
    const nexts = nodesAfter({ node, pin });
    for (const [at, next] of nexts.entries()) yield this.execute(next, call, isLast && at === nexts.length - 1);
  }

  private *execute(node: PlacedNode, call: Call, isLast: boolean): Task {
    const { self, world } = call;
    const type = node.node_type;
    this.step(type);
    if (node.path.split('__').length > 2) this.seen.add('nested macro');
    const shared = new Map<PlacedNode, Value>();
    const input = (pin: string, as: ScriptType, cache = shared) => this.input({ node, pin }, as, call, cache);
    const int = (pin: string) => input(pin, INT) as bigint;
    const fire = (pin: string, endsNode = true) => this.fire(node, pin, call, isLast && endsNode);
    const leadsNowhere = (pin: string) => nodesAfter({ node, pin }).length === 0;
    const wait = (pause: Pause) => {
      call.hasWaited = true;
      return pause;
    };
    const key = `${self.entity} ${node.path}`;
    const state = this.states.get(key) ?? { on: false, count: 0n, deadline: 0 };
    this.states.set(key, state);

    switch (type) {
      case 'branch':
      case 'switch_on_bool':
        return yield fire(input(type === 'branch' ? 'condition' : 'value', BOOL) ? 'True' : 'False');
      case 'multi_branch': {
        const first = [1, 2, 3].find((n) => input(`condition${n}`, BOOL));
        return yield fire(first ? `Branch${first}` : 'Else');
      }
      case 'switch_on_int': {
        const value = int('value');
        return yield fire(value >= 0n && value <= 3n ? `Case${value}` : 'Default');
      }
      case 'switch_on_string': {
        const [, n] = /^option([123])$/.exec(input('value', STR) as string) ?? [];
        return yield fire(n ? `Option${n}` : 'Default');
      }
      case 'range_switch': {
        const value = input('value', FLOAT) as number;
        return yield fire(
          ['Negative', 'Low', 'Medium', 'High'][[0, 10, 50, 100].findIndex((n) => value < n)] ?? 'Extreme',
        );
      }
      case 'string_contains_switch': {
        const [text, ...patterns] = dataPins(node.inputs).map(({ id }) => input(id, STR) as string);
        const first = patterns.findIndex((pattern) => text.includes(pattern));
        return yield fire(first < 0 ? 'None' : `Contains${first + 1}`);
      }
      case 'sequence':
        for (const [at, pin] of THENS.entries()) yield fire(pin, THENS.slice(at + 1).every(leadsNowhere));
        return;
      case 'for_loop':
        for (let index = 0n, count = int('count'); index < count; index++) {
          call.results.set(node, { index });
          yield fire('Body', false);
        }
        return yield fire('completed');
      case 'for_each': {
        const collection = wiredType(node, 'array')!;
        for (const [at, item] of (input('array', collection) as Value[]).entries()) {
          const [key, element] = collection.kind === 'map' ? (item as Value[]) : [null, item];
          call.results.set(node, { index: BigInt(at), key, element, value: element });
          yield fire('Body', false);
          if (!input('stop', BOOL, new Map())) continue;
          this.seen.add('loop left early');
          break;
        }
        return yield fire('Completed');
      }
      case 'while_loop':
        if (state.on) return;
        state.on = true;
        try {
          while (input('condition', BOOL, new Map())) {
            yield fire('Body', false);
            yield wait({ seconds: 0 });
          }
        } catch (error) {
          state.on = this.inEngine;
          throw error;
        }
        state.on = false;
        return yield fire('completed');
      case 'gate': {
        const [open, close] = [input('open', BOOL), input('close', BOOL)];
        state.on = (state.on || (open as boolean)) && !close;
        if (state.on) yield fire('Then');
        return;
      }
      case 'multi_gate':
        if (input('reset', BOOL)) state.count = 0n;
        else yield fire(`Output${state.count++ % 4n}`);
        return;
      case 'flip_flop':
        state.on = !state.on;
        return yield fire(state.on ? 'B' : 'A');
      case 'do_once':
      case 'do_n': {
        const limit = type === 'do_n' ? int('n') : 1n;
        if (input('reset', BOOL)) state.count = 0n;
        else if (state.count < limit) {
          state.count++;
          yield fire('Then');
        }
        return;
      }
      case 'delay':
      case 'retriggerable_delay': {
        const seconds = Number(int(type === 'delay' ? 'milliseconds' : 'delay_ms')) / 1000;
        state.deadline = world.now + seconds;
        if (state.on) return;
        state.on = true;
        if (type === 'delay') yield wait({ seconds });
        else while (state.deadline - world.now > 0) yield wait({ seconds: state.deadline - world.now });
        state.on = false;
        return yield fire('Completed');
      }
      case 'native::wait::frames':
        yield wait({ frames: Number(int('count')) });
        return yield fire('exec_out');
    }

    const choice = SWITCHES.get(type);
    if (choice) {
      const [variant, payload] = choice.open(input('value', choice.type) as Value[]);
      if (!node.wiresFrom.has(variant)) return yield fire('Default');
      call.results.set(node, { ...call.results.get(node), ...payload });
      return yield fire(variant);
    }
    if (type.startsWith('class::spawn::')) {
      const given = dataPins(node.inputs).filter(({ id }) => id.startsWith('set_') && feeder({ node, pin: id }));
      const presets = given.map(({ id, data_type }) => [id.slice('set_'.length), input(id, savedType(data_type))]);
      const entity = world.spawnLater(type.slice('class::spawn::'.length), Object.fromEntries(presets));
      call.results.set(node, { result: { entity } });
      return yield fire('exec_out');
    }

    if (GRAPH_NODES.has(type)) call.results.set(node, { result: this.apply(node, call, shared) });
    else {
      const args = dataPins(node.inputs).map(({ id, data_type }) => input(id, savedType(data_type)));
      if (type.startsWith('set_')) {
        self.variables.get(type.slice('set_'.length))!.value = args[0];
        call.results.set(node, { value: args[0] });
      } else if (type.startsWith('event::')) {
        const [, channel, event] = type.split('::');
        const to = channel === 'broadcast' ? null : args.shift();
        world.publish(event, channel === 'send' ? (to as Handle).entity : (to as string | null), args);
      } else {
        const nests = this.inEngine || !(call.hasWaited && isLast && leadsNowhere('exec_out'));
        if (!nests && ++state.count > MAX_DISPATCH_DEPTH) this.seen.add('long heartbeat');
        const entry = `custom_event:${node.properties.event_uid}`;
        yield this.handle(entry, args, self, world, call.depth + Number(nests), call);
      }
    }
    yield fire('exec_out');
  }

  private input(end: End, type: ScriptType, call: Call, shared: Map<PlacedNode, Value>): Value {
    const source = feeder(end);
    if (!source && type.kind === 'component') return { entity: call.self.entity };
    if (!source || 'literal' in source) return literal(source?.literal, type);
    const value = this.output(source, call, shared);
    if (type.kind === 'str') return textOf(value, outputType(source));
    return type.kind === 'float' ? Number(value) : value;
  }

  private output(source: End, call: Call, shared: Map<PlacedNode, Value>): Value {
    const { node, pin } = source;
    if (node.isImpure) {
      const results = call.results.get(node);
      const latest = SWITCHES.has(node.node_type) && results?.[pin] === undefined ? undefined : results;
      if (!latest) this.seen.add('output read before its node ran');
      if (!latest) return defaultOf(outputType(source));
      return latest[pin] ?? (latest.result as Value[])[PARTS[pin]];
    }
    if (!GRAPH_NODES.has(node.node_type)) return call.self.variables.get(node.node_type.slice('get_'.length))!.value;
    if (!shared.has(node)) shared.set(node, this.apply(node, call, shared));
    return pin === 'result' ? shared.get(node)! : (shared.get(node) as Value[])[PARTS[pin]];
  }

  private apply(node: PlacedNode, call: Call, shared: Map<PlacedNode, Value>) {
    this.step(node.node_type, PURE_STEP);
    const { params, run } = typed(node);
    const args = params.map(({ name, type }) => this.input({ node, pin: name }, type, call, shared));
    const result = run(call, args);
    for (const value of [...args, result]) if ((value as string)?.length > MAX_LENGTH) throw new TooMuchWork();
    return result;
  }

  private step(type: string, cost = 1) {
    this.seen.add(type);
    this.steps += cost;
    if (this.steps > MAX_STEPS) throw new TooMuchWork();
  }
}
