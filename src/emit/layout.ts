import type { Block, Body, Expression, For, Local, Program, Statement, Variable, WaitPoint } from '../ir/program.ts';
import { findSuspending, IdTable, isWaitPoint } from '../ir/suspension.ts';
import { bindingsOf, blocksOf, bodiesOf, forEachExpression, operandsOf, repeats, resultsOf } from '../ir/walk.ts';

/** A range of a body's points, which are counted from 0 in the order of the code. */
export interface Span {
  readonly start: number;
  end: number;
}

/** One call of a method of the runtime's `Layout`. Bytecode lists these, and generated Rust makes them. */
export type LayoutEntry = readonly [method: string, name: string, ...rest: (string | number | Span)[]];

/** What both back ends tell the world about a class's waits and types, so that it can save and reload them. */
export class ClassLayout {
  readonly entries: LayoutEntry[] = [];
  readonly kept: ReadonlyMap<Local, string>;
  private readonly points: Map<Statement, WaitPoint>;
  private readonly bodyNames = new Map<Body, string>();
  private readonly flags = new Map<string, Variable>();
  private readonly described = new Set<Local>();

  constructor(program: Program) {
    this.kept = program.waitMarks?.kept ?? new Map();
    this.points = new Map(program.waitMarks?.points);
    if (program.waitMarks) this.describeWaits(program);
    for (const { name, defaultVariant, variants } of program.dataTypes) {
      this.entries.push(['data_type', name, defaultVariant]);
      for (const variant of variants) {
        this.entries.push(['variant', variant.name]);
        for (const field of variant.fields) this.entries.push(['field', field.name, field.type.runtime.text]);
      }
    }
  }

  /** Undefined for a statement that cannot reach a wait. */
  pointOf(statement: Statement): WaitPoint | undefined {
    return isWaitPoint(statement) ? this.points.get(statement) : undefined;
  }

  /** The ids of a waiting loop's present index and of its number of passes. */
  countersOf({ origin, index }: For): readonly [index: string, passes: string] {
    return [this.kept.get(index) ?? `${origin.id}.${index.pin}`, `${origin.id}.passes`];
  }

  private describeWaits(program: Program): void {
    for (const variable of program.variables) {
      if (variable.origin && variable.purpose?.endsWith('_active')) this.flags.set(variable.origin.id, variable);
    }
    const names = new IdTable();
    const waiting = bodiesOf(program).filter(({ waits }) => waits);
    for (const body of waiting) {
      this.bodyNames.set(body, names.claim(body.kind === 'handler' ? body.name : `node ${body.origin.id}`));
    }
    for (const body of waiting) this.describeBody(body);
    for (const [local, id] of this.kept) {
      if (local.reads === 0) this.entries.push(['unused', id]);
      else if (!this.described.has(local)) this.entries.push(['value', id, local.type.text, { start: 0, end: 0 }]);
    }
  }

  private nameOf(body: Body): string {
    return this.bodyNames.get(body) ?? body.origin.id;
  }

  private describeBody(body: Body): void {
    const { entries } = this;
    const suspending = findSuspending(body);
    let count = 0;
    /** For each loop around the present statement, the spans that last until it ends. */
    const loops: Set<Span>[] = [];
    const lives = new Map<Local, { readonly span: Span; readonly loops: number; reads: number }>();

    const noteSet = (local: Local): void => {
      const id = this.kept.get(local);
      if (id === undefined || local.reads === 0 || lives.has(local)) return;
      const span = { start: count, end: count };
      lives.set(local, { span, loops: loops.length, reads: 0 });
      this.described.add(local);
      entries.push(['value', id, local.type.text, span]);
    };
    const noteRead = (expression: Expression): void => {
      const life = expression.kind === 'local' ? lives.get(expression.local) : undefined;
      if (!life) return;
      life.reads++;
      life.span.end = count;
      loops[life.loops]?.add(life.span);
    };
    const visit = (block: Block, flagged?: Variable): void => {
      for (const statement of block) {
        const span = { start: count, end: count };
        const isLoop = repeats(statement);
        if (statement.kind === 'while') loops.push(new Set());
        for (const operand of operandsOf(statement)) forEachExpression(operand, noteRead);
        if (isLoop && statement.kind !== 'while') loops.push(new Set());
        const flag = isBusy(statement) ? this.flags.get(statement.origin.id) : undefined;
        if (flag && flag !== flagged) entries.push(['flag', flag.id, span]);
        if (statement.kind === 'for' && suspending.has(statement)) {
          for (const id of this.countersOf(statement)) entries.push(['value', id, 'i64', span]);
        }
        if (isWaitPoint(statement)) {
          this.describePoint(statement);
          count++;
        }
        for (const [arm, inner] of blocksOf(statement).entries()) {
          bindingsOf(statement, arm).forEach(noteSet);
          visit(inner, flag);
        }
        for (const lasting of (isLoop && loops.pop()) || []) lasting.end = count;
        span.end = count;
        resultsOf(statement).forEach(noteSet);
      }
    };

    entries.push(['body', this.nameOf(body)]);
    if (body.kind === 'handler') body.params.forEach(noteSet);
    visit(body.block);
    // A value that another body reads may be needed at any later point.
    for (const [local, { span, reads }] of lives) if (reads < local.reads) span.end = count;
  }

  private describePoint(statement: Statement): void {
    if (statement.kind === 'gosub') {
      const routine = this.nameOf(statement.routine);
      // A piece of a long body has no mark. What is last in the piece was last in the whole.
      const { id } = this.points.getOrInsert(statement, { id: routine, isLast: true });
      this.entries.push(['merge', id, routine]);
      return;
    }
    const { id } = this.points.getOrInsert(statement, { id: statement.origin.id, isLast: false });
    if (statement.kind === 'dispatch') this.entries.push(['dispatch', id]);
    else this.entries.push([statement.kind === 'wait' && statement.until === 'task' ? 'task' : 'wait', id]);
  }
}

/** Whether a delay or a loop that this statement belongs to is busy for as long as the statement runs. */
function isBusy({ kind }: Statement): boolean {
  return kind === 'wait' || kind === 'while';
}
