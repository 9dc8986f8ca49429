import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildResult, BuiltClass } from '../build/build-types.ts';
import { currentStamp, type Stamp } from '../cache/stamp.ts';
import { loadConfig } from '../config/config.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { messageOf, UsageError } from '../platform/errors.ts';
import { watch } from '../watch/watch.ts';
import { chooseClasses, HeadlessGame, type RunOptions, readSetUp } from './headless-game.ts';
import { classesOf, liveBuildOptionsOf } from './headless-project.ts';
import { prepare } from './prepare.ts';
import type { ProjectClasses } from './project-classes.ts';
import { Refusal, RunnerEnded } from './runner.ts';
import { rustFilesOf } from './rust-files.ts';
import { DEFAULT_DT } from './scenario/scenario.ts';

/** With no world running there is only the next build to wait for. */
const IDLE_MS = 60_000;

/** An edit to the body of a game's node changes no bytecode, so the watcher does not report it. */
const NODE_CRATE_POLL_MS = 500;

export interface WatchListener {
  /** Once a build's code is running, or has been turned down. */
  onBuild(build: BuildResult, reloaded: readonly string[]): Promise<void>;
  onNotice(text: string): void;
}

/**
 * Runs in real time until interrupted, until the frames are used up or until a graph quits. New bytecode is swapped in
 * between two frames. A change that needs cargo starts the world again. Gives the trace's file, if there is one.
 */
export async function runWatching(options: RunOptions, listener: WatchListener): Promise<string | undefined> {
  const over = new AbortController();
  const signal = AbortSignal.any([options.signal, over.signal]);
  const live = new LiveGame({ ...options, signal }, listener);
  const watching = watch({
    ...liveBuildOptionsOf({ ...options, signal }),
    signal,
    onBuild: (build) => live.offer(build),
    onError: (error) => listener.onNotice(messageOf(error)),
    onNotice: listener.onNotice,
  });
  const poll = setInterval(() => live.checkNodeCrates(), NODE_CRATE_POLL_MS);
  try {
    await Promise.race([live.play(), watching]);
  } finally {
    clearInterval(poll);
    over.abort();
    await Promise.allSettled([watching]);
    await live.close();
  }
  return live.trace;
}

class LiveGame {
  trace: string | undefined;
  private game: HeadlessGame | undefined;
  /** The program that the game runs in. */
  private runner: { readonly digest: string; readonly copy: Disposable } | undefined;
  private latest: BuildResult | undefined;
  private isLatestNew = false;
  /** Cuts the pause between two frames short. */
  private alarm = new AbortController();
  private hasSeenBuild = false;
  private isRunnerInDoubt = false;
  /** The files of the game's node crates, as they were when the runner was last looked at. */
  private nodeFiles = new Map<string, Stamp>();
  /** What each class was when it was last loaded. A build also lists classes that it compiled to the same bytes. */
  private readonly bytecode = new Map<string, string>();
  /** The classes compiled since the last build that was taken. */
  private readonly compiled = new Set<string>();
  private readonly options: RunOptions;
  private readonly listener: WatchListener;

  constructor(options: RunOptions, listener: WatchListener) {
    this.options = options;
    this.listener = listener;
    options.signal.addEventListener('abort', () => {
      this.alarm.abort();
      this.game?.interrupt();
    });
  }

  offer(build: BuildResult): void {
    this.latest = build;
    this.isLatestNew = true;
    for (const name of build.compiled) this.compiled.add(name);
    this.alarm.abort();
  }

  checkNodeCrates(): void {
    if (![...this.nodeFiles].some(([file, stamp]) => currentStamp(file) !== stamp)) return;
    this.nodeFiles.clear();
    this.isRunnerInDoubt = this.isLatestNew = true;
    this.alarm.abort();
  }

  async play(): Promise<void> {
    const { signal, frames, debugSession } = this.options;
    let nextFrame = performance.now();
    while (!signal.aborted && !this.game?.hasQuit && (this.game?.frames ?? -1) < frames) {
      this.alarm = new AbortController();
      await this.surviving(() => this.takeOffer());
      if (performance.now() >= nextFrame) {
        await this.surviving(async () => {
          // A save wakes a paused world for long enough to take the new code.
          const isHeld = this.game && debugSession && !(await debugSession.mayRun(this.alarm.signal));
          nextFrame = Math.max(nextFrame + (this.game?.dt ?? DEFAULT_DT) * 1000, performance.now());
          if (!isHeld) await this.game?.advance(1);
        });
      }
      const pause = this.game ? nextFrame - performance.now() : IDLE_MS;
      await sleep(Math.max(pause, 0), undefined, { signal: this.alarm.signal }).catch(() => {});
    }
    if (!signal.aborted) await this.surviving(async () => this.game?.end());
  }

