import { literal } from '../../ir/construct.ts';
import type { Block, Constant, Expression, Literal, Local, Operation, Program, Statement } from '../../ir/program.ts';
import { argumentsOf, blocksOf, bodiesOf, replaceStatements } from '../../ir/walk.ts';
import { foldCall, foldConversion, foldOperation } from './primitives.ts';
import { release, releaseBlock } from './release.ts';

/** A longer text stays in its temporary rather than being written out at every read. */
const LONGEST_REPEATED_TEXT = 64;

/** Computes what is known at compile time, and keeps only the branches that can be taken. */
export function foldConstants(program: Program): void {
  const folder = new ConstantFolder();
  for (const body of bodiesOf(program)) folder.foldBlock(body.block);
}

class ConstantFolder {
  private readonly known = new Map<Local, Literal>();

  foldBlock(block: Block): void {
    let rewritten: Block | undefined;
    for (let index = 0; index < block.length; index++) {
      const statement = block[index]!;
      const taken = this.foldStatement(statement);
      if (taken) {
        rewritten ??= block.slice(0, index);
        for (const inner of blocksOf(statement)) if (inner !== taken) releaseBlock(inner);
        this.foldBlock(taken);
        for (const kept of taken) rewritten.push(kept);
      } else {
        rewritten?.push(statement);
      }
    }
    if (rewritten) replaceStatements(block, rewritten);
  }

  /** Gives the block that replaces the statement, if its choice is known. */
  private foldStatement(statement: Statement): Block | undefined {
    switch (statement.kind) {
      case 'store':
      case 'wait':
        statement.value = this.fold(statement.value);
        return undefined;
      case 'assign': {
        const value = this.fold(statement.value);
        statement.value = value;
        if (value.kind === 'literal' && statement.local.storage === 'block' && isSmall(value.value)) {
          this.known.set(statement.local, value);
        }
        return undefined;
      }
      case 'if': {
        const condition = this.fold(statement.condition);
        if (condition.kind === 'literal') return condition.value ? statement.whenTrue : statement.whenFalse;
        statement.condition = condition;
        this.foldBlock(statement.whenTrue);
        this.foldBlock(statement.whenFalse);
        return undefined;
      }
      case 'switch': {
        const value = this.fold(statement.value);
        if (value.kind === 'literal') {
          return statement.cases.find(({ match }) => match === value.value)?.block ?? statement.otherwise;
        }
        statement.value = value;
        break;
      }
      case 'for':
        statement.count = this.fold(statement.count);
        if (statement.count.kind === 'literal' && (statement.count.value as number) <= 0) return [];
        break;
      case 'while':
        this.foldBlock(statement.head);
        statement.condition = this.fold(statement.condition);
        if (statement.condition.kind === 'literal' && !statement.condition.value) return statement.head;
        this.foldBlock(statement.block);
        return undefined;
      case 'gosub':
        return undefined;
      default:
        this.foldAll(statement.args);
    }
    for (const inner of blocksOf(statement)) this.foldBlock(inner);
    return undefined;
  }

  /** Says whether all of them are now literals. */
  private foldAll(args: Expression[]): boolean {
    let allLiteral = true;
    for (let index = 0; index < args.length; index++) {
      const arg = this.fold(args[index]!);
      args[index] = arg;
      allLiteral &&= arg.kind === 'literal';
    }
    return allLiteral;
  }

  private fold(expression: Expression): Expression {
    const { kind } = expression;
    if (kind === 'literal' || kind === 'variable') return expression;
    if (kind === 'local') {
      const value = this.known.size > 0 ? this.known.get(expression.local) : undefined;
      if (value) expression.local.reads--;
      return value ?? expression;
    }
    const args = argumentsOf(expression);
    if (!args) return expression;
    if (!this.foldAll(args)) return kind === 'operation' ? simplify(expression) : expression;
    const values = args.map((arg) => (arg as Literal).value);
    let value: Constant | undefined;
    if (kind === 'operation') value = foldOperation(expression.operator, args[0]!.type, values[0]!, values[1]!);
    else if (kind === 'convert') value = foldConversion(args[0]!.type, expression.type, values[0]!);
    else if (kind === 'apply') value = foldCall(expression.node.name, values);
    return value === undefined ? expression : literal(expression.origin, expression.type, value);
  }
}

function isSmall(value: Constant): boolean {
  return typeof value === 'string' ? value.length <= LONGEST_REPEATED_TEXT : typeof value !== 'object';
}

/** One literal operand can decide an `and` or an `or`. */
function simplify(expression: Operation): Expression {
  const { operator, args } = expression;
  if (operator !== 'and' && operator !== 'or') return expression;
  const [known, other] = (args[0]!.kind === 'literal' ? args : args.toReversed()) as [Expression, Expression];
  if (known.kind !== 'literal') return expression;
  if (known.value === (operator === 'and')) return other;
  release(other);
  return known;
}
