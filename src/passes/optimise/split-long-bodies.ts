import { gosub, makeRoutine } from '../../ir/construct.ts';
import type { Block, Program, Routine, Statement } from '../../ir/program.ts';
import { blocksOf, bodiesOf, replaceStatements } from '../../ir/walk.ts';

/** rustc's time grows faster than a function's length, so no block is left with more statements than this. */
const LONGEST_BLOCK = 300;
/** A piece may be longer by this much, so that a temporary stays with the statement that reads it. */
const OVERRUN = 30;

/** Moves runs of statements out of very long blocks into routines. */
export function splitLongBodies(program: Program): void {
  const pieces: Routine[] = [];
  for (const body of bodiesOf(program)) shorten(body.block, pieces);
  if (pieces.length > 0) program.routines = [...program.routines, ...pieces];
}

/** Gives the number of statements that are left in the block, at any depth. */
function shorten(block: Block, pieces: Routine[]): number {
  let total = 0;
  for (const statement of block) total += lengthOf(statement, pieces);
  if (total <= LONGEST_BLOCK) return total;

  const calls: Block = [];
  let piece: Block = [];
  let length = 0;
  for (const [index, statement] of block.entries()) {
    piece.push(statement);
    length += lengthOf(statement, pieces);
    const isFull = length >= LONGEST_BLOCK + (statement.kind === 'assign' ? OVERRUN : 0);
    if (!isFull && index < block.length - 1) continue;
    const routine = makeRoutine((piece[0] ?? statement).origin, piece);
    pieces.push(routine);
    calls.push(gosub(routine.origin, routine));
    piece = [];
    length = 0;
  }
  replaceStatements(block, calls);
  return shorten(block, pieces);
}

function lengthOf(statement: Statement, pieces: Routine[]): number {
  const { kind } = statement;
  if (kind === 'store' || kind === 'assign' || kind === 'call') return 1;
  let length = 1;
  for (const inner of blocksOf(statement)) length += shorten(inner, pieces);
  return length;
}
