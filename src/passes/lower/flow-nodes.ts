import { BOOL, FLOAT, INT } from '../../graph/types.ts';
import {
  assign,
  branch,
  convert,
  literal,
  makeLocal,
  operation,
  readLocal,
  readVariable,
  store,
} from '../../ir/construct.ts';
import type { Block, Expression, Statement, Variable } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import { ALL_OUTPUTS, type ChainLowering } from './chains.ts';

type Lowering = (chains: ChainLowering, node: FlatNode, block: Block) => void;

const BODY = 0;
const COMPLETED = 1;
const RANGE_LIMITS = [0, 10, 50, 100];

/** Turns a built-in flow node into plain statements. Its state changes before its output fires. */
export function lowerFlowNode(chains: ChainLowering, node: FlatNode, block: Block): void {
  FLOW_NODES.get(node.signature.name)!(chains, node, block);
}

const setFlag = (node: FlatNode, flag: Variable, value: boolean): Statement =>
  store(node, flag, literal(node, BOOL, value));
const isClear = (node: FlatNode, flag: Variable): Expression =>
  operation(node, 'not', [readVariable(node, flag)], BOOL);
const setCount = (node: FlatNode, count: Variable, value: number): Statement =>
  store(node, count, literal(node, INT, value));
const increment = (node: FlatNode, count: Variable): Statement =>
  store(node, count, operation(node, 'add', [readVariable(node, count), literal(node, INT, 1)], INT));
const wait = (node: FlatNode, value: Expression): Statement => ({
  kind: 'wait',
  origin: node,
  until: 'seconds',
  value,
});

function seconds(node: FlatNode, milliseconds: Expression): Expression {
  return operation(node, 'divide', [convert(node, FLOAT, milliseconds), literal(node, FLOAT, 1000)], FLOAT);
}

/** Puts a value in a temporary, and gives a way to read it any number of times. */
function hold(node: FlatNode, pin: string, value: Expression, block: Block): () => Expression {
  const local = makeLocal(value.type, node, pin);
  block.push(assign(node, local, value));
  return () => readLocal(node, local);
}

/** `if … else if … else`, with one output for each condition and one more for none. */
function ladder(
  chains: ChainLowering,
  node: FlatNode,
  block: Block,
  conditions: readonly ((block: Block) => Expression)[],
): void {
  const { openBlocks } = chains.builder;
  const blocks = [block, ...conditions.map((): Block => [])];
  // All conditions come first: lowering an arm starts other evaluations of the same pure nodes.
  const tests = conditions.map((condition, index) => condition(blocks[index]!));
  for (const [index, test] of tests.entries()) {
    blocks[index]!.push(branch(node, test, chains.arm(node, index), blocks[index + 1]));
    if (index + 1 < tests.length) openBlocks.push(blocks[index + 1]!);
  }
  chains.arm(node, tests.length, blocks.at(-1));
  openBlocks.length -= tests.length - 1;
}

const lowerBranch: Lowering = (chains, node, block) => {
  const [condition] = chains.inputs(node, block);
  block.push(branch(node, condition!, chains.arm(node, 0), chains.arm(node, 1)));
};

const lowerMultiBranch: Lowering = (chains, node, block) => {
  chains.builder.traceEntry(node, [], block);
  chains.values.begin(node);
  const conditions = node.inputs.map(
    (_, index) =>
      (into: Block): Expression =>
        chains.values.evaluate(node, index, into),
  );
  ladder(chains, node, block, conditions);
};

const switchOn =
  (matches: readonly (number | string)[]): Lowering =>
  (chains, node, block): void => {
    const [value] = chains.inputs(node, block);
    const cases = matches.map((match, output) => ({ match, block: chains.arm(node, output) }));
    block.push({ kind: 'switch', origin: node, value: value!, cases, otherwise: chains.arm(node, matches.length) });
  };

const lowerRangeSwitch: Lowering = (chains, node, block) => {
  const value = hold(node, 'value', chains.inputs(node, block)[0]!, block);
  const below = RANGE_LIMITS.map(
    (limit) => (): Expression => operation(node, 'less_than', [value(), literal(node, FLOAT, limit)]),
  );
  ladder(chains, node, block, below);
};

const lowerContainsSwitch: Lowering = (chains, node, block) => {
  const [first, ...patterns] = chains.inputs(node, block);
  const text = hold(node, 'text', first!, block);
  const contains = chains.builder.context.environment.nodes.node('native::string::contains')!;
  const conditions = patterns.map(
    (pattern) => (): Expression => ({
      kind: 'apply',
      type: BOOL,
      origin: node,
      args: [text(), pattern],
      node: contains,
      typeArgs: [],
    }),
  );
  ladder(chains, node, block, conditions);
};

const lowerSequence: Lowering = (chains, node, block) => {
  chains.builder.traceEntry(node, [], block);
  chains.follow(node, ALL_OUTPUTS);
};

const lowerForLoop: Lowering = (chains, node, block) => {
  const { builder } = chains;
  const [count] = chains.inputs(node, block);
  const body = chains.arm(node, BODY, [], (start) => builder.traceExit(node, [builder.defineOutput(node)], start));
  block.push({ kind: 'for', origin: node, count: count!, index: builder.outputOf(node), block: body });
  chains.follow(node, COMPLETED);
};

