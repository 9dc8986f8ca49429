import { assign, makeLocal, readLocal } from '../../ir/construct.ts';
import type { Block, Expression, Local, Program, Statement } from '../../ir/program.ts';
import { argumentsOf, blocksOf, bodiesOf, replaceOperand, replaceStatements } from '../../ir/walk.ts';

/** Remembered values that share a slot displace each other: that only costs a chance to share. */
const TABLE_SIZE = 256;
/** The hash of a value that can change behind this pass's back. */
const UNSHAREABLE = -1;

/** An expression that has been computed, and where, so that it can be moved to a temporary if it comes again. */
interface Computed {
  readonly hash: number;
  readonly expression: Expression;
  readonly holder: Expression[] | Statement;
  readonly position: number;
  readonly statement: Statement;
  readonly block: OpenBlock;
  readonly time: number;
  local: Local | null;
}

interface OpenBlock {
  isOpen: boolean;
  hoisted: Computed[] | null;
}

/** Computes a repeated expression once, as long as nothing that it reads can have been written in between. */
export function shareValues(program: Program): void {
  const sharer = new ValueSharer(program.variables.length);
  for (const body of bodiesOf(program)) sharer.visitBlock(body.block);
}

class ValueSharer {
  private readonly table = new Array<Computed | undefined>(TABLE_SIZE);
  private readonly writtenAt: number[];
  /** When any variable may last have been written, or game time have moved. */
  private barrier = 0;
  private time = 0;
  private block!: OpenBlock;
  private statement!: Statement;
  /** What each temporary that this pass made stands for. */
  private readonly meanings = new Map<Local, Expression>();

  constructor(variableCount: number) {
    this.writtenAt = new Array<number>(variableCount).fill(0);
  }

  visitBlock(statements: Block): void {
    if (statements.length === 0) return;
    const block: OpenBlock = { isOpen: true, hoisted: null };
    for (const statement of statements) {
      this.block = block;
      this.statement = statement;
      this.visitStatement(statement);
    }
    block.isOpen = false;
    if (block.hoisted) insertTemporaries(statements, block.hoisted);
  }

  private visitStatement(statement: Statement): void {
    switch (statement.kind) {
      case 'store':
        this.visit(statement.value, statement, 0);
        this.writtenAt[statement.variable.index] = ++this.time;
        return;
      case 'assign':
        this.visit(statement.value, statement, 0);
        return;
      case 'call':
      case 'publish':
      case 'trace':
        this.visitAll(statement.args);
        return;
      case 'if':
        this.visit(statement.condition, statement, 0);
        this.visitBlock(statement.whenTrue);
        this.visitBlock(statement.whenFalse);
        return;
      case 'switch':
        this.visit(statement.value, statement, 0);
        for (const arm of blocksOf(statement)) this.visitBlock(arm);
        return;
      case 'for':
        this.visit(statement.count, statement, 0);
        break;
      case 'wait':
        this.visit(statement.value, statement, 0);
        break;
      case 'dispatch':
      case 'callback':
        this.visitAll(statement.args);
        break;
      case 'while':
      case 'gosub':
        break;
    }
    // A loop's later statements run before its earlier ones do again, so its barrier comes first.
    this.barrier = ++this.time;
    for (const inner of blocksOf(statement)) this.visitBlock(inner);
  }

  private visitAll(args: Expression[]): number {
    let hash = 0;
    for (let index = 0; index < args.length; index++) {
      const part = this.visit(args[index]!, args, index);
      hash = part === UNSHAREABLE || hash === UNSHAREABLE ? UNSHAREABLE : mix(hash, part);
    }
    return hash;
  }

