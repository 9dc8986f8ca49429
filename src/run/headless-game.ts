import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BuildResult, BuiltClass } from '../build/build-types.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';
import { type Backend, type HeadlessOptions, loadAssets, loadClass, saveTrace } from './headless-project.ts';
import type { ProjectClasses } from './project-classes.ts';
import { loadLevels, startupLevelOf } from './project-levels.ts';
import { type Report, Runner } from './runner.ts';
import { type FileRoot, openFileRoot } from './scenario/file-root.ts';
import { readScenario } from './scenario/read-scenario.ts';
import { DEFAULT_DT, type Scenario } from './scenario/scenario.ts';
import type { JsonValue } from './trace-format.ts';
import { TRACE_LIMIT, TraceRecorder } from './trace-recorder.ts';
import { showValue } from './values.ts';

export interface RunOptions extends HeadlessOptions {
  /** One instance of each, in this order. None means every class, unless there is a scenario or a level. */
  readonly classes: readonly string[];
  /** A level's file, or the empty text for the project's startup level. */
  readonly level?: string | undefined;
  readonly backend: Backend;
  readonly frames: number;
  /** Default: the scenario's, if there is one. */
  readonly dt?: number;
  readonly seed?: number;
  /** A scenario's file. All but its steps apply, and its instances come before the `classes`. */
  readonly scenario?: string;
  readonly onReport: (report: Report) => void;
  /** What a game's node writes to stderr. */
  readonly onErrorText: (text: string) => void;
}

/** The classes to run. Fails for a name that the project lacks. */
export function chooseClasses(
  { classes: wanted, scenario, level }: RunOptions,
  build: BuildResult,
): readonly BuiltClass[] {
  const byName = new Map(build.classes.map((built) => [built.name, built]));
  const find = (name: string): BuiltClass => {
    const built = byName.get(name);
    if (!built) throw new UsageError(`There is no class \`${name}\`.${didYouMean(nearMatch(name, byName.keys()))}`);
    return built;
  };
  return wanted.length > 0 || scenario !== undefined || level !== undefined ? wanted.map(find) : build.classes;
}

/** The scenario whose set-up a run takes, if it names one. */
export function readSetUp({ scenario: path }: RunOptions, classes: ProjectClasses): Scenario | undefined {
  if (path === undefined) return undefined;
  const { root } = classes.project.config;
  const found = [resolve(path), resolve(root, path)].find((it) => statSync(it, { throwIfNoEntry: false })?.isFile());
  if (!found) throw new UsageError(`There is no scenario at \`${path}\`.`);
  const { scenario, diagnostics } = readScenario(readFileSync(found, 'utf8'), projectPath(root, found), classes);
  if (!scenario) throw new UserError(`The scenario ${path} has errors.`, 1, { root, diagnostics });
  return scenario;
}

/** The path from the root of the level to run. A path counts from the current folder, or else from the root. */
export function chooseLevel({ level }: RunOptions, { project, levels }: ProjectClasses): string | undefined {
  if (level === undefined) return undefined;
  const { root } = project.config;
  const given = level === '' ? [startupLevelOf(project.config)] : [resolve(level), level];
  const paths = given.map((path) => projectPath(root, path));
  const found = paths.find((path) => levels.level(path) !== undefined);
  if (found !== undefined) return found;
  const wanted = paths.at(-1) ?? level;
  throw new UsageError(`There is no level \`${wanted}\`.${didYouMean(nearMatch(wanted, levels.paths))}`);
}

/** The world of a `pulsar run`: the level, if there is one, and one instance of each chosen class. */
export class HeadlessGame {
  frames = 0;
  hasQuit = false;
  private readonly runner: Runner;
  /** The level that it started with, the classes spawned beside it, and the levels as they were last loaded. */
  private level: { readonly path: string; readonly spawned: readonly string[]; text: string } | undefined;
  readonly recorder: TraceRecorder | undefined;
  /** Classes by instance. */
  private readonly instances = new Map<string, string>();
  private readonly classes: ProjectClasses;
  private readonly options: RunOptions;
  private readonly setUp: Scenario | undefined;
  private readonly files: FileRoot | undefined;
  readonly dt: number;

  constructor(executable: string, classes: ProjectClasses, options: RunOptions, setUp?: Scenario) {
    this.classes = classes;
    this.setUp = setUp;
    this.files = setUp && openFileRoot(setUp, this.root);
    this.dt = options.dt ?? setUp?.dt ?? DEFAULT_DT;
    this.options = options;
    this.recorder = options.trace ? new TraceRecorder(classes) : undefined;
    const onReport = (report: Report): void => {
      this.recorder?.record(report);
      options.onReport(report);
    };
    this.runner = new Runner(executable, this.root, onReport, options.onErrorText);
  }

  private get root(): string {
    return this.classes.project.config.root;
  }

