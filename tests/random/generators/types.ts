import {
  type DraftNode,
  type DraftOutput,
  GraphBuilder,
  type Input,
} from '../../../src/nodes/builder/graph-builder.ts';
import { ENUMS, STRUCTS } from '../../reference/game-types.ts';
import { Dice } from '../dice.ts';
import { GAME_NODES } from '../game-types.ts';
import { type Generator, lookAt, SAVE } from '../recipe.ts';

/* One class that makes, changes, breaks and switches on structs and enums, across merges, loops, macros and waits. */

const [OPTION, RESULT] = ['Option<String>', 'Result<i64, String>'];
const VARIABLES = {
  ...{ n: 'i64', x: 'f64', text: 'String', list: 'Vec<i64>', maybe: OPTION, outcome: RESULT },
  ...{ plan: 'Order', held: 'Cargo', spare: 'Cargo', wagon: 'Wagon', hold: 'Vec<Cargo>' },
};
const LITERALS = { i64: [0, 1, 7, -3], f64: [0.1, 2.5], String: ['', 'a', 'bc'], 'Vec<i64>': [[], [1, 2]] };
/** The payload pins of each variant, with their types. */
const VARIANTS: Record<string, Record<string, Record<string, string>>> = {
  [OPTION]: { Some: { value: 'String' }, None: {} },
  [RESULT]: { Ok: { value: 'i64' }, Err: { error: 'String' } },
  ...ENUMS,
};
const ACTIONS = {
  set: 12,
  change: 8,
  say: 10,
  switch: 10,
  macro: 2,
  loop: 2,
  wait: 3,
  dispatch: 2,
  push: 3,
  each: 2,
  grow: 3,
};

interface Typed {
  type: string;
  output: DraftOutput;
}

/** The end of a chain, and the outputs of exec nodes that are certain to have been set there. */
interface Chain {
  end: DraftOutput;
  known: Typed[];
  mayDispatch: boolean;
}

const onWire = (type: string) => (type === 'f32' ? 'f64' : type);

class Author {
  private readonly g: GraphBuilder;
  private readonly chains: Chain[];
  /** Pure outputs that read only variables, for later nodes to share. */
  private readonly shared: Typed[] = [];
  private readonly macro;
  private dice = new Dice(0);

  constructor(g: GraphBuilder) {
    this.g = g;
    for (const [name, type] of Object.entries(VARIABLES)) g.variable(name, type);
    const ship = g.event('ship', { load: 'Cargo' });
    this.chains = [
      ...['begin_play', 'on_tick'].map((type) => ({ end: g.node(type).out('Body'), known: [], mayDispatch: true })),
      { end: ship.out('Body'), known: [{ type: 'Cargo', output: ship.out('load') }], mayDispatch: false },
    ];
    const m = g.macro('listen', {
      inputs: { exec: 'exec', of: 'Cargo' },
      outputs: { said: 'exec', other: 'exec', words: 'String' },
    });
    const choose = m.entry.next(
      m.node('switch::Order', { value: m.node('break::Cargo', { struct: m.entry.out('of') }).out('order') }),
    );
    for (const [from, to] of Object.entries({ Say: 'said', Default: 'other', 'Say.words': 'words' }))
      choose.out(from).to(m.exit, to);
    this.macro = m;
  }

