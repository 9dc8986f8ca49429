import type { Dispatch, Limit, Origin } from '../../../ir/program.ts';
import { orFail } from '../expressions/calls.ts';
import { receiver } from '../expressions/operands.ts';
import type { Method } from '../method.ts';

/* The statements that end an invocation that runs away, by the budget or by the size of what it builds. */

export function spend(method: Method, origin: Origin, pad: string): string {
  method.usesContext = true;
  method.spendings++;
  return `${pad}cx.spend()${orFail(origin)};\n`;
}

export function enterDispatch(method: Method, { origin }: Dispatch, pad: string): string {
  method.usesContext = true;
  method.spendings++;
  return `${pad}cx.enter_dispatch()${orFail(origin)};\n`;
}

export function limit(method: Method, { of, args, added, origin }: Limit, pad: string): string {
  const sizes = args.map((read) => `${receiver(method, read)}.len()`);
  return `${pad}limit_${of}(${(added > 0 ? [...sizes, added] : sizes).join(' + ')})${orFail(origin)};\n`;
}
