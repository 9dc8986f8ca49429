import { type DraftNode, GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';

/*
 * Graphs that make a careless compiler overflow its stack or blow up in size. Each reads the variable `input`, so that
 * nothing folds, and its `begin_play` leaves `expected` in the variable `result`.
 */

export interface LimitShape {
  readonly name: string;
  readonly text: string;
  readonly expected: bigint;
}

function start(name: string, input: number) {
  return new GraphBuilder(name).variable('input', 'i64', input).variable('result', 'i64', 0);
}

function finish(g: GraphBuilder, expected: bigint): LimitShape {
  return { name: g.name, text: g.save(0), expected: BigInt.asIntN(64, expected) };
}

function addToResult(g: GraphBuilder, amount: number) {
  return g.set('result', g.node('add', { a: g.get('result'), b: amount }));
}

/** Multiplies and adds in turn, so that the value depends on every node and on their order. */
export function pureChain(length = 50_000) {
  const g = start('PureChain', 7);
  let value = g.get('input');
  let expected = 7n;
  for (let step = 0; step < length; step++) {
    value = step % 2 === 0 ? g.node('multiply', { a: value, b: 3 }) : g.node('add', { a: value, b: step });
    expected = BigInt.asIntN(64, step % 2 === 0 ? expected * 3n : expected + BigInt(step));
  }
  g.node('begin_play').next(g.set('result', value));
  return finish(g, expected);
}

/** `length` setters, which share their pure nodes: each must see the write before it. */
export function execChain(length = 50_000) {
  const g = start('ExecChain', 3);
  const sum = g.node('add', { a: g.get('result'), b: g.get('input') });
  let last = g.node('begin_play');
  for (let step = 0; step < length; step++) last = last.next(g.set('result', sum));
  return finish(g, 3n * BigInt(length));
}

/** Each layer reads the one before twice: 2^layers evaluations unless values are shared. */
export function stackedDiamonds(layers = 60) {
  const g = start('StackedDiamonds', 1);
  let value = g.get('input');
  let expected = 1n;
  for (let layer = 0; layer < layers; layer++) {
    const left = g.node('add', { a: value, b: layer });
    value = g.node('add', { a: left, b: g.node('multiply', { a: value, b: 2 }) });
    expected = 3n * expected + BigInt(layer);
  }
  g.node('begin_play').next(g.set('result', value));
  return finish(g, expected);
}

/** Both arms of each branch go on to the next: 2^count paths unless a merge is a join. */
export function mergesInARow(count = 500) {
  const input = Math.floor(count / 3);
  const g = start('MergesInARow', input);
  let arms: DraftNode[] = [g.node('begin_play')];
  let expected = 0n;
  for (let step = 0; step < count; step++) {
    const branch = g.node('branch', { condition: g.node('less_than', { a: g.get('input'), b: step }) });
    for (const arm of arms) arm.next(branch);
    arms = [branch.out('True').next(addToResult(g, step)), branch.out('False').next(addToResult(g, -1))];
    expected += input < step ? BigInt(step) : -1n;
  }
  const last = addToResult(g, 1);
  for (const arm of arms) arm.next(last);
  return finish(g, expected + 1n);
}

/** The rung that matches is the last but one. */
export function elseIfLadder(depth = 5_000) {
  const g = start('ElseIfLadder', depth - 2);
  let otherwise = g.node('begin_play').out('Body');
  for (let rung = 0; rung < depth; rung++) {
    const branch = g.node('branch', { condition: g.node('equals', { a: g.get('input'), b: rung }) });
    otherwise.next(branch.on('True', g.set('result', rung * 10 + 1)));
    otherwise = branch.out('False');
  }
  otherwise.next(g.set('result', -1));
  return finish(g, BigInt((depth - 2) * 10 + 1));
}

/** Each macro calls the one below it `calls` times, and the innermost adds `input` to `result`. */
export function nestedMacros(depth: number, calls: number) {
  const g = start('NestedMacros', 5);
  const pins = { inputs: { exec: 'exec' }, outputs: { exec: 'exec' } };
  let inner = g.macro('level_1', pins);
  inner.entry.next(
    inner.set('result', inner.node('add', { a: inner.get('result'), b: inner.get('input') })),
    inner.exit,
  );
  for (let level = 2; level <= depth; level++) {
    const outer = g.macro(`level_${level}`, pins);
    outer.entry.next(...Array.from({ length: calls }, () => outer.call(inner)), outer.exit);
    inner = outer;
  }
  g.node('begin_play').next(g.call(inner));
  return finish(g, 5n * BigInt(calls) ** BigInt(depth - 1));
}

/** A few kilobytes that would expand to 2^39 copies, and must be refused. */
export const macroBomb = () => nestedMacros(40, 2);

/** The shapes that must build, each at its full size unless it is given another. */
export const LIMIT_SHAPES = { pureChain, execChain, stackedDiamonds, mergesInARow, elseIfLadder };
