import type { Block, Expression, Statement, Variable } from '../../ir/program.ts';
import { argumentsOf, forEachStatement } from '../../ir/walk.ts';

/** Keeps track, during a walk in program order, of when each variable may last have changed. */
export class Disturbances {
  /** Counts the statements that may have changed something. */
  now = 0;
  private readonly writtenAt = new Map<Variable, number>();
  /** When other code last had the chance to write any variable. */
  private yieldedAt = 0;

  /** Notes a statement, but not those inside it. */
  note(statement: Statement): void {
    const { kind } = statement;
    if (kind === 'store') this.writtenAt.set(statement.variable, ++this.now);
    else if (kind === 'wait' || kind === 'dispatch' || kind === 'gosub') this.yieldedAt = ++this.now;
  }

  noteAll(block: Block): void {
    forEachStatement(block, (statement) => this.note(statement));
  }

  /** Whether an expression would now give what it gave at an earlier time. */
  isUnchanged(expression: Expression, since: number): boolean {
    switch (expression.kind) {
      case 'variable':
        return Math.max(this.yieldedAt, this.writtenAt.get(expression.variable) ?? 0) <= since;
      case 'now':
        return this.yieldedAt <= since;
      case 'local':
        return expression.local.storage === 'block';
      default:
        return argumentsOf(expression)?.every((arg) => this.isUnchanged(arg, since)) ?? true;
    }
  }
}
