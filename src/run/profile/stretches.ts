import { costlyNodesOf, isMark, STRETCH_RANGE } from '../../ir/marks.ts';
import type { Block, Body, Handler, Origin, Program, Statement } from '../../ir/program.ts';
import { blocksOf, forEachExpression, operandsOf } from '../../ir/walk.ts';

/** What one mark of a class's code stands for. */
export interface Stretch {
  /** Code that several handlers share is counted under the first that reaches it. */
  readonly handler: Handler;
  /** The loops and branches that it runs inside, outermost first. */
  readonly around: readonly Origin[];
  /** It is the first of its handler, so its visits are the handler's calls. */
  readonly isStart: boolean;
  readonly statements: Statement[];
  /** Statements under a branch of a tight loop. They share its time, and nothing counts how often they run. */
  readonly uncounted: Statement[];
}

/** Reads the stretches back out of code that `insertMarks` has cut, by their indexes. */
export function stretchesOf(program: Program): { checksum: number | undefined; stretches: Map<number, Stretch> } {
  const stretches = new Map<number, Stretch>();
  let checksum: number | undefined;
  // A map's iterator also visits what is added on the way.
  const bodies = new Map<Body, Pick<Stretch, 'handler' | 'around'>>(
    program.handlers.map((handler) => [handler, { handler, around: [] }]),
  );

  const visit = (block: Block, handler: Handler, around: readonly Origin[]): void => {
    let current: Stretch | undefined;
    let isTightLoop = false;
    for (const statement of block) {
      if (isMark(statement)) {
        const [id, visits] = statement.args;
        const number = id?.kind === 'literal' ? Number(id.value) : 0;
        checksum = Math.floor(number / STRETCH_RANGE);
        isTightLoop = visits?.kind !== 'literal';
        const isStart = statement === handler.block[0];
        current = {
          handler,
          around: isTightLoop ? [...around, statement.origin] : around,
          isStart,
          statements: [],
          uncounted: [],
        };
        stretches.set(number % STRETCH_RANGE, current);
      } else if (current && isTightLoop) {
        addTight(blocksOf(statement).flat(), current.statements, current);
      } else {
        current?.statements.push(statement);
        if (statement.kind === 'gosub') bodies.getOrInsert(statement.routine, { handler, around });
        const inside = around.at(-1) === statement.origin ? around : [...around, statement.origin];
        for (const inner of blocksOf(statement)) visit(inner, handler, inside);
      }
    }
  };
  for (const [{ block }, { handler, around }] of bodies) visit(block, handler, around);
  return { checksum, stretches };
}

function addTight(statements: readonly Statement[], into: Statement[], stretch: Stretch): void {
  for (const statement of statements) {
    into.push(statement);
    addTight(blocksOf(statement).flat(), stretch.uncounted, stretch);
  }
}

/** The nodes that do something in these statements. Literals and reads of locals are left out, since they cost nothing. */
export function nodesOf(statements: readonly Statement[]): Set<Origin> {
  const nodes = new Set<Origin>();
  for (const statement of statements) {
    if (statement.kind !== 'gosub') nodes.add(statement.origin);
    for (const operand of operandsOf(statement)) {
      forEachExpression(operand, ({ kind, origin }) => {
        if (kind !== 'literal' && kind !== 'local') nodes.add(origin);
      });
    }
  }
  return nodes;
}

/** The nodes that share a stretch's time evenly: its costly ones, or else all of them. */
export function payersOf({ statements, uncounted, handler }: Stretch): Origin[] {
  const costly = new Set(statements.flatMap(costlyNodesOf));
  const payers = costly.size > 0 ? costly : nodesOf([...statements, ...uncounted]);
  return payers.size > 0 ? [...payers] : [handler.origin];
}
