import { ownsMemory } from '../../graph/types.ts';
import { copyOf, readVariable } from '../../ir/construct.ts';
import { lookUpOf, namesPlace } from '../../ir/places.ts';
import type { Block, Expression, Local, Program, Statement } from '../../ir/program.ts';
import { argumentsOf, blocksOf, bodiesOf, depthOf, operandsOf, repeats, replaceOperand } from '../../ir/walk.ts';
import { Disturbances } from './disturbances.ts';

/** A deeper place stays in its temporary, so that no reader passes `MAX_EXPRESSION_DEPTH`. */
const DEEPEST_PLACE = 8;

/**
 * A temporary that holds a collection, or a part of one, is a copy. This has its readers read the original instead,
 * for as long as that is unchanged. `removeDeadCode` then drops the copy if no reader is left.
 */
export function readInPlace(program: Program): void {
  for (const { block } of bodiesOf(program)) new Forwarder().visitBlock(block);
}

/** Where the value of a temporary also lies, and since when. */
interface Original {
  readonly place: Expression;
  readonly since: number;
}

class Forwarder {
  private readonly originals = new Map<Local, Original>();
  private readonly disturbances = new Disturbances();

  visitBlock(block: Block): void {
    const recorded: Local[] = [];
    for (const statement of block) {
      if (this.originals.size > 0) this.forward(statement);
      this.disturbances.note(statement);
      if (statement.kind === 'assign') {
        if (isPlace(statement.value)) this.record(statement.local, statement.value, recorded);
      } else if (statement.kind === 'store') {
        const { value, variable } = statement;
        if (value.kind === 'local' && ownsMemory(value.type))
          this.record(value.local, readVariable(value.origin, variable), recorded);
      } else for (const inner of blocksOf(statement)) this.visitBlock(inner);
    }
    for (const local of recorded) this.originals.delete(local);
  }

  private record(local: Local, place: Expression, recorded: Local[]): void {
    if (local.storage !== 'block') return;
    this.originals.set(local, { place, since: this.disturbances.now });
    recorded.push(local);
  }

  private forward(statement: Statement): void {
    // A later pass of a loop sees what the whole of an earlier one did. So does the condition of a `while`.
    const operands = statement.kind === 'while' ? [] : operandsOf(statement);
    for (const [index, operand] of operands.entries()) replaceOperand(statement, index, this.forwarded(operand));
    if (repeats(statement)) for (const inner of blocksOf(statement)) this.disturbances.noteAll(inner);
  }

  private forwarded(expression: Expression): Expression {
    if (expression.kind === 'local') {
      const original = this.originals.get(expression.local);
      return original && this.disturbances.isUnchanged(original.place, original.since)
        ? copyOf(original.place)
        : expression;
    }
    argumentsOf(expression)?.forEach((arg, index, args) => {
      args[index] = this.forwarded(arg);
    });
    return expression;
  }
}

/** A look-up in a list costs next to nothing, so it counts even if its element is a number. */
function isPlace(value: Expression): boolean {
  const isWorthIt = ownsMemory(value.type) || lookUpOf(value)?.whole.type.kind === 'list';
  return isWorthIt && depthOf(value) <= DEEPEST_PLACE && namesPlace(lookUpOf(value)?.whole ?? value);
}
