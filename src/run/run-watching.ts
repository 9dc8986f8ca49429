import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build as buildProject } from '../build/build.ts';
import type { BuildResult, BuiltClass } from '../build/build-types.ts';
import { currentStamp, type Stamp } from '../cache/stamp.ts';
import { loadConfig } from '../config/config.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { messageOf, UsageError } from '../platform/errors.ts';
import { watch } from '../watch/watch.ts';
import { chooseClasses, HeadlessGame, type RunOptions } from './headless-game.ts';
import { buildOptionsOf, classesOf } from './headless-project.ts';
import type { ProjectClasses } from './project-classes.ts';
import { Refusal, RunnerEnded } from './runner.ts';
import { buildRunner } from './runner-crate.ts';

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
    ...buildOptionsOf({ ...options, signal }),
    // Keeping the crate up to date would slow every reload, and the VM needs it only to build its runner.
    ...(options.backend === 'vm' && { variant: 'live', targets: ['bytecode'] }),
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
    const { signal, dt, frames } = this.options;
    let nextFrame = performance.now();
    while (!signal.aborted && !this.game?.hasQuit && (this.game?.frames ?? -1) < frames) {
      this.alarm = new AbortController();
      await this.surviving(() => this.takeOffer());
      if (performance.now() >= nextFrame) {
        nextFrame = Math.max(nextFrame + dt * 1000, performance.now());
        await this.surviving(async () => this.game?.advance(1));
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
    const chosen = chooseClasses(options.classes, build).filter(({ ok }) => ok);
    this.hasSeenBuild = true;
    const changed = this.changedClasses(build);
    const game = options.backend === 'vm' ? this.game : undefined;
    // The swap comes first, since a person is waiting for it, and it seldom needs anything else.
    game?.recorder?.reload(await this.classesOf(build));
    const refusals = game ? await swap(game, changed) : new Map<string, string>();
    let diagnostics: readonly Diagnostic[] = [];
    const mayNeedCargo = game ? this.isRunnerInDoubt || refusals.size > 0 : build.ok || !this.game;
    if (mayNeedCargo && chosen.length > 0) {
      diagnostics = await this.startIfRunnerIsNew(build, chosen);
    }
    let reloaded: string[] = [];
    if (game && game === this.game) {
      for (const [name, why] of refusals) this.listener.onNotice(`${name} keeps the code that it had: ${why}`);
      reloaded = changed.map(({ name }) => name).filter((name) => !refusals.has(name));
      await game.spawnMissing(chosen.filter(({ name }) => !refusals.has(name)));
    }
    await this.listener.onBuild({ ...build, diagnostics: [...build.diagnostics, ...diagnostics] }, reloaded);
  }

  private async classesOf(build: BuildResult): Promise<ProjectClasses> {
    return classesOf(await loadConfig(this.options), build, this.options.trace);
  }

  private async startIfRunnerIsNew(build: BuildResult, chosen: readonly BuiltClass[]): Promise<readonly Diagnostic[]> {
    this.isRunnerInDoubt = false;
    const { options } = this;
    const classes = await this.classesOf(build);
    const files = classes.project.gameNodes?.inputs.map(([path]) => join(build.root, path)) ?? [];
    this.nodeFiles = new Map(files.map((file) => [file, currentStamp(file)]));
    const withCrate = options.backend === 'vm' ? await buildProject(buildOptionsOf(options)) : build;
    // All of them, since the next edit may spawn any.
    const known = build.classes.filter(({ ok }) => ok);
    const { executable, isNew, diagnostics } = await buildRunner(
      classes.project,
      withCrate,
      known,
      options.backend,
      options,
    );
    if (executable && (isNew || !this.game)) {
      if (this.game) this.listener.onNotice('The runner was compiled again, so the world starts again.');
      await this.close();
      this.game = new HeadlessGame(executable, classes, this.options);
      await this.game.start(known, chosen);
    }
    return diagnostics;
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
