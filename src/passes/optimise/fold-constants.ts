import { literal } from '../../ir/construct.ts';
import type { Block, Constant, Expression, Literal, Local, Operation, Program, Statement } from '../../ir/program.ts';
import {
  allBindingsOf,
  argumentsOf,
  blocksOf,
  bodiesOf,
  forEachStatement,
  replaceStatements,
  resultsOf,
} from '../../ir/walk.ts';
import { defaultUnsetLocals } from '../lower/default-unset-locals.ts';
import { linkBodies } from '../lower/link-bodies.ts';
import { foldCall, foldConversion, foldOperation } from './primitives.ts';

/** A longer text stays in its temporary rather than being written out at every read. */
const LONGEST_REPEATED_TEXT = 64;

/** Computes what is known at compile time, and keeps only the branches that can be taken. */
export function foldConstants(program: Program): void {
  const folder = new ConstantFolder();
  for (const body of bodiesOf(program)) folder.foldBlock(body.block);
  if (!folder.droppedSetter) return;
  linkBodies(program);
  defaultUnsetLocals(program);
}

class ConstantFolder {
  /** A branch that was dropped may have been all that set a local which other code reads. */
  droppedSetter = false;
  private readonly known = new Map<Local, Literal>();

  foldBlock(block: Block): void {
    let rewritten: Block | undefined;
    for (let index = 0, statement = block[0]; statement; statement = block[++index]) {
      const taken = this.foldStatement(statement);
      if (taken) {
        rewritten ??= block.slice(0, index);
        this.droppedSetter ||= allBindingsOf(statement).some(outlivesBlock);
        for (const inner of blocksOf(statement)) if (inner !== taken) this.noteDropped(inner);
        this.foldBlock(taken);
        for (const kept of taken) rewritten.push(kept);
      } else {
        rewritten?.push(statement);
      }
    }
    if (rewritten) replaceStatements(block, rewritten);
  }

  private noteDropped(block: Block): void {
    forEachStatement(block, (statement) => {
      const set = [...allBindingsOf(statement), ...resultsOf(statement)];
      this.droppedSetter ||= statement.kind === 'gosub' || set.some(outlivesBlock);
    });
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
        if (value.kind === 'literal' && !Array.isArray(value.value)) {
          return statement.cases.find(({ match }) => match === value.value)?.block ?? statement.otherwise;
        }
        statement.value = value;
        break;
      }
      case 'for':
        statement.count = this.fold(statement.count);
        if (statement.count.kind === 'literal' && Number(statement.count.value) <= 0) return [];
        break;
      case 'each':
        statement.collection = this.fold(statement.collection);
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
    for (let index = 0, arg = args[0]; arg; arg = args[++index]) {
      const folded = this.fold(arg);
      args[index] = folded;
      allLiteral &&= folded.kind === 'literal';
    }
    return allLiteral;
  }

  private fold(expression: Expression): Expression {
    const { kind } = expression;
    if (kind === 'literal' || kind === 'variable') return expression;
    if (kind === 'local') return (this.known.size > 0 && this.known.get(expression.local)) || expression;
    const args = argumentsOf(expression);
    if (!args) return expression;
    if (!this.foldAll(args)) return kind === 'operation' ? simplify(expression) : expression;
    const value = computed(expression, args.filter(isLiteral));
    return value === undefined ? expression : literal(expression.origin, expression.type, value);
  }
}

function computed(expression: Expression, args: readonly Literal[]): Constant | undefined {
  const [first, second] = args;
  if (!first) return undefined;
  switch (expression.kind) {
    case 'operation':
      return foldOperation(expression.operator, first.type, first.value, second?.value ?? null);
    case 'convert':
      return foldConversion(first.type, expression.type, first.value);
    case 'apply':
      return foldCall(
        expression.node.name,
        args.map(({ value }) => value),
      );
    default:
      return undefined;
  }
}

function isLiteral(expression: Expression): expression is Literal {
  return expression.kind === 'literal';
}

function outlivesBlock({ storage }: Local): boolean {
  return storage !== 'block';
}

function isSmall(value: Constant): boolean {
  return typeof value === 'string' ? value.length <= LONGEST_REPEATED_TEXT : typeof value !== 'object';
}

/** One literal operand can decide an `and` or an `or`. */
function simplify(expression: Operation): Expression {
  const { operator, args } = expression;
  if (operator !== 'and' && operator !== 'or') return expression;
  const [known, other] = args[0]?.kind === 'literal' ? args : args.toReversed();
  if (known?.kind !== 'literal' || !other) return expression;
  return known.value === (operator === 'and') ? other : known;
}
