import type { DraftNode, DraftOutput, GraphBuilder, Literal } from '../../../src/nodes/builder/graph-builder.ts';
import { NODES } from '../../reference/nodes.ts';
import { Dice } from '../dice.ts';
import { type Generator, lookAt, newClass } from '../recipe.ts';
import { literalOf, wireType } from './data-wires.ts';

/*
 * Long handlers as people write them: the same few formulas pasted again and again, whole or in part, over variables
 * and the outputs of earlier nodes, between writes, branches, loops, waits and changes to collections in place.
 */

const MAP = 'HashMap<String, String>';

const VARIABLES: Record<string, [type: string, initial?: Literal]> = {
  x: ['i64', 5],
  y: ['i64', 7],
  kept: ['i64'],
  speed: ['f64', 2.5],
  height: ['f64', -0.1],
  on: ['bool', true],
  title: ['String', 'a,b'],
  note: ['String'],
  cells: ['Vec<i64>', [3, 1, 2]],
  spare: ['Vec<i64>'],
  names: ['Vec<String>', ['b']],
  grid: ['Vec<Vec<i64>>', [[1, 2], [3], []]],
  stock: [MAP],
};

/** The pure nodes that can take a value of each type further. `node.pin` names an output other than `result`. */
const LINKS: Record<string, Record<string, number>> = {
  i64: {
    add: 12,
    subtract: 12,
    multiply: 10,
    divide: 2,
    modulo: 3,
    bitwise_xor: 2,
    less_than: 1,
    equals: 1,
    lerp: 2,
    string_concat: 2,
  },
  f64: { lerp: 5, mean: 5, abs: 2, floor: 2, sqrt: 1, clamp: 1, is_between: 1, number_to_string: 1 },
  bool: { not: 2, and: 2, xor: 2, select_number: 2, select_string: 2 },
  String: {
    string_concat: 8,
    reverse_string: 3,
    string_uppercase: 1,
    string_length: 2,
    string_split: 1,
    string_contains: 1,
  },
  'Vec<i64>': { 'array_get.value': 6, array_length: 3, array_slice: 2, array_contains: 1, 'array_last.value': 1 },
  'Vec<String>': { 'array_get.value': 4, array_length: 1, array_slice: 1, string_join: 2 },
  'Vec<Vec<i64>>': { 'array_get.value': 6, 'array_last.value': 1, array_length: 1 },
  [MAP]: { 'hashmap_get.value': 4, hashmap_insert: 2, hashmap_len: 1, hashmap_contains_key: 1 },
};

const LIST_CHANGES = { array_set: 6, array_push: 5, 'array_pop.array': 2, array_reverse: 1, array_concat: 1 };

/** The nodes that give a changed value of the type that they take. */
const CHANGES: Record<string, Record<string, number>> = {
  i64: { add: 1 },
  f64: { mean: 1 },
  bool: { not: 1 },
  String: { string_concat: 3, reverse_string: 1 },
  'Vec<i64>': { ...LIST_CHANGES, array_sort: 1, array_slice: 1 },
  'Vec<String>': LIST_CHANGES,
  'Vec<Vec<i64>>': LIST_CHANGES,
  [MAP]: { hashmap_insert: 1 },
};

/** What a class is mostly about. Formulas must meet on the same values for the optimiser to share them. */
const THEMES = [
  ['x', 'y', 'kept'],
  ['speed', 'height', 'x'],
  ['title', 'note', 'names'],
  ['cells', 'spare', 'grid', 'x'],
  ['stock', 'title'],
  Object.keys(VARIABLES),
];

const STEPS = {
  paste: 46,
  keep: 16,
  change: 16,
  nestedChange: 3,
  branch: 4,
  loop: 2,
  leave: 6,
  wait: 2,
  dispatch: 2,
  check: 1,
};

/** In a long run of these alone, nothing makes the optimiser forget what it has computed. */
const STRAIGHT_STEPS = { paste: 90, keep: 10 };

/** What the handlers of one class have in common. */
interface Habits {
  theme: string[];
  steps: Partial<typeof STEPS>;
  /** The gene of each formula. */
  clipboard: number[];
  /** The custom events so far. */
  callees: string[];
}

