import { existsSync } from 'node:fs';
import { wantsCargo } from '../build/build.ts';
import type { BuildOptions, BuildResult } from '../build/build-types.ts';
import { Builder, type Scope } from '../build/builder.ts';
import type { Written } from '../build/outputs/write.ts';
import { patchableFiles } from '../build/patch/patch.ts';
import { currentStamp, type FileState, type Stamp } from '../cache/stamp.ts';
import { CONFIG_FILES, findRoot, loadConfig } from '../config/config.ts';
import { ENGINE_FILES } from '../config/engine-project.ts';
import { ModuleLoader } from '../config/load-module.ts';
import { heldOutput } from '../diagnostics/catalogue/project.ts';
import { systemReason } from '../platform/errors.ts';
import { absolutePath, nameOf, parentOf, projectPath } from '../platform/paths.ts';
import { CLASS_OUTPUT_FOLDERS, GRAPH_FILE } from '../project/folder-names.ts';
import { sharedStates } from '../project/shared-inputs.ts';
import { CargoFollower } from './cargo-follower.ts';
import { Changes } from './changes.ts';
import { type Listener, Observer } from './observer.ts';
import { watchSetOf } from './watch-set.ts';

/*
 * An event is only a reason to look again, and what is built is decided by the same planner as in any build. For
 * speed, a save of a known class makes it look at that class alone. A look at everything follows once saves have
 * paused, and whenever the watches have been set up anew, so a lost event can delay a result but not keep it wrong.
 * Outputs are not watched: a program that removes them cannot draw the watcher into a loop.
 */

/** How long after the last save the whole project is looked at, and the cache written. */
const IDLE_MS = 500;
/** How often to look when the system gives no more watches, or while another program holds an output open. */
const POLL_MS = 500;
/** Stands for a change that may be anywhere. */
const ANYWHERE = '.';

export interface WatchOptions extends BuildOptions {
  /** Aborting it ends the watch. */
  readonly signal: AbortSignal;
  /** Called after each build that had something to do, once its files are in place, and after each run of cargo. */
  readonly onBuild: (result: BuildResult) => void | Promise<void>;
  /** Called at once for each watched path at which something happens, whether or not a build needs it. */
  readonly onSave?: (path: string) => void;
  /** Called for what stops a build but not the watch, such as a config that no longer loads. */
  readonly onError?: (error: unknown) => void | Promise<void>;
  /** Called when the watcher has to fall back to polling. */
  readonly onNotice?: (message: string) => void;
}

/** Builds now and after every change, until the signal is aborted. Only a config that is wrong at the start rejects. */
export async function watch(options: WatchOptions): Promise<void> {
  const config = new WatchedConfig(options);
  await new Watcher(options, config, await config.load()).run();
}

/** The files that the config is made from. */
class WatchedConfig {
  readonly root: string;
  readonly stamps = new Map<string, Stamp>();
  isBroken = false;
  private readonly options: WatchOptions;

  constructor(options: WatchOptions) {
    this.options = options;
    this.root = findRoot(options);
  }

  hasChanged(): boolean {
    return this.stamps.entries().some(([file, stamp]) => this.stampOf(file) !== stamp);
  }

  async load(): Promise<Builder> {
    const { root, options, stamps } = this;
    for (const file of [...CONFIG_FILES, ...ENGINE_FILES, ...stamps.keys()]) stamps.set(file, this.stampOf(file));
    const loader = new ModuleLoader(root);
    this.isBroken = true;
    try {
      const builder = await Builder.create(await loadConfig({ ...options, root }, loader), options);
      this.isBroken = false;
      return builder;
    } finally {
      for (const path of loader.files)
        stamps.getOrInsertComputed(projectPath(root, path), (file) => this.stampOf(file));
    }
  }

  private stampOf(file: string): Stamp {
    return currentStamp(absolutePath(this.root, file));
  }
}

class Watcher {
  private readonly options: WatchOptions;
  private readonly config: WatchedConfig;
  private readonly changes: Changes;
  private readonly cargo: CargoFollower | undefined;
  private builder: Builder;
  private observer: Observer | 'polling' | undefined;
  /** The files of each asset, and the folders that the scan read, as of the last look at everything. */
  private known = { files: new Set<string>(), folders: new Set<string>() };
  private lastOutcome: string | undefined;

  constructor(options: WatchOptions, config: WatchedConfig, builder: Builder) {
    this.options = options;
    this.config = config;
    this.builder = builder;
    this.changes = new Changes(config.root);
    if (wantsCargo(options)) {
      this.cargo = new CargoFollower(options, options.onBuild, (error) => options.onError?.(error));
    }
  }

