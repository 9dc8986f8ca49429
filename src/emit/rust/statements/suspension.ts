import { ownsMemory } from '../../../graph/types.ts';
import type { Block, Body, Expression, Local, Statement } from '../../../ir/program.ts';
import { blocksOf, forEachExpression, operandsOf, resultsOf } from '../../../ir/walk.ts';
import type { ScopeState } from '../method.ts';

/** A value that more frames than this would hand on goes in the scope's struct, so that the code's size is linear. */
const MAX_HANDOVERS = 4;

/** The statements of a body that can reach a wait. */
export function findSuspending(body: Body): Set<Statement> {
  const found = new Set<Statement>();
  const search = (block: Block): boolean => {
    let any = false;
    for (const statement of block) {
      let waits = waitsItself(statement);
      for (const inner of blocksOf(statement)) waits = search(inner) || waits;
      if (waits) found.add(statement);
      any ||= waits;
    }
    return any;
  };
  search(body.block);
  return found;
}

function waitsItself(statement: Statement): boolean {
  switch (statement.kind) {
    case 'wait':
    case 'while':
      return true;
    case 'dispatch':
      return statement.handler.waits;
    case 'gosub':
      return statement.routine.waits;
    default:
      return false;
  }
}

/**
 * Moves to the scope's struct the locals of a waiting body that its frames cannot simply hold: those that are set more
 * than once, those that a frame would have to clone, and those that stay live for long.
 */
export function spillLocals(body: Body, suspending: ReadonlySet<Statement>, scope: ScopeState): void {
  /** The resume points passed so far, and how many there were when each local was set. */
  let points = 0;
  const births = new Map<Local, number>();
  let loopStart = 0;

  const noteRead = (expression: Expression): void => {
    if (expression.kind !== 'local') return;
    const { local } = expression;
    const birth = births.get(local) ?? 0;
    const needsClone = points > birth && ownsMemory(local.type) && (local.reads > 1 || loopStart > birth);
    if (local.storage === 'body' || needsClone || points - birth > MAX_HANDOVERS) scope.spilled[local.index] = true;
  };

  const visit = (block: Block): void => {
    for (const statement of block) {
      const suspends = suspending.has(statement);
      const outerLoop = loopStart;
      if (statement.kind === 'while') {
        loopStart = ++points;
        visit(statement.head);
        forEachExpression(statement.condition, noteRead);
        visit(statement.block);
      } else {
        for (const operand of operandsOf(statement)) forEachExpression(operand, noteRead);
        if (statement.kind === 'for') {
          if (suspends) loopStart = ++points;
          births.set(statement.index, points);
        }
        for (const inner of blocksOf(statement)) visit(inner);
      }
      loopStart = outerLoop;
      if (suspends) points++;
      for (const result of resultsOf(statement)) births.set(result, points);
    }
  };
  visit(body.block);
}