const lowerWhileLoop: Lowering = (chains, node, block) => {
  const { builder } = chains;
  const busy = builder.state('while_active', node);
  const running = chains.arm(node, COMPLETED, [setFlag(node, busy, true)], (start) => {
    const head: Block = [];
    const [condition] = chains.inputs(node, head);
    const body = chains.arm(node, BODY);
    body.push(wait(node, literal(node, FLOAT, 0)));
    start.push({ kind: 'while', origin: node, head, condition: condition!, block: body, busy });
    start.push(setFlag(node, busy, false));
  });
  block.push(branch(node, isClear(node, busy), running));
};

const lowerGate: Lowering = (chains, node, block) => {
  const [open, close] = chains.inputs(node, block);
  const isOpen = chains.builder.state('gate_open', node);
  block.push(
    branch(node, close!, [setFlag(node, isOpen, false)], [branch(node, open!, [setFlag(node, isOpen, true)])]),
    branch(node, readVariable(node, isOpen), chains.arm(node, 0)),
  );
};

const lowerMultiGate: Lowering = (chains, node, block) => {
  const { builder } = chains;
  const [reset] = chains.inputs(node, block);
  const count = builder.state('multi_gate_index', node);
  const outputs = node.signature.execOutputs!;
  const advance = builder.within([], (into) => {
    const turn = operation(node, 'modulo', [readVariable(node, count), literal(node, INT, outputs.length)], INT);
    const value = hold(node, 'turn', turn, into)();
    const cases = outputs.map((_, match) => ({ match, block: chains.arm(node, match) }));
    into.push(increment(node, count), { kind: 'switch', origin: node, value, cases, otherwise: [] });
  });
  block.push(branch(node, reset!, [setCount(node, count, 0)], advance));
};

const lowerFlipFlop: Lowering = (chains, node, block) => {
  chains.builder.traceEntry(node, [], block);
  const flipped = chains.builder.state('flip_flop', node);
  const a = chains.arm(node, 0, [setFlag(node, flipped, false)]);
  block.push(branch(node, readVariable(node, flipped), a, chains.arm(node, 1, [setFlag(node, flipped, true)])));
};

/** Unless it is reset, runs `change` and the node's one output if `allowed`. */
function guarded(chains: ChainLowering, node: FlatNode, allowed: Expression, change: Statement): Block {
  return chains.builder.within([], (into) => into.push(branch(node, allowed, chains.arm(node, 0, [change]))));
}

const lowerDoOnce: Lowering = (chains, node, block) => {
  const [reset] = chains.inputs(node, block);
  const done = chains.builder.state('do_once', node);
  const fire = guarded(chains, node, isClear(node, done), setFlag(node, done, true));
  block.push(branch(node, reset!, [setFlag(node, done, false)], fire));
};

const lowerDoN: Lowering = (chains, node, block) => {
  const [limit, reset] = chains.inputs(node, block);
  const count = chains.builder.state('do_n', node);
  const allowed = operation(node, 'less_than', [readVariable(node, count), limit!], BOOL);
  block.push(branch(node, reset!, [setCount(node, count, 0)], guarded(chains, node, allowed, increment(node, count))));
};

function whileIdle(chains: ChainLowering, node: FlatNode, busy: Variable, pause: Statement): Statement {
  const start = [setFlag(node, busy, true), pause, setFlag(node, busy, false)];
  return branch(node, isClear(node, busy), chains.arm(node, ALL_OUTPUTS, start));
}

const lowerDelay: Lowering = (chains, node, block) => {
  const [milliseconds] = chains.inputs(node, block);
  const busy = chains.builder.state('delay_active', node);
  block.push(whileIdle(chains, node, busy, wait(node, seconds(node, milliseconds!))));
};

const lowerRetriggerableDelay: Lowering = (chains, node, block) => {
  const [milliseconds] = chains.inputs(node, block);
  const busy = chains.builder.state('retrigger_active', node);
  const deadline = chains.builder.state('retrigger_deadline', node);
  const now: Expression = { kind: 'now', type: FLOAT, origin: node };
  const left = (): Expression => operation(node, 'subtract', [readVariable(node, deadline), now], FLOAT);
  const condition = operation(node, 'greater_than', [left(), literal(node, FLOAT, 0)], BOOL);
  const pause: Statement = {
    kind: 'while',
    origin: node,
    head: [],
    condition,
    block: [wait(node, left())],
    busy: null,
  };
  block.push(store(node, deadline, operation(node, 'add', [now, seconds(node, milliseconds!)], FLOAT)));
  block.push(whileIdle(chains, node, busy, pause));
};

const FLOW_NODES: ReadonlyMap<string, Lowering> = new Map([
  ['branch', lowerBranch],
  ['switch_on_bool', lowerBranch],
  ['multi_branch', lowerMultiBranch],
  ['switch_on_int', switchOn([0, 1, 2, 3])],
  ['switch_on_string', switchOn(['option1', 'option2', 'option3'])],
  ['range_switch', lowerRangeSwitch],
  ['string_contains_switch', lowerContainsSwitch],
  ['sequence', lowerSequence],
  ['for_loop', lowerForLoop],
  ['while_loop', lowerWhileLoop],
  ['gate', lowerGate],
  ['multi_gate', lowerMultiGate],
  ['flip_flop', lowerFlipFlop],
  ['do_once', lowerDoOnce],
  ['do_n', lowerDoN],
  ['delay', lowerDelay],
  ['retriggerable_delay', lowerRetriggerableDelay],
]);
