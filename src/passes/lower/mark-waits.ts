import type { Block, Body, Expression, Local, Program, Statement, WaitPoint } from '../../ir/program.ts';
import { findSuspending, IdTable, isWaitPoint } from '../../ir/suspension.ts';
import { bindingsOf, blocksOf, bodiesOf, forEachExpression, operandsOf, repeats, resultsOf } from '../../ir/walk.ts';
import { countWaitingLoops } from './count-waiting-loops.ts';
import { linkBodies } from './link-bodies.ts';

const NO_STATEMENTS: ReadonlySet<Statement> = new Set();

/**
 * Names the places at which an invocation can be suspended, and the values that it holds there.
 *
 * A save from optimised code must load in unoptimised code and the reverse. So this runs before the optimiser, and
 * makes those values shared, which keeps them from being folded or inlined.
 */
export function markWaits(program: Program): void {
  if (!bodiesOf(program).some(({ block }) => holdsWait(block))) return;
  linkBodies(program);
  for (const body of bodiesOf(program)) if (body.waits) countWaitingLoops(body);
  const marker = new WaitMarker();
  for (const body of bodiesOf(program)) marker.visitBody(body);
  for (const local of marker.kept.keys()) local.storage = 'shared';
  program.waitMarks = { kept: marker.kept, points: marker.points };
}

/** `placeLocals` derives each local's storage from where it is used, and knows nothing of waits. */
export function shareKeptLocals({ waitMarks, scopes }: Program): void {
  if (!waitMarks) return;
  for (const { locals, handlers } of scopes) {
    if (!handlers.some(({ waits }) => waits)) continue;
    for (const local of locals) if (local.storage === 'body' || waitMarks.kept.has(local)) local.storage = 'shared';
  }
}

function holdsWait(block: Block): boolean {
  for (const statement of block) {
    const { kind } = statement;
    if (kind === 'store' || kind === 'assign' || kind === 'call') continue;
    if (kind === 'wait' || blocksOf(statement).some(holdsWait)) return true;
  }
  return false;
}

class WaitMarker {
  readonly kept = new Map<Local, string>();
  readonly points = new Map<Statement, WaitPoint>();
  private readonly valueIds = new IdTable();
  private readonly pointIds = new IdTable();
  private suspending = NO_STATEMENTS;
  /** Code between two waits is one stretch. This is the stretch in which each local of the body was set. */
  private readonly births = new Map<Local, number>();
  private stretches = 0;

  visitBody(body: Body): void {
    this.suspending = body.waits ? findSuspending(body) : NO_STATEMENTS;
    this.births.clear();
    const stretch = ++this.stretches;
    if (body.kind === 'handler') for (const param of body.params) this.births.set(param, stretch);
    this.visitBlock(body.block, stretch, body.origin.id, true);
  }

  /** `holder` names the block. It `endsBody` if nothing of the body runs after it. */
  private visitBlock(block: Block, firstStretch: number, holder: string, endsBody: boolean): void {
    let stretch = firstStretch;
    for (const statement of block) {
      const isLast = endsBody && statement === block.at(-1);
      const suspends = this.suspending.has(statement);
      const inner = suspends && repeats(statement) ? ++this.stretches : stretch;
      if (statement.kind !== 'while') this.visitOperands(statement, stretch);
      if (isWaitPoint(statement)) {
        const id = statement.kind === 'gosub' ? `${holder}>${statement.origin.id}` : statement.origin.id;
        this.points.set(statement, { id: this.pointIds.claim(id), isLast });
      }
      for (const [arm, arms] of blocksOf(statement).entries()) {
        for (const local of bindingsOf(statement, arm)) this.births.set(local, inner);
        this.visitBlock(arms, inner, `${statement.origin.id}.${arm}`, isLast && !repeats(statement));
      }
      if (statement.kind === 'while') this.visitOperands(statement, inner);
      if (suspends) stretch = ++this.stretches;
      for (const local of resultsOf(statement)) this.births.set(local, stretch);
    }
  }

  private visitOperands(statement: Statement, stretch: number): void {
    const visit = (expression: Expression): void => {
      if (expression.kind !== 'local' || this.kept.has(expression.local)) return;
      const { local } = expression;
      // Lowering gives `body` storage to an output that is read anywhere but plainly after its node.
      if (local.storage === 'body' || (this.births.get(local) ?? stretch) !== stretch) {
        this.kept.set(local, this.valueIds.claim(`${local.origin.id}.${local.pin}`));
      }
    };
    for (const operand of operandsOf(statement)) forEachExpression(operand, visit);
  }
}
