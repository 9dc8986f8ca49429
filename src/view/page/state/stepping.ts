import { computed } from '@preact/signals';
import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';
import { isCalledThrough } from '../../document/wiring.ts';
import type { Place, Site } from '../../model.ts';
import { Moment } from '../../replay/moment.ts';
import { countWhile, type Stop } from '../../replay/replay.ts';
import { className } from './breakpoints.ts';
import { followed, isFollowed, placeOfStop, position, replay, stop, stops } from './replay.ts';
import { calls, graph, place, wiring } from './screen.ts';
import { chosen, update } from './state.ts';

/* A replay as the graph on screen shows it, and the ways to move through it. */

/** The instance whose values are drawn: the followed one, or else the one of this class that ran last. */
export const shownInstance = computed(() => {
  const isOnScreen = (instance: number | undefined): boolean =>
    className.value !== undefined && replay.value?.trace.instances[instance ?? -1]?.class === className.value;
  if (followed.value !== undefined) return isOnScreen(followed.value) ? followed.value : undefined;
  return stops.value.findLast(({ instance }, at) => at <= position.value && isOnScreen(instance))?.instance;
});

export const moment = computed(() => {
  const instance = shownInstance.value;
  return replay.value && stop.value && instance !== undefined
    ? new Moment(replay.value.runsAt(stop.value, instance), wiring.value)
    : undefined;
});

/** The copy of the graph whose values are drawn. */
export const tracedCopy = computed((): Omit<Site, 'node'> => {
  const id = graph.value?.id ?? 'main';
  return { graph: id, calls: calls.value.length > 0 ? calls.value : (moment.value?.lastCallsInto(id) ?? []) };
});

/** The node of the graph on screen that the stop is at, or the call that the stop is inside of. */
export const runningNode = computed(() => {
  const { instance, node } = stop.value ?? {};
  const copy = tracedCopy.value;
  if (!node || instance !== shownInstance.value || !isCalledThrough(node.calls, copy.calls)) return undefined;
  const shown = node.calls[copy.calls.length] ?? node;
  return shown.graph === copy.graph ? shown.node : undefined;
});

const troubles = computed(() => stops.value.filter(({ kind }) => kind !== 'node'));

/** The run-time errors of the instance on screen up to this stop, and the failure if this stop is one, as faults on their nodes. */
export const runTimeFaults = computed((): Diagnostic[] => {
  const now = stop.value?.index ?? -1;
  const found = new Map<string, Diagnostic>();
  for (const { index, kind, instance, node, text = '' } of troubles.value) {
    if (!node || instance !== shownInstance.value || (kind === 'error' ? index > now : index !== now)) continue;
    const code = kind === 'error' ? 'Run-time error' : 'Failed';
    const fault = { code, pass: '', message: text, graph: node.graph, node: node.node, calls: node.calls };
    found.set(`${kind} ${node.graph} ${node.node}`, { ...fault, severity: kind === 'error' ? 'error' : 'warning' });
  }
  return [...found.values()];
});

export function goToStop(target: Stop | undefined, at: Place | undefined = placeOfStop(target)): void {
  if (!target) return;
  const instance = isFollowed(target) ? chosen('instance') : undefined;
  update({ step: target.index, instance, place: at ?? place.value, reveals: true });
}

export function goToPosition(wanted: number): void {
  goToStop(stops.value[Math.max(0, Math.min(wanted, stops.value.length - 1))]);
}

/** Goes to the first stop of a frame, or of the next frame in which anything ran. */
export function goToFrame(frame: number): void {
  goToPosition(countWhile(stops.value, (it) => it.frame < frame));
}

export function stepFrameBack(): void {
  goToFrame(stops.value[position.value - 1]?.frame ?? 0);
}

export function followInstance(instance: string | undefined): void {
  update({ instance });
  goToStop(stop.value);
}