interface Wired {
  out: DraftOutput;
  type: string;
}

const typeOf = (variable: string) => VARIABLES[variable][0];

/** Writes one handler, a step for each gene. */
class Author {
  /** The outputs of the exec nodes so far. */
  private readonly results: Wired[] = [];
  private readonly pasted: Wired[] = [];
  /** Where the chain goes on once each open branch or loop is left. */
  private readonly exits: DraftOutput[] = [];
  private readonly g: GraphBuilder;
  private readonly habits: Habits;
  private end: DraftOutput;

  constructor(g: GraphBuilder, event: DraftNode, habits: Habits) {
    this.g = g;
    this.habits = habits;
    this.end = event.out('Body');
    for (const [pin, type] of event.outputs) if (type !== 'exec') this.results.push({ out: event.out(pin), type });
  }

  step(dice: Dice) {
    const { g } = this;
    const variable = dice.pick(this.habits.theme);
    switch (dice.weighted(this.habits.steps as typeof STEPS)) {
      case 'paste': {
        const value = this.paste(this.leaf(typeOf(variable), dice), dice);
        if (dice.chance(50)) return this.run(g.node('println', { message: value.out }));
        const name = `out${g.nodes.length}`;
        return this.run(g.variable(name, value.type).set(name, value.out), g.node('println', { message: g.get(name) }));
      }
      case 'keep':
        return this.store(variable, this.formula(typeOf(variable), dice));
      case 'change':
        return this.store(variable, this.change(this.read(variable), dice));
      case 'nestedChange': {
        const index = dice.below(3);
        const row = { out: g.node('array_get', { array: g.get('grid'), index }).out('value'), type: 'Vec<i64>' };
        const put = g.node('array_set', { array: g.get('grid'), index, value: this.change(row, dice).out });
        this.run(put);
        return this.store('grid', { out: put.out('result'), type: typeOf('grid') });
      }
      case 'branch':
        return this.open(g.node('branch', { condition: this.formula('bool', dice).out }), dice.pick(['True', 'False']));
      case 'loop': {
        const loop = g.node('for_loop', { count: dice.below(4) });
        this.results.push({ out: loop.out('index'), type: 'i64' });
        return this.open(loop, 'Body');
      }
      case 'leave':
        this.end = this.exits.pop() ?? this.end;
        return;
      case 'wait':
        return this.run(g.node('delay', { milliseconds: dice.below(200) }));
      case 'dispatch':
        if (this.habits.callees.length === 0) return;
        return this.run(
          g.dispatch(dice.pick(this.habits.callees), {
            n: this.leaf('i64', dice).out,
            list: this.leaf('Vec<i64>', dice).out,
          }),
        );
      case 'check':
        return this.check(dice);
    }
  }

  private run(...nodes: DraftNode[]) {
    const last = this.end.next(...nodes);
    this.end = last.out(last.first('outputs', true));
  }

  private open(node: DraftNode, pin: string) {
    this.exits.push(this.end.next(this.g.node('sequence')).on('Then0', node).out('Then1'));
    this.end = node.out(pin);
  }

  /** A node that fails for some values, and so ends the handler. */
  private check(dice: Dice) {
    this.run(this.g.node('assert_ne_int', { actual: this.leaf('i64', dice).out, expected: 5 + dice.below(4) }));
  }

  private store(variable: string, { out, type }: Wired) {
    const pins = { inputs: { exec: 'exec', value: type }, outputs: { exec_out: 'exec', value: type } };
    const setter = this.g.custom(`set_${variable}`, pins, { value: out });
    this.run(setter);
    this.results.push({ out: setter.out('value'), type });
  }

  private read(variable: string): Wired {
    return { out: this.g.get(variable).out(), type: typeOf(variable) };
  }

  private leaf(type: string, dice: Dice): Wired {
    const known = (dice.chance(85) ? this.results : this.pasted).filter((each) => each.type === type);
    if (known.length > 0 && dice.chance(70)) return dice.pick(known.slice(-12));
    return this.read(dice.pick(Object.keys(VARIABLES).filter((each) => typeOf(each) === type)));
  }

