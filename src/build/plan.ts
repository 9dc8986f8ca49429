import type { ClassEntry } from '../cache/manifest.ts';
import type { TouchTest } from '../cache/stamp-sheet.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { type ClassDeclarations, NO_DECLARATIONS } from '../graph/model.ts';
import { type DeclarationSource, Facts, splitKey } from '../project/facts.ts';
import { targetsFor } from '../project/materials.ts';
import type { ClassSource } from '../project/scan.ts';
import type { Job, JobContext } from './job.ts';

/** A material or a file that may be a class, and what is known of it so far. */
export interface TrackedClass {
  readonly source: ClassSource;
  entry: ClassEntry | undefined;
  /** Where each target's files go. Null if it cannot be built under its name, or is not a graph. */
  folders: readonly string[] | null;
  /** Trouble in this build. Such a class is left alone until the next. */
  faults: readonly Diagnostic[];
}

export interface Round {
  /** Null after a build's first round, when all files have just been seen. */
  readonly isTouched: TouchTest | null;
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
export function isGraph({ entry }: TrackedClass): boolean {
  return entry?.isGraph ?? true;
}

export function isClass(tracked: TrackedClass): boolean {
  return !tracked.source.isMaterial && isGraph(tracked);
}

/**
 * The jobs that the present entries call for. Jobs can change the facts, as when an event's signature is edited, so a
 * build plans again until no job is left.
 */
export function planJobs(classes: readonly TrackedClass[], settings: Settings, round: Round): PlannedJob[] {
  const facts = new Facts(settings.shared, knownDeclarations(classes));
  const jobs: PlannedJob[] = [];
  const test = round.isTouched;
  const looksAtOutputs = round.looksAtOutputs && settings.mode !== 'check';
  for (let index = 0; index < classes.length; index++) {
    const tracked = classes[index]!;
    const { source, entry, folders } = tracked;
    if (tracked.faults.length > 0) continue;
    const reason = round.force ? 'the build was forced' : reasonToCompile(tracked, settings, facts);
    const isTouched = !entry?.inputs.length || (test !== null && inputsAreTouched(source, entry, test));
    const needsLook =
      isTouched ||
      (test !== null && looksAtOutputs && outputsAreTouched(entry, targetsFor(source, settings.targets), test)) ||
      (entry.locatedIn !== undefined && entry.locatedIn !== facts.libraryLayout());
    if (reason !== null || needsLook) jobs.push({ source, previous: entry, reason, folders, tracked, isTouched });
  }
  return jobs;
}

function reasonToCompile({ source, entry, folders }: TrackedClass, settings: Settings, facts: Facts): string | null {
  if (!entry) return 'this version of pulsar had no cached result for it';
  if (folders === null) return null;
  const { compilation, outputs } = entry;
  if (!compilation) return 'it could not be built last time';
  if (compilation.settings !== settings.settings)
    return 'the config, Pulsar/project.json, a plugin or the options changed';
  for (let index = 0; index < compilation.uses.length; index++) {
    const [key, hash] = compilation.uses[index]!;
    if (facts.hash(key) !== hash) return `${describeUse(key)} ${hash ? 'changed' : 'appeared'}`;
  }
  const targets = targetsFor(source, settings.targets);
  for (let index = 0; index < targets.length && !compilation.failed; index++) {
    const target = targets[index]!;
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

function describeUse(key: string): string {
  const [kind, name] = splitKey(key);
  if (kind === 'names') return `the list of ${name} names`;
  if (kind === 'action') return `the input action \`${name}\``;
  if (kind === 'native' || kind === 'type') return `the engine's declaration of \`${name}\``;
  if (kind === 'usage') return `the project's use of the type \`${name}\``;
  if (kind === 'shader') return `the shader node \`${name}\``;
  return kind === 'node' ? `the node or type \`${name}\`` : `the ${kind} \`${name}\``;
}

function inputsAreTouched({ sidecars }: ClassSource, { inputs }: ClassEntry, isTouched: TouchTest): boolean {
  if (inputs.length !== 1 + sidecars.length || isTouched(inputs[0]!)) return true;
  return (
    sidecars.length > 0 &&
    sidecars.some((file, index) => inputs[index + 1]![0] !== file || isTouched(inputs[index + 1]!))
  );
}

function outputsAreTouched(
  { compilation, outputs }: ClassEntry,
  targets: readonly string[],
  isTouched: TouchTest,
): boolean {
  for (let index = 0; index < targets.length; index++) {
    const target = targets[index]!;
    if (compilation?.targets[target] === 'written' && outputs[target]!.files.some(isTouched)) return true;
  }
  return false;
}

/** A class whose name is in dispute still declares its events: the first of them answers for all. */
function knownDeclarations(candidates: readonly TrackedClass[]): DeclarationSource {
  let byName: Map<string, TrackedClass> | undefined;
  return {
    declarationsOf(name): ClassDeclarations | undefined {
      byName ??= new Map(
        candidates
          .filter(isClass)
          .reverse()
          .map((tracked) => [tracked.source.name, tracked]),
      );
      return byName.get(name)?.entry;
    },
    allDeclarations: (): [string, ClassDeclarations][] =>
      candidates.filter(isClass).map(({ source, entry }) => [source.name, entry ?? NO_DECLARATIONS]),
  };
}
