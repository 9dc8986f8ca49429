import { BOOL, INT, listOf, substitute, type Type } from '../../graph/types.ts';
import { assign, branch, convert, literal, makeLocal, operation, readLocal } from '../../ir/construct.ts';
import type { Block, Body, Each, Expression, Local, Origin, Statement } from '../../ir/program.ts';
import { findSuspending } from '../../ir/suspension.ts';
import { blocksOf, replaceStatements } from '../../ir/walk.ts';
import { standardNodes } from '../../nodes/library/standard.ts';

/**
 * Turns each loop over a collection that can reach a wait into a counted loop over lists in locals. All that it holds
 * across the wait is then what any other code does, and is saved and restored in the same way.
 */
export function countWaitingLoops(body: Body): void {
  const suspending = findSuspending(body);
  const visit = (block: Block): void => {
    for (const statement of block) if (suspending.has(statement)) blocksOf(statement).forEach(visit);
    const isWaitingLoop = (statement: Statement): statement is Each =>
      statement.kind === 'each' && suspending.has(statement);
    if (block.some(isWaitingLoop))
      replaceStatements(
        block,
        block.flatMap((each): Block => (isWaitingLoop(each) ? counted(each) : [each])),
      );
  };
  visit(body.block);
}

function counted({ origin, collection, index, key, element, block, stop }: Each): Block {
  const before: Block = [];
  const hold = (pin: string, value: Expression): (() => Expression) => {
    const local = makeLocal(value.type, origin, pin);
    before.push(assign(origin, local, value));
    return () => readLocal(origin, local);
  };
  const counter = makeLocal(INT, origin, 'pass');
  const pass: Block = [assign(origin, index, readLocal(origin, counter))];
  const walk = (local: Local, list: Expression): (() => Expression) => {
    const items = hold(`${local.pin}s`, list);
    const found = call(origin, 'array_get', [local.type], items(), readLocal(origin, counter));
    pass.push(assign(origin, local, { kind: 'part', type: local.type, origin, args: [found], index: 1 }));
    return items;
  };

  let values = collection.type.kind === 'set' ? convert(origin, listOf(element.type), collection) : collection;
  if (key) {
    const map = hold('map', collection);
    walk(key, call(origin, 'hashmap_keys', collection.type.args, map()));
    values = call(origin, 'hashmap_values', collection.type.args, map());
  }
  const count = call(origin, 'array_length', [element.type], walk(element, values)());
  // Once it has been stopped, the passes that are left do nothing.
  if (stop?.kind === 'local') before.push(assign(origin, stop.local, literal(origin, BOOL, false)));
  const whole = pass.concat(block);
  const guarded = stop ? [branch(origin, operation(origin, 'not', [stop]), whole)] : whole;
  return [...before, { kind: 'for', origin, count, index: counter, block: guarded }];
}

function call(origin: Origin, name: string, typeArgs: readonly Type[], ...args: Expression[]): Expression {
  const node = standardNodes.node(name);
  if (!node) throw new Error(`There is no standard node ${name}.`);
  const close = (hole: Type): Type =>
    typeArgs[node.generics.findIndex((generic) => generic.name === hole.name)] ?? hole;
  return { kind: 'apply', type: substitute(node.returns, close).runtime, origin, args, node, typeArgs };
}
