import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildResult } from '../build/build-types.ts';
import { loadConfig } from '../build/config.ts';
import { messageOf, UsageError } from '../build/errors.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { watch } from '../watch/watch.ts';
import { chooseClasses, HeadlessGame, type RunOptions } from './headless-game.ts';
import { Refusal, RunnerEnded } from './runner.ts';
import { buildRunner } from './runner-crate.ts';
import { buildOptionsOf, classesOf } from './session.ts';

export interface WatchListener {
  /** Once a build's code is running, or has been turned down. */
  onBuild(build: BuildResult, root: string, reloaded: readonly string[]): Promise<void>;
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
    signal,
    onBuild: (build) => live.offer(build),
    onError: (error) => listener.onNotice(messageOf(error)),
    onNotice: listener.onNotice,
  });
  try {
    await Promise.race([live.play(), watching]);
  } finally {
    over.abort();
    await Promise.allSettled([watching]);
    await live.close();
  }
  return live.trace;
}

class LiveGame {
  trace: string | undefined;
  private game: HeadlessGame | undefined;
  private offered: BuildResult | undefined;
  /** Cuts the pause between two frames short. */
  private alarm = new AbortController();
  private hasSeenBuild = false;
  /** What each class was when it was last loaded. A build also lists classes that it compiled to the same bytes. */
  private readonly bytecode = new Map<string, string>();
  /** The classes compiled since the last build that was taken. */
  private readonly compiled = new Set<string>();

  constructor(
    private readonly options: RunOptions,
    private readonly listener: WatchListener,
  ) {
    options.signal.addEventListener('abort', () => this.alarm.abort());
  }

  offer(build: BuildResult): void {
    this.offered = build;
    for (const name of build.compiled) this.compiled.add(name);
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
    const { offered: build, options, listener } = this;
    if (!build) return;
    this.offered = undefined;
    const changed = this.changedClasses(build);
    const config = await loadConfig(options);
    const classes = await classesOf(config, build, options.trace);
    const chosen = chooseClasses(options.classes, classes);
    this.hasSeenBuild = true;
    const names = chosen.filter((name) => classes.program(name));
    let diagnostics: readonly Diagnostic[] = [];
    let reloaded: readonly string[] = [];
    if (names.length > 0) {
      const runner = await buildRunner(classes, options.backend, options);
      diagnostics = runner.diagnostics;
      if (runner.executable && (runner.isNew || !this.game)) {
        if (this.game) listener.onNotice('The runner was compiled again, so the world starts again.');
        await this.close();
        this.game = new HeadlessGame(runner.executable, classes, options);
        await this.game.start(names);
      } else if (this.game && options.backend === 'vm') {
        const outcome = await this.game.reload(classes, changed, names);
        for (const reason of outcome.refused) listener.onNotice(`The old code keeps running. ${reason}`);
        reloaded = outcome.reloaded;
      }
    }
    await listener.onBuild({ ...build, diagnostics: [...build.diagnostics, ...diagnostics] }, config.root, reloaded);
  }

  /** A reload cancels waits, so it is only for classes whose code is not what it was. */
  private changedClasses({ classes }: BuildResult): Set<string> {
    const changed = new Set<string>();
    for (const { name, ok, bytecodeFile } of classes) {
      if (!ok || (this.bytecode.has(name) && !this.compiled.has(name))) continue;
      const digest = hash('sha1', readFileSync(bytecodeFile));
      if (this.bytecode.get(name) !== digest) changed.add(name);
      this.bytecode.set(name, digest);
    }
    this.compiled.clear();
    return changed;
  }
}

/** With no world running there is only the next build to wait for. */
const IDLE_MS = 60_000;
