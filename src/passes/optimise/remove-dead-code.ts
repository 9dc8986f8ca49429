import type { Assign, Block, Expression, Local, Program, Statement } from '../../ir/program.ts';
import {
  argumentsOf,
  blocksOf,
  bodiesOf,
  LARGEST_EXPRESSION,
  operandsOf,
  replaceOperand,
  sizeOf,
} from '../../ir/walk.ts';

/** Drops values that nothing reads and branches that do nothing, and inlines a temporary into its one reader. */
export function removeDeadCode(program: Program): void {
  const unread = new Pruner(new Set()).prune(program);
  if (unread.size > 0) new Pruner(unread).prune(program);
}

/**
 * Walks each block backwards, and counts the reads in the statements that it keeps. A temporary is read only after the
 * statement that sets it, so its count is complete when the walk gets there. Any other local may be read anywhere, so
 * the code that sets it can be dropped only by a second walk.
 */
class Pruner {
  private readonly reads = new Map<Local, number>();
  private readonly assumedRead = new Set<Local>();
  private readonly knownUnread: ReadonlySet<Local>;

  constructor(knownUnread: ReadonlySet<Local>) {
    this.knownUnread = knownUnread;
  }

  /** Returns the locals that were kept in case something read them, and that nothing does. */
  prune(program: Program): Set<Local> {
    for (const body of bodiesOf(program)) this.pruneBlock(body.block);
    return this.assumedRead.difference(this.reads);
  }

  private pruneBlock(block: Block): void {
    let kept = block.length;
    for (let index = block.length - 1, statement = block.at(-1); statement; statement = block[--index]) {
      if (this.keeps(statement, block[kept])) block[--kept] = statement;
    }
    if (kept > 0) block.splice(0, kept);
  }

  private keeps(statement: Statement, next: Statement | undefined): boolean {
    switch (statement.kind) {
      case 'store':
        this.countReads(statement.value);
        return true;
      case 'assign': {
        const { local, value } = statement;
        if (!this.isRead(local)) return false;
        this.countReads(value);
        return !(next && local.storage === 'block' && this.reads.get(local) === 1 && inlineInto(next, statement));
      }
      case 'call':
        if (statement.result && !this.isRead(statement.result)) statement.result = null;
        break;
      case 'if':
      case 'switch': {
        const arms = blocksOf(statement);
        for (const arm of arms) this.pruneBlock(arm);
        if (arms.every((arm) => arm.length === 0)) return false;
        this.countOperands(statement);
        return true;
      }
      default:
    }
    // The operands come first, because the condition of a `while` reads what its head sets. A loop stays even if it
    // is empty, because its passes count against the budget.
    this.countOperands(statement);
    for (const inner of blocksOf(statement)) this.pruneBlock(inner);
    return true;
  }

  private isRead(local: Local): boolean {
    if (local.storage === 'block') return this.reads.has(local);
    if (this.knownUnread.has(local)) return false;
    this.assumedRead.add(local);
    return true;
  }

  private countOperands(statement: Statement): void {
    for (const operand of operandsOf(statement)) this.countReads(operand);
  }

  private countReads(expression: Expression): void {
    if (expression.kind === 'local') {
      this.reads.set(expression.local, (this.reads.get(expression.local) ?? 0) + 1);
      return;
    }
    const args = argumentsOf(expression);
    if (args) for (const arg of args) this.countReads(arg);
  }
}

function inlineInto(reader: Statement, temporary: Assign): boolean {
  // A `while` evaluates its condition again and again.
  if (reader.kind === 'while') return false;
  const room = LARGEST_EXPRESSION - sizeOf(temporary.value);
  return operandsOf(reader).some((operand, index) => {
    const replaced = (operand.kind === 'local' || sizeOf(operand) <= room) && substitute(operand, temporary);
    if (replaced) replaceOperand(reader, index, replaced);
    return replaced;
  });
}

/** The expression with the temporary's value in place of its read, or undefined if it does not read the temporary. */
function substitute(expression: Expression, temporary: Assign): Expression | undefined {
  if (expression.kind === 'local') return expression.local === temporary.local ? temporary.value : undefined;
  const isFound = argumentsOf(expression)?.some((arg, index, args) => {
    const replaced = substitute(arg, temporary);
    if (replaced) args[index] = replaced;
    return replaced;
  });
  return isFound ? expression : undefined;
}
