import { existsSync } from 'node:fs';
import { wantsCargo } from '../build/build.ts';
import type { BuildOptions, BuildResult } from '../build/build-types.ts';
import { Builder, type Scope } from '../build/builder.ts';
import { currentStamp } from '../cache/stamp.ts';
import { CONFIG_FILES, findRoot, loadConfig } from '../config/config.ts';
import { ENGINE_FILES } from '../config/engine-project.ts';
import { ModuleLoader } from '../config/load-module.ts';
import { systemReason } from '../platform/errors.ts';
import { nameOf, parentOf, projectPath } from '../platform/paths.ts';
import { SIDECAR_FILES } from '../project/scan.ts';
import { CargoFollower } from './cargo-follower.ts';
import { Changes } from './changes.ts';
import { observe } from './observer.ts';
import { watchSetOf } from './watch-set.ts';

/*
 * An event is only a reason to look again, and what is built is decided by the same planner as in any build. For
 * speed, a save of a known class makes it look at that class alone. A look at everything follows once saves have
 * paused, and whenever the watches have been set up anew, so a lost event can delay a result but not keep it wrong.
 * Outputs are not watched: a program that removes them cannot draw the watcher into a loop.
 */

/** How long after the last save the whole project is looked at, and the cache written. */
const IDLE_MS = 500;
/** How often to look when the system gives no more watches. */
const POLL_MS = 500;
/** Stands for a change that may be anywhere. */
const ANYWHERE = '.';

export interface WatchOptions extends BuildOptions {
  /** Aborting it ends the watch. */
  readonly signal: AbortSignal;
  /** Called after each build that had something to do, once its files are in place, and after each run of cargo. */
  readonly onBuild: (result: BuildResult) => void | Promise<void>;
  /** Called for what stops a build but not the watch, such as a config that no longer loads. */
  readonly onError?: (error: unknown) => void | Promise<void>;
  /** Called when the watcher has to fall back to polling. */
  readonly onNotice?: (message: string) => void;
}

/** Builds now and after every change, until the signal is aborted. Only a config that is wrong at the start rejects. */
export async function watch(options: WatchOptions): Promise<void> {
  await new Watcher(options).run();
}

class Watcher {
  private readonly root: string;
  private readonly changes: Changes;
  private readonly cargo: CargoFollower | undefined;
  private builder!: Builder;
  private configStamps = new Map<string, number>();
  private isConfigBroken = false;
  private observer: { key: string; close(): Promise<void> } | undefined;
  private isPolling = false;
  private classFiles = new Set<string>();
  private lastOutcome: string | undefined;
  private readonly options: WatchOptions;

  constructor(options: WatchOptions) {
    this.options = options;
    this.root = findRoot(options);
    this.changes = new Changes(this.root);
    if (wantsCargo(options))
      this.cargo = new CargoFollower(options, options.onBuild, (error) => options.onError?.(error));
  }

  async run(): Promise<void> {
    const { signal } = this.options;
    signal.addEventListener('abort', () => this.changes.interrupt());
    await this.loadConfig();
    try {
      let scope: Scope = {};
      while (!signal.aborted) {
        await this.step(scope);
        if (!signal.aborted) scope = await this.nextScope(scope);
      }
    } finally {
      await this.observer?.close();
      await this.cargo?.stopped();
      this.builder.saveCache();
    }
  }

  private async nextScope(last: Scope): Promise<Scope> {
    const paths = await this.changes.take(this.isPolling ? POLL_MS : last.changed ? IDLE_MS : undefined);
    if (paths.size === 0) return { skipOutputs: this.isPolling };
    const isSavedClass = (path: string): boolean => this.classFiles.has(path) && existsSync(`${this.root}/${path}`);
    return [...paths].every(isSavedClass) ? { changed: paths } : {};
  }

  private async step(scope: Scope): Promise<void> {
    try {
      if (!scope.changed && [...this.configStamps].some(([file, stamp]) => this.stampOf(file) !== stamp)) {
        this.builder.saveCache();
        await this.loadConfig();
      }
      if (!this.isConfigBroken) await this.report(await this.builder.build(scope));
    } catch (error) {
      this.lastOutcome = undefined;
      if (!this.options.signal.aborted) await this.options.onError?.(error);
    }
    if (!scope.changed && !this.options.signal.aborted) await this.updateWatches();
  }

  private async loadConfig(): Promise<void> {
    const loader = new ModuleLoader(this.root);
    const known = [...CONFIG_FILES, ...ENGINE_FILES, ...this.configStamps.keys()];
    this.configStamps = new Map(known.map((file) => [file, this.stampOf(file)]));
    this.isConfigBroken = true;
    try {
      this.builder = new Builder(await loadConfig({ ...this.options, root: this.root }, loader), this.options);
    } finally {
      for (const file of loader.files.map((path) => projectPath(this.root, path))) {
        if (!this.configStamps.has(file)) this.configStamps.set(file, this.stampOf(file));
      }
    }
    this.isConfigBroken = false;
    this.lastOutcome = undefined;
  }

  private stampOf(file: string): number {
    return currentStamp(`${this.root}/${file}`);
  }

  private async report(result: BuildResult): Promise<void> {
    const { compiled, cached, written, removed, diagnostics } = result;
    const outcome = JSON.stringify([compiled.length + cached, diagnostics]);
    const isNewOutcome = outcome !== this.lastOutcome;
    const hasChangedOutputs = written.length + removed.length > 0;
    if (!isNewOutcome && !hasChangedOutputs && compiled.length === 0 && !this.builder.state!.sawSave) return;
    this.lastOutcome = outcome;
    await this.options.onBuild(result);
    if (isNewOutcome || hasChangedOutputs) this.cargo?.follow(this.builder.config, result);
  }

  private async updateWatches(): Promise<void> {
    const { config, state } = this.builder;
    const files = state?.candidates.flatMap(({ source }) => [source.file, ...source.sidecars]);
    // A new class id moves the class's module, and only a look at the whole project sees that.
    this.classFiles = new Set(files?.filter((file) => nameOf(file) !== SIDECAR_FILES.identity));
    const set = watchSetOf(config, [...this.configStamps.keys()], state);
    const key = JSON.stringify(set);
    if (this.isPolling || this.observer?.key === key) return;
    await this.observer?.close();
    const close = observe(this.root, set, {
      isOutputFolder: (path) =>
        this.classFiles.has(`${path}.json`) ||
        (['events', 'vars'].includes(nameOf(path)) && this.classFiles.has(`${parentOf(path)}/graph_save.json`)),
      onChange: (path) => this.changes.add(path),
      onReady: () => this.changes.add(ANYWHERE),
      onError: (error) => this.fallBackToPolling(error),
    });
    this.observer = { key, close };
  }

  private fallBackToPolling(error: unknown): void {
    // The scan itself reports a loop of links.
    if (this.isPolling || (error as NodeJS.ErrnoException).code === 'ELOOP') return;
    this.isPolling = true;
    this.options.onNotice?.(`Cannot watch for changes: ${systemReason(error)}. Looking every ${POLL_MS} ms instead.`);
    void this.observer?.close();
    this.changes.add(ANYWHERE);
  }
}
