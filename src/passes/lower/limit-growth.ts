import { ownsMemory, type Type } from '../../graph/types.ts';
import { assign, copyOf, makeLocal, readLocal } from '../../ir/construct.ts';
import { changeOf, namesPlace, pushedItem } from '../../ir/places.ts';
import type { Apply, Block, Expression, Limit, Local, Origin, Program, Statement } from '../../ir/program.ts';
import { argumentsOf, blocksOf, bodiesOf, operandsOf, replaceStatements } from '../../ir/walk.ts';

/** Standard nodes that give a text or a collection no larger than their first input. */
const NEVER_GROWS =
  /(^|_|::)(clear|slice|substring|trim|pop|remove|remove_at|sort|reverse|filter|keys|values|char|intersection|difference|get)$|^array_set$/;

/** Standard nodes that add one element, whatever it holds, to their first input. */
const ADDS_ONE = /^(?!string).*_(push|insert)$/;

/**
 * Checks the size of a text or a collection before it is built, so that one that doubles on every tick ends in a
 * run-time error and does not exhaust memory.
 *
 * The nodes themselves cannot fail, since only then can a variable be changed in place. So the check is a statement of
 * its own, on the sizes of the inputs. That is exact for joining and adding. A node that multiplies its input can pass
 * the limit once, and then its result is refused as an input.
 */
export function limitGrowth(program: Program): void {
  for (const { block } of bodiesOf(program)) visitBlock(block);
}

function visitBlock(block: Block): void {
  let rewritten: Block | undefined;
  /** For each temporary that was set since the last other statement: the check that covers it, if one does. */
  let run: Map<Local, Limit | undefined> | undefined;
  for (let index = 0, statement = block[0]; statement; statement = block[++index]) {
    const checks = checksBefore(statement);
    const own = checks?.at(-1);
    const limit = own?.kind === 'limit' ? own : undefined;
    const earlier = limit && run && checks?.length === 1 ? extendEarlier(limit, run) : undefined;
    if (earlier) checks?.pop();
    if (statement.kind !== 'assign') run = undefined;
    else if (limit || run) run = (run ?? new Map()).set(statement.local, earlier ?? limit);
    if (checks) rewritten ??= block.slice(0, index);
    rewritten?.push(...(checks ?? []), statement);
  }
  if (rewritten) replaceStatements(block, rewritten);
}

/**
 * A long chain of joins goes through temporaries, and a check between them would stop the variable at its start from
 * being changed in place. So a later link is added to the first one's check, which this gives.
 */
function extendEarlier(limit: Limit, run: ReadonlyMap<Local, Limit | undefined>): Limit | undefined {
  // A place inside a temporary, or by a key that is one, cannot be read before that is set.
  if (limit.args.some(({ kind }) => kind === 'part')) return undefined;
  const [link, ...others] = limit.args.filter((read) => read.kind === 'local' && run.has(read.local));
  const earlier = link?.kind === 'local' && others.length === 0 ? run.get(link.local) : undefined;
  if (earlier?.of !== limit.of) return undefined;
  earlier.args.push(...limit.args.filter((read) => read !== link));
  earlier.added += limit.added;
  return earlier;
}

/** Only a value that is kept or handed on can run away, so conditions and the inputs of prints are left alone. */
function checksBefore(statement: Statement): Block | undefined {
  switch (statement.kind) {
    case 'assign':
    case 'store':
      if (!ownsMemory(statement.value.type)) return undefined;
      break;
    case 'call':
      if (!statement.result || !ownsMemory(statement.result.type)) return undefined;
      break;
    case 'dispatch':
    case 'publish':
      break;
    default:
      blocksOf(statement).forEach(visitBlock);
      return undefined;
  }
  const checks: Block = [];
  const of = statement.kind === 'call' && statement.node.provider === 'game' && measureOf(statement.result?.type);
  const change =
    statement.kind === 'store' && statement.variable.type.kind !== 'data' ? changeOf(statement) : undefined;
  const item = change && pushedItem(change);
  if (item && statement.kind === 'store') {
    // A check of its own would have to find the list a second time.
    statement.limitsPush = true;
    visitExpression(item, checks);
  } else if (of) limitInputs(statement, of, checks);
  else for (const operand of operandsOf(statement)) visitExpression(operand, checks);
  return checks.length > 0 ? checks : undefined;
}

function measureOf(type: Type | undefined): Limit['of'] | undefined {
  if (type?.kind === 'string') return 'text';
  return type?.kind === 'list' || type?.kind === 'map' || type?.kind === 'set' ? 'items' : undefined;
}

function visitExpression(expression: Expression, checks: Block): void {
  const of = expression.kind === 'apply' && !NEVER_GROWS.test(expression.node.name) && measureOf(expression.type);
  if (of && expression.kind === 'apply') limitInputs(expression, of, checks);
  else for (const arg of argumentsOf(expression) ?? []) visitExpression(arg, checks);
}

type NodeUse = Pick<Apply, 'node' | 'args'> & { readonly origin: Origin };

function limitInputs(use: NodeUse, of: Limit['of'], checks: Block): void {
  const reads: Expression[] = [];
  const measure = ({ node, args }: NodeUse): number => {
    const isStandard = node.provider === 'standard';
    const addsOne = isStandard && ADDS_ONE.test(node.name);
    const countsFirstOnly = addsOne || (isStandard && NEVER_GROWS.test(node.name));
    let added = Number(addsOne);
    for (const [index, arg] of args.entries()) {
      if (measureOf(arg.type) !== of || (index > 0 && countsFirstOnly)) visitExpression(arg, checks);
      else if (arg.kind === 'literal') added += sizeOfLiteral(arg.value);
      else if (namesPlace(arg)) reads.push(copyOf(arg));
      else if (arg.kind === 'apply') added += measure(arg);
      else if (readsMemory(arg)) {
        // Its size is known only once it has been computed.
        visitExpression(arg, checks);
        const local = makeLocal(arg.type, arg.origin, 'result');
        checks.push(assign(arg.origin, local, arg));
        args[index] = readLocal(arg.origin, local);
        reads.push(readLocal(arg.origin, local));
      }
    }
    return added;
  };
  const added = measure(use);
  if (reads.length > 0) checks.push({ kind: 'limit', origin: use.origin, of, args: reads, added });
}

function sizeOfLiteral(value: unknown): number {
  if (typeof value === 'string') return new TextEncoder().encode(value).length;
  return Array.isArray(value) ? value.length : 0;
}

function readsMemory(expression: Expression): boolean {
  if (expression.kind === 'local' || expression.kind === 'variable') return ownsMemory(expression.type);
  return argumentsOf(expression)?.some(readsMemory) ?? false;
}
