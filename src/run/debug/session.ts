import { EventEmitter, once } from 'node:events';
import { UserError } from '../../platform/errors.ts';
import { type Command, Refusal, type Runner, RunnerEnded } from '../runner.ts';
import { ValueReader } from '../scenario/read-value.ts';
import { ScenarioFile } from '../scenario/scenario-file.ts';
import { TRACE_FORMAT, TRACE_VERSION, type Trace } from '../trace-format.ts';
import { TRACE_LIMIT, type TraceRecorder } from '../trace-recorder.ts';
import type { RunnerValue } from '../values.ts';
import { listPending } from './pending.ts';
import { type DebugRequest, type News, NOTHING_PENDING, NOTHING_SEEN, type Seen, type WorldState } from './protocol.ts';

/** One can step back through at least this many steps. Twice as many are kept at most. */
const KEPT_STEPS = 30_000;
/** A page that is being reloaded is back within this time. */
const ABSENCE_MS = 5000;

const NO_TRACE: Trace = {
  format: TRACE_FORMAT,
  version: TRACE_VERSION,
  title: '',
  instances: [],
  nodes: [],
  steps: [],
  truncated: false,
};

export interface DebuggedWorld {
  readonly runner: Runner;
  readonly recorder: TraceRecorder;
  readonly title: string;
}

/**
 * Holds a world before each frame until a page lets it go on. The page then walks through what that frame recorded, so
 * breakpoints and stepping need nothing of the back ends but tracing, and work backwards too.
 */
export class DebugSession {
  private world: DebuggedWorld | undefined;
  private state: WorldState = 'starting';
  private epoch = 1;
  private turnStart = 0;
  private isTurnGranted = false;
  /** Whether the page will ask for the next state by itself. Otherwise it has to be told. */
  private isAwaited = false;
  private readonly pages = new Set<() => void>();
  private isAbandoned = false;
  private absence: NodeJS.Timeout | undefined;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.signal = signal;
    signal.addEventListener('abort', () => this.changes.emit('change'));
  }

  get hasHadWorld(): boolean {
    return this.world !== undefined;
  }

  attach(world: DebuggedWorld): void {
    this.world = world;
    this.epoch++;
    this.turnStart = 0;
    this.isTurnGranted = false;
    this.enter('starting');
  }

  /** The world is over. What it recorded can still be looked at. */
  end(): void {
    this.enter('ended');
  }

  /** Pauses the world, and gives true when it may run on. It gives false, and stays paused, if `wake` is aborted first. */
  async mayRun(wake: AbortSignal = this.signal): Promise<boolean> {
    this.enter('paused');
    const canRun = (): boolean => this.isTurnGranted || this.isAbandoned;
    const onWake = (): unknown => this.changes.emit('change');
    wake.addEventListener('abort', onWake);
    await this.until(() => canRun() || wake.aborted);
    wake.removeEventListener('abort', onWake);
    if (!canRun() || !this.world) return false;

    const { recorder, runner } = this.world;
    if (recorder.stepCount > 2 * KEPT_STEPS) {
      recorder.keepLast(KEPT_STEPS);
      this.epoch++;
    }
    this.turnStart = recorder.stepCount;
    this.isTurnGranted = false;
    this.enter('running');
    recorder.recordOn();
    await runner.send({ do: 'allow_trace', traceLimit: TRACE_LIMIT });
    return true;
  }

  /** The runner for a scenario, which pauses before each of its frames. */
  pace(runner: Runner): Pick<Runner, 'send' | 'spawn'> {
    const send = async (command: Command): Promise<RunnerValue> => {
      if (command.do !== 'frames') return runner.send(command);
      for (let left = command.count; left > 0; left--) {
        await this.mayRun();
        await runner.send({ ...command, count: 1 });
      }
      return null;
    };
    return { send, spawn: runner.spawn.bind(runner) };
  }

  /** A page is there until the result is disposed of. It is told whenever the world changes without its asking. */
  join(tell: () => void): Disposable {
    clearTimeout(this.absence);
    this.pages.add(tell);
    this.isAbandoned = false;
    const abandon = (): void => {
      this.isAbandoned = true;
      this.changes.emit('change');
    };
    return {
      [Symbol.dispose]: (): void => {
        this.pages.delete(tell);
        if (this.pages.size === 0) this.absence = setTimeout(abandon, ABSENCE_MS).unref();
      },
    };
  }

  /** Settles when the last page has gone, or the command is interrupted. */
  untilAbandoned(): Promise<void> {
    return this.until(() => this.isAbandoned);
  }

  /** Throws a `UserError` for a request that cannot be met. */
  async answer(request: DebugRequest): Promise<News> {
    if (request.do === 'set') await this.setVariable(request.instance, request.variable, request.value);
    if (request.do === 'advance' && this.state === 'paused') {
      this.isTurnGranted = this.isAwaited = true;
      this.changes.emit('change');
    }
    await this.until(() => this.state !== 'running' && !(this.state === 'paused' && this.isTurnGranted));
    this.isAwaited = false;
    return this.newsSince(request.seen);
  }

  private async newsSince(seen: Seen): Promise<News> {
    const paused = this.state === 'paused' ? this.world : undefined;
    const pending = paused
      ? await listPending(paused.runner, paused.recorder.classes.dataType).catch(describeEnd)
      : NOTHING_PENDING;
    const { world, epoch, state, turnStart } = this;
    const trace = world?.recorder.since(seen.epoch === epoch ? seen : NOTHING_SEEN, world.title) ?? NO_TRACE;
    return { epoch, state, frame: world?.runner.frame ?? 0, trace, turnStart, pending };
  }

  private async setVariable(entity: string, name: string, text: string): Promise<void> {
    if (!this.world || this.state !== 'paused')
      throw new UserError('A variable can be set only while the world is paused.');
    const { recorder, runner } = this.world;
    const { classes } = recorder;
    const instances = recorder.classesByInstance();
    const owner = instances.get(entity);
    const variable = owner && classes.program(owner)?.variables.find((it) => it.name === name && it.purpose === null);
    if (!variable) throw new UserError(`There is no variable \`${entity}.${name}\`.`);
    const file = new ScenarioFile(text, name);
    if (file.root === undefined)
      throw new UserError(`The value for \`${name}\` must be JSON, with any text in double quotes.`);
    const value = new ValueReader(file, instances, classes.dataType).read(
      { value: file.root, path: [name] },
      variable.type,
    );
    const [fault] = file.diagnostics;
    if (fault) throw new UserError(fault.message);
    await runner.send({ do: 'set', entity, name, value }).catch((error) => {
      throw new UserError(`Cannot set \`${name}\`: ${describeEnd(error)}`);
    });
  }

  private enter(state: WorldState): void {
    if (state === this.state) return;
    this.state = state;
    this.changes.emit('change');
    if (state !== 'running' && !this.isAwaited) for (const tell of this.pages) tell();
  }

  private async until(holds: () => boolean): Promise<void> {
    while (!holds() && !this.signal.aborted) await once(this.changes, 'change');
  }
}

function describeEnd(error: unknown): string {
  if (error instanceof RunnerEnded || error instanceof Refusal) return error.message;
  throw error;
}