  act(gene: number) {
    const { g } = this;
    const dice = new Dice(gene);
    this.dice = dice;
    const chain = dice.pick(this.chains);
    const value = (type: string) => this.value(type, chain.known, 3);
    const run = (...nodes: DraftNode[]) => {
      const last = chain.end.next(...nodes);
      chain.end = last.out(last.first('outputs', true));
    };
    const [name, type] = dice.pick(Object.entries(VARIABLES));
    switch (dice.weighted(ACTIONS)) {
      case 'set':
        return run(g.set(name, value(type)));
      case 'change': {
        const whole = dice.pick(['held', 'spare', 'wagon'] as const);
        const [field, of] = dice.pick(Object.entries(STRUCTS[VARIABLES[whole]]));
        return run(
          g.set(
            whole,
            g.node(`set_field::${VARIABLES[whole]}::${field}`, { struct: g.get(whole), value: value(onWire(of)) }),
          ),
        );
      }
      case 'say':
        return run(this.say(dice.pick(Object.keys(LITERALS)), chain.known));
      case 'wait':
        return run(g.node('native::wait::frames', { count: 1 }));
      case 'dispatch':
        return chain.mayDispatch && run(g.dispatch('ship', { load: value('Cargo') }));
      case 'push': {
        const pushed = g.node('array_push', { array: g.get('hold'), item: this.wire('Cargo', chain.known, 2) });
        return run(pushed, g.set('hold', pushed));
      }
      case 'loop': {
        const loop = chain.end.next(g.node('for_loop', { count: 2 }));
        this.chains.push({ ...chain, end: loop.out('Body') });
        chain.end = loop.out('completed');
        return;
      }
      case 'each': {
        const loop = chain.end.next(g.node('for_each', { array: g.get('hold') }));
        this.chains.push({
          ...chain,
          end: loop.out('Body'),
          known: [...chain.known, { type: 'Cargo', output: loop.out('element') }],
        });
        chain.end = loop.out('Completed');
        return;
      }
      case 'grow': {
        const items = g.node('break::Cargo', { struct: g.get('held') }).out('items');
        const longer = g.node('array_push', { array: items, item: this.wire('i64', chain.known, 2) });
        return run(longer, g.set('held', g.node('set_field::Cargo::items', { struct: g.get('held'), value: longer })));
      }
      case 'macro': {
        const call = chain.end.next(g.call(this.macro, { of: this.wire('Cargo', chain.known, 2) }));
        this.chains.push({
          ...chain,
          end: call.out('said'),
          known: [...chain.known, { type: 'String', output: call.out('words') }],
        });
        chain.end = call.out('other');
        return;
      }
      case 'switch':
        return this.switchOn(chain, dice.pick([...Object.keys(VARIANTS), 'Order']));
    }
  }

  /** Each output that gets a wire starts a chain of its own, and some also merge into the chain that goes on. */
  private switchOn(chain: Chain, type: string) {
    const { g, dice } = this;
    const choose = chain.end.next(
      g.node(`switch::${type.replace(/<.*/, '')}`, { value: this.wire(type, chain.known, 2) }),
    );
    const after = g.node('println', { message: 'after' });
    const mergeChance = dice.pick([100, 100, 60]);
    const all: Typed[] = [];
    for (const [variant, fields] of Object.entries({ ...VARIANTS[type], Default: {} })) {
      const payload = Object.entries<string>(fields).map(([field, of]) => {
        const pin = type in ENUMS ? `${variant}.${field}` : field;
        choose.outputs.set(pin, of);
        return { type: of, output: choose.out(pin) };
      });
      all.push(...payload);
      if (dice.chance(25)) continue;
      const known = [...chain.known, ...payload];
      const fork = choose
        .out(variant)
        .next(g.node('println', { message: payload[0]?.output ?? variant }), g.node('sequence'));
      this.chains.push({ ...chain, end: fork.out('Then0'), known });
      if (dice.chance(mergeChance)) fork.on('Then1', after);
    }
    chain.end = after.out('exec_out');
    // A payload that is read after the merge may never have been set.
    if (dice.chance(10)) chain.known = [...chain.known, ...all];
  }

  private say(type: string, known: Typed[]) {
    return this.g.node('println', { message: this.wire(type, known, 3) });
  }

  private value(type: string, known: Typed[], depth: number): Input {
    const literals = LITERALS[type as keyof typeof LITERALS];
    return literals && this.dice.chance(35) ? this.dice.pick<Input>(literals) : this.wire(type, known, depth);
  }

