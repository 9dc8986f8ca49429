import type { Block, Body, For, Statement } from '../../ir/program.ts';
import { blocksOf } from '../../ir/walk.ts';

/** The fewest instructions that some code runs. */
interface Cost {
  /** Before its first wait, or in all if it cannot wait. */
  readonly first: number;
  /** After its last wait. Null if it cannot wait. */
  readonly last: number | null;
}

const FREE: Cost = { first: 0, last: null };
/** Each pass adds to the counter, compares it and branches. */
const LOOP_STEP = 3;
/** Calls are followed this deep, and any below are taken to be free. */
const MAX_CALL_DEPTH = 32;

/** Finds the loops that cannot end within the engine's budget of instructions between two waits. */
export class BudgetCheck {
  /** With the fewest instructions that have run when each ends. */
  readonly overruns = new Map<For, number>();
  private readonly bodies = new Map<Body, Cost>();
  private depth = 0;
  private readonly budget: number;
  private readonly sizes: ReadonlyMap<Statement, number>;

  /** `sizes` has the instructions that each statement runs itself, without its blocks, where that was measured. */
  constructor(budget: number, sizes: ReadonlyMap<Statement, number>) {
    this.budget = budget;
    this.sizes = sizes;
  }

  body(body: Body): Cost {
    const known = this.bodies.get(body);
    const unknown = body.waits ? { first: 0, last: 0 } : FREE;
    if (known || this.depth === MAX_CALL_DEPTH) return known ?? unknown;
    // This answers a recursive call.
    this.bodies.set(body, unknown);
    this.depth++;
    const cost = this.block(body.block);
    this.depth--;
    this.bodies.set(body, cost);
    return cost;
  }

  private block(block: Block): Cost {
    let beforeWait: number | null = null;
    let run = 0;
    for (const statement of block) {
      const [wasWithin, found] = [run <= this.budget, this.overruns.size];
      const { first, last } = this.statement(statement);
      run += first;
      const isToBlame = statement.kind === 'for' && wasWithin && found === this.overruns.size;
      if (isToBlame && run > this.budget) this.overruns.set(statement, run);
      if (last === null) continue;
      beforeWait ??= run;
      run = last;
    }
    return beforeWait === null ? { first: run, last: null } : { first: beforeWait, last: run };
  }

  private statement(statement: Statement): Cost {
    const own = this.sizes.get(statement) ?? Number(statement.kind !== 'assign' && statement.kind !== 'gosub');
    const after = ({ first, last }: Cost): Cost => ({ first: own + first, last });
    if (statement.kind === 'gosub') return after(this.body(statement.routine));
    if (statement.kind === 'dispatch') return after(this.body(statement.handler));
    const inner = blocksOf(statement).map((block) => this.block(block));
    if (statement.kind === 'wait' || inner.some(({ last }) => last !== null)) return { first: 0, last: 0 };
    const cheapest = inner.reduce((least, { first }) => Math.min(least, first), inner[0]?.first ?? 0);
    switch (statement.kind) {
      case 'for': {
        const passes = statement.count.kind === 'literal' ? Math.max(0, Number(statement.count.value)) : 0;
        return { first: passes * (LOOP_STEP + cheapest), last: null };
      }
      case 'if':
        return after({ first: cheapest, last: null });
      case 'switch':
        return { first: cheapest, last: null };
      default:
        return inner.length === 0 ? after(FREE) : FREE;
    }
  }
}
