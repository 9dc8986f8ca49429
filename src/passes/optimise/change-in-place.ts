import { ownsMemory } from '../../graph/types.ts';
import { assign, makeLocal, readLocal } from '../../ir/construct.ts';
import { countReads, isPlace, isSameValue, replacementOf, replacementsOf, type Step } from '../../ir/places.ts';
import type { Assign, Block, Expression, Local, Program, Statement, Store, Variable } from '../../ir/program.ts';
import {
  argumentsOf,
  blocksOf,
  bodiesOf,
  depthOf,
  forEachExpression,
  forEachStatement,
  operandsOf,
  replaceStatements,
} from '../../ir/walk.ts';
import { Disturbances } from './disturbances.ts';

/** Within `MAX_EXPRESSION_DEPTH`. */
const DEEPEST_CHANGE = 22;

/**
 * Brings each store that writes a collection back to where it came from into the form that `changeOf` recognises. The
 * nodes that make the new value move down into the store, past whatever may fail, so the variable is whole until then.
 * All else that reads the old value moves up into temporaries.
 */
export function changeInPlace(program: Program): void {
  if (!program.variables.some(({ type }) => ownsMemory(type))) return;
  for (const { block } of bodiesOf(program)) new Gatherer(block).visitBlock(block);
}

/** A temporary of the present block that has one reader, and that is made from the values of variables. */
interface Pending {
  readonly statement: Assign;
  readonly since: number;
  /** The collections that it is made from, also through other pending temporaries. */
  readonly sources: ReadonlySet<Variable>;
}

class Gatherer {
  private readonly reads = new Map<Local, number>();
  private readonly disturbances = new Disturbances();

  constructor(body: Block) {
    const count = (read: Expression): void => {
      if (read.kind === 'local' && ownsMemory(read.type))
        this.reads.set(read.local, (this.reads.get(read.local) ?? 0) + 1);
    };
    forEachStatement(body, (statement) => {
      for (const operand of operandsOf(statement)) forEachExpression(operand, count);
    });
  }

  visitBlock(block: Block): void {
    const pending = new Map<Local, Pending>();
    const gathered = new Set<Statement>();
    const gather = (expression: Expression, variable: Variable, depth: number): Expression => {
      const temporary = expression.kind === 'local' ? pending.get(expression.local) : undefined;
      if (temporary?.sources.has(variable)) {
        const { value } = temporary.statement;
        if (depth + depthOf(value) > DEEPEST_CHANGE || !this.disturbances.isUnchanged(value, temporary.since))
          return expression;
        gathered.add(temporary.statement);
        // A chain of plain copies must end too, so each link counts as a level.
        return gather(value, variable, depth + Number(value.kind === 'local'));
      }
      argumentsOf(expression)?.forEach((arg, index, args) => {
        args[index] = gather(arg, variable, depth + 1);
      });
      return expression;
    };

    const rewritten: Block = [];
    for (const statement of block) {
      if (statement.kind === 'assign' && statement.local.storage === 'block' && this.reads.get(statement.local) === 1) {
        pending.set(statement.local, {
          statement,
          since: this.disturbances.now,
          sources: sourcesOf(statement.value, pending),
        });
      } else if (statement.kind === 'store' && ownsMemory(statement.variable.type)) {
        statement.value = gather(statement.value, statement.variable, 0);
        isolateChange(statement, rewritten);
      }
      rewritten.push(statement);
      this.disturbances.note(statement);
      for (const inner of blocksOf(statement)) this.visitBlock(inner);
    }
    replaceStatements(
      block,
      rewritten.filter((statement) => !gathered.has(statement)),
    );
  }
}

function sourcesOf(value: Expression, pending: ReadonlyMap<Local, Pending>): Set<Variable> {
  const sources = new Set<Variable>();
  forEachExpression(value, (read) => {
    if (read.kind === 'variable' && ownsMemory(read.type)) sources.add(read.variable);
    const further = read.kind === 'local' ? pending.get(read.local)?.sources : undefined;
    for (const variable of further?.values().take(DEEPEST_CHANGE) ?? []) sources.add(variable);
  });
  return sources;
}

/** Adds to `before` the temporaries that leave a store with simple keys, and with one read of the place that it changes. */
function isolateChange(store: Store, before: Block): void {
  const { variable } = store;
  const steps = replacementsOf(store);
  const last = steps.at(-1);
  const value = last?.value ?? store.value;
  const kept = findConsumed(value, variable, steps);
  if (!last && !kept) return;

  const hoist = (expression: Expression): Local => {
    const local = makeLocal(expression.type, expression.origin, 'result');
    before.push(assign(expression.origin, local, expression));
    return local;
  };
  const isolate = (expression: Expression): Expression => {
    if (expression === kept || countReads(expression, variable) === 0) return expression;
    if (!kept || !contains(expression, kept)) return readLocal(expression.origin, hoist(expression));
    argumentsOf(expression)?.forEach((arg, index, args) => {
      args[index] = isolate(arg);
    });
    return expression;
  };
  if (last) last.call.args[last.call.args.length - 1] = isolate(value);
  else store.value = isolate(value);

  // A key stands both where its element is read and where it is put back.
  for (const { call } of steps) {
    const key = replacementOf(call)?.key;
    if (!key || (argumentsOf(key) === undefined && countReads(key, variable) === 0)) continue;
    const local = hoist(key);
    replaceIn(store.value, key, () => readLocal(key.origin, local));
  }
}

/** The read of the place whose value goes on into the new one, rather than only being looked at. */
function findConsumed(expression: Expression, variable: Variable, steps: readonly Step[]): Expression | undefined {
  if (isPlace(expression, variable, steps)) return expression;
  if (expression.kind === 'convert') return undefined;
  const isTaken = (at: number): boolean => expression.kind !== 'apply' || expression.node.params[at]?.type.name !== '&';
  return argumentsOf(expression)
    ?.values()
    .map((arg, at) => (isTaken(at) ? findConsumed(arg, variable, steps) : undefined))
    .find(Boolean);
}

function contains(expression: Expression, part: Expression): boolean {
  return expression === part || (argumentsOf(expression)?.some((arg) => contains(arg, part)) ?? false);
}

function replaceIn(expression: Expression, old: Expression, replacement: () => Expression): void {
  argumentsOf(expression)?.forEach((arg, index, args) => {
    if (isSameValue(arg, old)) args[index] = replacement();
    else replaceIn(arg, old, replacement);
  });
}
