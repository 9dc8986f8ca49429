import { UsageError } from '../build/errors.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import type { ProjectClasses } from './project-classes.ts';
import { Refusal, type Report, Runner } from './runner.ts';
import { type Backend, loadClass, type SessionOptions, saveTrace } from './session.ts';
import type { JsonValue } from './trace-format.ts';
import { TRACE_LIMIT, TraceRecorder } from './trace-recorder.ts';
import { showValue } from './values.ts';

export interface RunOptions extends SessionOptions {
  /** One instance of each, in this order. None means every class. */
  readonly classes: readonly string[];
  readonly backend: Backend;
  readonly frames: number;
  readonly dt: number;
  readonly seed: number;
  readonly onReport: (report: Report) => void;
  /** What a game's node writes to stderr. */
  readonly onErrorText: (text: string) => void;
}

/** The classes to run. Fails for a name that the project lacks. */
export function chooseClasses(wanted: readonly string[], { names }: ProjectClasses): readonly string[] {
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new UsageError(`There is no class \`${unknown}\`.${didYouMean(nearMatch(unknown, names))}`);
  }
  return wanted.length > 0 ? wanted : names;
}

/** The world of a `pulsar run`: one instance of each chosen class. */
export class HeadlessGame {
  frames = 0;
  hasQuit = false;
  private readonly runner: Runner;
  private readonly recorder: TraceRecorder | undefined;
  /** Classes by instance. */
  private readonly instances = new Map<string, string>();
  private readonly loaded = new Set<string>();

  constructor(
    executable: string,
    private classes: ProjectClasses,
    private readonly options: RunOptions,
  ) {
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

  async start(names: readonly string[]): Promise<void> {
    const { seed, trace } = this.options;
    await this.runner.send({
      do: 'configure',
      seed: String(seed),
      root: this.root,
      traceLimit: trace ? TRACE_LIMIT : 0,
    });
    for (const built of this.classes.neededBy(names)) {
      await loadClass(this.runner, this.root, built);
      this.loaded.add(built.name);
    }
    for (const name of names) await this.spawn(name);
  }

  /**
   * Swaps in the classes that have changed, and spawns those of `names` that have no instance yet. Gives the names of
   * the reloaded, and the reason for each whose old code stays.
   */
  async reload(
    classes: ProjectClasses,
    changed: ReadonlySet<string>,
    names: readonly string[],
  ): Promise<{ reloaded: string[]; refused: string[] }> {
    this.classes = classes;
    this.recorder?.reload(classes);
    const [reloaded, refused]: [string[], string[]] = [[], []];
    const needed = new Set(classes.neededBy(names).map(({ name }) => name));
    for (const built of classes.build.classes) {
      if (!built.ok || !(this.loaded.has(built.name) ? changed : needed).has(built.name)) continue;
      try {
        await loadClass(this.runner, this.root, built);
        this.loaded.add(built.name);
        reloaded.push(built.name);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refused.push(`${built.name}: ${error.message}`);
      }
    }
    const spawned = new Set(this.instances.values());
    for (const name of names) if (this.loaded.has(name) && !spawned.has(name)) await this.spawn(name);
    return { reloaded, refused };
  }

  async advance(count: number): Promise<void> {
    const reply = await this.runner.send({ do: 'frames', count, dt: this.options.dt, heedQuit: true });
    this.hasQuit = reply === true;
    this.frames = this.runner.frame;
  }

  /** Runs `end_play`, and gives each instance's variables. */
  async end(): Promise<Record<string, Record<string, JsonValue>>> {
    await this.runner.send({ do: 'end' });
    const instances = [...this.instances].map(async ([entity, className]) => {
      const declared = this.classes.program(className)?.variables.filter(({ purpose }) => purpose === null) ?? [];
      const values = declared.map(async ({ name, type }) => {
        const value = await this.runner.send({ do: 'get', entity, name }).catch(() => null);
        return [name, showValue(value, type, this.classes.dataType)];
      });
      return [entity, Object.fromEntries(await Promise.all(values))];
    });
    return Object.fromEntries(await Promise.all(instances));
  }

  /** Ends the process. Gives the trace's file, if there is one. */
  async close(): Promise<string | undefined> {
    await this.runner.stop('Interrupted.');
    const title = [...this.instances.keys()].join(', ');
    return this.recorder && saveTrace(this.root, 'run', this.options.backend, this.recorder.finish(title));
  }

  private async spawn(className: string): Promise<void> {
    let name = className;
    for (let copy = 2; this.instances.has(name); copy++) name = `${className}_${copy}`;
    this.instances.set(name, className);
    await this.runner.spawn(name, className);
  }
}
