import {
  type DraftGraph,
  type DraftMacro,
  type DraftNode,
  GraphBuilder,
  type Input,
} from '../src/nodes/builder/graph-builder.ts';

/*
 * Seeded classes for the benchmarks, in the editor's format. Every node is reachable, every pure node depends on a
 * variable or an argument so that nothing folds, and running one raises no error and takes bounded time and memory.
 */

export const SHAPES = ['gameplay', 'macros', 'strings', 'uuids', 'waits'] as const;
export type Shape = (typeof SHAPES)[number];

export interface ClassOptions {
  /** Exactly this many are saved, macro bodies included. At least 20, or 60 for `macros`. */
  readonly nodes: number;
  readonly seed?: number;
  readonly shape?: Shape;
  readonly name?: string;
  /** Where it would print, it calls the host function `Health::heal`, as nearly every real class calls some. */
  readonly callsHost?: boolean;
}

/** The text of a `graph_save.json`. */
export function generateClass({
  nodes,
  seed = 1,
  shape = 'gameplay',
  name = 'Generated',
  callsHost = false,
}: ClassOptions): string {
  return new ClassGenerator(name, shape, seed, callsHost).generate(nodes);
}

type Statement = 'int' | 'float' | 'flag' | 'text' | 'print' | 'branch' | 'loop' | 'once' | 'call' | 'macro' | 'wait';

const GAMEPLAY = {
  int: 24,
  float: 14,
  flag: 6,
  text: 8,
  print: 6,
  branch: 22,
  loop: 5,
  once: 3,
  call: 9,
  macro: 0,
  wait: 3,
};
const WEIGHTS: Record<Shape, Record<Statement, number>> = {
  gameplay: GAMEPLAY,
  uuids: GAMEPLAY,
  macros: { ...GAMEPLAY, macro: 110 },
  strings: { ...GAMEPLAY, text: 110, print: 50 },
  waits: { ...GAMEPLAY, wait: 70 },
};

const HEAL = { params: { component_ref: 'Health', amount: 'i64' } };
const INTS = ['health', 'score', 'ammo', 'level', 'combo', 'coins'];
const FLOATS = ['speed', 'heading', 'cooldown', 'shield'];
const FLAGS = ['alive', 'alert', 'grounded'];
const TEXTS = ['title', 'status', 'message'];
const WORDS = ['Ready', 'Level up: ', 'Out of ammo', ' points', 'The door is locked. ', 'Wave ', 'Checkpoint reached'];

/** No statement, not counting those nested in it, takes more nodes. */
const LARGEST_STATEMENT = 17;
const MAX_NESTING = 3;

/** A piece of exec flow: its first node, and the exec outputs that whatever follows must be wired from. */
interface Flow {
  readonly first: DraftNode;
  readonly ends: readonly ((next: DraftNode) => void)[];
}

function flowOf(first: DraftNode, ...pins: string[]): Flow {
  const ends = pins.map((pin) => (next: DraftNode) => void first.out(pin).next(next));
  return { first, ends: ends.length > 0 ? ends : [(next) => void first.next(next)] };
}

class ClassGenerator {
  private readonly builder: GraphBuilder;
  private graph: DraftGraph;
  private state: number;
  private readonly macros: DraftMacro[] = [];
  /** Events that dispatch nothing, so that the work of a frame stays linear in the size of the class. */
  private readonly helpers: string[] = [];
  private macroNodes = 0;
  private macroCalls = 0;
  private argument: Input | undefined;
  private mayDispatch = false;
  private mayWait = false;
  private readonly shape: Shape;
  private readonly callsHost: boolean;

  constructor(name: string, shape: Shape, seed: number, callsHost: boolean) {
    this.shape = shape;
    this.callsHost = callsHost;
    this.state = seed;
    this.builder = new GraphBuilder(name, shape === 'uuids' ? { nodeId: () => this.uuid() } : {});
    this.graph = this.builder;
  }