  /** Loads the `known` classes, and spawns the `chosen`. In `realTime`, frames do not wait for async nodes. */
  async start(known: readonly BuiltClass[], chosen: readonly BuiltClass[], realTime = false): Promise<void> {
    const { seed, trace, debugSession } = this.options;
    const { runner, recorder } = this;
    if (recorder)
      debugSession?.attach({ runner, recorder, title: [...new Set(chosen.map(({ name }) => name))].join(', ') });
    await this.runner.send({
      do: 'configure',
      seed: String(seed ?? this.setUp?.seed ?? 0),
      budget: this.setUp?.budget,
      ...(this.files?.folders ?? { root: this.root }),
      traceLimit: trace ? TRACE_LIMIT : 0,
      realTime,
    });
    await loadAssets(this.runner, this.classes.project);
    await Promise.all(known.map((built) => this.load(built)));
    const level = chooseLevel(this.options, this.classes) ?? this.setUp?.level;
    const spawned = [...(this.setUp?.classes ?? []), ...chosen.map(({ name }) => name)];
    if (level !== undefined) this.level = { path: level, spawned, text: '' };
    await this.reloadLevel(async () => this.classes);
    for (const step of this.setUp?.steps.slice(0, this.setUp.setUpSteps) ?? []) {
      if (step.kind === 'command') await this.runner.send(step.command);
      if (step.kind === 'spawn') await this.spawn(step.class, step.name);
    }
    const present = new Set(this.instances.values());
    for (const { name } of chosen) if (!present.has(name)) await this.spawn(name);
  }

  /** New prefabs hold for what is spawned from now on. `current` is called only in a project that has systems. */
  async reloadAssets(current: () => Promise<ProjectClasses>): Promise<void> {
    if (this.classes.systems) await loadAssets(this.runner, (await current()).project);
  }

  /** Starts the level again if it, or one that it leads to, has changed. One with errors runs on as it was. */
  async reloadLevel(current: () => Promise<ProjectClasses>): Promise<void> {
    const { level } = this;
    if (!level) return;
    const content = (await current()).levels.contentOf(level.spawned, level.path);
    const text = JSON.stringify([...content.levels]);
    if (text === level.text || !content.levels.has(level.path)) return;
    await loadLevels(this.runner, content);
    level.text = text;
  }

  /** Adds a class, or swaps its code. */
  load(built: BuiltClass): Promise<void> {
    return loadClass(this.runner, this.root, built);
  }

  /** Spawns those that have no instance yet, because they are new or had errors. */
  async spawnMissing(chosen: readonly BuiltClass[]): Promise<void> {
    const spawned = new Set(this.instances.values());
    for (const { name } of chosen) if (!spawned.has(name)) await this.spawn(name);
  }

  async advance(count: number): Promise<void> {
    const reply = await this.runner.send({ do: 'frames', count, dt: this.dt, heedQuit: true });
    this.hasQuit = reply === true;
    this.frames = this.runner.frame;
  }

  /** Runs the frames with the profiler on, and gives its recording. */
  async advanceProfiling(count: number): Promise<string> {
    await this.runner.send({ do: 'start_profile' });
    await this.advance(count);
    return String(await this.runner.send({ do: 'finish_profile' }));
  }

  async end(): Promise<void> {
    // A level's instances are known only to the runner.
    const living = this.level ? await this.runner.send({ do: 'instances' }) : [];
    for (const [{ entity }, className] of living as [{ entity: string }, string][])
      this.instances.set(entity, className);
    await this.runner.send({ do: 'end' });
  }

  /** By instance, then by name. */
  async variables(): Promise<Record<string, Record<string, JsonValue>>> {
    const instances = [...this.instances].map(async ([entity, className]) => {
      const declared = this.classes.program(className)?.variables.filter(({ purpose }) => purpose === null) ?? [];
      const values = declared.map(async ({ name, type }) => {
        const value = await this.runner.send({ do: 'get', entity, name });
        return [name, showValue(value, type, this.classes.dataType)];
      });
      return [entity, Object.fromEntries(await Promise.all(values))];
    });
    return Object.fromEntries(await Promise.all(instances));
  }

  /** Ends the process, even in the middle of a frame. */
  interrupt(): Promise<void> {
    return this.runner.stop('Interrupted.');
  }

  /** Ends the process. Gives the trace's file, if there is one. */
  async close(): Promise<string | undefined> {
    await this.interrupt();
    this.files?.[Symbol.dispose]();
    this.options.debugSession?.end();
    const title = [...this.instances.keys()].join(', ');
    return this.recorder && saveTrace(this.root, 'run', this.options.backend, this.recorder.finish(title));
  }

  private async spawn(className: string, wanted = className): Promise<void> {
    let name = wanted;
    for (let copy = 2; this.instances.has(name); copy++) name = `${wanted}_${copy}`;
    this.instances.set(name, className);
    await this.runner.spawn(name, className);
  }
}
