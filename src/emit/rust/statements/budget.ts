import type { Dispatch, Origin } from '../../../ir/program.ts';
import { orFail } from '../expressions/calls.ts';
import type { Method } from '../method.ts';

/* The statements that draw on the budget, which ends an invocation that runs away. */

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
