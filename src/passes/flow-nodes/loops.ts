import { FLOAT } from '../../graph/types.ts';
import { branch, literal } from '../../ir/construct.ts';
import type { Block } from '../../ir/program.ts';
import type { Lowering } from './chain-context.ts';
import { isClear, setFlag, wait } from './statements.ts';

const BODY = 0;
const COMPLETED = 1;

export const lowerForLoop: Lowering = (chains, node, block) => {
  const { builder } = chains;
  const count = chains.evaluate(node, block)('count');
  const body = chains.arm(node, BODY, [], (start) => builder.traceExit(node, [builder.defineOutput(node)], start));
  block.push({ kind: 'for', origin: node, count, index: builder.outputOf(node), block: body });
  chains.follow(node, COMPLETED);
};

/** The loop makes one pass a frame, and ignores a second start while it runs. */
export const lowerWhileLoop: Lowering = (chains, node, block) => {
  const busy = chains.builder.state('while_active', node);
  const running = chains.arm(node, COMPLETED, [setFlag(node, busy, true)], (start) => {
    const head: Block = [];
    const condition = chains.evaluate(node, head)('condition');
    const body = chains.arm(node, BODY);
    body.push(wait(node, 'seconds', literal(node, FLOAT, 0)));
    start.push({ kind: 'while', origin: node, head, condition, block: body, busy });
    start.push(setFlag(node, busy, false));
  });
  block.push(branch(node, isClear(node, busy), running));
};