  /** A value of the type: a pasted formula if one comes out so, or else a leaf. */
  private formula(type: string, dice: Dice): Wired {
    for (let attempt = 0; attempt < 3; attempt++) {
      const value = this.paste(this.leaf(attempt === 0 ? type : typeOf(dice.pick(this.habits.theme)), dice), dice);
      if (value.type === type) return value;
    }
    return this.leaf(type, dice);
  }

  /** Fresh nodes for the first few links of one of the class's formulas. */
  private paste(start: Wired, dice: Dice): Wired {
    const shape = new Dice(dice.pick(this.habits.clipboard));
    let value = start;
    for (let links = 1 + dice.below(4); links > 0; links--) {
      value = this.link(shape.weighted(LINKS[value.type]), value, shape, (type) => this.leaf(type, dice), 15);
    }
    this.pasted.push(value);
    return value;
  }

  /** A changed copy of the value. What comes before it is written back may fail, or may read the old value. */
  private change(value: Wired, dice: Dice): Wired {
    const changed = this.link(dice.weighted(CHANGES[value.type]), value, dice, (type) => this.formula(type, dice), 60);
    if (!changed.out.node.inputs.has('exec')) return changed;
    this.run(changed.out.node);
    if (dice.chance(30)) this.results.push(changed);
    if (dice.chance(10)) this.check(dice);
    if (dice.chance(10)) this.run(this.g.node('println', { message: dice.pick([value, changed]).out }));
    return dice.chance(20) ? this.change(changed, dice) : changed;
  }

  /** Wires the value into a node's first input. `wired` is the chance, in percent, that each other input has a wire. */
  private link(choice: string, value: Wired, shape: Dice, other: (type: string) => Wired, wired: number): Wired {
    const [name, pin = 'result'] = choice.split('.');
    const { params, returns } = NODES.get(name)!;
    const close = (type: string) => wireType(type.replace(/\bT\b/, value.type.slice('Vec<'.length, -1)));
    const node = this.g.node(name, { [params[0].name]: value.out });
    for (const param of params.slice(1)) {
      const type = close(param.type);
      const isWired = shape.chance(wired) || type.includes('<');
      if (/^(index|start|end)$/.test(param.name)) node.with({ [param.name]: shape.below(3) });
      else node.with({ [param.name]: isWired ? other(type).out : literalOf(type, shape) });
    }
    const type = pin === 'result' ? returns : pin === 'value' ? returns.slice('Option<'.length, -1) : value.type;
    return { out: node.out(pin), type: close(type) };
  }
}

/** Each of the recipe's parts is a custom event, which the later handlers may dispatch. */
export const formulas: Generator = {
  sizes: { parts: 2, part: 10, main: 90 },
  generate(name, { layout, parts, main }) {
    const dice = new Dice(layout);
    const g = newClass(name, dice);
    for (const [variable, [type, initial]] of Object.entries(VARIABLES)) g.variable(variable, type, initial);
    const habits: Habits = {
      theme: dice.pick(THEMES),
      steps: dice.chance(35) ? STRAIGHT_STEPS : STEPS,
      clipboard: Array.from({ length: 1 + dice.below(3) }, () => dice.below(2 ** 31)),
      callees: [],
    };
    const write = (event: DraftNode, genes: number[]) => {
      const author = new Author(g, event, habits);
      for (const gene of genes) author.step(new Dice(gene));
    };
    for (const [at, genes] of parts.entries()) {
      write(g.event(`part${at}`, { n: 'i64', list: 'Vec<i64>' }), genes);
      habits.callees.push(`part${at}`);
    }
    write(g.node('on_tick'), main);
    const look = lookAt(['p'], Object.keys(VARIABLES));
    const steps = [{ frames: 1 }, ...look, { set: { 'p.x': -3, 'p.on': false } }, { frames: 2 }, ...look];
    return { classes: { [name]: g.save(0) }, script: { spawn: { p: name }, dt: 0.125, steps } };
  },
};
