import { ownsMemory } from '../../graph/types.ts';
import { assign, makeLocal, readLocal } from '../../ir/construct.ts';
import { accessOf, lookUpOf } from '../../ir/places.ts';
import type { Block, Expression, Local, Program, Statement } from '../../ir/program.ts';
import { argumentsOf, blocksOf, bodiesOf, replaceOperand, replaceStatements } from '../../ir/walk.ts';

/** Values whose hashes fall in one slot of the table displace each other, which only loses a chance to share. */
const TABLE_SIZE = 256;
/** The hash of a value that can change behind this pass's back. */
const UNSHAREABLE = -1;

/** An expression that has been computed, and where, so that it can be moved to a temporary if it comes again. */
interface Computed {
  readonly hash: number;
  readonly expression: Expression;
  readonly holder: Expression[] | Statement;
  readonly position: number;
  readonly site: Site;
  readonly time: number;
  local: Local | null;
}

/** The statement that is being visited. */
interface Site {
  readonly statement: Statement;
  readonly block: OpenBlock;
}

interface OpenBlock {
  isOpen: boolean;
  hoisted: Hoisted[] | null;
}

interface Hoisted {
  readonly computed: Computed;
  /** The statement that sets the temporary, which goes before the one that first computed the value. */
  readonly temporary: Statement;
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
  /** What each temporary that this pass made stands for. */
  private readonly meanings = new Map<Local, Expression>();

  constructor(variableCount: number) {
    this.writtenAt = new Array<number>(variableCount).fill(0);
  }

  visitBlock(statements: Block): void {
    if (statements.length === 0) return;
    const block: OpenBlock = { isOpen: true, hoisted: null };
    for (const statement of statements) this.visitStatement({ statement, block });
    block.isOpen = false;
    if (block.hoisted) insertTemporaries(statements, block.hoisted);
  }

  private visitStatement(site: Site): void {
    const { statement } = site;
    switch (statement.kind) {
      case 'store':
        this.visit(site, statement.value, statement, 0);
        this.writtenAt[statement.variable.index] = ++this.time;
        return;
      case 'assign':
        this.visit(site, statement.value, statement, 0);
        return;
      case 'call':
      case 'publish':
      case 'limit':
      case 'trace':
        this.visitAll(site, statement.args);
        return;
      case 'if':
        this.visit(site, statement.condition, statement, 0);
        this.visitBlock(statement.whenTrue);
        this.visitBlock(statement.whenFalse);
        return;
      case 'switch':
        this.visit(site, statement.value, statement, 0);
        for (const arm of blocksOf(statement)) this.visitBlock(arm);
        return;
      case 'for':
        this.visit(site, statement.count, statement, 0);
        break;
      case 'each':
        this.visit(site, statement.collection, statement, 0);
        break;
      case 'wait':
        this.visit(site, statement.value, statement, 0);
        break;
      case 'dispatch':
      case 'callback':
        this.visitAll(site, statement.args);
        break;
      case 'while':
      case 'gosub':
        break;
    }
    // The statement may write any variable. In a loop it may have done so in an earlier pass, so nothing that was
    // computed before the loop is reused inside it.
    this.barrier = ++this.time;
    for (const inner of blocksOf(statement)) this.visitBlock(inner);
  }

  private visitAll(site: Site, args: Expression[]): number {
    let hash = 0;
    let index = 0;
    for (const arg of args) {
      const part = this.visit(site, arg, args, index++);
      hash = part === UNSHAREABLE || hash === UNSHAREABLE ? UNSHAREABLE : mix(hash, part);
    }
    return hash;
  }

  private visit(site: Site, expression: Expression, holder: Expression[] | Statement, position: number): number {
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
    const inner = this.visitAll(site, expression.args);
    if (inner === UNSHAREABLE) return UNSHAREABLE;
    const hash = mix(inner, salt);
    if (isCheap(expression)) return hash;

    const earlier = this.table[hash % TABLE_SIZE];
    const isCandidate = earlier?.hash === hash && earlier.site.block.isOpen && earlier.time > this.barrier;
    if (isCandidate && this.isSame(earlier.expression, expression, earlier.time)) {
      put(holder, position, readLocal(expression.origin, this.hoist(earlier)));
    } else {
      const time = ++this.time;
      this.table[hash % TABLE_SIZE] = { hash, expression, holder, position, site, time, local: null };
    }
    return hash;
  }

  private hoist(computed: Computed): Local {
    if (computed.local) return computed.local;
    const { expression, holder, position, site } = computed;
    const local = makeLocal(expression.type, expression.origin, 'result');
    computed.local = local;
    this.meanings.set(local, expression);
    put(holder, position, readLocal(expression.origin, local));
    site.block.hoisted ??= [];
    site.block.hoisted.push({ computed, temporary: assign(expression.origin, local, expression) });
    return local;
  }

  /** Whether `b` now has the value that `a` had at `time`. */
  private isSame(a: Expression, b: Expression, time: number): boolean {
    if (a.type !== b.type) return false;
    if (a.kind === 'local' && b.kind === 'local' && a.local === b.local) return true;
    if (a.kind === 'local') {
      const meaning = b.kind === 'local' ? undefined : this.meanings.get(a.local);
      return meaning !== undefined && this.isSame(meaning, b, time);
    }
    if (a.kind === 'variable') {
      return b.kind === 'variable' && a.variable === b.variable && (this.writtenAt[a.variable.index] ?? 0) < time;
    }
    if (!isSameOperation(a, b)) return false;
    const others = argumentsOf(b);
    const isSameAt = (arg: Expression, other: Expression | undefined): boolean =>
      !!other && this.isSame(arg, other, time);
    return argumentsOf(a)?.every((arg, index) => isSameAt(arg, others?.[index])) ?? true;
  }
}

/** Whether two expressions of one type would be equal if their arguments were. */
function isSameOperation(a: Expression, b: Expression): boolean {
  switch (a.kind) {
    case 'literal':
      return b.kind === a.kind && Object.is(a.value, b.value);
    case 'slot':
      return b.kind === a.kind && a.id === b.id;
    case 'operation':
      return b.kind === a.kind && a.operator === b.operator;
    case 'apply':
      return b.kind === a.kind && a.node === b.node;
    case 'part':
      return b.kind === a.kind && a.index === b.index;
    default:
      return b.kind === a.kind;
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
      return expression.args.length === 0 || lookUpOf(expression) !== undefined;
    case 'part':
      // An element that owns memory is read where it lies, and a temporary would be a copy.
      return accessOf(expression) === undefined || ownsMemory(expression.type);
    default:
      return true;
  }
}

function put(holder: Expression[] | Statement, position: number, expression: Expression): void {
  if (Array.isArray(holder)) holder[position] = expression;
  else replaceOperand(holder, position, expression);
}

function insertTemporaries(statements: Block, hoisted: Hoisted[]): void {
  hoisted.sort((a, b) => a.computed.time - b.computed.time);
  const before = Map.groupBy(hoisted, ({ computed }) => computed.site.statement);
  const rewritten: Block = [];
  for (const statement of statements) {
    for (const { temporary } of before.get(statement) ?? []) rewritten.push(temporary);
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
