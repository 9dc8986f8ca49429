import { INT } from '../../graph/types.ts';
import { branch, literal, operation, readVariable } from '../../ir/construct.ts';
import type { Block, Expression, Statement } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import type { ChainContext, Lowering } from './chain-context.ts';
import { hold, increment, isClear, resetCount, setFlag } from './statements.ts';

/* The flow nodes that remember earlier runs. Each changes its state before it fires an output. */

export const lowerGate: Lowering = (chains, node, block) => {
  const input = chains.evaluate(node, block);
  const isOpen = chains.builder.state('gate_open', node);
  const open = branch(node, input('open'), [setFlag(node, isOpen, true)]);
  block.push(
    branch(node, input('close'), [setFlag(node, isOpen, false)], [open]),
    branch(node, readVariable(node, isOpen), chains.arm(node, 0)),
  );
};

export const lowerMultiGate: Lowering = (chains, node, block) => {
  const { builder } = chains;
  const reset = chains.evaluate(node, block)('reset');
  const count = builder.state('multi_gate_index', node);
  const outputs = node.signature.execOutputs ?? [];
  const advance = builder.within([], (into) => {
    const turn = operation(node, 'modulo', [readVariable(node, count), literal(node, INT, outputs.length)]);
    const value = hold(node, 'turn', turn, into)();
    const cases = outputs.map((_, match) => ({ match, block: chains.arm(node, match) }));
    into.push(increment(node, count), { kind: 'switch', origin: node, value, cases, otherwise: [] });
  });
  block.push(branch(node, reset, [resetCount(node, count)], advance));
};

export const lowerFlipFlop: Lowering = (chains, node, block) => {
  chains.builder.traceEntry(node, [], block);
  const flipped = chains.builder.state('flip_flop', node);
  const a = chains.arm(node, 0, [setFlag(node, flipped, false)]);
  block.push(branch(node, readVariable(node, flipped), a, chains.arm(node, 1, [setFlag(node, flipped, true)])));
};

/** A block that runs `change` and then the node's one output, if `allowed` holds. */
function guarded(chains: ChainContext, node: FlatNode, allowed: Expression, change: Statement): Block {
  return chains.builder.within([], (into) => into.push(branch(node, allowed, chains.arm(node, 0, [change]))));
}

export const lowerDoOnce: Lowering = (chains, node, block) => {
  const reset = chains.evaluate(node, block)('reset');
  const done = chains.builder.state('do_once', node);
  const fire = guarded(chains, node, isClear(node, done), setFlag(node, done, true));
  block.push(branch(node, reset, [setFlag(node, done, false)], fire));
};

export const lowerDoN: Lowering = (chains, node, block) => {
  const input = chains.evaluate(node, block);
  const count = chains.builder.state('do_n', node);
  const allowed = operation(node, 'less_than', [readVariable(node, count), input('n')]);
  const fire = guarded(chains, node, allowed, increment(node, count));
  block.push(branch(node, input('reset'), [resetCount(node, count)], fire));
};
