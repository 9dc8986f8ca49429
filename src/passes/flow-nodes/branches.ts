import { BOOL, FLOAT } from '../../graph/types.ts';
import { branch, literal, operation } from '../../ir/construct.ts';
import type { Block, Expression } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import { ALL_OUTPUTS, type ChainContext, type Lowering } from './chain-context.ts';
import { hold } from './statements.ts';

const RANGE_LIMITS = [0, 10, 50, 100];

export function branchOn(pin: string): Lowering {
  return (chains, node, block): void => {
    const condition = chains.evaluate(node, block)(pin);
    block.push(branch(node, condition, chains.arm(node, 0), chains.arm(node, 1)));
  };
}

export function switchOn(matches: readonly (number | string)[]): Lowering {
  return (chains, node, block): void => {
    const value = chains.evaluate(node, block)('value');
    const cases = matches.map((match, output) => ({ match, block: chains.arm(node, output) }));
    block.push({ kind: 'switch', origin: node, value, cases, otherwise: chains.arm(node, matches.length) });
  };
}

/** Writes `if … else if … else`, with one output for each condition and one more for none of them. */
function ladder(
  chains: ChainContext,
  node: FlatNode,
  block: Block,
  conditions: readonly ((block: Block) => Expression)[],
): void {
  const { openBlocks } = chains.builder;
  // All the conditions are lowered first, because lowering an arm starts other evaluations of the same pure nodes.
  let rest = block;
  const rungs = conditions.map((condition) => {
    const into = rest;
    rest = [];
    return { into, test: condition(into), otherwise: rest };
  });
  for (const [output, { into, test, otherwise }] of rungs.entries()) {
    into.push(branch(node, test, chains.arm(node, output), otherwise));
    if (otherwise !== rest) openBlocks.push(otherwise);
  }
  chains.arm(node, rungs.length, rest);
  openBlocks.length -= rungs.length - 1;
}

/** Each condition is evaluated only if those before it were false. */
export const lowerMultiBranch: Lowering = (chains, node, block) => {
  chains.builder.traceEntry(node, [], block);
  chains.values.begin(node);
  const conditions = node.signature.inputs.map(
    (field, index) =>
      (into: Block): Expression =>
        chains.values.evaluate(node, field, index, into),
  );
  ladder(chains, node, block, conditions);
};

export const lowerRangeSwitch: Lowering = (chains, node, block) => {
  const value = hold(node, 'value', chains.evaluate(node, block)('value'), block);
  const below = RANGE_LIMITS.map(
    (limit) => (): Expression => operation(node, 'less_than', [value(), literal(node, FLOAT, limit)]),
  );
  ladder(chains, node, block, below);
};

export const lowerContainsSwitch: Lowering = (chains, node, block) => {
  const input = chains.evaluate(node, block);
  const text = hold(node, 'text', input('text'), block);
  const contains = chains.builder.context.standardNode('native::string::contains');
  const conditions = ['pattern1', 'pattern2', 'pattern3'].map(
    (pin) => (): Expression => ({
      kind: 'apply',
      type: BOOL,
      origin: node,
      args: [text(), input(pin)],
      node: contains,
      typeArgs: [],
    }),
  );
  ladder(chains, node, block, conditions);
};

export const lowerSequence: Lowering = (chains, node, block) => {
  chains.builder.traceEntry(node, [], block);
  chains.follow(node, ALL_OUTPUTS);
};
