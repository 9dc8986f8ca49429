import { ENTITY, FLOAT, INT, RunTimeError, type ScriptType, STR, type Value } from './values.ts';

export type Pause = { seconds: number } | { frames: number };

/** Running code. It yields a pause, or other code to run first, so that deep graphs need no deep JavaScript stack. */
export type Task = Generator<Pause | Task, void, void>;

export interface Field {
  name: string;
  ty: ScriptType;
}

export interface Script {
  events: { name: string; fields: Field[] }[];
  subscriptions: { event: string; scope: string; entry: string }[];
  /** The ids of its traits, with all that those extend. */
  traits?: string[];
  /** A new instance's variables. */
  variables(): Map<string, { ty: ScriptType; value: Value }>;
  /** Runs an entry point, if there is one of that name. */
  start(entry: string, args: Value[], self: Instance, world: World): Task | undefined;
}

export interface Instance {
  className: string;
  script: Script;
  entity: number;
  variables: ReturnType<Script['variables']>;
  state: 'new' | 'running' | 'ended';
  waits: Wait[];
}

interface Wait {
  stack: Task[];
  /** Null in a wait for frames. */
  deadline: number | null;
  frame: number;
}

/** An entity, a class's name, or null for a broadcast. */
export type Address = number | string | null;

const fields = (types: Record<string, ScriptType>) => Object.entries(types).map(([name, ty]) => ({ name, ty }));

export const BUILT_IN_EVENTS = new Map<string, Field[]>([
  ['GameBegan', fields({ level: STR })],
  ['KeyDown', fields({ key: INT })],
  ['KeyUp', fields({ key: INT })],
  ['Hit', fields({ entity: ENTITY, other: ENTITY, impulse: FLOAT })],
  ['BeginOverlap', fields({ entity: ENTITY, other: ENTITY })],
  ['TimerFired', fields({ timer: INT })],
  ['Damage', fields({ target: ENTITY, amount: FLOAT, instigator: ENTITY })],
]);

export class World {
  printed: string[] = [];
  logged: string[] = [];
  errors = 0;
  now = 0;
  readonly alive = new Set<number>();
  readonly names = new Map<string, number>();
  readonly timers = new Map<bigint, { owner: Instance; due: number; period: number | null }>();
  readonly instances: Instance[] = [];
  /** The hard cases that came up, so that a test can tell that its worlds reach them. */
  readonly seen = new Set<string>();
  private readonly classes: Record<string, Script>;
  private queue: { event: string; to: Address; args: Value[] }[] = [];
  private unborn: Instance[] = [];
  private doomed: number[] = [];
  /** The instances that get `end_play` as the next frame starts, in the order of their despawns. */
  private ending: Instance[] = [];
  private entities = 0;
  private lastTimer = 0n;
  /** How many times game time has advanced. */
  private frameCount = 0;

  /** `classes` are those that graphs may spawn. */
  constructor(classes: Record<string, Script> = {}) {
    this.classes = classes;
  }

  newEntity() {
    this.alive.add(++this.entities);
    return this.entities;
  }

  spawn(className: string, script: Script, entity = this.newEntity()) {
    const instance: Instance = { className, script, entity, variables: script.variables(), state: 'new', waits: [] };
    this.instances.push(instance);
    return instance;
  }

  /** A graph's spawn gives the entity at once, and the instance as the frame ends. */
  spawnLater(className: string, presets: Record<string, Value> = {}) {
    if (!(className in this.classes)) throw new RunTimeError('no such class');
    const entity = this.newEntity();
    const script = this.classes[className];
    const variables = script.variables();
    for (const [name, value] of Object.entries(presets)) variables.get(name)!.value = value;
    this.unborn.push({ className, script, entity, variables, state: 'new', waits: [] });
    return entity;
  }

  /** Every instance that there has been, and those that graphs have spawned in this frame. */
  everyone() {
    return [...this.instances, ...this.unborn];
  }

  despawn(entity: number) {
    if (!this.alive.delete(entity)) return;
    const instance = this.instances.find((each) => each.entity === entity);
    if (!instance) return;
    this.ending.push(instance);
    if (instance.state === 'new') this.seen.add('despawned before it started');
    if (instance.waits.length > 0) this.seen.add('despawned while it waits');
  }

