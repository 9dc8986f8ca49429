import { computed, effect, signal } from '@preact/signals';
import type { Place } from '../../model.ts';
import { parseTrace } from '../../replay/parse-trace.ts';
import { countWhile, Replay, type Stop } from '../../replay/replay.ts';
import { classNamed, index } from './project.ts';
import { load, resource } from './resources.ts';
import { chosen, update } from './state.ts';

interface Recording {
  readonly replay: Replay;
  /** When its own file was written, and when the file that the server follows was, at the time of loading. */
  readonly savedAt: number | undefined;
  readonly followedAt: number | undefined;
}

/** A trace stays as it was loaded, whatever happens to its file, until the user asks for another. */
const recording = signal<Recording>();
export const traceError = signal<string>();

export const replay = computed(() => recording.value?.replay);
export const isWaitingForTrace = computed(
  () => index.value?.trace !== undefined && !recording.value && traceError.value === undefined,
);
export const hasNewerTrace = computed(() => {
  const savedAt = index.value?.trace?.savedAt;
  return recording.value !== undefined && savedAt !== undefined && savedAt !== recording.value.followedAt;
});

/** The place in the trace's instances of the one that is followed, or undefined for all. */
export const followed = computed(() => {
  const name = chosen('instance');
  const place = replay.value?.trace.instances.findIndex((instance) => instance.name === name) ?? -1;
  return place < 0 ? undefined : place;
});

export function isFollowed({ instance }: { readonly instance: number | undefined }): boolean {
  return followed.value === undefined || instance === followed.value;
}

/** The stops that stepping visits, the position among them, and the stop there. */
export const stops = computed((): readonly Stop[] => replay.value?.stops.filter(isFollowed) ?? []);
export const position = computed(() => {
  const wanted = chosen('step') ?? replay.value?.opening ?? 0;
  return Math.max(0, countWhile(stops.value, (it) => it.index <= wanted) - 1);
});
export const stop = computed(() => stops.value[position.value]);
export const output = computed(() => replay.value?.output.filter(isFollowed) ?? []);

/** Undefined if the stop's class is no longer in the project. */
export function placeOfStop(at: Stop | undefined): Place | undefined {
  const entry = classNamed(replay.value?.trace.instances[at?.instance ?? -1]?.class);
  return entry && { document: entry.key, graph: at?.node?.graph, node: at?.node?.node, calls: at?.node?.calls };
}

/** The traced classes that have been edited or removed since. Of a trace without revisions, only file times can tell. */
export const changedClasses = computed(() => {
  const { replay: { trace } = {}, savedAt = Number.POSITIVE_INFINITY } = recording.value ?? {};
  const names = [...new Set(trace?.instances.map((instance) => instance.class))];
  const now = names.length > 0 ? resource('revisions', names.join('\n')).value : undefined;
  const byClass = new Map(now?.map((revision) => [revision.class, revision]));
  const hasChanged = (name: string): boolean => {
    const present = byClass.get(name);
    return (
      !present || (trace?.revisions ? trace.revisions[name] !== present.revision : (present.savedAt ?? 0) > savedAt)
    );
  };
  return now ? names.filter(hasChanged) : [];
});

/** Loads the trace that the page was opened with, as soon as the index says that there is one. */
export function followTrace(): void {
  effect(() => {
    if (isWaitingForTrace.value) queueMicrotask(() => void loadFollowedTrace());
  });
}

export async function loadFollowedTrace(): Promise<void> {
  const savedAt = index.value?.trace?.savedAt;
  try {
    show({ replay: new Replay(await load('trace')), savedAt, followedAt: savedAt });
  } catch (error) {
    traceError.value = error instanceof Error ? error.message : String(error);
  }
}

export async function loadChosenTrace(file: File): Promise<void> {
  const trace = parseTrace(await file.text());
  if (typeof trace === 'string') traceError.value = `${file.name} ${trace}.`;
  else show({ replay: new Replay(trace), savedAt: file.lastModified, followedAt: index.value?.trace?.savedAt });
}

export function showLive(live: Replay): void {
  recording.value = { replay: live, savedAt: undefined, followedAt: undefined };
}

function show(next: Recording): void {
  // The step in the address belongs to the first trace that the page loads, and to no later one.
  if (recording.value) update({ step: undefined, instance: undefined, place: undefined, reveals: true });
  recording.value = next;
  traceError.value = undefined;
}
