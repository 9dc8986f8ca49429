import {
  type DraftGraph,
  type DraftMacro,
  type DraftNode,
  type DraftOutput,
  GraphBuilder,
} from '../../../src/nodes/builder/graph-builder.ts';
import type { Scenario } from '../../reference/scenario.ts';
import { Dice } from '../dice.ts';
import { type Generator, lookAt, newClass, type Recipe, SAVE } from '../recipe.ts';
import { DataWires, literalOf, type Reader, VARIABLES } from './data-wires.ts';

const CUSTOM_EVENTS: Record<string, Record<string, string>> = {
  count: { n: 'i64' },
  say: { word: 'String', loud: 'bool' },
  poke: {},
};

const EXEC_NODES = {
  set: 44,
  println: 34,
  print_number: 3,
  print_bool: 2,
  conditional_print: 2,
  assert_ne_int: 3,
  array_push: 10,
  array_set: 2,
  array_pop: 2,
  array_sort: 1,
  array_reverse: 1,
  array_concat: 1,
  branch: 14,
  switch_on_bool: 1,
  multi_branch: 3,
  switch_on_int: 3,
  switch_on_string: 2,
  range_switch: 2,
  string_contains_switch: 2,
  sequence: 18,
  for_loop: 10,
  for_each: 7,
  while_loop: 4,
  gate: 2,
  multi_gate: 3,
  flip_flop: 4,
  do_once: 3,
  do_n: 3,
  delay: 7,
  retriggerable_delay: 3,
  dispatch: 7,
  recursion: 4,
  broadcast: 2,
  stretch: 1,
};

/** Large enough for the compiler to split a body, a block or an expression, and to stop repeating a shared value. */
const STRETCHES = { chain: 350, ladder: 60, pure: 350, reread: 90 };

interface Exit {
  out: DraftOutput;
  /** The event nodes that reach it. */
  events: Set<DraftNode>;
  used: boolean;
}

/** A node, or a few, that exec wires can enter and leave. Its inputs are fed once all exec wires are known. */
interface Piece {
  first: DraftNode;
  exits: DraftOutput[];
  feed(reader: Reader): void;
}

const execPins = (pins: Map<string, string>) => [...pins].flatMap(([pin, type]) => (type === 'exec' ? pin : []));
const exitsOf = (node: DraftNode) => execPins(node.outputs).map((pin) => node.out(pin));
const isPure = (macro: DraftMacro) => !macro.entry.outputs.has('exec');

/** Grows one graph. Exec wires only run from earlier pieces to later ones, so there is no cycle. */
class Grower {
  readonly data: DataWires;
  private readonly exits: Exit[] = [];
  private newest: Exit[] = [];
  private readonly pending: (() => void)[] = [];
  private readonly graph: DraftGraph;
  private readonly className: string;
  private readonly macros: readonly DraftMacro[];

  constructor(graph: DraftGraph, className: string, macros: readonly DraftMacro[]) {
    this.graph = graph;
    this.className = className;
    this.macros = macros;
    this.data = new DataWires(graph, macros.filter(isPure));
  }

  startAt(node: DraftNode) {
    this.open(exitsOf(node), new Set([node]));
    const needs = node.type === 'macro_entry' ? null : node;
    for (const [pin, type] of node.outputs) if (type !== 'exec') this.data.offer(node.out(pin), type, needs);
  }

  grow(genes: readonly number[]) {
    for (const gene of genes) {
      const dice = new Dice(gene);
      const piece = this.piece(dice);
      const events = this.enter(piece.first, dice.pick(execPins(piece.first.inputs)), dice);
      this.open(piece.exits, events);
      this.pending.push(() => piece.feed({ dice, event: events.size === 1 ? [...events][0] : null }));
    }
    for (const feed of this.pending) feed();
  }

  /** Wires one exec output, or several for a merge, into a pin. */
  enter(node: DraftNode, pin: string, dice: Dice) {
    const unused = this.exits.filter(({ used }) => !used);
    const where = dice.weighted({ newest: 55, unused: unused.length > 0 ? 37 : 0, anywhere: 8 });
    const from = new Set([dice.pick({ newest: this.newest, unused, anywhere: this.exits }[where])]);
    while (dice.chance(22)) from.add(dice.pick(dice.chance(65) ? this.exits.slice(-8) : this.exits));
    for (const exit of from) {
      exit.out.to(node, pin);
      exit.used = true;
    }
    return new Set([...from].flatMap(({ events }) => [...events]));
  }

  private open(outs: DraftOutput[], events: Set<DraftNode>) {
    this.newest = outs.map((out) => ({ out, events, used: false }));
    this.exits.push(...this.newest);
  }

