import { FLOAT, INT } from '../../graph/types.ts';
import { branch, convert, literal, operation, readVariable, store } from '../../ir/construct.ts';
import type { Expression, Statement, Variable, Wait } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import { ALL_OUTPUTS, type ChainContext, type Lowering } from './chain-context.ts';
import { isClear, setFlag, wait } from './statements.ts';

function seconds(node: FlatNode, milliseconds: Expression): Expression {
  return operation(node, 'divide', [convert(node, FLOAT, milliseconds), literal(node, FLOAT, 1000)]);
}

/** Pauses and then goes on, unless the node is pausing already. */
function unlessBusy(chains: ChainContext, node: FlatNode, busy: Variable, pause: Statement): Statement {
  const start = [setFlag(node, busy, true), pause, setFlag(node, busy, false)];
  return branch(node, isClear(node, busy), chains.arm(node, ALL_OUTPUTS, start));
}

export const lowerDelay: Lowering = (chains, node, block) => {
  const milliseconds = chains.evaluate(node, block)('milliseconds');
  const busy = chains.builder.state('delay_active', node);
  block.push(unlessBusy(chains, node, busy, wait(node, 'seconds', seconds(node, milliseconds))));
};

/** Each run moves the deadline. The first run keeps waiting until it wakes up to a deadline that has passed. */
export const lowerRetriggerableDelay: Lowering = (chains, node, block) => {
  const milliseconds = chains.evaluate(node, block)('delay_ms');
  const busy = chains.builder.state('retrigger_active', node);
  const deadline = chains.builder.state('retrigger_deadline', node);
  const now: Expression = { kind: 'now', type: FLOAT, origin: node };
  const left = (): Expression => operation(node, 'subtract', [readVariable(node, deadline), now]);
  const pause: Statement = {
    kind: 'while',
    origin: node,
    head: [],
    condition: operation(node, 'greater_than', [left(), literal(node, FLOAT, 0)]),
    block: [wait(node, 'seconds', left())],
    busy: null,
  };
  block.push(store(node, deadline, operation(node, 'add', [now, seconds(node, milliseconds)])));
  block.push(unlessBusy(chains, node, busy, pause));
};

/** A plain wait for what the pin gives. Without a pin it waits for one frame. */
export function waitFor(until: Wait['until'], pin?: string): Lowering {
  return (chains, node, block): void => {
    const input = chains.evaluate(node, block);
    block.push(wait(node, until, pin === undefined ? literal(node, INT, 1) : input(pin)));
    chains.follow(node, ALL_OUTPUTS);
  };
}
