import { BOOL, ENTITY, FLOAT, INT, STRING, substitute, type Type } from '../graph/types.ts';
import type { NodeMetadata } from '../nodes/library/metadata.ts';
import {
  type Block,
  type Body,
  type Expression,
  type Local,
  MAX_BLOCK_DEPTH,
  MAX_EXPRESSION_DEPTH,
  type Operation,
  type Origin,
  type Program,
  type Statement,
} from './program.ts';
import {
  argumentsOf,
  bindingsOf,
  blocksOf,
  bodiesOf,
  depthOf,
  forEachExpression,
  localsSetIn,
  operandsOf,
  resultsOf,
} from './walk.ts';

const VARIANT_KINDS: readonly Type['kind'][] = ['data', 'option', 'result'];
const WAIT_TYPES = { seconds: FLOAT, frames: INT, event: STRING, task: INT };
const RECIPIENT_TYPES = { send: [ENTITY], to_class: [STRING], broadcast: [] };

/**
 * How far a program has come, which decides the rules that it must keep.
 *
 * - `lowered`: the rules of the code itself. Routines are not ordered yet, and locals are in no scope.
 * - `split`: the same, but a temporary may now be read in another body than the one that sets it.
 * - `finished`: all the rules that back ends rely on.
 */
export type Stage = 'lowered' | 'split' | 'finished';

interface Verification {
  readonly program: Program;
  readonly stage: Stage;
  readonly everSet: ReadonlySet<Local>;
  readonly reads: Map<Local, number>;
}

/** Throws if a program breaks a rule of the IR. That is a fault of a pass, never of a graph. */
export function verifyProgram(program: Program, stage: Stage = 'finished'): void {
  const verification = { program, stage, everSet: localsSetIn(program), reads: new Map<Local, number>() };
  for (const body of bodiesOf(program)) new BodyVerifier(verification, body).block(body.block, 1);
  if (stage !== 'finished') return;
  for (const local of program.scopes.flatMap(({ locals }) => locals)) {
    ensure(local.reads === (verification.reads.get(local) ?? 0), local.origin, 'miscounted reads');
  }
}

function ensure(holds: boolean, origin: Origin, problem: string): void {
  if (!holds) throw new Error(`Invalid IR at node ${origin.id}: ${problem}`);
}

function instantiated(node: NodeMetadata, typeArgs: readonly Type[], type: Type): Type {
  return substitute(type, (hole) => typeArgs[node.generics.findIndex(({ name }) => name === hole.name)] ?? hole)
    .runtime;
}

function paramTypes(node: NodeMetadata, typeArgs: readonly Type[]): Type[] {
  return node.params.map(({ type }) => instantiated(node, typeArgs, type));
}

/** The types that a statement's operands must have. */
function operandTypes(statement: Statement): readonly Type[] {
  switch (statement.kind) {
    case 'assign':
      return [statement.local.type];
    case 'store':
      return [statement.variable.type];
    case 'call':
    case 'callback':
      return paramTypes(statement.node, statement.typeArgs);
    case 'if':
    case 'while':
      return [BOOL];
    case 'switch':
      if (VARIANT_KINDS.includes(statement.value.type.kind)) return [statement.value.type];
      return [typeof statement.cases[0]?.match === 'string' ? STRING : INT];
    case 'for':
      return [INT];
    case 'each':
      return statement.stop ? [statement.collection.type, BOOL] : [statement.collection.type];
    case 'wait':
      return [WAIT_TYPES[statement.until]];
    case 'dispatch':
      return statement.handler.params.map(({ type }) => type);
    case 'publish':
      return [...RECIPIENT_TYPES[statement.channel], ...statement.event.fields.map(({ type }) => type)];
    case 'gosub':
    case 'limit':
    case 'trace':
      return operandsOf(statement).map(({ type }) => type);
  }
}

function operationTypes({ operator, args: [left, right] }: Operation): readonly Type[] {
  if (operator === 'not') return [BOOL];
  if (operator === 'negate') return [left.type];
  const scales = left.type.kind === 'value' && right?.type === FLOAT && operator !== 'add' && operator !== 'subtract';
  return [left.type, scales ? FLOAT : left.type];
}

function ensureTypes(operands: readonly Expression[], types: readonly Type[], origin: Origin): void {
  const fit = operands.length === types.length && operands.every(({ type }, index) => type === types[index]);
  ensure(fit, origin, `got (${operands.map(({ type }) => type.text)}), needs (${types.map(({ text }) => text)})`);
}

