import type { Block, Body, Expression, Local, Program, Statement } from './program.ts';

const NONE: readonly never[] = [];

export function bodiesOf(program: Program): Body[] {
  return [...program.handlers, ...program.routines];
}

/** The expressions that a statement evaluates itself, in order. The `stop` of an `each` follows every pass. */
export function operandsOf(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case 'assign':
    case 'store':
    case 'switch':
    case 'wait':
      return [statement.value];
    case 'if':
    case 'while':
      return [statement.condition];
    case 'for':
      return [statement.count];
    case 'each':
      return statement.stop ? [statement.collection, statement.stop] : [statement.collection];
    case 'gosub':
      return NONE;
    default:
      return statement.args;
  }
}

export function replaceOperand(statement: Statement, index: number, operand: Expression): void {
  switch (statement.kind) {
    case 'assign':
    case 'store':
    case 'switch':
    case 'wait':
      statement.value = operand;
      break;
    case 'if':
    case 'while':
      statement.condition = operand;
      break;
    case 'for':
      statement.count = operand;
      break;
    case 'each':
      if (index === 0) statement.collection = operand;
      else statement.stop = operand;
      break;
    case 'gosub':
      break;
    default:
      statement.args[index] = operand;
  }
}

/** The blocks directly inside a statement. */
export function blocksOf(statement: Statement): readonly Block[] {
  switch (statement.kind) {
    case 'if':
      return [statement.whenTrue, statement.whenFalse];
    case 'switch':
      return [...statement.cases.map(({ block }) => block), statement.otherwise];
    case 'for':
    case 'each':
      return [statement.block];
    case 'while':
      return [statement.head, statement.block];
    case 'callback':
      return statement.outputs;
    default:
      return NONE;
  }
}

/** Whether a statement may run its blocks more than once. */
export function repeats(statement: Statement): boolean {
  const { kind } = statement;
  return kind === 'for' || kind === 'each' || kind === 'while' || kind === 'callback';
}

/** The locals that a statement has set once it has finished. */
export function resultsOf(statement: Statement): readonly Local[] {
  switch (statement.kind) {
    case 'assign':
      return [statement.local];
    case 'call':
      if (statement.fired) return statement.result ? [statement.fired, statement.result] : [statement.fired];
      return statement.result ? [statement.result] : NONE;
    case 'callback':
      return statement.result ? [statement.result] : NONE;
    default:
      return NONE;
  }
}

/** The locals that a statement sets before it runs one of its blocks, which goes by its position in `blocksOf`. */
export function bindingsOf(statement: Statement, block: number): readonly Local[] {
  if (statement.kind === 'switch') return statement.cases[block]?.bindings ?? NONE;
  if (statement.kind !== 'each') return statement.kind === 'for' ? [statement.index] : NONE;
  const { index, key, element } = statement;
  return key ? [index, key, element] : [index, element];
}

/** The same for all its blocks. */
export function allBindingsOf(statement: Statement): readonly Local[] {
  return statement.kind === 'switch'
    ? statement.cases.flatMap(({ bindings }) => bindings ?? NONE)
    : bindingsOf(statement, 0);
}

/** Every local that some statement sets, or that is a parameter. */
export function localsSetIn(program: Program): Set<Local> {
  const set = new Set(program.handlers.flatMap(({ params }) => params));
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      for (const local of allBindingsOf(statement)) set.add(local);
      for (const local of resultsOf(statement)) set.add(local);
    });
  }
  return set;
}

export function argumentsOf(expression: Expression): Expression[] | undefined {
  return 'args' in expression ? expression.args : undefined;
}

/** Visits each statement before those inside it. Does not follow `gosub` or `dispatch`. */
export function forEachStatement(block: Block, visit: (statement: Statement) => void): void {
  for (const statement of block) {
    visit(statement);
    for (const inner of blocksOf(statement)) forEachStatement(inner, visit);
  }
}

/** Visits an expression's arguments, then the expression. */
export function forEachExpression(expression: Expression, visit: (part: Expression) => void): void {
  const args = argumentsOf(expression);
  if (args) for (const arg of args) forEachExpression(arg, visit);
  visit(expression);
}

export function depthOf(expression: Expression): number {
  let deepest = 0;
  const args = argumentsOf(expression);
  if (args) for (const arg of args) deepest = Math.max(deepest, depthOf(arg));
  return deepest + 1;
}

/** A call's name takes about as much room on a line as this many operators or operands. */
export const CALL_SIZE = 4;
/** A larger expression is put in a temporary. This keeps lines readable, and bounds their depth. */
export const LARGEST_EXPRESSION = 14;

export function sizeOf(expression: Expression): number {
  let size = expression.kind === 'apply' ? CALL_SIZE : 1;
  const args = argumentsOf(expression);
  if (args) for (const arg of args) size += sizeOf(arg);
  return size;
}

export function replaceStatements(block: Block, statements: readonly Statement[]): void {
  let index = 0;
  for (const statement of statements) block[index++] = statement;
  block.length = statements.length;
}
