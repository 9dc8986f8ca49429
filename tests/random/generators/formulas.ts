import type { DraftNode, DraftOutput, GraphBuilder, Input } from '../../../src/nodes/builder/graph-builder.ts';
import { Dice } from '../dice.ts';
import { type Generator, lookAt, newClass, SAVE } from '../recipe.ts';
import { literalOf } from './data-wires.ts';
import { ACCESSORS, argumentsOf, CHANGES, familyOf, LINKS, readLink, VARIABLES } from './links.ts';

/*
 * Long handlers as people write them: the same few formulas pasted again and again, whole or in part, over variables
 * and the outputs of earlier nodes, between writes, branches, loops, waits and changes to collections in place.
 */

/** What a class is mostly about. Formulas must meet on the same values for the optimiser to share them. */
const THEMES = [
  ['x', 'y', 'kept'],
  ['speed', 'height', 'x'],
  ['heading', 'point', 'speed'],
  ['title', 'note', 'names'],
  ['cells', 'spare', 'grid', 'x'],
  ['grid', 'cube', 'bags'],
  ['stock', 'counts', 'title'],
  ['bags', 'counts', 'visited', 'tags'],
  Object.keys(VARIABLES),
];

const STEPS = {
  paste: 42,
  keep: 14,
  change: 22,
  branch: 4,
  loop: 2,
  each: 3,
  leave: 9,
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
        if (dice.chance(50)) return this.run(this.print(value));
        const name = `out${g.nodes.length}`;
        const setter = g.variable(name, value.type).set(name, value.out);
        return this.run(setter, this.print({ ...value, out: g.get(name).out() }));
      }
      case 'keep':
        return this.store(variable, this.formula(typeOf(variable), dice));
      case 'change':
        return this.store(variable, this.change(this.read(variable), dice));
      case 'branch':
        return this.open(g.node('branch', { condition: this.formula('bool', dice).out }), dice.pick(['True', 'False']));
      case 'loop': {
        const loop = g.node('for_loop', { count: dice.below(4) });
        this.results.push({ out: loop.out('index'), type: 'i64' });
        return this.open(loop, 'Body');
      }
      case 'each':
        return this.forEach(dice);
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

  private print({ out, type }: Wired) {
    const { g } = this;
    return g.node('println', { message: type === 'Vec3' ? g.node('native::Vec3::z', { v: out }) : out });
  }

  private forEach(dice: Dice) {
    const collections = this.habits.theme.map(typeOf).filter((type) => familyOf(type) !== type);
    const { out, type } = this.formula(dice.pick([...collections, 'Vec<i64>']), dice);
    const loop = this.g.node('for_each', { array: out });
    const [element, key] = argumentsOf(type).reverse();
    this.results.push({ out: loop.out('index'), type: 'i64' });
    if (key) this.results.push({ out: loop.out('key'), type: key });
    const item = { out: loop.out(key && dice.chance(50) ? 'value' : 'element'), type: element };
    this.results.push(item);
    if (dice.chance(35)) loop.with({ stop: this.formula('bool', dice).out });
    this.open(loop, 'Body');
    if (dice.chance(70)) this.run(this.print(dice.chance(50) ? item : this.paste(item, dice)));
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
      value = this.link(shape.weighted(LINKS[familyOf(value.type)]), value, shape, (type) => this.leaf(type, dice), 15);
    }
    this.pasted.push(value);
    return value;
  }

  /** A changed copy of the value. What comes before it is written back may fail, or may read the old value. */
  private change(value: Wired, dice: Dice): Wired {
    const family = familyOf(value.type);
    const changed =
      family in ACCESSORS && dice.chance(50)
        ? this.changeInside(value, dice)
        : this.link(dice.weighted(CHANGES[family]), value, dice, (type) => this.formula(type, dice), 60);
    if (!changed.out.node.inputs.has('exec')) return changed;
    this.run(changed.out.node);
    if (dice.chance(20)) this.results.push(changed);
    if (dice.chance(8)) this.check(dice);
    if (dice.chance(8)) this.run(this.print(dice.pick([value, changed])));
    if (dice.chance(8)) this.store(dice.pick(['x', 'y']), this.formula('i64', dice));
    return dice.chance(15) ? this.change(changed, dice) : changed;
  }

  /** Takes an element or an entry out, changes it, and puts it back, most often where it came from. */
  private changeInside(whole: Wired, dice: Dice): Wired {
    const { g } = this;
    const [get, put, container, place] = ACCESSORS[familyOf(whole.type)];
    const [type, keyType = 'i64'] = argumentsOf(whole.type).reverse();
    const newKey = (): Input => {
      if (dice.chance(50)) return keyType === 'i64' ? dice.below(3) : dice.pick(['a', 'b']);
      const { out } = this.leaf(keyType, dice);
      return keyType === 'i64' ? g.node('modulo', { a: out, b: 3 }) : out;
    };
    const key = newKey();
    const inner = this.change({ out: g.node(get, { [container]: whole.out, [place]: key }).out('value'), type }, dice);
    const putBack = g.node(put, {
      [container]: whole.out,
      [place]: dice.chance(85) ? key : newKey(),
      value: inner.out,
    });
    return { out: putBack.out('result'), type: whole.type };
  }

  /** Wires the value into a new node. `wired` is the chance, in percent, that each of its other inputs has a wire. */
  private link(link: string, value: Wired, shape: Dice, other: (type: string) => Wired, wired: number): Wired {
    const { name, inputs, pin, type } = readLink(link, value.type);
    const node = this.g.node(name);
    for (const [input, wanted] of inputs) {
      const needsWire = wanted?.startsWith('wired ') || !/^(i64|f64|bool|String)$/.test(wanted ?? '');
      if (wanted === undefined) node.with({ [input]: value.out });
      else if (wanted === 'small') node.with({ [input]: shape.below(3) });
      else if (wanted === 'numbers') node.with({ [input]: [0.5, -2, shape.below(3)] });
      else if (shape.chance(wired) || needsWire) node.with({ [input]: other(wanted.replace('wired ', '')).out });
      else node.with({ [input]: literalOf(wanted, shape) });
    }
    return { out: node.out(pin), type };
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
    // A module holds a set as a list, so sets are compared by their text.
    const { sets = [], others = [] } = Object.groupBy(Object.keys(VARIABLES), (each) =>
      familyOf(typeOf(each)) === 'HashSet' ? 'sets' : 'others',
    );
    g.node('on_tick').next(...sets.map((set) => g.node('println', { message: g.get(set) })));
    const look = lookAt(['p'], others);
    const steps = [{ frames: 1 }, ...look, ...SAVE, { set: { 'p.x': -3, 'p.on': false } }, { frames: 2 }, ...look];
    return { classes: { [name]: g.save(0) }, script: { spawn: { p: name }, dt: 0.125, steps } };
  },
};
