import { batch, computed, signal } from '@preact/signals';
import { type DebugRequest, type News, NOTHING_SEEN, type Seen } from '../../../run/debug/protocol.ts';
import { countWhile, Replay } from '../../replay/replay.ts';
import { replay, showLive, traceError } from './replay.ts';
import { update } from './state.ts';

/* The page's line to a world that is being debugged. What the world records is shown as a replay that grows. */

const TOKEN = new URLSearchParams(location.search).get('token');
export const IS_LIVE = TOKEN !== null;
const QUERY = new URLSearchParams({ token: TOKEN ?? '' });

export const world = signal<Omit<News, 'trace'>>();
export const canAdvance = computed(() => world.value?.state === 'paused');

let seen: Seen = NOTHING_SEEN;
/** Requests go one at a time, since each says what the answer before it brought. */
let lastRequest: Promise<unknown> = Promise.resolve();

export function followWorld(): void {
  const events = new EventSource(`debug/events?${QUERY}`);
  for (const type of ['open', 'message', 'error']) events.addEventListener(type, () => void lookOrAdvance('look'));
}

/** Runs the world for a frame. Gives the index of the first stop that this brought, or undefined if it is out of reach. */
export async function advance(): Promise<number | undefined> {
  if (!(await lookOrAdvance('advance'))) return undefined;
  return countWhile(replay.value?.stops ?? [], ({ end }) => end <= (world.value?.turnStart ?? 0));
}

/** Rejects with the reason if the value is refused. */
export function setVariable(instance: string, variable: string, value: string): Promise<void> {
  return ask(() => ({ do: 'set', seen, instance, variable, value }));
}

async function lookOrAdvance(action: 'look' | 'advance'): Promise<boolean> {
  try {
    await ask(() => ({ do: action, seen }));
    return true;
  } catch (error) {
    // `fetch` fails with a `TypeError` when the server has gone, and the page already says so.
    if (!(error instanceof TypeError)) traceError.value = error instanceof Error ? error.message : String(error);
    if (world.value) world.value = { ...world.value, state: 'ended' };
    return false;
  }
}

function ask(request: () => DebugRequest): Promise<void> {
  const answered = lastRequest.then(async () => {
    const response = await fetch(`debug/request?${QUERY}`, { method: 'POST', body: JSON.stringify(request()) });
    if (!response.ok) throw new Error(await response.text());
    take(await response.json());
  });
  lastRequest = answered.catch(() => {});
  return answered;
}

function take({ trace, ...status }: News): void {
  const { epoch } = status;
  const earlier = epoch === seen.epoch ? replay.value : undefined;
  const next = new Replay(trace, earlier);
  const { steps, instances, nodes, failures = [], flow = [] } = next.trace;
  batch(() => {
    // The step in the address is a place in the trace that the page opened on, and in no later one.
    if (!earlier && replay.value) update({ step: undefined });
    seen = {
      epoch,
      steps: steps.length,
      instances: instances.length,
      nodes: nodes.length,
      failures: failures.length,
      flow: flow.length,
    };
    world.value = status;
    showLive(next);
  });
}