  generate(size: number): string {
    const g = this.builder;
    for (const name of INTS) g.variable(name, 'i64', this.between(1, 100));
    for (const name of FLOATS) g.variable(name, 'f64', this.between(1, 40) / 4);
    for (const name of FLAGS) g.variable(name, 'bool', this.chance(0.5));
    for (const name of TEXTS) g.variable(name, 'String', this.pick(WORDS).trim());
    if (this.shape === 'macros') while (this.count() < size / 4) this.defineMacro();

    const sections = Math.max(2, Math.round((size - this.count()) / 45));
    const start = this.count();
    for (let section = 0; section < sections; section++) {
      const limit = start + Math.round(((size - start) * (section + 1)) / sections);
      const handler = this.handler(section, sections);
      const body = this.block(limit, 0);
      handler.next(body.first);
      let { ends } = body;
      // Single nodes make the count exact.
      while (this.count() < limit) {
        const filler = g.set(this.pick(INTS), this.between(0, 100));
        for (const end of ends) end(filler);
        ends = flowOf(filler).ends;
      }
    }
    return g.save();
  }

  /** Custom events come first, so that later ones can dispatch them; `begin_play` and `on_tick` are the last two. */
  private handler(section: number, sections: number): DraftNode {
    const isHelper = section < sections - 2 && section % 3 === 0;
    this.argument = undefined;
    this.mayDispatch = !isHelper;
    this.mayWait = !isHelper && section !== sections - 1;
    if (section >= sections - 2) return this.builder.node(section === sections - 1 ? 'on_tick' : 'begin_play');
    const name = `${isHelper ? 'apply' : 'react'}_${section}`;
    const handler = this.builder.event(name, { amount: 'i64' });
    if (isHelper) this.helpers.push(name);
    this.argument = handler.out('amount');
    return handler;
  }

  /** Every third macro calls the one before it, so expansion nests but stays linear. */
  private defineMacro(): void {
    const pins = { inputs: { exec: 'exec', amount: 'i64' }, outputs: { exec: 'exec', total: 'i64' } };
    const macro = this.builder.macro(`macro_${this.macros.length}`, pins);
    this.graph = macro;
    this.argument = macro.entry.out('amount');
    const variable = this.pick(INTS);
    const steps = [macro.set(variable, macro.node('add', { a: macro.get(variable), b: this.argument }))];
    if (this.macros.length % 3 === 2) steps.push(macro.call(this.macros.at(-1)!, { amount: this.int(1) }));
    const check = macro.node('branch', { condition: this.flag(1) });
    macro.entry.next(...steps, check);
    check.on('True', macro.set(this.pick(INTS), this.int(1)), macro.exit).on('False', macro.exit);
    macro.exit.with({ total: macro.get(variable) });
    this.macros.push(macro);
    this.macroNodes += macro.nodes.length;
    this.graph = this.builder;
  }

  /** At least one statement, and more while there is room below `limit` nodes. */
  private block(limit: number, nesting: number): Flow {
    const { first, ends: firstEnds } = this.statement(limit, nesting);
    let ends = firstEnds;
    while (limit - this.count() >= 3 && (nesting === 0 || this.chance(0.4))) {
      const next = this.statement(limit, nesting);
      for (const end of ends) end(next.first);
      ends = next.ends;
    }
    return { first, ends };
  }

  private statement(limit: number, nesting: number): Flow {
    const g = this.graph;
    const room = limit - this.count();
    if (room < LARGEST_STATEMENT) {
      const variable = this.pick(INTS);
      const value = room < 3 ? this.between(0, 100) : g.node('add', { a: g.get(variable), b: this.between(1, 9) });
      return flowOf(g.set(variable, value));
    }
    // A nested block leaves room for the one node that may have to follow it.
    const nested = (): Flow => this.block(limit - 1, nesting + 1);
    switch (this.chooseStatement(nesting)) {
      case 'int':
        return flowOf(g.set(this.pick(INTS), this.int(2)));
      case 'float':
        return flowOf(g.set(this.pick(FLOATS), this.float(2)));
      case 'flag':
        return flowOf(g.set(this.pick(FLAGS), this.flag(1)));
      case 'text':
        return flowOf(g.set(this.pick(TEXTS), g.node('string_substring', { text: this.text(2), start: 0, end: 40 })));
      case 'print':
        if (this.callsHost) return flowOf(g.host('comp_call::Health::heal', HEAL, { amount: g.get(this.pick(INTS)) }));
        return flowOf(g.node(this.pick(['println', 'log_info']), { message: this.text(1) }));
      case 'branch': {
        const branch = g.node('branch', { condition: this.flag(2) });
        const yes = nested();
        const no = this.chance(0.5) ? this.block(limit, nesting + 1) : undefined;
        branch.on('True', yes.first);
        if (no) branch.on('False', no.first);
        return { first: branch, ends: [...yes.ends, ...(no ?? flowOf(branch, 'False')).ends] };
      }
      case 'loop': {
        const count = g.node('modulo', { a: this.int(0), b: this.between(3, 6) });
        return this.sideTrack(g.node('for_loop', { count }), nested);
      }
      case 'once':
        return this.sideTrack(g.node('do_once', { reset: this.flag(0) }), nested);
      case 'call':
        return flowOf(g.dispatch(this.pick(this.helpers), { amount: this.int(1) }));
      case 'macro': {
        const call = g.call(this.macros[this.macroCalls++ % this.macros.length]!, { amount: this.int(1) });
        return { first: call, ends: flowOf(call.next(g.set(this.pick(INTS), call))).ends };
      }
      case 'wait':
        return flowOf(g.node('delay', { milliseconds: this.between(1, 20) * 50 }));
    }
  }

