import { resolve } from 'node:path';
import { withLock } from '../cache/lock.ts';
import { type TouchTest, touchTestOf } from '../cache/stamp-sheet.ts';
import { hashValue } from '../cache/value-hash.ts';
import { OutputError, OutputWriter } from '../cache/writer.ts';
import { compileOptionsOf, targetsOf } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import { staleOutput, unwritableOutput } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, hasErrors } from '../diagnostics/diagnostic.ts';
import { declarationsOf, NO_DECLARATIONS } from '../graph/model.ts';
import { systemReason } from '../platform/errors.ts';
import { Stopwatch } from '../platform/stopwatch.ts';
import { removeDroppedStages, removeOrphanedShaders } from '../project/materials.ts';
import type { Declarer } from '../project/project-environment.ts';
import { BYTECODE_FILE, bytecodeFolderOf } from '../targets/bytecode.ts';
import { crateFolderOf, type Layout, loadTarget, type Target, type TargetBuild } from '../targets/target.ts';
import { BuildCache, searchedBy, variantFolderOf } from './build-cache.ts';
import type { BuildOptions, BuildResult, BuiltClass } from './build-types.ts';
import { findHostConflicts } from './host-conflicts.ts';
import type { JobContext } from './job.ts';
import { type PlannedJob, planJobs, type TrackedClass } from './plan.ts';
import { ProjectState } from './project-state.ts';
import type { Shortcut } from './shortcut.ts';

/** Four rounds settle any project. More are needed only while files keep changing, and the next build sees to those. */
const MAX_ROUNDS = 8;

/** Narrows what a build looks at. The rest is taken to be as it was. */
export interface Scope {
  /** Look only at the classes that read these files. */
  readonly changed?: ReadonlySet<string>;
  /** Of all the files and folders in the cache, only these have been touched. */
  readonly touched?: ReadonlySet<string>;
  /** Do not look for outputs that somebody has changed or removed. */
  readonly skipOutputs?: boolean;
}

/** What one build has done so far. */
interface Work {
  readonly writer: OutputWriter;
  readonly compiled: Set<TrackedClass>;
  readonly clock: Stopwatch;
}

/** Builds one project under one config, once or many times. It does not run cargo. */
export class Builder {
  private loaded: { cache: BuildCache; state: ProjectState; targets: Target[] } | undefined;
  private readonly layout: Layout;
  private readonly settings: Omit<JobContext, 'shared' | 'declarers'>;
  private force: boolean;
  readonly config: Config;
  private readonly options: BuildOptions;
  private readonly shortcut: Shortcut | undefined;

  constructor(config: Config, options: BuildOptions, shortcut?: Shortcut) {
    this.config = config;
    this.options = options;
    this.shortcut = shortcut;
    const { root, diagnostics: levels, nodes, plugins } = config;
    const compileOptions = compileOptionsOf(config, options);
    // Without game nodes, look-ups of nodes are not recorded.
    const settings = hashValue([compileOptions, levels, nodes.length > 0, plugins]);
    const targets = targetsOf(config, options);
    this.settings = {
      root,
      mode: options.mode ?? 'write',
      targets,
      options: compileOptions,
      levels,
      plugins,
      settings,
    };
    this.layout = { config, variantFolder: variantFolderOf(options.variant) };
    this.force = options.force ?? false;
  }

  /** The project as the last build saw it. */
  get state(): ProjectState | undefined {
    return this.loaded?.state;
  }

  build(scope: Scope = {}, clock = new Stopwatch()): Promise<BuildResult> {
    const { signal, onProgress } = this.options;
    if (this.settings.mode === 'verify') return this.buildInTurn(scope, clock);
    const onWait = (): void => onProgress?.({ kind: 'waiting' });
    return withLock(this.config.root, { signal, onWait }, () => this.buildInTurn(scope, clock));
  }

  /** A build that looks at everything saves the cache itself. */
  saveCache(): void {
    if (this.settings.mode !== 'verify') this.state?.save();
  }

  private async buildInTurn(scope: Scope, clock: Stopwatch): Promise<BuildResult> {
    clock.lap('lock');
    if (!this.loaded) {
      const cache = new BuildCache(this.config, this.options.variant);
      const targets = await Promise.all(this.settings.targets.map((name) => loadTarget(name, this.config)));
      const config = searchedBy(this.options.variant, this.config);
      this.loaded = { cache, targets, state: new ProjectState(config, cache) };
      clock.lap('cache');
    }
    const work = {
      writer: new OutputWriter(this.config.root, this.settings.mode === 'verify'),
      compiled: new Set<TrackedClass>(),
      clock,
    };
    let diagnostics: Diagnostic[];
    try {
      diagnostics = await this.update(scope, work);
    } catch (error) {
      if (!(error instanceof OutputError)) throw error;
      const fault = diagnose(unwritableOutput, { file: error.path }, error.path, systemReason(error.cause));
      this.loaded.state.isSettled = false;
      diagnostics = [fault, ...this.loaded.state.diagnostics(this.settings.targets)];
    }
    this.force = false;
    if (!scope.changed) this.saveCache();
    const result = this.result(diagnostics, work);
    const { state } = this.loaded;
    if (this.shortcut && state.isSettled) {
      const outcome = {
        ok: result.ok,
        classes: state.classes.length,
        materials: result.materials,
        diagnostics: result.diagnostics,
      };
      this.shortcut.leave(state.stamps(this.settings.mode === 'check' ? [] : this.settings.targets), outcome);
    }
    clock.lap('cache');
    return result;
  }

