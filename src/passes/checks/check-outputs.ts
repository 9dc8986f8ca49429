import { foreignParameter, outputNotReady } from '../../diagnostics/catalogue/passes.ts';
import type { Block, Body, Expression, Local, Program, ReadLocal, Routine, Statement } from '../../ir/program.ts';
import { bindingsOf, blocksOf, forEachExpression, operandsOf, resultsOf } from '../../ir/walk.ts';
import type { Findings } from '../findings.ts';
import type { Wire } from '../flat-graph.ts';

/**
 * Reports each read of an exec node's output, or of an event's parameter, that some path reaches before it is set.
 * Only the locals that lowering was in doubt about are tracked, each as one bit. Runs after `linkBodies`, and before
 * the optimiser, so that the optimiser cannot change what is reported.
 */
export function checkOutputs(program: Program, doubtful: ReadonlyMap<ReadLocal, Wire>, findings: Findings): void {
  const bits = new Map<Local, bigint>();
  for (const { local } of doubtful.keys()) bits.getOrInsert(local, BigInt(bits.size));
  const flow = new DefiniteAssignment(bits);
  for (const routine of program.routines.toReversed()) flow.setBy.set(routine, flow.through(routine.block, 0n));

  const setOnEntry = new Map<Body, bigint>();
  const checkRead = (read: Expression, set: bigint): void => {
    if (read.kind !== 'local') return;
    const wire = doubtful.get(read);
    if (!wire || flow.has(set, read.local)) return;
    const { source, target, sourcePin, targetPin } = wire;
    if (source.signature.role === 'entry') findings.at(target, targetPin, foreignParameter, sourcePin, source.label);
    else findings.at(target, targetPin, outputNotReady, source.label);
  };
  flow.observe = (statement, set): void => {
    if (statement.kind === 'gosub') setOnEntry.set(statement.routine, (setOnEntry.get(statement.routine) ?? set) & set);
    for (const operand of operandsOf(statement)) forEachExpression(operand, (read) => checkRead(read, set));
  };
  for (const handler of program.handlers) flow.through(handler.block, flow.with(0n, handler.params));
  for (const routine of program.routines) flow.through(routine.block, setOnEntry.get(routine) ?? 0n);
}

class DefiniteAssignment {
  readonly setBy = new Map<Routine, bigint>();
  observe: ((statement: Statement, set: bigint) => void) | undefined;

  private readonly bits: ReadonlyMap<Local, bigint>;

  constructor(bits: ReadonlyMap<Local, bigint>) {
    this.bits = bits;
  }

  has(set: bigint, local: Local): boolean {
    const bit = this.bits.get(local);
    return bit !== undefined && ((set >> bit) & 1n) === 1n;
  }

  with(set: bigint, locals: readonly Local[]): bigint {
    let result = set;
    for (const local of locals) {
      const bit = this.bits.get(local);
      if (bit !== undefined) result |= 1n << bit;
    }
    return result;
  }

  /** What is certain to be set after a block, given what was before it. */
  through(block: Block, before: bigint): bigint {
    let set = before;
    for (const statement of block) {
      this.observe?.(statement, set);
      if (statement.kind === 'gosub') {
        set |= this.setBy.get(statement.routine) ?? 0n;
      } else if (statement.kind === 'if' || statement.kind === 'switch') {
        set = this.throughBlocks(statement, set).reduce((all, arm) => all & arm, -1n);
      } else {
        this.throughBlocks(statement, set);
        set = this.with(set, resultsOf(statement));
      }
    }
    return set;
  }

  private throughBlocks(statement: Statement, before: bigint): bigint[] {
    return blocksOf(statement).map((inner, at) => this.through(inner, this.with(before, bindingsOf(statement, at))));
  }
}
