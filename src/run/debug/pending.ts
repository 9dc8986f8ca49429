import * as v from 'valibot';
import { Refusal, type Runner } from '../runner.ts';
import type { JsonValue } from '../trace-format.ts';
import { type FindDataType, showValue } from '../values.ts';
import type { Pending } from './protocol.ts';

const [text, number] = [v.string(), v.number()];
const json = v.custom<JsonValue>(() => true);
const instance = v.fallback(text, 'the world');
/** JSON has no number for a time that never comes. */
const time = v.fallback(number, Number.MAX_VALUE);

/** As runtime/core/src/headless/debug.rs lists it. */
const LISTED = v.tuple([
  time,
  v.array(v.tuple([instance, text, text, json, number])),
  v.array(v.tuple([instance, text, time, v.fallback(v.nullable(number), null)])),
  v.array(v.tuple([text, v.fallback(text, 'everyone'), v.array(json)])),
]);

/** Gives the reason if the world cannot say. */
export async function listPending(runner: Runner, findDataType: FindDataType): Promise<Pending | string> {
  try {
    const reply = await runner.send({ do: 'list_pending' });
    const [now, waits, timers, events] = v.parse(LISTED, showValue(reply, undefined, findDataType));
    const secondsUntil = (deadline: number): number => Number(Math.max(0, deadline - now).toFixed(3));
    const describe = (kind: string, until: JsonValue): string => {
      if (kind === 'time') return typeof until === 'number' ? `for ${secondsUntil(until)} s more` : 'for ever';
      return kind === 'task' ? 'for its result' : `for ${kind} ${until}`;
    };
    return {
      waits: waits.map(([instance, node, kind, until, invocation]) => ({
        instance,
        node,
        until: describe(kind, until),
        invocation,
      })),
      timers: timers.map(([instance, name, deadline, interval]) => ({
        instance,
        name,
        seconds: secondsUntil(deadline),
        interval,
      })),
      events: events.map(([name, to, fields]) => ({ name, to, fields })),
    };
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
