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
import { ASSET_KINDS } from '../project/kinds/kinds.ts';
import { loadEntries, saveEntries } from '../project/manifest.ts';
import { sharedStates } from '../project/shared-inputs.ts';
import { type Asset, declarersOf, entriesOf, isAsset } from './arrange.ts';
import type { BuildOptions, BuildResult } from './build-types.ts';
import { findDissents } from './host-functions.ts';
import { assetDiagnostics } from './link.ts';
import { type ClassRow, type Outcome, resultOf } from './outcome.ts';
import { uncoverEngineFolder } from './outputs/engine-folder.ts';
import type { Written } from './outputs/write.ts';
import { patch } from './patch.ts';
import { type Memory, runPipeline } from './pipeline.ts';
import { type Setup, setUp } from './setup.ts';
import type { Shortcut } from './shortcut.ts';

/** Narrows what a build looks at. The rest is taken to be as it was. */
export interface Scope {
  /** Look only at the assets whose main files these are. */
  readonly saved?: ReadonlySet<string>;
  /** Of all the files and folders in the cache, only these have been touched. */
  readonly touched?: ReadonlySet<string>;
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
    saveEntries(setup.layout, entries, stored?.entries ?? []);
    this.stored = { inventory: project.inventory, entries };
  }

  private async buildInTurn(scope: Scope, clock: Stopwatch): Promise<BuildResult> {
    const { layout, destination, options } = this.setup;
    clock.lap('lock');
    if (!destination.isReadOnly && !scope.saved) uncoverEngineFolder(this.config.root);
    const sink = destination.openSink(this.config.root);
    const project = await this.update(scope, sink, clock);
    this.project = project;
    if (!scope.saved) this.saveCache();

    const { diagnostics: ofSink, ...changes } = destination.report(sink);
    const found = [...project.diagnostics, ...project.faults, ...assetDiagnostics(project.assets), ...ofSink];
    const assets = project.assets.filter(isAsset);
    const outcome: Outcome = {
      counts: ASSET_KINDS.map(({ name, plural }) => {
        return { kind: name, plural, count: assets.reduce((sum, { source }) => sum + Number(source.kind === name), 0) };
      }),
      diagnostics: arrangeDiagnostics(found, { levels: this.config.diagnostics, denyWarnings: options.denyWarnings }),
    };
    const classRows = (): ClassRow[] => assets.filter(({ source }) => source.kind === CLASS_KIND).map(rowOf);
    if (project.faults.length === 0) this.shortcut?.leave(this.stampsOf(project, sink), outcome, classRows());
    clock.lap('cache');
    const compiled = assets.filter(({ source }) => project.results.get(source.file)?.wasCompiled);
    const work = { ...changes, compiled: compiled.map(({ source }) => source.name).sort() };
    return resultOf(layout, outcome, classRows, work, clock);
  }

  private async update({ saved, touched, skipOutputs }: Scope, sink: Sink, clock: Stopwatch): Promise<Written> {
    const { setup, project } = this;
    this.stored ??= { inventory: loadInventory(setup.layout), entries: loadEntries(setup.layout) };
    clock.lap('cache');
    let memory = project ? { inventory: project.inventory, entries: entriesOf(project.assets) } : this.stored;
    const patched = project && saved && (await this.patched(project, saved, sink));
    if (patched && 'faults' in patched) return patched;
    memory = patched || memory;

    const onDisk = touchTestOf(this.config.root);
    const suspects = saved ?? touched;
    const isTouched: TouchTest = suspects ? (state): boolean => suspects.has(state[0]) && onDisk(state) : onDisk;
    const { wantsContent } = sink;
    const force = !project && (setup.options.force ?? false);
    return runPipeline(
      setup,
      memory,
      { isTouched, wantsContent, atOutputs: wantsContent && !skipOutputs, force },
      sink,
      clock,
    );
  }

  /** The project after the saves, if a patch was enough. Otherwise what the pipeline should start from. */
  private async patched(
    project: Written,
    saved: ReadonlySet<string>,
    sink: Sink,
  ): Promise<Written | Memory | undefined> {
    const { inventory, faults } = project;
    if (faults.length > 0 || findDissents(project.assets).size > 0) return undefined;
    const declarers = declarersOf(project.assets);
    const before = project.assets.filter(({ source }) => saved.has(source.file));
    const done = await patch(this.setup, before, { shared: inventory.shared, declarers }, sink);
    const replaced = new Map(done.assets.map((asset) => [asset.source, asset]));
    const assets = project.assets.map((asset) => replaced.get(asset.source) ?? asset);
    const { results } = done;
    return done.faults
      ? { ...project, assets, results, faults: done.faults }
      : { inventory, entries: entriesOf(assets), results };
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

function rowOf({ source: { name, file, folder }, entry }: Asset): ClassRow {
  return [name, file, folder, entry?.compilation?.failed === false];
}