  despawnLater(entity: number) {
    this.doomed.push(entity);
  }

  setTimer(owner: Instance, seconds: number, looping: boolean) {
    this.timers.set(++this.lastTimer, { owner, due: this.now + seconds, period: looping ? seconds : null });
    return this.lastTimer;
  }

  publish(event: string, to: Address, args: Value[]) {
    if (to === 0) throw new RunTimeError('sent to no entity');
    this.queue.push({ event, to, args });
  }

  invoke(instance: Instance, entry: string, args: Value[] = []) {
    const task = instance.script.start(entry, args, instance, this);
    if (task) this.run(instance, [task]);
  }

  frame(dt: number) {
    const events = this.queue.splice(0);
    // An instance that starts in this frame has missed the events that were published before it.
    const listeners = [...this.running()];
    for (const instance of this.ending.splice(0)) this.end(instance);
    for (const instance of this.instances) {
      if (instance.state !== 'new' || !this.alive.has(instance.entity)) continue;
      instance.state = 'running';
      this.invoke(instance, 'begin_play');
    }
    for (const { event, to, args } of events) {
      for (const instance of listeners) {
        const heard = to === null ? 'global' : to === instance.entity ? 'self' : to === instance.className && 'class';
        for (const { entry, ...wanted } of heard ? instance.script.subscriptions : []) {
          if (wanted.event !== event || wanted.scope !== heard) continue;
          if (this.alive.has(instance.entity)) this.invoke(instance, entry, args);
          else this.seen.add('event for a despawned instance');
        }
      }
    }

    this.now += dt;
    this.frameCount++;
    for (const instance of this.running()) this.resumeWaits(instance);
    for (const instance of this.running()) this.invoke(instance, 'tick', [dt]);
    for (const [id, timer] of this.timers) {
      if (timer.due > this.now) continue;
      this.publish('TimerFired', timer.owner.entity, [id]);
      if (timer.period === null) this.timers.delete(id);
      else timer.due += timer.period;
    }
    this.instances.push(...this.unborn.splice(0).filter(({ entity }) => this.alive.has(entity)));
    for (const entity of this.doomed.splice(0)) this.despawn(entity);
  }

  /** Runs `end_play` on every instance that has not had it. */
  endAll() {
    for (const instance of [...this.ending.splice(0), ...this.instances]) this.end(instance);
  }

  end(instance: Instance) {
    if (instance.state === 'ended') return;
    instance.state = 'ended';
    this.invoke(instance, 'end_play');
  }

  private *running() {
    for (const each of this.instances) if (each.state === 'running' && this.alive.has(each.entity)) yield each;
  }

  private resumeWaits(instance: Instance) {
    // A wait for frames has the deadline of the frame that ends it.
    const deadlineOf = ({ deadline }: Wait) => deadline ?? this.now;
    const due = instance.waits.filter((wait) => deadlineOf(wait) <= this.now && wait.frame <= this.frameCount);
    instance.waits = instance.waits.filter((wait) => !due.includes(wait));
    for (const { stack } of due.sort((a, b) => deadlineOf(a) - deadlineOf(b))) {
      if (this.alive.has(instance.entity)) this.run(instance, stack);
    }
  }

  private run(instance: Instance, stack: Task[]) {
    let failure: RunTimeError | undefined;
    while (stack.length > 0) {
      let step: IteratorResult<Pause | Task>;
      try {
        step = failure ? stack.at(-1)!.throw(failure) : stack.at(-1)!.next();
        failure = undefined;
      } catch (error) {
        if (!(error instanceof RunTimeError)) throw error;
        failure = error;
        stack.pop();
        continue;
      }
      if (step.done) stack.pop();
      else if ('next' in step.value) stack.push(step.value);
      else {
        const { seconds, frames = 1 } = step.value as { seconds?: number; frames?: number };
        const deadline = seconds === undefined ? null : this.now + Math.max(seconds || 0, 0);
        instance.waits.push({ stack, deadline, frame: this.frameCount + Math.max(frames, 1) });
        return;
      }
    }
    if (failure) this.errors++;
  }
}
