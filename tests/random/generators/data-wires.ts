import type {
  DraftGraph,
  DraftMacro,
  DraftNode,
  DraftOutput,
  Literal,
} from '../../../src/nodes/builder/graph-builder.ts';
import { NODES } from '../../reference/nodes.ts';
import type { Dice } from '../dice.ts';

export const VARIABLES: Record<string, [type: string, initial?: Literal]> = {
  a: ['i64', 3],
  b: ['i64'],
  c: ['i64', -7],
  ratio: ['f64', 2.5],
  flag: ['bool', true],
  other_flag: ['bool'],
  text: ['String', 'option2'],
  other_text: ['String'],
  numbers: ['Vec<i64>'],
  other_numbers: ['Vec<i64>'],
  words: ['Vec<String>'],
};

const SMALL_INTS = [0, 1, 1, 2, 2, 3, 4, 5, -1, -3, 7, 10, 60, 1000];

/** Wide ints are saved as text, since the graph interpreter reads the file with `JSON.parse`. */
const LITERALS: Record<string, Literal[]> = {
  i64: [...SMALL_INTS, ...SMALL_INTS, '9223372036854775807', '-9223372036854775808', '4611686018427387904', 3e9],
  f64: [0, 1, 0.5, 0.1, -2.25, 9.75, 49.5, 75, 100, 1e21, 1e-7, '-0', 'NaN', 'inf'],
  bool: [true, false],
  String: ['', 'a', 'b', 'a,b', '12', '-4', ' 7 ', 'option1', 'option3', 'é"\\{0}😀'],
};

export const literalOf = (type: string, dice: Dice) => dice.pick(LITERALS[type]);

/** Pure nodes by the type of an output, with their weights. `node.pin` names an output other than `result`. */
const PURE_NODES: Record<string, Record<string, number>> = {
  i64: {
    add: 20,
    subtract: 10,
    multiply: 10,
    divide: 6,
    modulo: 8,
    bitwise_xor: 3,
    make_literal_i64: 2,
    make_literal_i32: 1,
    string_length: 4,
    parse_int: 2,
    array_length: 5,
    'array_get.value': 4,
    'string_to_int.value': 2,
    'native::int::max': 2,
    'native::string::parse_int': 1,
  },
  f64: { lerp: 6, mean: 4, abs: 2, floor: 2, sqrt: 2, select_number: 3, make_literal_f32: 2, clamp: 1 },
  bool: {
    less_than: 5,
    less_equal: 3,
    greater_than: 5,
    greater_equal: 3,
    equals: 3,
    not_equals: 3,
    and: 3,
    or: 3,
    xor: 2,
    not: 5,
    select_bool: 1,
    is_between: 2,
    string_contains: 2,
    array_is_empty: 2,
    array_contains: 2,
    'array_get.present': 2,
    'string_to_int.ok': 1,
  },
  String: {
    string_concat: 10,
    select_string: 3,
    number_to_string: 2,
    bool_to_string: 1,
    make_literal_string: 1,
    reverse_string: 2,
    string_join: 2,
    'array_last.value': 2,
    'string_to_int.error': 1,
  },
  'Vec<i64>': { array_slice: 1 },
  'Vec<String>': { array_slice: 1, string_split: 2 },
};

const wireType = (type: string) => type.replace(/^(i32|usize)$/, 'i64').replace('f32', 'f64');

interface Source {
  out: DraftOutput;
  type: string;
  /** The event node whose parameter it depends on. */
  needs: DraftNode | null;
}

/** The making of one exec node's inputs. */
export interface Reader {
  dice: Dice;
  /** The only event node that reaches it, if there is only one: it may read that one's parameters. */
  event: DraftNode | null;
}

/** Gives inputs their literals and wires in one graph, sharing pure nodes between readers as much as it can. */
export class DataWires {
  private readonly sources: Source[] = [];
  private readonly graph: DraftGraph;
  private readonly pureMacros: readonly DraftMacro[];

  constructor(graph: DraftGraph, pureMacros: readonly DraftMacro[]) {
    this.graph = graph;
    this.pureMacros = pureMacros;
  }

  offer(out: DraftOutput, type: string, needs: DraftNode | null = null) {
    this.sources.push({ out, type, needs });
    return this.sources.at(-1)!;
  }

  /** Feeds a node of the reference library, with `element` for its `T`. Returns the event that its inputs need. */
  feedParams(node: DraftNode, element: string, reader: Reader, depth: number, skipped = 0) {
    const needs = NODES.get(node.type)!
      .params.slice(skipped)
      .map(({ name, type }) => {
        const generic = /\bT\b/.test(type);
        const closed = wireType(type.replace(/\bT\b/, element));
        if (closed === 'i64' && /^(index|start|end)$/.test(name)) return this.feedSmall(node, name, 4, reader);
        return this.feed(node, name, closed, reader, depth, generic);
      });
    return needs.find(Boolean) ?? null;
  }

