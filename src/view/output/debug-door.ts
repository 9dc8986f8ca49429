import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import * as v from 'valibot';
import { UserError } from '../../platform/errors.ts';
import type { DebugRequest } from '../../run/debug/protocol.ts';
import type { DebugSession } from '../../run/debug/session.ts';

const MOST_REQUEST_BYTES = 2 ** 20;

const [text, count] = [v.string(), v.pipe(v.number(), v.safeInteger(), v.minValue(0))];
const seen = v.object({ epoch: count, steps: count, instances: count, nodes: count, failures: count, flow: count });
const REQUEST: v.GenericSchema<string, DebugRequest> = v.pipe(
  text,
  v.parseJson(),
  v.variant('do', [
    v.object({ do: v.picklist(['look', 'advance']), seen }),
    v.object({ do: v.literal('set'), seen, instance: text, variable: text, value: text }),
  ]),
);

/** The way from a page to a debug session. Only the page that was opened with the token gets through. */
export class DebugDoor {
  readonly token: string = randomBytes(18).toString('base64url');
  readonly session: DebugSession;

  constructor(session: DebugSession) {
    this.session = session;
  }

  /** Why a request may not pass, if it may not. */
  refusalOf({ headers: { origin, host } }: IncomingMessage, query: URLSearchParams): string | undefined {
    if (origin !== undefined && origin !== `http://${host}`) return 'A page from elsewhere cannot use the debugger.';
    const [given, wanted] = [Buffer.from(query.get('token') ?? ''), Buffer.from(this.token)];
    const isRight = given.length === wanted.length && timingSafeEqual(given, wanted);
    return isRight ? undefined : 'Open the address that the command printed. It holds a token.';
  }

  /** Gives a status, and with 200 the answer as JSON, or else the reason as text. */
  async answer(request: IncomingMessage): Promise<[status: number, body: string]> {
    if (!(Number(request.headers['content-length']) <= MOST_REQUEST_BYTES))
      return [413, 'A request must state its length, which is at most 1 MiB.'];
    const parsed = v.safeParse(REQUEST, await readText(request));
    if (!parsed.success) return [400, 'That is not a request of the debugger.'];
    try {
      return [200, JSON.stringify(await this.session.answer(parsed.output))];
    } catch (error) {
      if (error instanceof UserError) return [422, error.message];
      throw error;
    }
  }
}
