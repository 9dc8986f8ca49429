import type { Block, Body, Statement } from './program.ts';
import { blocksOf } from './walk.ts';

/** The statements of a body that can reach a wait. Needs `linkBodies` to have run. */
export function findSuspending(body: Body): Set<Statement> {
  const found = new Set<Statement>();
  const search = (block: Block): boolean => {
    let any = false;
    for (const statement of block) {
      let waits = isWaitPoint(statement) || statement.kind === 'while';
      for (const inner of blocksOf(statement)) waits = search(inner) || waits;
      if (waits) found.add(statement);
      any ||= waits;
    }
    return any;
  };
  search(body.block);
  return found;
}

/** Whether an invocation can be suspended at this very statement, rather than in one of its blocks. */
export function isWaitPoint(statement: Statement): boolean {
  switch (statement.kind) {
    case 'wait':
      return true;
    case 'dispatch':
      return statement.handler.waits;
    case 'gosub':
      return statement.routine.waits;
    default:
      return false;
  }
}

/** Hands out ids. One that is asked for again gets `#2`, `#3` and so on. */
export class IdTable {
  private readonly counts = new Map<string, number>();

  claim(id: string): string {
    const count = (this.counts.get(id) ?? 0) + 1;
    this.counts.set(id, count);
    return count === 1 ? id : this.claim(`${id}#${count}`);
  }
}