  /** Feeds a macro call, and offers its data outputs. */
  feedCall(call: DraftNode, reader: Reader, depth = 2) {
    const inputs = [...call.inputs].filter(([, type]) => type !== 'exec' && reader.dice.chance(85));
    const needs = inputs.map(([pin, type]) => this.feed(call, pin, type, reader, depth, true)).find(Boolean) ?? null;
    return [...call.outputs].flatMap(([pin, type]) => (type === 'exec' ? [] : this.offer(call.out(pin), type, needs)));
  }

  /** Feeds an int whose magnitude stays below `limit`. */
  feedSmall(node: DraftNode, pin: string, limit: number, reader: Reader) {
    if (reader.dice.chance(60)) {
      node.with({ [pin]: reader.dice.below(limit) });
      return null;
    }
    const remainder = this.graph.node('modulo', { b: limit });
    const needs = this.feed(remainder, 'a', 'i64', reader, 1);
    return this.connect(this.offer(remainder.out(), 'i64', needs), node, pin);
  }

  feed(node: DraftNode, pin: string, type: string, reader: Reader, depth = 3, exact = false): DraftNode | null {
    const { dice } = reader;
    if (type in LITERALS && dice.chance(depth === 3 ? 12 : 35)) {
      if (dice.chance(92)) node.with({ [pin]: literalOf(type, dice) });
      return null;
    }
    let from = type;
    if (!exact && type === 'String' && dice.chance(40)) from = dice.pick(['i64', ...Object.keys(PURE_NODES)]);
    if (!exact && type === 'f64' && dice.chance(40)) from = 'i64';
    return this.wire(node, pin, from, reader, depth);
  }

  wire(node: DraftNode, pin: string, type: string, reader: Reader, depth: number) {
    return this.connect(this.source(type, reader, depth), node, pin);
  }

  /** Feeds setters from near the end of one long chain of pure nodes, some of which the chain itself reads twice. */
  feedLongChain(setters: DraftNode[], length: number, reader: Reader) {
    let { out } = this.source('i64', reader, 0);
    const passed = [this.graph.get('a').out(), out];
    for (let step = 0; step < length; step++) {
      const b = reader.dice.chance(10) ? reader.dice.pick(passed) : 1 + reader.dice.below(9);
      out = this.graph.node(reader.dice.pick(['add', 'subtract', 'multiply', 'bitwise_xor']), { a: out, b }).out();
      passed.push(out);
    }
    for (const setter of setters) setter.with({ value: reader.dice.pick(passed.slice(-40)) });
  }

  private connect(source: Source, node: DraftNode, pin: string) {
    source.out.to(node, pin);
    return source.needs;
  }

  private source(type: string, reader: Reader, depth: number): Source {
    const { dice, event } = reader;
    const known = this.sources.filter((each) => each.type === type && (each.needs === null || each.needs === event));
    const parameters = known.filter(({ needs }) => needs);
    if (parameters.length > 0 && dice.chance(15)) return dice.pick(parameters);
    if (known.length > 0 && dice.chance(40)) return dice.pick(dice.chance(50) ? known.slice(-3) : known);
    if (depth === 0 || dice.chance(type.startsWith('Vec') ? 85 : 30)) {
      const name = dice.pick(Object.keys(VARIABLES).filter((each) => VARIABLES[each][0] === type));
      return this.offer(this.graph.get(name).out(), type);
    }
    if (type === 'i64' && this.pureMacros.length > 0 && dice.chance(15)) {
      return this.feedCall(this.graph.call(dice.pick(this.pureMacros)), reader, depth - 1)[0];
    }
    const [name, pin = 'result'] = dice.weighted(PURE_NODES[type]).split('.');
    const node = this.graph.node(name);
    const element = /i64|String/.exec(type)?.[0] ?? dice.pick(['i64', 'String']);
    // A literal that is too wide is a compile error, but on a wire it must get as far as running.
    const fed = name === 'make_literal_i32' ? this.graph.node('make_literal_i64') : node;
    if (fed !== node) node.with({ value: fed });
    const needs = this.feedParams(fed, element, reader, depth - 1);
    // The other output of the same node, for some other reader.
    if (name === 'array_get') this.offer(node.out('present'), 'bool', needs);
    return this.offer(node.out(pin), type, needs);
  }
}
