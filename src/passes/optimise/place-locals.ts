import { compareBytes } from '../../ir/constants.ts';
import type { Block, Body, Expression, Local, Program, Scope } from '../../ir/program.ts';
import { argumentsOf, bindingsOf, bodiesOf, operandsOf } from '../../ir/walk.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';

/**
 * Decides where each local lives and counts its reads, groups the bodies that share locals or routines into scopes,
 * and lists the nodes that the code calls. Runs after `linkBodies`.
 */
export function placeLocals(program: Program): void {
  const bodies = bodiesOf(program);
  const survey = new Survey();
  for (const body of bodies) survey.visitBody(body);

  const scopes = new Map<Group, Scope>();
  for (const body of bodies) {
    body.scope = scopes.getOrInsertComputed(survey.groupOf(body), () => ({ locals: [], handlers: [], routines: [] }));
    if (body.kind === 'handler') body.scope.handlers.push(body);
    else body.scope.routines.push(body);
  }
  for (const { local, home } of survey.sightings) local.index = home.scope.locals.push(local) - 1;
  for (const bound of survey.bindings) if (bound.storage === 'body') bound.storage = 'shared';
  program.scopes = [...scopes.values()];
  program.nodes = [...survey.nodes].sort((a, b) => compareBytes(a.name, b.name));
}

/** A set of bodies that must be in one scope. Once it has been merged with another, it leads to that one. */
interface Group {
  mergedInto: Group | null;
}

/** A block that is being visited, or that has been. */
interface Visit {
  readonly body: Body;
  isOpen: boolean;
}

/** Where a local was first met. `setIn` is null if that was a read. */
interface Sighting {
  readonly local: Local;
  readonly home: Body;
  readonly setIn: Visit | null;
}

class Survey {
  readonly nodes = new Set<NodeMetadata>();
  /** The locals that loops and cases set for their blocks. */
  readonly bindings: Local[] = [];
  /** During the survey, a local's `index` is its place in this list. */
  readonly sightings: Sighting[] = [];
  private readonly groups = new Map<Body, Group>();

  visitBody(body: Body): void {
    this.visitBlock(body.block, body, body.kind === 'handler' ? body.params : []);
  }

  groupOf(body: Body): Group {
    let group = this.groups.getOrInsertComputed(body, () => ({ mergedInto: null }));
    while (group.mergedInto) {
      // Halving the path keeps later searches short.
      group.mergedInto = group.mergedInto.mergedInto ?? group.mergedInto;
      group = group.mergedInto;
    }
    return group;
  }

  private share(body: Body, other: Body): void {
    const [group, otherGroup] = [this.groupOf(body), this.groupOf(other)];
    if (group !== otherGroup) group.mergedInto = otherGroup;
  }

  /** Notes that a block sets or reads a local, and widens the local's storage as far as that calls for. */
  private meet(local: Local, block: Visit, isSet: boolean): void {
    const first = this.sightings[local.index];
    if (first?.local !== local) {
      local.index = this.sightings.push({ local, home: block.body, setIn: isSet ? block : null }) - 1;
      local.reads = 0;
      local.storage = isSet ? 'block' : 'body';
    } else if (first.home !== block.body) {
      local.storage = 'shared';
      this.share(block.body, first.home);
    } else if (local.storage === 'block' && (isSet || !first.setIn?.isOpen)) {
      local.storage = 'body';
    }
  }

  private visitBlock(statements: Block, body: Body, bindings?: readonly Local[]): void {
    const block = { body, isOpen: true };
    if (bindings) for (const local of bindings) this.meet(local, block, true);
    this.visitStatements(statements, block);
    block.isOpen = false;
  }

  private visitStatements(statements: Block, block: Visit): void {
    const { body } = block;
    for (const statement of statements) {
      switch (statement.kind) {
        case 'store':
        case 'wait':
          this.visitExpression(statement.value, block);
          break;
        case 'assign':
          this.visitExpression(statement.value, block);
          this.meet(statement.local, block, true);
          break;
        case 'if':
          this.visitExpression(statement.condition, block);
          this.visitBlock(statement.whenTrue, body);
          this.visitBlock(statement.whenFalse, body);
          break;
        case 'call':
        case 'callback':
          this.nodes.add(statement.node);
          this.visitAll(statement.args, block);
          if (statement.kind === 'callback') for (const output of statement.outputs) this.visitBlock(output, body);
          else if (statement.fired) this.meet(statement.fired, block, true);
          if (statement.result) this.meet(statement.result, block, true);
          break;
        case 'switch':
          this.visitExpression(statement.value, block);
          for (const arm of statement.cases) {
            if (arm.bindings) this.bindings.push(...arm.bindings);
            this.visitBlock(arm.block, body, arm.bindings);
          }
          this.visitBlock(statement.otherwise, body);
          break;
        case 'for':
        case 'each':
          this.visitAll(operandsOf(statement), block);
          this.bindings.push(...bindingsOf(statement, 0));
          this.visitBlock(statement.block, body, bindingsOf(statement, 0));
          break;
        case 'while': {
          const head = { body, isOpen: true };
          this.visitStatements(statement.head, head);
          this.visitExpression(statement.condition, head);
          head.isOpen = false;
          this.visitBlock(statement.block, body);
          break;
        }
        case 'gosub':
          this.share(body, statement.routine);
          break;
        default:
          this.visitAll(statement.args, block);
      }
    }
  }

  private visitAll(expressions: readonly Expression[], block: Visit): void {
    for (const expression of expressions) this.visitExpression(expression, block);
  }

  private visitExpression(expression: Expression, block: Visit): void {
    const { kind } = expression;
    if (kind === 'literal' || kind === 'variable') return;
    if (kind === 'local') {
      const { local } = expression;
      this.meet(local, block, false);
      local.reads++;
      return;
    }
    if (kind === 'apply') this.nodes.add(expression.node);
    const args = argumentsOf(expression);
    if (args) this.visitAll(args, block);
  }
}
