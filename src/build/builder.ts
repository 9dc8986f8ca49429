import { withLock } from '../cache/lock.ts';
import { type FileState, MISSING, recordedStamp, statOf } from '../cache/stamp.ts';
import { type Stamped, type TouchTest, touchTestOf } from '../cache/stamp-sheet.ts';
import type { Sink } from '../cache/writer.ts';
import type { Config } from '../config/types.ts';
import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import { absolutePath } from '../platform/paths.ts';
import { Stopwatch } from '../platform/stopwatch.ts';
import { loadInventory, saveInventory } from '../project/inventory.ts';
import { CLASS_KIND } from '../project/kinds/asset-source.ts';
import { ASSET_KINDS, kindNamed } from '../project/kinds/kinds.ts';
import { Manifest } from '../project/manifest.ts';
import { sharedStates } from '../project/shared-inputs.ts';
import { type Asset, declarersOf, entriesOf, isAsset } from './arrange.ts';
import type { BuildOptions, BuildResult } from './build-types.ts';
import { findDissents } from './host-functions.ts';
import { assetDiagnostics } from './link.ts';
import { type ClassRow, type Outcome, resultOf, type Work } from './outcome.ts';
import { uncoverEngineFolder } from './outputs/engine-folder.ts';
import type { Written } from './outputs/write.ts';
import { type Patch, patch, patchableFiles } from './patch/patch.ts';
import { patchCache } from './patch/patch-cache.ts';
import { type Memory, runPipeline } from './pipeline.ts';
import { type Setup, setUp } from './setup.ts';
import type { LastBuild, Shortcut } from './shortcut.ts';

/** Narrows what a build looks at. The rest is taken to be as it was. */
export interface Scope {
  /** Look only at the assets whose files these are. */
  readonly saved?: ReadonlySet<string>;
  /** Of all the files and folders in the cache, only those that it lists have been touched. */
  readonly last?: LastBuild;
  /** Do not look for outputs that somebody has changed or removed. */
  readonly skipOutputs?: boolean;
}

/** Builds one project under one config, once or many times, and keeps the cache between builds. */
export class Builder {
  readonly config: Config;
  /** The project as the last build left it. */
  project: Written | undefined;
  /** What is in the cache's files. */
  private stored: Memory | undefined;
  private readonly setup: Setup;
  private readonly shortcut: Shortcut | undefined;

  private constructor(config: Config, setup: Setup, shortcut: Shortcut | undefined) {
    this.config = config;
    this.setup = setup;
    this.shortcut = shortcut;
  }

  static async create(config: Config, options: BuildOptions, shortcut?: Shortcut): Promise<Builder> {
    return new Builder(config, await setUp(config, options), shortcut);
  }

  build(scope: Scope = {}, clock = new Stopwatch()): Promise<BuildResult> {
    const { signal, onProgress } = this.setup.options;
    const work = (): Promise<BuildResult> => this.buildInTurn(scope, clock);
    const onWait = (): void => onProgress?.({ kind: 'waiting' });
    return this.setup.destination.isReadOnly ? work() : withLock(this.config.root, { signal, onWait }, work);
  }

  /** A build that looks at everything saves the cache itself. */
  saveCache(): void {
    const { project, stored, setup } = this;
    if (!project || setup.destination.isReadOnly) return;
    const entries = entriesOf(project.assets);
    saveInventory(setup.layout, project.inventory, stored?.inventory);
    if (entries.length !== stored?.entries.length || entries.some((entry, at) => entry !== stored.entries[at])) {
      Manifest.of(
        setup.layout,
        project.assets.flatMap(({ source, entry }) => (entry ? { source, entry } : [])),
      ).save();
    }
    this.stored = { inventory: project.inventory, entries };
  }

