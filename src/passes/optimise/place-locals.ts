import { compareBytes } from '../../ir/constants.ts';
import type { Block, Body, Expression, Local, Program, Scope } from '../../ir/program.ts';
import { argumentsOf, bodiesOf } from '../../ir/walk.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';

/**
 * Decides where each local lives and counts its reads, groups the bodies that share locals or routines into scopes,
 * and lists the nodes that the code calls. Runs after `linkBodies`.
 */
export function placeLocals(program: Program): void {
  const bodies = bodiesOf(program);
  const survey = new Survey(bodies.length, program.handlers.length);
  for (const [index, body] of bodies.entries()) survey.visitBody(body, index);

  const scopes = new Map<number, Scope>();
  for (const [index, body] of bodies.entries()) {
    const group = survey.groupOf(index);
    const scope = scopes.get(group) ?? { locals: [], handlers: [], routines: [] };
    scopes.set(group, scope);
    body.scope = scope;
    if (body.kind === 'handler') scope.handlers.push(body);
    else scope.routines.push(body);
  }
  for (const [index, local] of survey.locals.entries()) {
    local.index = bodies[survey.homes[index]!]!.scope.locals.push(local) - 1;
  }
  for (const index of survey.loopIndexes) if (index.storage === 'body') index.storage = 'shared';
  program.scopes = [...scopes.values()];
  program.nodes = [...survey.nodes].sort((a, b) => compareBytes(a.name, b.name));
}

const NOT_SET = 0;

class Survey {
  readonly nodes = new Set<NodeMetadata>();
  readonly loopIndexes: Local[] = [];
  /** While surveying, a local's `index` is its place in these three. */
  readonly locals: Local[] = [];
  readonly homes: number[] = [];
  private readonly setIn: number[] = [];
  /** By block number. */
  private readonly isOpen: boolean[] = [false];
  private readonly groups: number[];
  private body = 0;
  private readonly handlerCount: number;

  constructor(bodyCount: number, handlerCount: number) {
    this.handlerCount = handlerCount;
    this.groups = Array.from({ length: bodyCount }, (_, index) => index);
  }

  visitBody(body: Body, index: number): void {
    this.body = index;
    const block = this.open();
    if (body.kind === 'handler') for (const param of body.params) this.set(param, block);
    this.visitStatements(body.block, block);
    this.isOpen[block] = false;
  }

  groupOf(body: number): number {
    const { groups } = this;
    let root = body;
    while (groups[root] !== root) {
      groups[root] = groups[groups[root]!]!;
      root = groups[root]!;
    }
    return root;
  }

  private share(other: number): void {
    this.groups[this.groupOf(this.body)] = this.groupOf(other);
  }

  private open(): number {
    return this.isOpen.push(true) - 1;
  }

  /** Says whether the local had been met before. */
  private meet(local: Local, block: number): boolean {
    if (this.locals[local.index] === local) {
      const home = this.homes[local.index]!;
      if (home !== this.body) {
        local.storage = 'shared';
        this.share(home);
      }
      return true;
    }
    local.index = this.locals.push(local) - 1;
    local.reads = 0;
    local.storage = block === NOT_SET ? 'body' : 'block';
    this.homes.push(this.body);
    this.setIn.push(block);
    return false;
  }

  private set(local: Local, block: number): void {
    if (this.meet(local, block) && local.storage === 'block') local.storage = 'body';
  }

  private visitBlock(statements: Block, loopIndex?: Local): void {
    if (statements.length === 0 && !loopIndex) return;
    const block = this.open();
    if (loopIndex) this.set(loopIndex, block);
    this.visitStatements(statements, block);
    this.isOpen[block] = false;
  }

  private visitStatements(statements: Block, block: number): void {
    for (const statement of statements) {
      switch (statement.kind) {
        case 'store':
        case 'wait':
          this.visitExpression(statement.value);
          break;
        case 'assign':
          this.visitExpression(statement.value);
          this.set(statement.local, block);
          break;
        case 'if':
          this.visitExpression(statement.condition);
          this.visitBlock(statement.whenTrue);
          this.visitBlock(statement.whenFalse);
          break;
        case 'call':
        case 'callback':
          this.nodes.add(statement.node);
          this.visitAll(statement.args);
          if (statement.kind === 'callback') for (const output of statement.outputs) this.visitBlock(output);
          else if (statement.fired) this.set(statement.fired, block);
          if (statement.result) this.set(statement.result, block);
          break;
        case 'switch':
          this.visitExpression(statement.value);
          for (const arm of statement.cases) this.visitBlock(arm.block);
          this.visitBlock(statement.otherwise);
          break;
        case 'for':
          this.visitExpression(statement.count);
          this.loopIndexes.push(statement.index);
          this.visitBlock(statement.block, statement.index);
          break;
        case 'while': {
          const head = this.open();
          this.visitStatements(statement.head, head);
          this.visitExpression(statement.condition);
          this.isOpen[head] = false;
          this.visitBlock(statement.block);
          break;
        }
        case 'gosub':
          this.share(this.handlerCount + statement.routine.index);
          break;
        default:
          this.visitAll(statement.args);
      }
    }
  }

  private visitAll(expressions: readonly Expression[]): void {
    for (let index = 0; index < expressions.length; index++) this.visitExpression(expressions[index]!);
  }

  private visitExpression(expression: Expression): void {
    const { kind } = expression;
    if (kind === 'literal' || kind === 'variable') return;
    if (kind === 'local') {
      const { local } = expression;
      this.meet(local, NOT_SET);
      if (local.storage === 'block' && !this.isOpen[this.setIn[local.index]!]) local.storage = 'body';
      local.reads++;
      return;
    }
    if (kind === 'apply') this.nodes.add(expression.node);
    const args = argumentsOf(expression);
    if (args) this.visitAll(args);
  }
}
