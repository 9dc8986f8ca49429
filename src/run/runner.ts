import { execa, type ResultPromise } from 'execa';
import type { EntityName, RunnerValue } from './values.ts';

/** What runtime/core/src/headless/mod.rs obeys. */
export type Command =
  | {
      do: 'configure';
      seed: string;
      root: string;
      scratch?: string;
      traceLimit: number;
      coverage?: boolean;
      budget?: number;
      realTime?: boolean;
    }
  | { do: 'allow_trace'; traceLimit: number }
  | { do: 'list_pending' }
  | { do: 'load'; class: string; file: string }
  | { do: 'alias'; name: string; class: string }
  | { do: 'spawn'; name: string; class: string }
  | { do: 'add_level'; path: string; text: string }
  | { do: 'load_level'; path: string; gameInstance: string | undefined }
  | { do: 'instances' }
  | { do: 'frames'; count: number; dt: number; heedQuit: boolean }
  | { do: 'broadcast'; event: string; fields: RunnerValue[] }
  | { do: 'send'; event: string; entity: EntityName; fields: RunnerValue[] }
  | { do: 'send_to_class'; event: string; class: string; fields: RunnerValue[] }
  | { do: 'component_event'; event: string; value: RunnerValue; fields: RunnerValue[] }
  | { do: 'call'; entity: EntityName; name: string; fields: RunnerValue[] }
  | { do: 'despawn' | 'is_alive'; entity: EntityName }
  | { do: 'end' | 'start_profile' | 'finish_profile' }
  | { do: 'save' | 'restore'; name: string }
  | { do: 'get' | 'get_pose'; entity: EntityName; name: string }
  | { do: 'set' | 'set_pose'; entity: EntityName; name: string; value: RunnerValue }
  | { do: 'assets'; root: string; text: string }
  | { do: 'input'; key: string; x: number; y: number }
  | { do: 'playing' | 'gains' | 'loudness' }
  | { do: 'get_property'; entity: EntityName; component: string; name: string }
  | { do: 'set_property'; entity: EntityName; component: string; name: string; value: RunnerValue }
  | { do: 'stub'; name: string; answers: ({ returns: RunnerValue } | { fails: string })[] };

type Values = Readonly<Record<string, RunnerValue>>;

/** Something that happened in the runner's world. */
export type Report = { readonly frame: number } & (
  | { kind: 'print'; text: string }
  | { kind: 'log'; level: string; text: string }
  /** In a flood of errors, one report stands for `count` of the same node. */
  | { kind: 'error'; entity: string; class: string; node: string | null; text: string; count: number }
  | { kind: 'called'; name: string; args: RunnerValue[] }
  | {
      kind: 'enter' | 'exit';
      entity: string;
      class: string;
      node: string;
      values: Values;
      invocation: number;
      depth: number;
    }
  | { kind: 'variables'; entity: string; class: string; values: Values }
  /** Under coverage, once for each node that runs, and once more for each output that it takes. */
  | { kind: 'ran'; class: string; node: string; branch: string }
  | { kind: 'truncated' }
);

type Reply = { frame: number } & ({ kind: 'done'; value: RunnerValue } | { kind: 'refused'; text: string });

/** A level has named an entity, or a restore is about to name all of them afresh. */
type Naming = { frame: number } & ({ kind: 'named'; name: string; number: number } | { kind: 'unnamed' });

/** The runner could not do what it was asked, and is still there. */
export class Refusal extends Error {}

/** The runner has ended before its time. */
export class RunnerEnded extends Error {}

const PROCESS_OPTIONS = { buffer: false, reject: false } as const;

const MESSAGE_MARK = '\x1e';

/** How much of what a dead runner wrote to stderr goes into the failure. */
const KEPT_ERROR_CHARACTERS = 1500;

/** One process, and the one world in it. A scenario gets its own, so that a crash or a node's static state stays there. */
export class Runner {
  /** The frame that is running, or ran last, from 1. */
  frame = 0;
  private readonly child: ResultPromise<typeof PROCESS_OPTIONS>;
  private readonly pending: PromiseWithResolvers<RunnerValue>[] = [];
  private readonly closed: Promise<void>;
  private readonly numbers = new Map<string, number>();
  private readonly names = new Map<number, string>();
  private ended: RunnerEnded | undefined;
  private partialLine = '';
  private errorText = '';
  private readonly onReport: (report: Report) => void;