  private piece(dice: Dice): Piece {
    const { graph, data } = this;
    const kind = dice.weighted({ ...EXEC_NODES, macro: graph instanceof GraphBuilder ? 22 : 60 });
    const single = (node: DraftNode, feed: Piece['feed']): Piece => ({ first: node, exits: exitsOf(node), feed });
    const fedByPins = (node: DraftNode) => single(node, (reader) => this.feedPins(node, reader));
    switch (kind) {
      case 'set': {
        const name = dice.pick(Object.keys(VARIABLES));
        const [type] = VARIABLES[name];
        const node = this.setter(name);
        data.offer(node.out('value'), type);
        return single(node, (reader) => {
          if (type.startsWith('Vec') && dice.chance(20)) node.with({ value: graph.node('array_new') });
          else data.feed(node, 'value', type, reader);
        });
      }
      case 'array_push':
      case 'array_set':
      case 'array_pop':
      case 'array_sort':
      case 'array_reverse':
      case 'array_concat':
        return this.listPiece(kind, dice);
      case 'dispatch':
        return fedByPins(graph.dispatch(dice.pick(Object.keys(CUSTOM_EVENTS))));
      case 'recursion': {
        // `fuel` bounds the depth, so that the calls return and their callers' values are read again.
        const guard = graph.node('branch', { condition: graph.node('greater_than', { a: graph.get('fuel'), b: 0 }) });
        const call = graph.dispatch(dice.pick(Object.keys(CUSTOM_EVENTS)));
        guard.on('True', graph.set('fuel', graph.node('subtract', { a: graph.get('fuel'), b: 1 })), call);
        return { ...fedByPins(call), first: guard };
      }
      case 'broadcast':
        return fedByPins(graph.publish('broadcast', `${this.className}.ping`));
      case 'macro': {
        const callable = this.macros.filter((macro) => !isPure(macro));
        if (callable.length === 0) return fedByPins(graph.node('println'));
        const call = graph.call(dice.pick(callable));
        return single(call, (reader) => data.feedCall(call, reader));
      }
      case 'for_each': {
        const element = dice.pick(['i64', 'String']);
        const loop = graph.node(kind);
        data.offer(loop.out('element'), element);
        data.offer(loop.out('index'), 'i64');
        return single(loop, (reader) => {
          // A list that came from the loop's own element would leave its type open.
          loop.with({ array: graph.get(element === 'i64' ? 'numbers' : 'words') });
          if (dice.chance(40)) data.feed(loop, 'stop', 'bool', reader);
        });
      }
      case 'stretch':
        return this.stretch(dice);
      default: {
        const node = graph.node(kind);
        if (kind.endsWith('_loop') && dice.chance(60)) node.out('completed');
        if (kind === 'for_loop' && dice.chance(70)) data.offer(node.out('index'), 'i64');
        return fedByPins(node);
      }
    }
  }

  private setter(name: string) {
    const [value] = VARIABLES[name];
    return this.graph.custom(`set_${name}`, { inputs: { exec: 'exec', value }, outputs: { exec_out: 'exec', value } });
  }

  private feedPins(node: DraftNode, reader: Reader) {
    for (const [pin, saved] of node.inputs) {
      const type = saved === '&str' ? 'String' : saved;
      if (type === 'exec' || (/^(reset|close)$/.test(pin) && reader.dice.chance(55))) continue;
      if (/^(milliseconds|delay_ms)$/.test(pin)) this.data.feedSmall(node, pin, 450, reader);
      else if (pin === 'count' || (type === 'i64' && /^(do_n|switch_on_int)$/.test(node.type))) {
        this.data.feedSmall(node, pin, 5, reader);
      } else this.data.feed(node, pin, type, reader);
    }
  }

  /** A list node, most often in the form `list = change(list)`, which the compiler turns into a move. */
  private listPiece(kind: string, dice: Dice): Piece {
    const name = dice.pick(['numbers', 'other_numbers', 'words']);
    const [type] = VARIABLES[name];
    const node = this.graph.node(kind);
    const list = node.out(kind === 'array_pop' ? 'array' : 'result');
    const last = dice.chance(75) ? node.next(this.setter(name).with({ value: list })) : node;
    const feed = (reader: Reader) => {
      const [, pin] = node.inputs.keys();
      const own = dice.chance(65);
      if (own) node.with({ [pin]: this.graph.get(name) });
      this.data.feedParams(node, type.slice(4, -1), reader, 3, Number(own));
      if (dice.chance(60)) this.data.offer(list, type);
    };
    return { first: node, exits: exitsOf(last), feed };
  }

