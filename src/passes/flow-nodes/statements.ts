import { BOOL, INT } from '../../graph/types.ts';
import { assign, literal, makeLocal, operation, readLocal, readVariable, store } from '../../ir/construct.ts';
import type { Block, Expression, Statement, Variable, Wait } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';

/* The small statements that flow nodes are built from. */

export function setFlag(node: FlatNode, flag: Variable, value: boolean): Statement {
  return store(node, flag, literal(node, BOOL, value));
}

export function isClear(node: FlatNode, flag: Variable): Expression {
  return operation(node, 'not', [readVariable(node, flag)]);
}

export function resetCount(node: FlatNode, count: Variable): Statement {
  return store(node, count, literal(node, INT, 0));
}

export function increment(node: FlatNode, count: Variable): Statement {
  return store(node, count, operation(node, 'add', [readVariable(node, count), literal(node, INT, 1)]));
}

export function wait(node: FlatNode, until: Wait['until'], value: Expression): Statement {
  return { kind: 'wait', origin: node, until, value };
}

/** Puts a value in a temporary, and returns a function that reads it any number of times. */
export function hold(node: FlatNode, pin: string, value: Expression, block: Block): () => Expression {
  const local = makeLocal(value.type, node, pin);
  block.push(assign(node, local, value));
  return () => readLocal(node, local);
}