  constructor(
    executable: string,
    cwd: string,
    onReport: (report: Report) => void,
    onErrorText?: (text: string) => void,
  ) {
    this.onReport = onReport;
    this.child = execa(executable, { ...PROCESS_OPTIONS, cwd });
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => this.receive(text));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.errorText = (this.errorText + text).slice(-KEPT_ERROR_CHARACTERS);
      onErrorText?.(text);
    });
    this.closed = this.child.then(({ exitCode, signal, originalMessage }) => {
      const how = signal ? `was ended by ${signal}` : `exited with status ${exitCode}`;
      const hasStarted = signal !== undefined || exitCode !== undefined;
      this.fail(
        `The runner ${hasStarted ? `${how}.\n${this.errorText}` : `could not start: ${originalMessage}`}`.trimEnd(),
      );
    });
  }

  /** Commands run in the order sent. Rejects with a `Refusal` or `RunnerEnded`. */
  async send(command: Command): Promise<RunnerValue> {
    if (this.ended) throw this.ended;
    const line = JSON.stringify(command, (key, value) => (key === 'entity' ? this.numberOf(value) : value));
    this.child.stdin.write(`${line}\n`);
    const reply = Promise.withResolvers<RunnerValue>();
    this.pending.push(reply);
    return reply.promise;
  }

  async spawn(name: string, className: string): Promise<void> {
    const { entity } = (await this.send({ do: 'spawn', name, class: className })) as { entity: string };
    this.name(name, Number(entity.slice(1)));
  }

  /** Ends the process, whatever it is doing. Commands that are under way fail with the reason. */
  stop(reason: string): Promise<void> {
    this.fail(reason);
    this.child.kill('SIGKILL');
    return this.closed;
  }

  private name(name: string, number: number): void {
    this.numbers.set(name, number);
    this.names.set(number, name);
  }

  private fail(reason: string): void {
    this.ended ??= new RunnerEnded(reason);
    for (const { reject } of this.pending.splice(0)) reject(this.ended);
  }

  private numberOf(name: EntityName): number {
    const number = name === null ? 0 : (this.numbers.get(name) ?? Number(/^#(\d+)$/.exec(name)?.[1]));
    if (Number.isNaN(number)) throw new Refusal(`\`${name}\` is not in the world yet`);
    return number;
  }

  private withNames(text: string): string {
    return text.replace(/Entity\((\d+)\)/g, (_, number) => `\`${this.names.get(Number(number)) ?? `#${number}`}\``);
  }

  private receive(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.partialLine + lines[0];
    this.partialLine = lines.pop() ?? '';
    for (const line of lines) {
      const mark = line.lastIndexOf(`${MESSAGE_MARK}{"kind":`);
      // A game's own node may print by itself.
      if (mark !== 0) this.onReport({ kind: 'print', frame: this.frame, text: mark < 0 ? line : line.slice(0, mark) });
      if (mark >= 0) this.dispatch(this.parse(line.slice(mark + 1)));
    }
  }

  private parse(json: string): Report | Reply | Naming {
    if (!json.includes('"entity":')) return JSON.parse(json);
    return JSON.parse(json, (key, value) => {
      if (key !== 'entity' || typeof value !== 'number') return value;
      return value === 0 ? null : (this.names.get(value) ?? `#${value}`);
    });
  }

  private dispatch(message: Report | Reply | Naming): void {
    this.frame = message.frame;
    if (message.kind === 'done') this.pending.shift()?.resolve(message.value);
    else if (message.kind === 'refused') this.pending.shift()?.reject(new Refusal(this.withNames(message.text)));
    else if (message.kind === 'named') this.name(message.name, message.number);
    else if (message.kind === 'unnamed') for (const known of [this.names, this.numbers]) known.clear();
    else this.onReport(message);
  }
}
