import { INT } from '../../graph/types.ts';
import { assign, literal, makeLocal, readLocal } from '../../ir/construct.ts';
import { costlyNodesOf, STRETCH_RANGE } from '../../ir/marks.ts';
import type { Block, Expression, Origin, Program, Statement } from '../../ir/program.ts';
import { blocksOf, bodiesOf, forEachStatement, replaceStatements } from '../../ir/walk.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';

/** With the index below it, a checksum in this range keeps a mark's argument a safe integer. */
const CHECKSUM_RANGE = 2 ** 20;

/**
 * Cuts the code into stretches for the profiler. Each costly statement is a stretch of its own, and cheap ones that run
 * in a row share one. A loop of only cheap statements is one stretch that is marked once for all its passes, since a
 * mark in each pass would cost as much as the pass.
 */
export function insertMarks(program: Program, node: NodeMetadata): void {
  const base = checksumOf(program) * STRETCH_RANGE;
  let count = 0;
  const mark = (origin: Origin, visits: Expression = literal(origin, INT, 1)): Statement => {
    const args = [literal(origin, INT, base + count++), visits];
    return { kind: 'call', origin, node, typeArgs: [], args, result: null, fired: null };
  };

  const markBlock = (block: Block): void => {
    const marked: Block = [];
    let isStretchOpen = false;
    for (const statement of block) {
      const { origin } = statement;
      const isCostly = costlyNodesOf(statement).length > 0;
      if (!isStretchOpen || isCostly) marked.push(mark(origin));
      if (statement.kind === 'for' && statement.block.length > 0 && isTight(statement.block)) {
        const passes = makeLocal(INT, origin, 'count');
        marked.push(assign(origin, passes, statement.count), mark(origin, readLocal(origin, passes)));
        statement.count = readLocal(origin, passes);
      } else {
        for (const inner of blocksOf(statement)) markBlock(inner);
      }
      marked.push(statement);
      isStretchOpen = !isCostly && isStraight(statement);
    }
    replaceStatements(block, marked);
  };
  for (const { block } of bodiesOf(program)) markBlock(block);
}

/** No other marked code runs between its start and the next statement. */
function isStraight({ kind }: Statement): boolean {
  return kind === 'assign' || kind === 'store' || kind === 'call';
}

function isTight(block: Block): boolean {
  return block.every(
    (statement) =>
      (isStraight(statement) || statement.kind === 'if' || statement.kind === 'switch') &&
      costlyNodesOf(statement).length === 0 &&
      blocksOf(statement).every(isTight),
  );
}

/** It changes when the stretches would stand for other nodes, so that an old recording is not laid over new code. */
function checksumOf(program: Program): number {
  let hash = 0;
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, ({ kind, origin }) => {
      for (const character of `${kind}${origin.nodeType}${origin.id}`)
        hash = Math.imul(hash ^ character.charCodeAt(0), 0x1000193);
    });
  }
  return (hash >>> 8) % CHECKSUM_RANGE;
}