  async run(): Promise<void> {
    const { signal } = this.options;
    signal.addEventListener('abort', () => this.changes.interrupt());
    try {
      let scope: Scope = {};
      while (!signal.aborted) {
        await this.step(scope);
        if (!signal.aborted) scope = await this.nextScope(scope);
      }
    } finally {
      await this.stopObserving();
      await this.cargo?.stopped();
      this.builder.saveCache();
    }
  }

  private async nextScope(last: Scope): Promise<Scope> {
    const isPolling =
      this.observer === 'polling' || this.builder.project?.faults.some(({ code }) => code === heldOutput.code);
    const paths = await this.changes.take(isPolling ? POLL_MS : last.saved ? IDLE_MS : undefined);
    if (paths.size === 0) return { skipOutputs: isPolling };
    const isSave = (path: string): boolean =>
      this.known.files.has(path) && existsSync(absolutePath(this.config.root, path));
    if (paths.values().every(isSave)) return { saved: paths };
    return { skipOutputs: paths.values().every((path) => this.mayBeOutputFolder(path)) };
  }

  private async step(scope: Scope): Promise<void> {
    try {
      if (!scope.saved && this.config.hasChanged()) {
        this.builder.saveCache();
        this.lastOutcome = undefined;
        this.builder = await this.config.load();
      }
      const before = this.builder.project;
      if (!this.config.isBroken) await this.report(await this.builder.build(scope), before);
    } catch (error) {
      this.lastOutcome = undefined;
      if (!this.options.signal.aborted) await this.options.onError?.(error);
    }
    if (!scope.saved && !this.options.signal.aborted) await this.updateWatches();
  }

  private async report(result: BuildResult, before: Written | undefined): Promise<void> {
    const { counts, written, removed, diagnostics } = result;
    const outcome = JSON.stringify([counts, diagnostics]);
    const hasNews = outcome !== this.lastOutcome || written.length + removed.length > 0;
    if (!hasNews && !wasSaved(before, this.builder.project)) return;
    this.lastOutcome = outcome;
    await this.options.onBuild(result);
    if (hasNews) this.cargo?.follow(this.builder.config, result);
  }

  private async updateWatches(): Promise<void> {
    const { config, project } = this.builder;
    const scanned = project?.inventory.listing.folders ?? [];
    const files = new Set(project?.assets.flatMap(({ source }) => patchableFiles(source)));
    this.known = { files, folders: new Set(scanned.map(([path]) => path)) };
    const set = watchSetOf(config, this.config.stamps.keys(), project);
    if (this.observer === 'polling' || this.observer?.covers(set, scanned)) return;
    await this.stopObserving();
    const listener: Listener = {
      holdsOnlyOutputs: (path) =>
        CLASS_OUTPUT_FOLDERS.includes(nameOf(path)) && this.known.files.has(`${parentOf(path)}/${GRAPH_FILE}`),
      isScannedFolder: (path) => this.known.folders.has(path),
      onChange: (path): void => {
        this.changes.add(path);
        this.options.onSave?.(path);
      },
      onDoubt: () => this.changes.add(ANYWHERE),
      onError: (error) => this.fallBackToPolling(error),
    };
    this.observer = new Observer(config.root, set, listener);
    this.observer.covers(set, scanned);
  }

  /** `Name/` beside a lone `Name.json` takes its outputs, but may hold sources too. */
  private mayBeOutputFolder(path: string): boolean {
    return this.known.files.has(`${path.replace(/\/events$/, '')}.json`);
  }

  private async stopObserving(): Promise<void> {
    if (this.observer instanceof Observer) await this.observer.close();
  }

  private fallBackToPolling(error: unknown): void {
    // The scan itself reports a loop of links.
    if (this.observer === 'polling' || systemReason(error).includes('ELOOP')) return;
    this.options.onNotice?.(`Cannot watch for changes: ${systemReason(error)}. Looking every ${POLL_MS} ms instead.`);
    void this.stopObserving();
    this.observer = 'polling';
    this.changes.add(ANYWHERE);
  }
}

/** Whether an input's bytes have changed from one build to the next, even if its meaning has not. */
function wasSaved(before: Written | undefined, now: Written | undefined): boolean {
  if (!before || !now) return true;
  const hashesOf = ({ inventory, assets }: Written): string => {
    const entries = assets.flatMap(({ source, entry }) =>
      now.results.has(source.file) && entry?.isAsset ? entry : [],
    );
    const states: FileState[] = [...sharedStates(inventory.shared), ...entries.flatMap(({ inputs }) => inputs)];
    return states.map(([, , hash]) => hash).join();
  };
  return hashesOf(before) !== hashesOf(now);
}