  private wire(type: string, known: Typed[], depth: number): DraftOutput {
    const { g, dice } = this;
    const atHand = dice.pick([known, known, this.shared]).filter((each) => each.type === type);
    if (atHand.length > 0 && dice.chance(60)) return dice.pick(atHand).output;
    const isShared = known.length === 0 || dice.chance(40);
    const output = depth > 0 && dice.chance(70) ? this.compute(type, isShared ? [] : known, depth - 1) : undefined;
    if (output && isShared) this.shared.push({ type, output });
    return output ?? g.get(dice.pick(Object.entries(VARIABLES).filter(([, of]) => of === type))[0]).out();
  }

  private compute(type: string, known: Typed[], depth: number) {
    const { g, dice } = this;
    const inputs = (fields: Record<string, string>) =>
      Object.fromEntries(
        Object.entries(fields)
          .filter(() => dice.chance(85))
          .map(([pin, of]) => [pin, this.value(onWire(of), known, depth)]),
      );
    const holders = Object.entries(STRUCTS).flatMap(([struct, fields]) =>
      Object.keys(fields).flatMap((field) => (onWire(fields[field]) === type ? { struct, field } : [])),
    );
    if (holders.length > 0 && dice.chance(type in LITERALS ? 75 : 30)) {
      const { struct, field } = dice.pick(holders);
      const parts = g.node(`break::${struct}`, { struct: this.wire(struct, known, depth) });
      if (known.length === 0) {
        for (const [pin, of] of Object.entries(STRUCTS[struct]))
          this.shared.push({ type: onWire(of), output: parts.out(pin) });
      }
      return parts.out(field);
    }
    if (type === 'String' && dice.chance(40)) {
      const compared = dice.pick(['Order', 'Cargo']);
      const [a, b] = [this.wire(compared, known, depth), this.wire(compared, known, depth)];
      return g.node('string_concat', { a: g.node('equals', { a, b }), b: '?' }).out();
    }
    if (type === 'i64')
      return g.node('add', { a: this.wire(type, known, depth), b: this.value(type, known, depth) }).out();
    if (type === 'String') return g.node('string_concat', { a: this.wire('i64', known, depth), b: 's' }).out();
    if (type === 'Cargo' && dice.chance(15))
      return g.node('array_get', { array: g.get('hold'), index: dice.below(2) }).out('value');
    if (type in STRUCTS) {
      if (dice.chance(50)) return g.node(`make::${type}`, inputs(STRUCTS[type])).out();
      const [field, of] = dice.pick(Object.entries(STRUCTS[type]));
      return g
        .node(`set_field::${type}::${field}`, { struct: this.wire(type, known, depth), ...inputs({ value: of }) })
        .out();
    }
    if (!(type in VARIANTS)) return undefined;
    const [variant, fields] = dice.pick(Object.entries(VARIANTS[type]));
    if (type in ENUMS) return g.node(`make::${type}::${variant}`, inputs(fields)).out();
    return this.generic(
      type,
      variant,
      Object.entries(fields).map(([pin, of]) => [pin, this.wire(of, known, depth)]),
    );
  }

  /** A variant of an Option or a Result leaves a type open, so a wire to a setter that never runs decides it. */
  private generic(type: string, variant: string, inputs: [string, Input][]) {
    const made = this.g.node(`make::${type.replace(/<.*/, '')}::${variant}`, Object.fromEntries(inputs));
    this.g.set(type === OPTION ? 'maybe' : 'outcome', made);
    return made.out();
  }
}

export const types: Generator = {
  sizes: { parts: 0, part: 0, main: 70 },
  generate(name, { main }) {
    const g = new GraphBuilder(name, { nodes: GAME_NODES });
    const author = new Author(g);
    for (const gene of main) author.act(gene);
    const steps = [{ frames: 2 }, ...SAVE, { frames: 3 }, ...lookAt(['it'], ['n', 'x', 'text', 'list'])];
    return { classes: { [name]: g.save(0) }, script: { spawn: { it: name }, dt: 0.125, steps } };
  },
};