  async close(): Promise<void> {
    const { game } = this;
    this.game = undefined;
    this.trace = (await game?.close()) ?? this.trace;
    this.runner?.copy[Symbol.dispose]();
    this.runner = undefined;
  }

  /** A runner that dies is started again by the next build. */
  private async surviving(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (this.options.signal.aborted) return;
      if (error instanceof UsageError && this.hasSeenBuild) return this.listener.onNotice(error.message);
      if (!(error instanceof Refusal || error instanceof RunnerEnded)) throw error;
      await this.close();
      this.listener.onNotice(`${error.message}\nThe next save starts the world again.`);
    }
  }

  private async takeOffer(): Promise<void> {
    const { latest: build, options } = this;
    if (!build || !this.isLatestNew) return;
    this.isLatestNew = false;
    const chosen = chooseClasses(options, build).filter(({ ok }) => ok);
    this.hasSeenBuild = true;
    const changed = this.changedClasses(build);
    const game = options.backend === 'vm' ? this.game : undefined;
    // The swap comes first, since a person is waiting for it, and it seldom needs anything else.
    game?.recorder?.reload(await this.classesOf(build));
    await game?.reloadAssets(() => this.classesOf(build));
    const refusals = game ? await swap(game, changed) : new Map<string, string>();
    let { diagnostics } = build;
    const mayNeedCargo = game ? this.isRunnerInDoubt || refusals.size > 0 : build.ok || !this.game;
    if (mayNeedCargo && (chosen.length > 0 || (options.scenario ?? options.level) !== undefined)) {
      diagnostics = await this.startIfRunnerIsNew();
    }
    let reloaded: string[] = [];
    if (game && game === this.game) {
      for (const [name, why] of refusals) this.listener.onNotice(`${name} keeps the code that it had: ${why}`);
      reloaded = changed.map(({ name }) => name).filter((name) => !refusals.has(name));
      if (build.ok) await game.reloadLevel(() => this.classesOf(build));
      await game.spawnMissing(chosen.filter(({ name }) => !refusals.has(name)));
    }
    await this.listener.onBuild({ ...build, diagnostics }, reloaded);
  }

  private async classesOf(build: BuildResult): Promise<ProjectClasses> {
    return classesOf(await loadConfig(this.options), build, this.options);
  }

  /** Gives the diagnostics of the build and of cargo. */
  private async startIfRunnerIsNew(): Promise<readonly Diagnostic[]> {
    this.isRunnerInDoubt = false;
    const { options } = this;
    using cleanup = new DisposableStack();
    const prepared = cleanup.use(
      await prepare(options, ({ project, build }) => {
        this.nodeFiles = new Map(rustFilesOf(project).map((file) => [file, currentStamp(file)]));
        // Every class is loaded, since the next edit may spawn any.
        return { backends: [options.backend], needed: build.classes.filter(({ ok }) => ok) };
      }),
    );
    const { classes, plan } = prepared;
    const executable = prepared.executables.get(options.backend);
    const digest = executable && hash('sha1', readFileSync(executable));
    if (executable && digest && digest !== this.runner?.digest) {
      const chosen = chooseClasses(options, classes.build).filter(({ ok }) => ok);
      const setUp = readSetUp(options, classes);
      if (this.game) this.listener.onNotice('The runner was compiled again, so the world starts again.');
      await this.close();
      this.runner = { digest, copy: cleanup.move() };
      this.game = new HeadlessGame(executable, classes, options, setUp);
      await this.game.start(plan.needed.map(prepared.own), chosen, true);
    }
    return [...classes.build.diagnostics, ...prepared.diagnostics];
  }

  /** A reload cancels waits, so it is only for classes whose code is not what it was. */
  private changedClasses({ classes }: BuildResult): BuiltClass[] {
    const changed = classes.filter(({ name, ok, bytecodeFile }) => {
      if (!ok || (this.bytecode.has(name) && !this.compiled.has(name))) return false;
      const [before, now] = [this.bytecode.get(name), hash('sha1', readFileSync(bytecodeFile))];
      this.bytecode.set(name, now);
      return before !== now;
    });
    this.compiled.clear();
    return changed;
  }
}

/** Gives the reason for each class whose old code stays. */
async function swap(game: HeadlessGame, changed: readonly BuiltClass[]): Promise<Map<string, string>> {
  const refusals = new Map<string, string>();
  for (const built of changed) {
    try {
      await game.load(built);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.set(built.name, error.message);
    }
  }
  return refusals;
}