  private visit(expression: Expression, holder: Expression[] | Statement, position: number): number {
    let salt: number;
    switch (expression.kind) {
      case 'literal': {
        const { value } = expression;
        return typeof value === 'number' ? mix(1, value) : typeof value === 'string' ? hashText(value) : 2;
      }
      case 'variable':
        return mix(3, expression.variable.index);
      case 'local':
        return expression.local.storage === 'block' ? hashText(expression.local.origin.node) : UNSHAREABLE;
      case 'operation':
        salt = hashText(expression.operator);
        break;
      case 'apply':
        salt = hashText(expression.node.name);
        break;
      case 'convert':
      case 'part':
        salt = 4;
        break;
      default:
        return 5;
    }
    const inner = this.visitAll(expression.args);
    if (inner === UNSHAREABLE) return UNSHAREABLE;
    const hash = mix(inner, salt);
    if (isCheap(expression)) return hash;

    const earlier = this.table[hash % TABLE_SIZE];
    const isCandidate = earlier?.hash === hash && earlier.block.isOpen && earlier.time > this.barrier;
    if (isCandidate && this.isSame(earlier.expression, expression, earlier.time)) {
      put(holder, position, readLocal(expression.origin, this.hoist(earlier)));
    } else {
      const { statement, block } = this;
      const time = ++this.time;
      this.table[hash % TABLE_SIZE] = { hash, expression, holder, position, statement, block, time, local: null };
    }
    return hash;
  }

  private hoist(computed: Computed): Local {
    if (computed.local) return computed.local;
    const { expression, holder, position, block } = computed;
    const local = makeLocal(expression.type, expression.origin, 'result');
    computed.local = local;
    this.meanings.set(local, expression);
    put(holder, position, readLocal(expression.origin, local));
    block.hoisted ??= [];
    block.hoisted.push(computed);
    return local;
  }

  /** Whether `b` now has the value that `a` had at `time`. */
  private isSame(a: Expression, b: Expression, time: number): boolean {
    if (a.type !== b.type) return false;
    if (a.kind === 'local' && b.kind === 'local' && a.local === b.local) return true;
    if (a.kind !== b.kind) {
      const meaning = a.kind === 'local' ? this.meanings.get(a.local) : undefined;
      return meaning !== undefined && this.isSame(meaning, b, time);
    }
    switch (a.kind) {
      case 'literal':
        return Object.is(a.value, (b as typeof a).value);
      case 'variable':
        return a.variable === (b as typeof a).variable && this.writtenAt[a.variable.index]! < time;
      case 'local':
        return false;
      case 'slot':
        return a.id === (b as typeof a).id;
      case 'operation':
        if (a.operator !== (b as typeof a).operator) return false;
        break;
      case 'apply':
        if (a.node !== (b as typeof a).node) return false;
        break;
      case 'part':
        if (a.index !== (b as typeof a).index) return false;
        break;
      default:
    }
    const others = argumentsOf(b)!;
    return argumentsOf(a)?.every((arg, index) => this.isSame(arg, others[index]!, time)) ?? true;
  }
}

/** Computing these again costs no more than keeping them would. */
function isCheap(expression: Expression): boolean {
  switch (expression.kind) {
    case 'operation':
      return expression.operator === 'not';
    case 'convert':
      return expression.type.kind !== 'string' && expression.type.kind !== 'list';
    case 'apply':
      return expression.args.length === 0;
    default:
      return true;
  }
}

function put(holder: Expression[] | Statement, position: number, expression: Expression): void {
  if (Array.isArray(holder)) holder[position] = expression;
  else replaceOperand(holder, position, expression);
}

function insertTemporaries(statements: Block, hoisted: Computed[]): void {
  hoisted.sort((a, b) => a.time - b.time);
  const rewritten: Block = [];
  let next = 0;
  for (const statement of statements) {
    for (; hoisted[next]?.statement === statement; next++) {
      const { expression, local } = hoisted[next]!;
      rewritten.push(assign(expression.origin, local!, expression));
    }
    rewritten.push(statement);
  }
  replaceStatements(statements, rewritten);
}

function mix(hash: number, value: number): number {
  return Math.imul(hash ^ (value + 0x3779b9), 0x2c1b3c6d) >>> 2;
}

/** Cheap rather than good: equal hashes are always checked. */
function hashText(text: string): number {
  return text.length === 0 ? 0 : mix(text.length * 251 + text.charCodeAt(0), text.charCodeAt(text.length - 1) * 65_599);
}
