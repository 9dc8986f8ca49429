import { computed } from '@preact/signals';
import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';
import { Wiring } from '../../document/wiring.ts';
import type { Place, Site } from '../../model.ts';
import { stopsOfCall, tracedCopiesOf } from '../../replay/macro-calls.ts';
import { Moment } from '../../replay/moment.ts';
import { countWhile, type Stop } from '../../replay/replay.ts';
import { classNamed } from './project.ts';
import { followed, isFollowed, placeOfStop, position, replay, stop, stops } from './replay.ts';
import { load } from './resources.ts';
import { calls, graph, openDocument, place, selected, wiring } from './screen.ts';
import { chosen, update } from './state.ts';

/* A replay as the graph on screen shows it, and the ways to move through it. */

const className = computed(() => (openDocument.value?.kind === 'class' ? openDocument.value.name : undefined));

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

export function stepFrame(direction: 1 | -1): void {
  const frame = direction > 0 ? (stop.value?.frame ?? 0) + 1 : stops.value[position.value - 1]?.frame;
  goToFrame(frame ?? 0);
}

export function followInstance(instance: string | undefined): void {
  update({ instance });
  goToStop(stop.value);
}

function breakpointKey(owner: string | undefined, graphId: string | undefined, node: string): string {
  return JSON.stringify([owner, graphId, node]);
}

export const canBreak = computed(() => replay.value !== undefined && className.value !== undefined);
const breakpoints = computed(() => new Set(chosen('breakpoints')));

export function hasBreakpoint(node: string): boolean {
  return breakpoints.value.size > 0 && breakpoints.value.has(breakpointKey(className.value, graph.value?.id, node));
}

/** On the selected node. */
export function toggleBreakpoint(): void {
  if (!canBreak.value || !selected.value) return;
  const key = breakpointKey(className.value, graph.value?.id, selected.value.id);
  update({ breakpoints: [...breakpoints.value.symmetricDifference(new Set([key]))] });
}

/** Runs to the next breakpoint, run-time error or failure in a direction, or else to that end of the trace. */
export async function runToBreakpoint(direction: 1 | -1): Promise<void> {
  const callStops = await findCallStops();
  const isBroken = ({ index, kind, node }: Stop): boolean =>
    kind !== 'node' ||
    callStops.has(index) ||
    (node !== undefined && breakpoints.value.has(breakpointKey(node.class, node.graph, node.node)));
  const ahead = direction > 0 ? stops.value.slice(position.value + 1) : stops.value.slice(0, position.value).reverse();
  const target = ahead.find(isBroken) ?? ahead.at(-1);
  goToStop(target, callStops.get(target?.index ?? -1));
}

/** For each stop of a macro call that has a breakpoint, the place of that call. */
async function findCallStops(): Promise<Map<number, Place>> {
  const found = new Map<number, Place>();
  const current = replay.value;
  const broken = new Map<string, { owner: string; call: Omit<Site, 'calls'> }>();
  for (const { class: owner, calls: through } of current?.trace.nodes ?? []) {
    for (const call of through) {
      const key = breakpointKey(owner, call.graph, call.node);
      if (breakpoints.value.has(key)) broken.set(key, { owner, call });
    }
  }
  for (const { owner, call } of broken.values()) {
    const key = classNamed(owner)?.key;
    if (!current || key === undefined) continue;
    const wires = key === openDocument.value?.key ? wiring.value : new Wiring((await load('document', key)).graphs);
    for (const site of tracedCopiesOf(owner, call, current)) {
      for (const { index } of stopsOfCall(owner, site, current, wires)) found.set(index, { document: key, ...site });
    }
  }
  return found;
}
