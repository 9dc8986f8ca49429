import type { ClassEntry } from '../cache/manifest.ts';
import { currentStamp, type FileState } from '../cache/stamp.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { EventDeclaration } from '../graph/model.ts';
import { type EventSource, Facts, splitKey } from './facts.ts';
import type { Job, JobContext } from './job.ts';
import type { ClassSource } from './scan.ts';

/** A file that may be a class, and what is known of it so far. */
export interface TrackedClass {
  readonly source: ClassSource;
  entry: ClassEntry | undefined;
  /** Where each target's files go. Null if it cannot be built under its name, or is not a graph. */
  folders: readonly string[] | null;
  /** Trouble in this build. Such a class is left alone until the next. */
  faults: readonly Diagnostic[];
}

export interface Round {
  /** Which classes' files to look at. After a build's first round, none: they have just been seen. */
  readonly looksAt: (source: ClassSource) => boolean;
  readonly looksAtOutputs: boolean;
  readonly force: boolean;
}

export interface PlannedJob extends Job {
  readonly tracked: TrackedClass;
  /** Its files may have changed, and with them its events. */
  readonly isTouched: boolean;
}

type Settings = Omit<JobContext, 'declarers'>;

/** A lone file counts until it has been read. */
export function isClass({ entry }: TrackedClass): boolean {
  return entry?.isGraph ?? true;
}

/**
 * The jobs that the present entries call for. Jobs can change the facts, as when an event's signature is edited, so a
 * build plans again until no job is left.
 */
export function planJobs(classes: readonly TrackedClass[], settings: Settings, round: Round): PlannedJob[] {
  const facts = new Facts(settings.shared, knownEvents(classes));
  const jobs: PlannedJob[] = [];
  for (const tracked of classes) {
    const { source, entry, folders } = tracked;
    if (tracked.faults.length > 0) continue;
    const isLookedAt = round.looksAt(source);
    const reason = round.force ? 'the build was forced' : reasonToCompile(tracked, settings, facts);
    const isTouched = !entry?.inputs.length || (isLookedAt && inputsAreTouched(settings.root, source, entry));
    const needsLook =
      isTouched ||
      (isLookedAt && round.looksAtOutputs && outputsAreTouched(entry, settings)) ||
      (entry.locatedIn !== undefined && entry.locatedIn !== facts.libraryLayout());
    if (reason !== null || needsLook) jobs.push({ source, previous: entry, reason, folders, tracked, isTouched });
  }
  return jobs;
}

function reasonToCompile({ entry, folders }: TrackedClass, settings: Settings, facts: Facts): string | null {
  if (!entry) return 'this version of pulsar had no cached result for it';
  if (folders === null) return null;
  const { compilation, outputs } = entry;
  if (!compilation) return 'it could not be built last time';
  if (compilation.settings !== settings.settings) return 'the config or the options changed';
  for (const [key, hash] of compilation.uses) {
    if (facts.hash(key) !== hash) return `${describeUse(key)} ${hash ? 'changed' : 'appeared'}`;
  }
  for (let index = 0; index < settings.targets.length && !compilation.failed; index++) {
    const target = settings.targets[index]!;
    const status = compilation.targets[target];
    if (status === undefined || (status === 'checked' && settings.mode !== 'check')) {
      return `its ${target} output was not up to date`;
    }
    if (status === 'written' && settings.mode !== 'check' && outputs[target]!.folder !== folders[index]) {
      return `its ${target} output moved`;
    }
  }
  return null;
}

export function describeUse(key: string): string {
  const [kind, name] = splitKey(key);
  if (kind === 'names') return `the list of ${name} names`;
  return kind === 'node' ? `the node or type \`${name}\`` : `the ${kind} \`${name}\``;
}

function isTouched(root: string, state: FileState): boolean {
  return currentStamp(`${root}/${state[0]}`) !== state[1];
}

function inputsAreTouched(root: string, { sidecars }: ClassSource, { inputs }: ClassEntry): boolean {
  if (inputs.length !== 1 + sidecars.length) return true;
  return inputs.some((state, index) => (index > 0 && state[0] !== sidecars[index - 1]) || isTouched(root, state));
}

function outputsAreTouched({ compilation, outputs }: ClassEntry, { root, mode, targets }: Settings): boolean {
  if (mode === 'check') return false;
  return targets.some(
    (target) =>
      compilation?.targets[target] === 'written' && outputs[target]!.files.some((state) => isTouched(root, state)),
  );
}

/** A class whose name is in dispute still declares its events: the first of them stands for all. */
export function declarersOf(classes: readonly TrackedClass[]): Map<string, TrackedClass> {
  const declarers = new Map<string, TrackedClass>();
  for (const tracked of classes) {
    if (isClass(tracked) && !declarers.has(tracked.source.name)) declarers.set(tracked.source.name, tracked);
  }
  return declarers;
}

function knownEvents(classes: readonly TrackedClass[]): EventSource {
  let declarers: Map<string, TrackedClass> | undefined;
  const byName = (): Map<string, TrackedClass> => {
    declarers ??= declarersOf(classes);
    return declarers;
  };
  return {
    eventsOf: (name) => byName().get(name)?.entry?.events,
    allEvents: (): EventDeclaration[] => [...byName().values()].flatMap(({ entry }) => entry?.events ?? []),
  };
}