class BodyVerifier {
  private readonly verification: Verification;
  private readonly body: Body;
  /** The locals that have been set in the blocks around the present statement, and not moved out of. */
  private readonly visible: Set<Local>;
  private readonly moved: Local[] = [];
  /** The temporaries that the body has set so far. */
  private readonly temporaries = new Set<Local>();

  constructor(verification: Verification, body: Body) {
    this.verification = verification;
    this.body = body;
    this.visible = new Set(body.kind === 'handler' ? body.params : []);
  }

  block(block: Block, depth: number, last?: () => void): void {
    const defined: Local[] = [];
    for (const statement of block) {
      ensure(depth <= MAX_BLOCK_DEPTH, statement.origin, 'blocks nest too deep');
      this.statement(statement, depth);
      for (const local of resultsOf(statement)) {
        this.placed(local);
        ensure(local.storage !== 'block' || !this.temporaries.has(local), statement.origin, 'a temporary is set twice');
        this.temporaries.add(local);
        this.visible.add(local);
        defined.push(local);
      }
    }
    last?.();
    for (const local of defined) this.visible.delete(local);
  }

  private statement(statement: Statement, depth: number): void {
    const { origin } = statement;
    const operands = (): void => {
      ensureTypes(operandsOf(statement), operandTypes(statement), origin);
      for (const operand of operandsOf(statement)) {
        ensure(depthOf(operand) <= MAX_EXPRESSION_DEPTH, origin, 'an expression is too deep');
        forEachExpression(operand, (expression) => this.expression(expression));
      }
    };
    if (statement.kind === 'while') {
      this.block(statement.head, depth + 1, operands);
      this.block(statement.block, depth + 1);
      return;
    }
    operands();
    // Each arm may move a local for itself. Afterwards the local is gone if any arm has moved it.
    const start = this.moved.length;
    const movedInArms = blocksOf(statement).flatMap((inner, at) => {
      for (const local of bindingsOf(statement, at)) this.visible.add(local);
      this.block(inner, depth + 1);
      const moved = this.moved.splice(start);
      for (const local of moved) this.visible.add(local);
      for (const local of bindingsOf(statement, at)) this.visible.delete(local);
      return moved;
    });
    for (const local of movedInArms) this.move(local);
    if (this.verification.stage === 'finished') this.links(statement);
  }

  private move(local: Local): void {
    if (this.visible.delete(local)) this.moved.push(local);
  }

  private links(statement: Statement): void {
    const { origin } = statement;
    const callee =
      statement.kind === 'gosub' ? statement.routine : statement.kind === 'dispatch' ? statement.handler : null;
    if (statement.kind === 'wait' || callee?.waits) ensure(this.body.waits, origin, 'an unmarked wait');
    if (statement.kind !== 'gosub') return;
    const { routine } = statement;
    const isLater = this.body.kind === 'handler' || this.body.index < routine.index;
    ensure(
      this.verification.program.routines[routine.index] === routine && isLater,
      origin,
      'a routine is out of order',
    );
    ensure(routine.scope === this.body.scope, origin, 'a routine is in another scope');
  }

  private placed(local: Local): void {
    if (this.verification.stage !== 'finished') return;
    ensure(this.body.scope.locals[local.index] === local, local.origin, 'a local is not in its scope');
  }

  private expression(expression: Expression): void {
    const { type, origin } = expression;
    ensure(type === type.runtime && !type.open, origin, `${type.text} is not a run-time type`);
    const args = argumentsOf(expression) ?? [];
    if (expression.kind === 'local') {
      const { local } = expression;
      this.placed(local);
      const { stage, everSet, reads } = this.verification;
      ensure(everSet.has(local), origin, 'a local is read, but never set');
      const isAtHand = local.storage !== 'block' || stage === 'split' || this.visible.has(local);
      ensure(isAtHand, origin, 'a temporary is read where it is not set');
      reads.set(local, (reads.get(local) ?? 0) + 1);
      if (expression.last) this.move(local);
    } else if (expression.kind === 'operation') {
      ensureTypes(args, operationTypes(expression), origin);
    } else if (expression.kind === 'apply') {
      const { node, typeArgs } = expression;
      ensureTypes(args, paramTypes(node, typeArgs), origin);
      ensure(type === instantiated(node, typeArgs, node.returns), origin, 'a result has the wrong type');
      ensure(node.effects === 'none' && !node.fails, origin, 'an expression has effects');
    }
  }
}