  private stretch(dice: Dice): Piece {
    const { graph, data } = this;
    // A `reread` is rare because rustc takes seconds over each.
    const shape = dice.weighted({ chain: 10, ladder: 10, pure: 10, reread: 1 });
    const first = this.setter('a');
    if (shape === 'pure' || shape === 'reread') {
      const more = Array.from({ length: shape === 'pure' ? 0 : STRETCHES.reread }, () =>
        this.setter(dice.pick([...'abc'])),
      );
      const feed = (reader: Reader) => data.feedLongChain([first, ...more], STRETCHES.pure, reader);
      return { first, exits: exitsOf(first.next(...more)), feed };
    }
    let last = first.out('exec_out');
    const exits: DraftOutput[] = [];
    const next = graph.node('add', { a: graph.get('b'), b: first.out('value') });
    for (let step = 0; step < STRETCHES[shape]; step++) {
      if (shape === 'ladder') {
        const rung = graph.node('branch', { condition: graph.node('equals', { a: graph.get('c'), b: 50 - step }) });
        last = last.next(rung).out('False');
        rung.on('True', graph.node('println', { message: `rung ${step}` }));
        if (step % 20 === 17) exits.push(rung.out('True'));
      } else [last] = exitsOf(last.next(step === 130 && dice.chance(50) ? graph.node('delay') : graph.set('b', next)));
    }
    return { first, exits: [...exits, last], feed: (reader) => data.feed(first, 'value', 'i64', reader) };
  }
}

function addMacro(g: GraphBuilder, earlier: readonly DraftMacro[], genes: readonly number[], dice: Dice) {
  const pure = dice.chance(25);
  const execs = (...pins: string[]) =>
    Object.fromEntries(pins.slice(0, pure ? 0 : 1 + dice.below(2)).map((pin) => [pin, 'exec']));
  const macro = g.macro(`m${earlier.length}`, {
    inputs: { ...execs('exec', 'again'), x: 'i64', label: 'String', on: 'bool' },
    outputs: { ...execs('done', 'otherwise'), y: 'i64', said: 'String' },
    defaults: dice.chance(50) ? { x: dice.below(9), label: literalOf('String', dice) } : {},
  });
  const grower = new Grower(macro, g.name, earlier);
  grower.startAt(macro.entry);
  if (!pure) grower.grow(genes);
  for (const [pin, type] of macro.exit.inputs) {
    if (type === 'exec') grower.enter(macro.exit, pin, dice);
    else grower.data.wire(macro.exit, pin, type, { dice, event: null }, 2);
  }
  return macro;
}

/** The text of a valid class. */
function generateClass(name: string, recipe: Recipe) {
  const dice = new Dice(recipe.layout);
  const g = newClass(name, dice).variable('fuel', 'i64', 6).declareEvent('ping', { n: 'i64' });
  for (const [variable, [type, initial]] of Object.entries(VARIABLES)) g.variable(variable, type, initial);
  const handlers = Object.entries(CUSTOM_EVENTS).map(([event, fields]) => g.event(event, fields));

  const macros: DraftMacro[] = [];
  for (const genes of recipe.parts) macros.push(addMacro(g, macros, genes, dice));

  const grower = new Grower(g, name, [...macros]);
  for (const handler of handlers) grower.startAt(handler);
  if (dice.chance(50)) grower.startAt(g.listen(`${name}.ping`, undefined, 'global'));
  for (const event of ['on_end_play', 'main', 'begin_play', 'on_tick'])
    if (dice.chance(30)) grower.startAt(g.node(event));
  for (const event of dice.chance(50) ? ['on_tick', 'begin_play'] : ['begin_play', 'on_tick'])
    grower.startAt(g.node(event));
  grower.grow(recipe.main);

  // The order of wires decides fan-out, so it must not follow the order of the ids.
  for (const { wires } of [g, ...macros]) {
    for (let at = wires.length - 1; at > 0; at--) {
      const other = dice.below(at + 1);
      [wires[at], wires[other]] = [wires[other], wires[at]];
    }
  }
  return g.save(0);
}

function script(name: string): Scenario {
  const look = lookAt(['p', 'q'], ['fuel', ...Object.keys(VARIABLES)]);
  return {
    spawn: { p: name, q: name },
    // Exact in binary, so that no deadline depends on rounding.
    dt: 0.125,
    steps: [
      { frames: 1 },
      ...look,
      { set: { 'q.a': 1, 'q.c': 12, 'q.flag': false, 'q.numbers': [4, 1, 3], 'q.words': ['b', 'a'], 'q.fuel': 5 } },
      { call: 'count', on: 'p', fields: { n: 2 } },
      { call: 'say', on: 'q', fields: { word: 'option1', loud: true } },
      { publish: `${name}.ping`, fields: { n: 5 } },
      { publish: `${name}.poke`, to: 'q' },
      { frames: 2 },
      ...look,
      ...SAVE,
      { set: { 'p.other_flag': true, 'p.b': -1, 'p.ratio': 60.5, 'p.fuel': 4 } },
      { call: 'count', on: 'q', fields: { n: -9 } },
      { call: 'poke', on: 'p' },
      { frames: 4 },
      { end: true },
      ...look,
    ],
  };
}

/** One class of flow nodes, merges and macros. Each of the recipe's parts is a macro. */
export const flow: Generator = {
  sizes: { parts: 4, part: 6, main: 50 },
  generate: (name, recipe) => ({ classes: { [name]: generateClass(name, recipe) }, script: script(name) }),
};