  private async update({ changed, touched, skipOutputs }: Scope, work: Work): Promise<Diagnostic[]> {
    const { state, targets, cache } = this.loaded!;
    const targetBuild = (index: number): TargetBuild => {
      const { listing, shared, classes, materials, alsoRead } = state;
      const { mode } = this.settings;
      return {
        ...this.layout,
        mode,
        writer: work.writer,
        listing,
        shared,
        classes,
        materials,
        previous: cache.manifest,
        index,
        alsoRead,
      };
    };
    const onDisk = touchTestOf(this.config.root);
    const suspects = changed ?? touched;
    const isTouched: TouchTest = suspects ? (state): boolean => suspects.has(state[0]) && onDisk(state) : onDisk;

    state.beginBuild();
    if (!changed) await state.rescan({ isTouched });
    work.clock.lap('scan');
    const isChecking = this.settings.mode === 'check';
    const project = {
      root: this.config.root,
      writer: work.writer,
      listing: state.listing,
      previous: cache.manifest.classes,
    };
    if (!changed && !isChecking) removeOrphanedShaders(project);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      if (round > 0 && state.lacksAssets()) await state.rescan();
      const isRearranged = state.arrange((sources) => targets.map((target) => target.folders(sources, this.layout)));
      if (isRearranged || !state.isPrepared) {
        state.isPrepared = false;
        const refusals = targets.flatMap((target, index) => target.prepare(targetBuild(index)));
        if (refusals.length > 0) return refusals;
        state.isPrepared = true;
      }
      const settings = { ...this.settings, shared: state.shared };
      const jobs = planJobs(state.candidates, settings, {
        isTouched: round === 0 ? isTouched : null,
        looksAtOutputs: !skipOutputs,
        force: this.force && round === 0,
      });
      work.clock.lap('plan');
      state.isSettled = jobs.length === 0 && state.candidates.every(({ faults }) => faults.length === 0);
      if (jobs.length === 0) break;
      await this.runRound(jobs, settings, work);
      work.clock.lap('compile');
    }

    if (!isChecking) removeDroppedStages(project, changed ? work.compiled : state.materials);
    const found: (readonly Diagnostic[])[] = [
      state.diagnostics(this.settings.targets),
      await findHostConflicts(this.config.root, state.classes),
    ];
    for (const [index, target] of targets.entries()) found.push(await target.finish(targetBuild(index)));
    if (this.settings.mode === 'write' && this.settings.targets.includes('rust'))
      state.crateFolder = crateFolderOf(this.layout);
    work.clock.lap('finish');
    return found.flat();
  }

  private async runRound(planned: PlannedJob[], settings: Omit<JobContext, 'declarers'>, work: Work): Promise<void> {
    const { state } = this.loaded!;
    const { jobs: threads, signal, onProgress } = this.options;
    const touched = new Set(planned.flatMap(({ tracked, isTouched }) => (isTouched ? tracked : [])));
    const declarers = state.classes.map(
      (tracked): Declarer => [
        tracked.source,
        touched.has(tracked) ? null : declarationsOf(tracked.entry ?? NO_DECLARATIONS),
      ],
    );
    const jobs = planned.map(({ source, previous, reason, folders }) => ({ source, previous, reason, folders }));
    let done = 0;
    const { runJobs } = await import('./run-jobs.ts');
    await runJobs(
      jobs,
      { ...settings, declarers, hasMaterials: jobs.some(({ source }) => source.isMaterial) },
      {
        threads,
        signal,
        onResult(index, { entry, compiled, written, faults }): void {
          const { tracked } = planned[index]!;
          state.record(tracked, entry, faults);
          if (compiled) work.compiled.add(tracked);
          work.writer.written.push(...written);
          onProgress?.({ kind: 'compiling', done: ++done, total: jobs.length });
        },
      },
    );
  }

  private result(found: Diagnostic[], { writer, compiled, clock }: Work): BuildResult {
    const { config, layout } = this;
    const { classes, materials } = this.loaded!.state;
    const changes = { written: [...new Set(writer.written)].sort(), removed: writer.removed.toSorted() };
    const isVerifying = this.settings.mode === 'verify';
    for (const change of isVerifying ? (['written', 'removed'] as const) : []) {
      for (const file of changes[change].splice(0)) found.push(diagnose(staleOutput, { file }, file, change));
    }
    const diagnostics = arrangeDiagnostics(found, {
      levels: config.diagnostics,
      denyWarnings: this.options.denyWarnings,
    });
    let built: BuiltClass[] | undefined;
    return {
      ok: !hasErrors(diagnostics),
      compiled: [...compiled].map(({ source }) => source.name).sort(),
      cached: classes.length + materials.length - compiled.size,
      materials: materials.length,
      ...changes,
      ms: Math.round(clock.elapsed()),
      diagnostics,
      timings: clock.timings,
      ranCargo: false,
      root: config.root,
      sources: config.sources,
      crateDir: resolve(config.root, crateFolderOf(layout)),
      // Most callers never ask, and a watcher's rebuild should not cost a pass over every class.
      get classes(): BuiltClass[] {
        const inMaterials = new Set(materials.map(({ source }) => source.file));
        const errors = diagnostics.filter(({ severity, file }) => severity === 'error' && !inMaterials.has(file!));
        const failed = new Set(errors.map((found) => found.class));
        built ??= classes.map(({ source, entry }) => ({
          name: source.name,
          file: source.file,
          ok: entry?.compilation?.failed === false && !failed.has(source.name),
          bytecodeFile: resolve(config.root, bytecodeFolderOf(source, layout), BYTECODE_FILE),
        }));
        return built;
      },
    };
  }
}
