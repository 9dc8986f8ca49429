import { ownsMemory } from '../../graph/types.ts';
import type {
  Block,
  Expression,
  Local,
  Part,
  Program,
  ReadLocal,
  ReadVariable,
  Statement,
  Variable,
} from '../../ir/program.ts';
import { allBindingsOf, argumentsOf, blocksOf, bodiesOf, operandsOf, repeats, resultsOf } from '../../ir/walk.ts';

/** Which parts of a local are still to be read, a bit for each part of a tuple. */
type Parts = number;
const WHOLE: Parts = -1;
const MOST_PARTS = 31;

/** A read after which nothing reads the same value, unless a loop comes round to it again. */
interface Candidate {
  readonly read: ReadLocal | Part;
  readonly loops: number;
}

/**
 * Marks the reads that may move a string or a collection instead of cloning it. It walks each body backwards, and keeps
 * what is live: what some path from here still reads. Runs after `placeLocals`.
 */
export function markMoves(program: Program): void {
  for (const body of bodiesOf(program)) {
    const liveness = new Liveness();
    liveness.visitBlock(body.block);
    if (body.kind === 'handler') liveness.define(body.params);
  }
}

class Liveness {
  private readonly live = new Map<Local, Parts>();
  /** Each change to `live` with the value before it, so that one arm of a branch can be undone for the next. */
  private readonly trail: [local: Local, before: Parts][] = [];
  private readonly candidates = new Map<Local, Candidate[]>();
  /** The variables that are stored before anything can read them, fail, or let other code run. */
  private readonly overwritten = new Set<Variable>();
  /** The reads of the present statement. */
  private readonly reads: (ReadLocal | ReadVariable | Part)[] = [];
  private loops = 0;

  visitBlock(block: Block): void {
    this.forgetStores();
    for (let index = block.length - 1, statement = block.at(-1); statement; statement = block[--index]) {
      this.visitStatement(statement);
    }
    this.forgetStores();
  }

  /** The walk has come to where the locals are set. A read in a loop that they are set outside of runs again. */
  define(locals: readonly Local[]): void {
    if (this.candidates.size === 0) return;
    for (const local of locals) {
      for (const { read, loops } of this.candidates.get(local) ?? []) read.last = loops === this.loops;
      this.candidates.delete(local);
    }
  }

  private visitStatement(statement: Statement): void {
    this.define(resultsOf(statement));
    if (statement.kind === 'store') {
      if (statement.limitsPush) this.forgetStores();
      if (ownsMemory(statement.variable.type)) this.overwritten.add(statement.variable);
    } else if (statement.kind === 'while') {
      this.loops++;
      this.visitBlock(statement.block);
      this.visitOperands(statement);
      this.visitBlock(statement.head);
      this.loops--;
      return;
    } else if (statement.kind !== 'assign') {
      this.forgetStores();
      this.loops += Number(repeats(statement));
      this.visitArms(blocksOf(statement));
      this.define(allBindingsOf(statement));
      this.loops -= Number(repeats(statement));
    }
    this.visitOperands(statement);
  }

  /** A value that one arm reads last may be moved there, whatever the other arms do. */
  private visitArms(arms: readonly Block[]): void {
    const start = this.trail.length;
    const liveInArms: [Local, Parts][] = [];
    for (const arm of arms) {
      this.visitBlock(arm);
      for (const [local, before] of this.trail.splice(start).reverse()) {
        liveInArms.push([local, this.live.get(local) ?? 0]);
        this.live.set(local, before);
      }
    }
    for (const [local, parts] of liveInArms) this.enliven(local, parts);
  }

  private visitOperands(statement: Statement): void {
    const { reads } = this;
    for (const operand of operandsOf(statement)) this.collect(operand);
    if (reads.length === 0) return;
    // The order within a statement is the back end's to choose, so a value that it reads twice cannot move.
    for (const [source, group] of Map.groupBy(reads.splice(0), sourceOf)) {
      for (const read of group) {
        if (read.kind === 'variable') read.last = this.overwritten.delete(read.variable) && group.length === 1;
        else if (source && 'storage' in source) this.readLocal(source, read, group.length === 1);
      }
    }
  }

  private readLocal(local: Local, read: ReadLocal | Part, isAlone: boolean): void {
    const parts = read.kind === 'part' ? 1 << read.index : WHOLE;
    if (isAlone && ((this.live.get(local) ?? 0) & parts) === 0) {
      this.candidates.getOrInsert(local, []).push({ read, loops: this.loops });
    }
    this.enliven(local, parts);
  }

  private collect(expression: Expression): void {
    if (expression.kind === 'variable') {
      if (this.overwritten.has(expression.variable)) this.reads.push(expression);
    } else if (expression.kind === 'local') {
      if (isFollowed(expression.local)) this.reads.push(expression);
    } else if (expression.kind === 'part' && isPartOfFollowed(expression)) this.reads.push(expression);
    else for (const arg of argumentsOf(expression) ?? []) this.collect(arg);
  }

  private enliven(local: Local, parts: Parts): void {
    const before = this.live.get(local) ?? 0;
    if ((before | parts) === before) return;
    this.trail.push([local, before]);
    this.live.set(local, before | parts);
  }

  private forgetStores(): void {
    if (this.overwritten.size > 0) this.overwritten.clear();
  }
}

function isFollowed({ storage, type }: Local): boolean {
  return storage === 'block' && ownsMemory(type);
}

function isPartOfFollowed({ args: [whole], index }: Part): boolean {
  return whole.kind === 'local' && whole.type.kind === 'tuple' && index < MOST_PARTS && isFollowed(whole.local);
}

function sourceOf(read: Expression): Local | Variable | undefined {
  if (read.kind === 'part') return sourceOf(read.args[0]);
  return read.kind === 'local' ? read.local : read.kind === 'variable' ? read.variable : undefined;
}