  /** Loops and gates have no pin for what comes after them, so people put them under a sequence. */
  private sideTrack(node: DraftNode, body: () => Flow): Flow {
    const sequence = this.graph.node('sequence');
    sequence.on('Then0', node, body().first);
    return flowOf(sequence, 'Then1');
  }

  private chooseStatement(nesting: number): Statement {
    const weights = { ...WEIGHTS[this.shape] };
    if (nesting >= MAX_NESTING) weights.branch = weights.loop = weights.once = 0;
    if (!this.mayDispatch || this.helpers.length === 0) weights.call = 0;
    if (!this.mayWait) weights.wait = 0;
    let roll = this.random() * Object.values(weights).reduce((sum, weight) => sum + weight);
    for (const [statement, weight] of Object.entries(weights)) {
      roll -= weight;
      if (roll < 0) return statement as Statement;
    }
    return 'int';
  }

  private int(depth: number): Input {
    const g = this.graph;
    if (depth === 0) return this.argument && this.chance(0.3) ? this.argument : g.get(this.pick(INTS));
    const type = this.pick(['add', 'add', 'subtract', 'multiply', 'divide', 'modulo']);
    const a = this.int(this.between(0, depth - 1));
    const isDivision = type === 'divide' || type === 'modulo';
    return g.node(type, { a, b: isDivision || this.chance(0.5) ? this.between(2, 50) : this.int(depth - 1) });
  }

  private float(depth: number): Input {
    const g = this.graph;
    if (depth === 0) return g.get(this.pick(FLOATS));
    const a = this.float(this.between(0, depth - 1));
    const roll = this.random();
    if (roll < 0.35) return g.node('lerp', { a, b: this.float(depth - 1), t: this.between(1, 9) / 10 });
    if (roll < 0.6) return g.node('clamp', { value: a, min: 0, max: this.between(10, 100) });
    if (roll < 0.85) return g.node(this.pick(['min', 'max']), { a, b: this.between(1, 40) / 4 });
    return g.node('sin', { angle: a });
  }

  private flag(depth: number): Input {
    const g = this.graph;
    if (depth === 0) return g.get(this.pick(FLAGS));
    if (depth > 1 && this.chance(0.3)) return g.node(this.pick(['and', 'or']), { a: this.flag(1), b: this.flag(0) });
    if (this.chance(0.15)) return g.node('not', { value: this.flag(0) });
    const comparison = this.pick(['greater_than', 'less_than', 'equals', 'greater_equal']);
    return g.node(comparison, { a: this.int(this.between(0, depth - 1)), b: this.between(0, 100) });
  }

  private text(depth: number): Input {
    const g = this.graph;
    if (depth === 0) return g.get(this.pick(TEXTS));
    const roll = this.random();
    if (roll < 0.35) return g.node('string_concat', { a: this.pick(WORDS), b: this.int(0) });
    if (roll < 0.7) return g.node('string_concat', { a: this.text(depth - 1), b: this.text(0) });
    if (roll < 0.85) return g.node('string_replace', { text: this.text(depth - 1), from: ' ', to: '_' });
    return g.node(this.pick(['string_uppercase', 'string_trim']), { text: this.text(depth - 1) });
  }

  private count(): number {
    return this.builder.nodes.length + this.macroNodes;
  }

  /** Mulberry32. */
  private random(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  private between(low: number, high: number): number {
    return low + Math.floor(this.random() * (high - low + 1));
  }

  private chance(probability: number): boolean {
    return this.random() < probability;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  private uuid(): string {
    return 'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replace(/x/g, () => this.between(0, 15).toString(16));
  }
}
