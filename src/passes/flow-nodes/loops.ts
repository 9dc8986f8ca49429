import { BOOL, FLOAT, INT, listOf, makeType } from '../../graph/types.ts';
import { assign, branch, literal, makeLocal, readLocal } from '../../ir/construct.ts';
import type { Block, Local } from '../../ir/program.ts';
import type { Pins } from '../signature.ts';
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

const KEY = makeType('generic', 'K');
const VALUE = makeType('generic', 'V');
const ARRAY = { name: 'array', type: listOf(VALUE) };
const STOP = { name: 'stop', type: BOOL };

/** Inference gives `array` another type if a set or a map is wired into it. */
export const FOR_EACH_PINS: Partial<Pins> = {
  generics: [KEY.name, VALUE.name],
  inputs: [ARRAY, STOP],
  outputs: [
    { name: 'element', type: VALUE },
    { name: 'index', type: INT },
    { name: 'key', type: KEY },
    { name: 'value', type: VALUE },
  ],
};

export const lowerForEach: Lowering = (chains, node, block) => {
  const { builder, values } = chains;
  values.begin(node);
  const [collection] = builder.traceEntry(
    node,
    [values.evaluate(node, node.signature.inputs[0] ?? ARRAY, 0, block)],
    block,
  );
  if (!collection) return;
  const body: Block = [];
  builder.openBlocks.push(body);
  const output = (position: number): Local => builder.defineSeparateOutput(node, position);
  const [element, index, key, value] = [output(0), output(1), output(2), output(3)];
  builder.openBlocks.pop();
  // `value` is another name for `element`, and so is `key` for `index` unless the collection is a map.
  const isMap = collection.type.kind === 'map';
  builder.traceExit(node, isMap ? [element, index, key] : [element, index], body);
  body.push(assign(node, value, readLocal(node, element)));
  if (!isMap) body.push(assign(node, key, readLocal(node, index)));
  chains.arm(node, BODY, body);
  const flag = node.inputs[1] ? makeLocal(BOOL, node, STOP.name) : null;
  if (flag) {
    flag.storage = 'body';
    builder.within(body, () => {
      values.begin(node);
      body.push(assign(node, flag, values.evaluate(node, STOP, 1, body)));
    });
  }
  const stop = flag && readLocal(node, flag);
  block.push({ kind: 'each', origin: node, collection, index, key: isMap ? key : null, element, block: body, stop });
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
