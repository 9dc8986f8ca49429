import { computed, signal } from '@preact/signals';
import { isCalledThrough } from '../../document/wiring.ts';
import type { Place } from '../../model.ts';
import type { Stop } from '../../replay/replay.ts';
import { type Halt, HaltFinder } from './breakpoints.ts';
import { advance, canAdvance, world } from './live.ts';
import { isFollowed, placeOfStop, position, replay, stop, stops } from './replay.ts';
import { update } from './state.ts';
import { goToPosition, goToStop, runningNode, tracedCopy } from './stepping.ts';

/* The ways to go forward. Each looks through the stops that are recorded, and runs a live world on when it needs more. */

/** Whether the page is letting the world run. */
export const isRunning = signal(false);
let isPauseAsked = false;

/** Picks where to stop among some stops that follow each other. It is asked again after each frame until it does. */
type Goal = (ahead: readonly Stop[]) => Halt | undefined;

export function pause(): void {
  isPauseAsked = true;
}

async function runUntil(goal: Goal): Promise<void> {
  if (isRunning.value) return;
  isPauseAsked = false;
  const finder = new HaltFinder();
  const from = stop.value?.index ?? -1;
  // A macro call is recognised by how it is entered, so the first search takes in what came before.
  let [searched, first] = [stops.value, from + 1];
  try {
    while (replay.value) {
      const wanted = goal(searched.filter(({ index }) => index >= first));
      const halt = (await finder.haltsAmong(searched, replay.value)).find((it) => it.stop.index >= first);
      const target = halt && (!wanted || halt.stop.index < wanted.stop.index) ? halt : wanted;
      if (target) return goToStop(target.stop, target.place);
      if (!canAdvance.value || isPauseAsked) break;
      isRunning.value = true;
      const fresh = await advance();
      if (fresh === undefined) break;
      [searched, first] = [replay.value.stops.slice(fresh).filter(isFollowed), fresh];
      update({ step: replay.value.stops.length - 1 });
    }
    goToStop(stops.value.at(-1));
  } finally {
    isRunning.value = false;
  }
}

function firstOf(isWanted: (stop: Stop) => boolean): Goal {
  return (ahead): Halt | undefined => {
    const found = ahead.find(isWanted);
    return found && { stop: found };
  };
}

/** Runs to the next breakpoint, run-time error or failure. */
export function runOn(): Promise<void> {
  return runUntil(() => undefined);
}

export async function runBack(): Promise<void> {
  pause();
  const now = stop.value?.index ?? 0;
  const halts = replay.value ? await new HaltFinder().haltsAmong(stops.value, replay.value) : [];
  const halt = halts.findLast((it) => it.stop.index < now);
  goToStop(halt?.stop ?? stops.value[0], halt?.place);
}

/** Goes to the next node that runs, wherever it is. */
export async function stepForward(): Promise<void> {
  if (position.value + 1 < stops.value.length) goToPosition(position.value + 1);
  else await runUntil(firstOf(() => true));
}

/** Goes to the first stop of the next frame in which anything runs. */
export async function stepToNextFrame(): Promise<void> {
  const now = stop.value?.frame ?? -1;
  const recorded = stops.value.find(({ frame }) => frame > now);
  if (recorded) goToStop(recorded);
  else await runUntil(firstOf(({ frame }) => frame > now));
}

/** The macro calls around the node that is shown as running. They are fewer than the stop's own if that node is a call. */
const shownCalls = computed(
  () => (runningNode.value === undefined ? stop.value?.node?.calls : tracedCopy.value.calls) ?? [],
);

/** Opens the macro that the shown call is running, or else goes to the next node. */
export async function stepInto(): Promise<void> {
  const now = stop.value;
  const depth = shownCalls.value.length;
  if (now && depth < (now.node?.calls.length ?? 0)) goToStop(now, placeAtDepth(now, depth + 1));
  else await stepForward();
}

/** Goes to the next node of this invocation, past all that the shown node calls, dispatches or waits for. */
export function stepOver(): Promise<void> {
  return leave(shownCalls.value.length + 1);
}

/** Goes to the next node after the macro or the dispatched event that is running. */
export function stepOut(): Promise<void> {
  return leave(shownCalls.value.length);
}

/** Runs the invocation until it is out of the stop's first `callCount` macro calls, or with 0 out of its handler. */
function leave(callCount: number): Promise<void> {
  const start = stop.value;
  if (start?.invocation === undefined || !start.node) return stepForward();
  const { invocation, depth } = start;
  const { calls } = start.node;
  const isOutside = (it: Stop): boolean =>
    it.depth < depth ||
    (it.depth === depth &&
      callCount > 0 &&
      (callCount > calls.length || !isCalledThrough(it.node?.calls ?? [], calls.slice(0, callCount))));
  return runUntil((ahead) => {
    const own = ahead.filter((it) => it.invocation === invocation);
    const next = own.find(isOutside);
    if (next) {
      // A macro that has only just been entered is shown as its call.
      const entered = (next.depth === depth ? calls : (callerAt(start, next.depth)?.node?.calls ?? [])).slice(
        0,
        next.depth === depth ? callCount - 1 : undefined,
      );
      const shared = entered.findIndex((_, at) => !isCalledThrough(next.node?.calls ?? [], entered.slice(0, at + 1)));
      return { stop: next, place: placeAtDepth(next, shared < 0 ? entered.length : shared) };
    }
    return isWaiting(invocation) ? undefined : firstOf(({ index }) => index > (own.at(-1)?.index ?? -1))(ahead);
  });
}

function callerAt(start: Stop, depth: number): Stop | undefined {
  let { caller } = start;
  while (caller && caller.depth > depth) caller = caller.caller;
  return caller;
}

function isWaiting(invocation: number): boolean {
  const pending = world.value?.pending;
  return typeof pending === 'object' && pending.waits.some((wait) => wait.invocation === invocation);
}

/** A stop as it is seen from inside only the first `callCount` of its macro calls. */
export function placeAtDepth(at: Stop, callCount: number): Place | undefined {
  const [whole, calls = []] = [placeOfStop(at), at.node?.calls];
  return whole && { ...whole, ...calls[callCount], calls: calls.slice(0, callCount) };
}
