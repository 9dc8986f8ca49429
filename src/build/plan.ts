import { MISSING } from '../cache/stamp.ts';
import type { TouchTest } from '../cache/stamp-sheet.ts';
import { type ClassDeclarations, NO_DECLARATIONS } from '../graph/model.ts';
import { type Entry, isWritten } from '../project/entry.ts';
import { type DeclarationSource, describeUse, Facts } from '../project/facts.ts';
import { type AssetSource, CLASS_KIND } from '../project/kinds/asset-source.ts';
import { type Arrangement, type Asset, declarersOf, isAsset } from './arrange.ts';
import { type Dissents, findDissents } from './host-functions.ts';
import type { Job, JobContext, JobResult } from './jobs/job.ts';
import type { Setup } from './setup.ts';

/** A project in the course of a build. */
export interface Draft extends Arrangement {
  /** What this build's jobs have given so far, by file. */
  readonly results: ReadonlyMap<string, JobResult>;
}

/** How closely to look. */
export interface Look {
  /** Null after a build's first round, when all files have just been seen. */
  readonly isTouched: TouchTest | null;
  readonly wantsContent: boolean;
  /** Whether to look for outputs that somebody has changed or removed. */
  readonly atOutputs: boolean;
  readonly force: boolean;
}

export interface Plan {
  readonly jobs: readonly Job[];
  readonly context: JobContext;
  readonly dissents: Dissents;
}

/**
 * The jobs that the present entries call for. Jobs can change the facts, as when an event's signature is edited, so a
 * build plans again until no job is left.
 */
export function plan({ settings }: Setup, { assets, inventory, results }: Draft, look: Look): Plan {
  const classes = assets.filter((asset) => asset.source.kind === CLASS_KIND && isAsset(asset));
  const facts = new Facts(inventory.shared, knownDeclarations(classes));
  const dissents = findDissents(classes);
  const { isTouched, wantsContent } = look;
  const jobs: Job[] = [];
  const unread = new Set<AssetSource>();
  for (const asset of assets) {
    const { source, entry, placements } = asset;
    const result = results.get(source.file);
    if (result?.fault) continue;
    const needsContent = wantsContent && !dissents.has(source.file);
    const reason = look.force
      ? 'the build was forced'
      : (reasonInFacts(asset, settings.hash, facts) ?? reasonInOutputs(asset, needsContent, result));
    if (!entry || entry.inputs.length === 0 || (isTouched && inputsAreTouched(source, entry, isTouched))) {
      unread.add(source);
    } else if (reason === null) {
      const hasOldLines = entry.locatedIn !== undefined && entry.locatedIn !== facts.libraryLayout();
      if (!hasOldLines && !(isTouched && look.atOutputs && outputsAreTouched(asset, entry, isTouched))) continue;
    }
    jobs.push({ source, entry, reason, placements });
  }
  const declarers = jobs.length > 0 ? declarersOf(classes, unread) : [];
  const kinds = [...new Set(jobs.map(({ source }) => source.kind))];
  return { jobs, dissents, context: { settings, kinds, shared: inventory.shared, declarers, wantsContent } };
}

function reasonInFacts({ entry, placements }: Asset, settings: string, facts: Facts): string | null {
  if (!entry) return 'this version of pulsar had no cached result for it';
  if (placements === null) return null;
  const { compilation } = entry;
  if (!compilation) return 'it could not be built last time';
  if (compilation.settings !== settings) return 'the config, Pulsar/project.json, a plugin or the options changed';
  const changed = compilation.uses.find((use) => facts.hash(use[0]) !== use[1]);
  return changed ? `${describeUse(changed[0])} ${changed[1] ? 'changed' : 'appeared'}` : null;
}

function reasonInOutputs(
  { entry, placements }: Asset,
  needsContent: boolean,
  result: JobResult | undefined,
): string | null {
  if (!entry?.compilation || entry.compilation.failed) return null;
  for (const target in placements) {
    const output = entry.outputs[target];
    if (output === null) continue;
    if (output && output.folder !== placements[target]?.folder) return `its ${target} output moved`;
    if (
      !output ||
      (needsContent && output.files.some(([path, stamp]) => stamp === MISSING && !(result && path in result.texts)))
    ) {
      return `its ${target} output was not up to date`;
    }
  }
  return null;
}

function inputsAreTouched({ sidecars }: AssetSource, { inputs }: Entry, isTouched: TouchTest): boolean {
  return (
    inputs.length !== 1 + sidecars.length ||
    inputs.some((state, at) => (at > 0 && state[0] !== sidecars[at - 1]) || isTouched(state))
  );
}

function outputsAreTouched({ placements }: Asset, { outputs }: Entry, isTouched: TouchTest): boolean {
  for (const target in placements) {
    const output = outputs[target];
    if (output && isWritten(output) && output.files.some(isTouched)) return true;
  }
  return false;
}

/** A class whose name is in dispute still declares its events: the first of them answers for all. */
function knownDeclarations(classes: readonly Asset[]): DeclarationSource {
  let byName: Map<string, Asset> | undefined;
  return {
    declarationsOf(name): ClassDeclarations | undefined {
      byName ??= new Map(classes.toReversed().map((asset) => [asset.source.name, asset]));
      return byName.get(name)?.entry?.declarations;
    },
    allDeclarations: () => classes.map(({ source, entry }) => [source.name, entry?.declarations ?? NO_DECLARATIONS]),
  };
}