  private async buildInTurn(scope: Scope, clock: Stopwatch): Promise<BuildResult> {
    const { layout, destination, options } = this.setup;
    clock.lap('lock');
    if (!destination.isReadOnly && !scope.saved) uncoverEngineFolder(this.config.root);
    const sink = destination.openSink(this.config.root);
    let memory = this.project && memoryOf(this.project);
    if (!memory) {
      const [inventory, manifest] = [loadInventory(layout), Manifest.load(layout)];
      clock.lap('cache');
      const { last } = scope;
      const patched = last && inventory && (await patchCache(this.setup, last, inventory, manifest, sink));
      if (last && patched?.outcome) {
        clock.lap('compile');
        return resultOf(layout, patched.outcome, last.classRows, this.workOf(patched, sink), clock);
      }
      this.stored = { inventory, entries: manifest.entries() };
      memory = patched ? withPatch(this.stored, patched) : this.stored;
      clock.lap('cache');
    }
    const project = await this.update(memory, scope, sink, clock);
    this.project = project;
    if (!scope.saved) this.saveCache();

    const ofSink = destination.report(sink).diagnostics;
    const found = [...project.diagnostics, ...project.faults, ...assetDiagnostics(project.assets), ...ofSink];
    const assets = project.assets.filter(isAsset);
    const outcome: Outcome = {
      counts: ASSET_KINDS.filter(({ isOnlyData }) => !isOnlyData).map(({ name, plural }) => {
        return { kind: name, plural, count: assets.reduce((sum, { source }) => sum + Number(source.kind === name), 0) };
      }),
      diagnostics: arrangeDiagnostics(found, { levels: this.config.diagnostics, denyWarnings: options.denyWarnings }),
    };
    const classRows = (): ClassRow[] => assets.filter(({ source }) => source.kind === CLASS_KIND).map(rowOf);
    if (project.faults.length === 0) this.shortcut?.leave(this.stampsOf(project, sink), outcome, classRows());
    clock.lap('cache');
    return resultOf(layout, outcome, classRows, this.workOf(project, sink), clock);
  }

  private async update(
    memory: Memory,
    { saved, last, skipOutputs }: Scope,
    sink: Sink,
    clock: Stopwatch,
  ): Promise<Written> {
    const { setup, project } = this;
    let start = memory;
    if (project && saved && project.faults.length === 0 && findDissents(project.assets).size === 0) {
      const before = project.assets.filter(({ source }) => patchableFiles(source).some((file) => saved.has(file)));
      const others = { shared: project.inventory.shared, declarers: declarersOf(project.assets) };
      const patched = await patch(setup, before, others, sink);
      const { results, faults } = patched;
      const replaced = new Map(patched.assets.map((asset) => [asset.source, asset]));
      if (faults)
        return {
          ...project,
          assets: project.assets.map((asset) => replaced.get(asset.source) ?? asset),
          results,
          faults,
        };
      start = withPatch(memory, patched);
    }

    const onDisk = touchTestOf(this.config.root);
    const suspects = saved ?? last?.touched;
    const isTouched: TouchTest = suspects ? (state): boolean => suspects.has(state[0]) && onDisk(state) : onDisk;
    const { wantsContent } = sink;
    const force = !project && (setup.options.force ?? false);
    const look = { isTouched, wantsContent, atOutputs: wantsContent && !skipOutputs, force };
    return runPipeline(setup, start, look, sink, clock);
  }

  private workOf({ assets, results }: Pick<Patch, 'assets' | 'results'>, sink: Sink): Work {
    const { written, removed } = this.setup.destination.report(sink);
    const compiled = assets.filter((asset) => results.get(asset.source.file)?.wasCompiled && isAsset(asset));
    const graphs = compiled.filter(({ source }) => !kindNamed(source.kind).isOnlyData);
    return { written, removed, compiled: graphs.map(({ source }) => source.name).sort() };
  }

  /** Every file and folder that the outcome rests on. */
  private stampsOf({ inventory, assets, alsoRead, stamps }: Written, { wantsContent }: Sink): Stamped[] {
    const asItIs = (state: Stamped): Stamped =>
      state[1] === MISSING ? [state[0], recordedStamp(statOf(absolutePath(this.config.root, state[0])))] : state;
    const others = [
      ...new Map([...alsoRead, ...[...stamps].map(asItIs).map(([path, stamp]) => [path, stamp] as const)]),
    ];
    const states: Stamped[] = [...inventory.listing.folders, ...sharedStates(inventory.shared), ...others];
    // A check cares for an output only if somebody else's file could be in its way.
    const targets = this.setup.targets.filter((target) => wantsContent || !target.replacesEngineFiles);
    const matters = (state: FileState): boolean => wantsContent || state[1] === MISSING;
    for (const { entry } of assets) {
      states.push(...(entry?.inputs ?? []));
      for (const { name } of targets) {
        for (const state of entry?.outputs[name]?.files ?? []) if (matters(state)) states.push(asItIs(state));
      }
    }
    return states;
  }
}

function memoryOf({ inventory, assets }: Written): Memory {
  return { inventory, entries: entriesOf(assets) };
}

/** What the pipeline starts from after a patch that was not enough. */
function withPatch({ inventory, entries }: Memory, { assets, results }: Patch): Memory {
  const patched = new Map(entriesOf(assets).map((entry) => [entry.file, entry]));
  return { inventory, entries: entries.map((entry) => patched.get(entry.file) ?? entry), results };
}

function rowOf({ source: { name, file, folder }, entry }: Asset): ClassRow {
  return [name, file, folder, entry?.compilation?.failed === false];
}
