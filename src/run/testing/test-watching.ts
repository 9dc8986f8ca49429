import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { currentStamp, type Stamp } from '../../cache/stamp.ts';
import { textIn } from '../../cargo/write-files.ts';
import { isObject, JsonFile } from '../../graph/json-file.ts';
import { absolutePath } from '../../platform/paths.ts';
import { watch } from '../../watch/watch.ts';
import { liveBuildOptionsOf } from '../headless-project.ts';
import type { ProjectClasses } from '../project-classes.ts';
import { rustFilesOf } from '../rust-files.ts';
import { type Entry, type TestOptions, type TestOutcome, type TestResult, testProject } from '../test.ts';

/** The watcher does not follow the bodies of the game's nodes, or scenarios outside the sources, so those are polled. */
const POLL_MS = 100;

export interface TestWatchListener {
  /** `result` has the scenarios that ran this time, and `all` the latest outcome of every one. */
  onResult(result: TestResult, all: readonly TestOutcome[]): Promise<void>;
  onError(error: unknown): Promise<void>;
}

/** Runs the scenarios, and after each save those that it can have changed, until the signal is aborted. */
export async function testWatching(options: TestOptions, listener: TestWatchListener): Promise<void> {
  const over = new AbortController();
  const signal = AbortSignal.any([options.signal, over.signal]);
  let isDue = false;
  const wake = (): void => {
    isDue = true;
  };
  const watching = watch({
    ...liveBuildOptionsOf({ ...options, signal }),
    signal,
    onBuild: wake,
    onSave: (path) => path.endsWith('.test.json') && wake(),
    onError: listener.onError,
  });

  const session = new Session(options);
  const loop = async (): Promise<void> => {
    while (!signal.aborted) {
      if (!isDue && !session.hasChanged()) {
        await sleep(POLL_MS);
        continue;
      }
      isDue = false;
      try {
        const result = await session.run();
        if (result && !signal.aborted) await listener.onResult(result, session.outcomes());
      } catch (error) {
        if (!signal.aborted) await listener.onError(error);
      }
    }
  };
  const looping = loop();
  await watching.finally(() => {
    over.abort();
    return looping;
  });
}

class Session {
  private readonly options: TestOptions;
  /** By scenario: a hash of all that decides its outcome, and that outcome on each back end. */
  private known = new Map<string, { readonly inputs: string; readonly tests: readonly TestOutcome[] }>();
  private polled = new Map<string, Stamp>();
  private lastDiagnostics: string | undefined;

  constructor(options: TestOptions) {
    this.options = options;
  }

  hasChanged(): boolean {
    const hasChanged = this.polled.entries().some(([file, stamp]) => currentStamp(file) !== stamp);
    if (hasChanged) this.polled.clear();
    return hasChanged;
  }

  outcomes(): TestOutcome[] {
    return [...this.known.values()].flatMap(({ tests }) => tests);
  }

  /** Gives nothing if there is no news. */
  async run(): Promise<TestResult | undefined> {
    let inputs = new Map<string, string>();
    const result = await testProject(this.options, (entries, classes) => {
      inputs = this.inputsOf(entries, classes);
      return entries.filter(({ file }) => this.known.get(file)?.inputs !== inputs.get(file));
    });
    const ran = Map.groupBy(result.tests, ({ file }) => file);
    const hasLostOne = this.known.keys().some((file) => !inputs.has(file));
    this.known = new Map(
      inputs
        .entries()
        .map(([file, now]) => [file, { inputs: now, tests: ran.get(file) ?? this.known.get(file)?.tests ?? [] }]),
    );
    const diagnostics = JSON.stringify(result.diagnostics);
    const hasNews = ran.size > 0 || hasLostOne || diagnostics !== this.lastDiagnostics;
    this.lastDiagnostics = diagnostics;
    return hasNews ? result : undefined;
  }

  private inputsOf(entries: readonly Entry[], classes: ProjectClasses): Map<string, string> {
    const { project } = classes;
    const { root } = project.config;
    const stamped = (files: readonly string[]): [string, Stamp][] => files.map((file) => [file, currentStamp(file)]);
    const rust = stamped(rustFilesOf(project));
    const listed = new Set(project.scenarioFiles);
    const read = (file: string): string => textIn(absolutePath(root, file)) ?? '';
    const levelOf = (file: string): string[] => {
      const { root: saved } = new JsonFile(read(file), file);
      return isObject(saved) && typeof saved.level === 'string' ? [saved.level] : [];
    };
    const others = entries.flatMap(({ file }) => [...(listed.has(file) ? [] : [file]), ...levelOf(file)]);
    this.polled = new Map([...rust, ...stamped(others.map((file) => absolutePath(root, file)))]);

    const ofProject = hash('sha1', JSON.stringify([project.config, project.systems?.text, rust]));
    const code = new Map<string, string>();
    return new Map(
      entries.map(({ file, scenario, failures }) => {
        const { classes: needed, levels } = classes.levels.contentOf(scenario?.classes ?? [], scenario?.level);
        const texts = [read(file), ...levels.values()];
        const bytecode = needed.map((it) =>
          code.getOrInsertComputed(it.name, () => hash('sha1', readFileSync(it.bytecodeFile))),
        );
        return [file, hash('sha1', JSON.stringify([ofProject, texts, failures, bytecode]))];
      }),
    );
  }
}
