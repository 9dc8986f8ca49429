import { parseType } from '../../src/graph/type-parser.ts';
import { substitute, type Type } from '../../src/graph/types.ts';
import { type DraftNode, GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import type { Case, Step } from './cases/case.ts';

const DRAWS = 5000;

/**
 * Grows one class, `Bench`, with a handler for each node that a case calls. Arguments and results pass through
 * variables that the scenario sets and reads, so nothing is folded at compile time, and rustc sees each node once.
 */
export class NodeBench {
  readonly graph = new GraphBuilder('Bench');
  private readonly variables = new Map<string, string>();
  private readonly handlers = new Set<string>();

  constructor() {
    const g = this.graph;
    for (const name of ['sample', 'least', 'greatest']) g.variable(name, 'f64');
    g.variable('needle', 'String');
    g.event('ping').next(g.node('println', { message: 'ping' }));
    const timer = g.listen('TimerFired', { timer: 'i64' });
    timer.next(g.node('println', { message: timer.out('timer') }));
    const damage = g.listen('Damage', { target: 'Entity', amount: 'f64', instigator: 'Entity' });
    const [value0, value1, value2] = ['target', 'amount', 'instigator'].map((pin) => damage.out(pin));
    damage.next(
      g.node('print_formatted', { format: '{0} {1} {2}', value0: value0!, value1: value1!, value2: value2! }),
    );
  }

  /** The text of a scenario, in which the instance `it` makes the calls and `game` stands by. */
  scenario(steps: readonly Step[]) {
    const expanded = steps.flatMap((step) => ('node' in step ? this.stepsOf(step as Case) : [step]));
    const lines = [{ frames: 1 }, ...expanded].map(stepText);
    return `{"spawn": {"it": "Bench", "game": "Bench"}, "dt": 0.25, "seed": 11, "steps": [\n${lines.join(',\n')}\n]}\n`;
  }

  private stepsOf(test: Case): object[] {
    const g = this.graph;
    const { params, returns, execOutputs, waits } = standardNodes.node(test.node)!;
    if (test.args.length !== params.length) throw new Error(`${test.node} takes ${params.length} arguments`);
    const typeOf = (type: Type) => substitute(type, () => parseType(test.T ?? 'String') as Type).runtime;
    const inputs = params.map(({ type }, index) => this.variable(`in${index}`, typeOf(type)));
    const out = returns.kind === 'unit' ? undefined : this.variable('out', typeOf(returns));
    const node = () => g.node(test.node, Object.fromEntries(params.map(({ name }, at) => [name, g.get(inputs[at]!)])));
    const label = `${test.node}_${test.T ?? ''}`;

    const steps: object[] = [{ set: Object.fromEntries(inputs.map((name, at) => [`it.${name}`, test.args[at]])) }];
    if (test.spans) {
      const [least, greatest] = test.spans;
      steps.push(
        { set: { 'it.least': Infinity, 'it.greatest': -Infinity } },
        this.call(`draw_${label}`, (event) => this.draw(event, node(), execOutputs)),
        { expect: { 'it.least': least, 'it.greatest': greatest }, tolerance: test.tolerance },
      );
    } else {
      steps.push(this.call(`run_${label}`, (event) => this.run(event, node(), execOutputs, out)));
    }
    if (waits) steps.push({ frames: 1 });
    if (test.result !== undefined && out)
      steps.push({ expect: { [`it.${out}`]: test.result }, tolerance: test.tolerance });
    if (test.holds !== undefined) {
      const check = (event: DraftNode) => {
        const condition = g.node('string_contains', { text: g.get(out!), substring: g.get('needle') });
        event.next(g.node('assert_true_msg', { condition, message: g.get(out!) }));
      };
      steps.push({ set: { 'it.needle': test.holds } }, this.call(`check_${out}`, check));
    }
    steps.push({ errors: test.fails === undefined ? 0 : [test.fails] }, { printed: test.printed ?? [] });
    if (test.logged) steps.push({ logged: test.logged });
    return steps.map((step) => ({ description: test.node, ...step }));
  }

  private run(event: DraftNode, node: DraftNode, execOutputs: readonly string[], out: string | undefined) {
    const last = node.inputs.has('exec') ? event.next(node) : event;
    for (const pin of execOutputs) node.on(pin, this.graph.node('println', { message: pin }));
    if (out) last.next(this.graph.set(out, node.out('result')));
  }

  private draw(event: DraftNode, node: DraftNode, execOutputs: readonly string[]) {
    const g = this.graph;
    const loop = event.next(g.node('for_loop', { count: DRAWS }));
    const tally = g.set('least', g.node('min', { a: g.get('least'), b: g.get('sample') }));
    tally.next(g.set('greatest', g.node('max', { a: g.get('greatest'), b: g.get('sample') })));
    if (execOutputs.length === 0) {
      const isBool = node.outputs.get('result') === 'bool';
      loop.next(g.set('sample', isBool ? g.node('select_number', { condition: node, a: 1, b: 0 }) : node), tally);
      return;
    }
    loop.next(node);
    execOutputs.forEach((pin, index) => {
      // A selector with a result gives the number of the output that it took.
      const checks = node.outputs.has('result') ? [g.node('assert_eq_int', { actual: node, expected: index + 1 })] : [];
      node.on(pin, ...checks, g.set('sample', index), tally);
    });
  }

  private call(label: string, build: (event: DraftNode) => void) {
    const name = label.replaceAll(/\W+/g, '_');
    if (!this.handlers.has(name)) build(this.graph.event(name));
    this.handlers.add(name);
    return { call: name, on: 'it' };
  }

  private variable(role: string, type: Type) {
    const key = `${role} ${type.text}`;
    if (!this.variables.has(key)) {
      this.variables.set(key, `${role}_${this.variables.size}`);
      this.graph.variable(this.variables.get(key)!, type.text);
    }
    return this.variables.get(key)!;
  }
}

/** An unescaped U+FFFD would be taken for a sign of a damaged file. */
function stepText(step: object) {
  return JSON.stringify(step, encodeNumber).replaceAll('\ufffd', '\\ufffd');
}

function encodeNumber(_key: string, value: unknown) {
  if (typeof value === 'bigint') return { int: String(value) };
  if (Object.is(value, -0)) return { float: '-0' };
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  return { float: String(value).replace('Infinity', 'inf') };
}
