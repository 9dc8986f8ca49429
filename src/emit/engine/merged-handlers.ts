import { INT, type Type } from '../../graph/types.ts';
import { defaultConstant } from '../../ir/constants.ts';
import { assign, branch, literal, makeLocal, operation, readLocal, UNPLACED } from '../../ir/construct.ts';
import type { Block, Body, Dispatch, Expression, Handler, Local, Program } from '../../ir/program.ts';
import { forEachStatement } from '../../ir/walk.ts';

/*
 * A routine runs on its caller's registers, so each function that reaches one holds a copy of it. Where many handlers
 * merge into a long chain, those copies would make the module quadratic. Such handlers become the arms of one function
 * instead, whose first parameter says which to run, and each keeps a stub that calls it. Dispatches call it directly,
 * so this adds one level to the engine's call depth however the handlers call each other.
 */

/** Copies are cheaper to run, so they are made while they hold no more than this many statements, */
const ALWAYS_COPIED = 1000;
/** or no more than this many times the statements that they are made from. */
const MAX_GROWTH = 4;

interface Arm {
  readonly merged: Handler;
  readonly number: number;
  /** For each of the handler's parameters, the merged function's that carries it. */
  readonly carriers: readonly Local[];
}

export class MergedHandlers {
  /** The module's functions: the handlers or their stubs, in the same places, and then the merged ones. */
  readonly functions: readonly Handler[];
  /** By the handler's index. */
  private readonly arms = new Map<number, Arm>();
  private readonly program: Program;

  constructor(program: Program, handlers: readonly Handler[]) {
    this.program = program;
    const merged: Handler[] = [];
    for (const [{ routines }, group] of Map.groupBy(handlers, ({ scope }) => scope)) {
      if (group.length === 1 || routines.length === 0) continue;
      const shared = countStatements(routines);
      const limit = Math.max(ALWAYS_COPIED, MAX_GROWTH * (shared + countStatements(group)));
      const [first] = group;
      if (first && shared * group.length > limit)
        merged.push(this.merge(first, group, handlers.length + merged.length));
    }
    this.functions = [...handlers.map((handler) => this.stubOf(handler)), ...merged];
  }

  /** The call that a dispatch becomes. */
  redirect(dispatch: Dispatch): Dispatch {
    const arm = this.arms.get(dispatch.handler.index);
    if (!arm) return dispatch;
    const { origin } = dispatch;
    const given = new Map(arm.carriers.map((carrier, at) => [carrier, dispatch.args[at]]));
    const argumentFor = (carrier: Local): Expression =>
      given.get(carrier) ?? literal(origin, carrier.type, defaultConstant(carrier.type, this.program.dataTypes));
    const args = [literal(origin, INT, arm.number), ...arm.merged.params.slice(1).map(argumentFor)];
    return { kind: 'dispatch', origin, handler: arm.merged, args };
  }

  private stubOf(handler: Handler): Handler {
    if (!this.arms.has(handler.index)) return handler;
    const { origin, params } = handler;
    const args = params.map((param) => readLocal(origin, param));
    return { ...handler, scope: UNPLACED, block: [{ kind: 'dispatch', origin, handler, args }] };
  }

  private merge(first: Handler, group: readonly Handler[], index: number): Handler {
    const { origin, scope } = first;
    const params: Local[] = [];
    const newParameter = (type: Type, pin: string): Local => {
      const local: Local = {
        ...makeLocal(type, origin, pin),
        index: scope.locals.length + params.length,
        storage: 'body',
      };
      params.push(local);
      return local;
    };
    const selector = newParameter(INT, 'handler');
    const merged: Handler = { ...first, index, name: `merged__${index}`, eventName: null, params, block: [] };

    // Handlers share the parameters of each type, so there are only as many as the greediest needs.
    const pools = new Map<Type, Local[]>();
    const blocks = group.map((handler, number): Block => {
      const taken = new Map<Type, number>();
      const carried = handler.params.map((param): [Local, Local] => {
        const [pool, at] = [pools.getOrInsert(param.type, []), taken.get(param.type) ?? 0];
        taken.set(param.type, at + 1);
        pool[at] ??= newParameter(param.type, 'argument');
        return [param, pool[at]];
      });
      this.arms.set(handler.index, { merged, number, carriers: carried.map(([, carrier]) => carrier) });
      const received = carried.map(([param, carrier]) => assign(handler.origin, param, readLocal(origin, carrier)));
      return [...received, ...handler.block];
    });

    const choose = (from: number, to: number): Block => {
      if (to - from === 1) return blocks[from] ?? [];
      const middle = (from + to) >> 1;
      const isBefore = operation(origin, 'less_than', [readLocal(origin, selector), literal(origin, INT, middle)]);
      return [branch(origin, isBefore, choose(from, middle), choose(middle, to))];
    };
    merged.block = choose(0, blocks.length);
    return merged;
  }
}

function countStatements(bodies: readonly Body[]): number {
  let count = 0;
  for (const { block } of bodies) forEachStatement(block, () => count++);
  return count;
}
