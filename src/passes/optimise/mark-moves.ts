import { ownsMemory } from '../../graph/types.ts';
import type { Block, Expression, Local, Program, ReadLocal, ReadVariable, Statement, Store } from '../../ir/program.ts';
import { argumentsOf, blocksOf, bodiesOf, operandsOf, repeats, resultsOf } from '../../ir/walk.ts';

/** The latest read of a local so far. */
interface Life {
  /** How many loops enclose the statement that sets it. A read inside a further one runs again. */
  readonly loops: number;
  read: ReadLocal | null;
  statement: Statement | null;
}

/** Marks the reads that may move a string or a collection instead of cloning it. Runs after `placeLocals`. */
export function markMoves(program: Program): void {
  for (const body of bodiesOf(program)) {
    const marker = new MoveMarker();
    if (body.kind === 'handler') marker.begin(body.params, 0);
    marker.visitBlock(body.block, 0);
  }
}

class MoveMarker {
  private readonly lives = new Map<Local, Life>();
  /** Reads of followed locals that are still to come. While there are none, expressions need no visit. */
  private unread = 0;

  begin(locals: readonly Local[], loops: number): void {
    for (const local of locals) {
      if (local.storage !== 'block' || !ownsMemory(local.type)) continue;
      this.lives.set(local, { loops, read: null, statement: null });
      this.unread += local.reads;
    }
  }

  visitBlock(block: Block, loops: number): void {
    for (let index = 0; index < block.length; index++) {
      const statement = block[index]!;
      const isWhile = statement.kind === 'while';
      if (isWhile) this.visitBlock(statement.head, loops + 1);
      if (this.unread > 0) {
        for (const operand of operandsOf(statement)) this.visit(operand, statement, loops + Number(isWhile));
      }
      if (statement.kind === 'store') {
        if (ownsMemory(statement.variable.type)) moveOutOfVariable(block, index);
        continue;
      }
      const inside = loops + Number(repeats(statement));
      for (const inner of isWhile ? [statement.block] : blocksOf(statement)) this.visitBlock(inner, inside);
      this.begin(resultsOf(statement), loops);
    }
  }

  private visit(expression: Expression, statement: Statement, loops: number): void {
    if (expression.kind !== 'local') {
      const args = argumentsOf(expression);
      if (args) for (const arg of args) this.visit(arg, statement, loops);
      return;
    }
    const life = this.lives.get(expression.local);
    if (!life) return;
    this.unread--;
    if (life.read) life.read.last = false;
    expression.last = life.loops === loops && life.statement !== statement;
    life.read = expression;
    life.statement = statement;
  }
}

/**
 * In `list = push(list, x)` the old list is never seen again, since an expression cannot fail half way. The same holds
 * for its last read among the temporaries just before the store.
 */
function moveOutOfVariable(block: Block, storeIndex: number): void {
  const { variable, value } = block[storeIndex] as Store;
  const reads: ReadVariable[] = [];
  const collect = (expression: Expression): void => {
    if (expression.kind === 'variable' && expression.variable === variable) reads.push(expression);
    else argumentsOf(expression)?.forEach(collect);
  };
  collect(value);
  for (let index = storeIndex - 1; reads.length === 0 && index >= 0; index--) {
    const earlier = block[index]!;
    if (earlier.kind !== 'assign') break;
    collect(earlier.value);
  }
  if (reads.length === 1) reads[0]!.last = true;
}
