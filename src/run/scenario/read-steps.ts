import { assetName } from '../../assets/components.ts';
import { classesIn } from '../../assets/levels/level.ts';
import { scenarioUsesFailedLevel } from '../../diagnostics/catalogue/levels.ts';
import { instanceSpawnedTwice, scenarioUsesFailedClass, unclearStep } from '../../diagnostics/catalogue/scenarios.ts';
import { type At, isObject } from '../../graph/json-file.ts';
import { BOOL, componentType, makeType } from '../../graph/types.ts';
import type { Program } from '../../ir/program.ts';
import { BUILT_IN_EVENTS, ENTRY_POINT_NAMES } from '../../nodes/library/built-in-events.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import { systemOf } from '../../nodes/library/systems.ts';
import { namesIn } from '../project-levels.ts';
import type { Command } from '../runner.ts';
import type { RunnerValue } from '../values.ts';
import { SystemStepReader } from './read-system-steps.ts';
import { ValueReader } from './read-value.ts';
import type { Action, Classes, ExpectedCall, Subject } from './scenario.ts';
import { child, type ScenarioFile } from './scenario-file.ts';
import { INSTANCE, isStepKind, STEP_KINDS, type StepKind, stepEntries } from './scenario-schema.ts';

const POSE_PARTS = ['position', 'rotation_degrees', 'scale'];
const VEC3 = makeType('value', 'Vec3');

/** The standard nodes that only ask something of the game. `called` lists them with the host functions. */
const REQUESTS = ['game::load_level', 'game::set_input_mode', 'game::quit', 'world::set_view_target'].map(
  (name) => `native::${name}`,
);

function partOfPose(entity: string, name: string): Subject {
  return {
    type: VEC3,
    query: { do: 'get_pose', entity, name },
    write: (value): Command => ({ do: 'set_pose', entity, name, value }),
  };
}

/** What steps need of an instance's class. A name that several levels use has the members of all its classes. */
type Members = Pick<Program, 'name' | 'variables' | 'handlers' | 'subscriptions'>;

const NO_CLASS: Members = { name: 'an object without a class', variables: [], handlers: [], subscriptions: [] };

const run = (command: Command): Action[] => [{ kind: 'command', command }];

function merged(a: Members, b: Members): Members {
  if (a === NO_CLASS || a === b) return b;
  const both = <Item>(first: readonly Item[], second: readonly Item[]): Item[] => [...new Set([...first, ...second])];
  return {
    name: a.name,
    variables: both(a.variables, b.variables),
    handlers: both(a.handlers, b.handlers),
    subscriptions: both(a.subscriptions, b.subscriptions),
  };
}

/** Turns steps into actions, in order, since a step can name only the instances spawned before it. */
export class StepReader {
  readonly values: ValueReader;
  /** Null where the class could not be had, which has been reported once already. */
  private readonly instances = new Map<string, Members | null>();
  /** Classes that the world must know although they have no instance now, such as those named by `to_class`. */
  private readonly addressed = new Set<Members>();
  /** The instances that each save holds. */
  private readonly saves = new Map<string, ReadonlyMap<string, Members | null>>();
  private readonly systems: SystemStepReader;
  private readonly file: ScenarioFile;
  private readonly classes: Classes;
  private readonly defaults: { readonly dt: number; readonly tolerance: number };

  constructor(file: ScenarioFile, classes: Classes, defaults: { readonly dt: number; readonly tolerance: number }) {
    this.file = file;
    this.classes = classes;
    this.defaults = defaults;
    this.systems = new SystemStepReader(file, classes);
    this.values = new ValueReader(file, this.instances, classes.dataType);
  }

  spawnedClasses(): string[] {
    return this.spawnedPrograms().map(({ name }) => name);
  }

  /** Makes the names in the level, and in those that it leads to, known to the steps. Gives its path. */
  level(at: At<unknown>): string | undefined {
    const { file, classes } = this;
    const text = file.text(at);
    if (text === undefined) return undefined;
    const path = assetName(text);
    const level = classes.levels?.level(path);
    if (level === null) file.report(scenarioUsesFailedLevel, at.path, path);
    else if (!level) file.unknown('level', path, classes.levels?.paths ?? [], at.path);
    if (!level || !classes.levels) return undefined;
    for (const name of classesIn(level)) this.program({ value: name, path: at.path });
    for (const [name, className] of namesIn(classes.levels.contentOf([], path))) {
      const [known, program] = [
        this.instances.get(name),
        className === undefined ? NO_CLASS : classes.program(className),
      ];
      this.instances.set(name, known && program ? merged(known, program) : (known ?? program));
    }
    return path;
  }

  step(at: At<unknown>): Action[] {
    const step = this.file.asObject(at.value, at.path);
    if (!step) return [];
    const keys = Object.keys(step.value);
    const kinds = keys.filter(isStepKind);
    const [kind] = kinds;
    if (kind && kinds.length === 1) {
      this.file.allowKeys(step, `A \`${kind}\` step`, Object.keys(stepEntries(kind)));
      return this.actions(kind, step);
    }
    const known = STEP_KINDS.flatMap((other) => Object.keys(stepEntries(other)));
    if (keys.every((key) => known.includes(key))) this.file.report(unclearStep, step.path, kinds);
    else this.file.allowKeys(step, 'A step', known);
    return [];
  }

  spawn(at: At<unknown>): Action[] {
    return this.file.members(at).flatMap(([name, { value, path }]): Action[] => {
      const details = isObject(value) ? { value, path } : undefined;
      if (details) this.file.allowKeys(details, 'An instance', Object.keys(INSTANCE.entries));
      const program = this.program(details ? child(details, 'class') : { value, path });
      if (this.instances.has(name)) this.file.report(instanceSpawnedTwice, path, name);
      this.instances.set(name, program);
      if (!program) return [];
      const spawn: Action = { kind: 'spawn', name, class: program.name };
      if (!details) return [spawn];
      const pose = POSE_PARTS.filter((part) => part in details.value);
      const variables = 'variables' in details.value ? this.file.members(child(details, 'variables')) : [];
      return [
        spawn,
        ...pose.flatMap((part) => this.write(partOfPose(name, part), child(details, part))),
        ...variables.flatMap(([variable, initial]) => this.write(this.member(name, variable, initial), initial)),
      ];
    });
  }

  stubs(at: At<unknown>): Action[] {
    return this.file.members(at).flatMap(([name, stub]) => {
      const node = this.hostFunction({ value: name, path: stub.path }, []);
      const turns = Array.isArray(stub.value) && stub.value.length > 0 ? this.file.list(stub)! : [stub];
      const answers = turns.map((turn): { returns: RunnerValue } | { fails: string } => {
        const answer = this.file.asObject(turn.value, turn.path);
        if (!answer || !node) return { returns: null };
        this.file.allowKeys(answer, 'A stub', 'fails' in answer.value ? ['fails'] : ['returns', 'fails']);
        if ('fails' in answer.value) return { fails: this.file.text(child(answer, 'fails')) ?? '' };
        if ('returns' in answer.value)
          return { returns: this.values.read(child(answer, 'returns'), node.returns.runtime) };
        return { returns: this.values.defaultOf(node.returns) };
      });
      return run({ do: 'stub', name, answers });
    });
  }

  private actions(kind: StepKind, step: At): Action[] {
    const { file } = this;
    const at = child(step, kind);
    const texts = (): string[] => (file.list(at) ?? []).flatMap((line) => file.text(line) ?? []);
    const tolerance =
      'tolerance' in stepEntries(kind) ? file.amount(child(step, 'tolerance'), this.defaults.tolerance) : 0;
    switch (kind) {
      case 'frames': {
        const dt = file.amount(child(step, 'dt'), this.defaults.dt);
        return run({ do: 'frames', count: file.count(at) ?? 0, dt, heedQuit: false });
      }
      case 'publish':
        return this.publish(step);
      case 'call':
        return this.call(step);
      case 'spawn':
        return this.spawn(at);
      case 'despawn':
        return run({ do: 'despawn', ...this.values.entity(at) });
      case 'end':
        return at.value === true ? run({ do: 'end' }) : (file.expected('`true`', at.value, at.path) ?? []);
      case 'set':
        return file.members(at).flatMap(([key, value]) => this.write(this.subject(key, value), value));
      case 'save':
        return this.save(at);
      case 'restore':
        return this.restore(at);
      case 'stubs':
        return this.stubs(at);
      case 'expect':
        return file.members(at).flatMap(([key, value]) => {
          const subject = this.subject(key, value);
          if (!subject) return [];
          const { type, query } = subject;
          return { kind, subject: `\`${key}\``, query, type, value: this.values.read(value, type), tolerance };
        });
      case 'input':
        return this.systems.input(at);
      case 'playing':
      case 'loudness':
        return this.systems[kind](at, tolerance);
      case 'alive':
        return file.members(at).map(([name, value]) => ({
          kind: 'expect',
          subject: `whether \`${name}\` is alive`,
          query: { do: 'is_alive', ...this.values.entity({ value: name, path: value.path }) },
          type: BOOL,
          value: this.values.read(value, BOOL),
          tolerance,
        }));
      case 'printed':
      case 'logged':
        return [{ kind, lines: texts() }];
      case 'errors':
        return [{ kind, expected: Array.isArray(at.value) ? texts() : (file.count(at) ?? 0) }];
      case 'called':
        return [{ kind, calls: (file.list(at) ?? []).flatMap((call) => this.expectedCall(call) ?? []), tolerance }];
    }
  }

  private save(at: At<unknown>): Action[] {
    const name = this.file.text(at);
    if (name === undefined) return [];
    this.saves.set(name, new Map(this.instances));
    return run({ do: 'save', name });
  }

  /** The names of the instances that were spawned after the save become free again. */
  private restore(at: At<unknown>): Action[] {
    const name = this.file.text(at);
    if (name === undefined) return [];
    const saved = this.saves.get(name);
    if (!saved) return this.file.unknown('save', name, this.saves.keys(), at.path) ?? [];
    for (const program of this.instances.values()) if (program) this.addressed.add(program);
    this.instances.clear();
    for (const [instance, program] of saved) this.instances.set(instance, program);
    return [{ kind: 'restore', name }];
  }

  private publish(step: At): Action[] {
    const { file } = this;
    const [at, to, toClass] = [child(step, 'publish'), child(step, 'to'), child(step, 'to_class')];
    const event = file.text(at);
    if (event === undefined) return [];
    const subscriptions = this.spawnedPrograms().flatMap((program) => program.subscriptions);
    const heard = subscriptions.find((subscription) => subscription.event.name === event);
    const signature = heard?.event ?? BUILT_IN_EVENTS.get(event) ?? this.classes.event(event);
    if (!signature) {
      const known = [
        ...BUILT_IN_EVENTS.keys(),
        ...this.classes.eventNames(),
        ...subscriptions.map((it) => it.event.name),
      ];
      return file.unknown('event', event, known, at.path) ?? [];
    }
    const fields = this.values.fields(child(step, 'fields'), signature.fields, event);
    if (toClass.value !== undefined) {
      if (to.value !== undefined) file.report(unclearStep, step.path, ['to', 'to_class']);
      const program = this.program(toClass);
      if (program) this.addressed.add(program);
      return program ? run({ do: 'send_to_class', event, class: program.name, fields }) : [];
    }
    const scopes = new Set(subscriptions.flatMap((it) => (it.event.name === event ? it.scope : [])));
    if (scopes.has('component') && (to.value !== undefined || !scopes.has('global'))) {
      const raised = run({ do: 'component_event', event, value: this.values.read(to, componentType(event)), fields });
      // Physics and input events reach the component's object too.
      const owner = Array.isArray(to.value) ? { value: to.value[0], path: [...to.path, 0] } : to;
      return scopes.has('self')
        ? [...run({ do: 'send', event, ...this.values.entity(owner), fields }), ...raised]
        : raised;
    }
    if (to.value === undefined) return run({ do: 'broadcast', event, fields });
    return run({ do: 'send', event, ...this.values.entity(to), fields });
  }

  private call(step: At): Action[] {
    const [at, on] = [child(step, 'call'), child(step, 'on')];
    const [name, entity] = [this.file.text(at), this.file.text(on)];
    if (name === undefined || entity === undefined) return [];
    const program = this.instances.get(entity);
    if (program === undefined) this.file.unknown('instance', entity, this.instances.keys(), on.path);
    if (!program) return [];
    const handler =
      program.handlers.find((it) => it.name === name) ??
      program.handlers.find((it) => it.eventName === name) ??
      program.subscriptions.find(({ event }) => event.name === `${program.name}.${name}`)?.handler ??
      program.handlers.find((it) => it.name === (ENTRY_POINT_NAMES.get(name) ?? `on_${name.replaceAll('-', '_')}`));
    if (!handler) {
      const known = program.handlers.map((it) => it.eventName ?? it.name);
      return this.file.unknown(`entry point or custom event of \`${program.name}\``, name, known, at.path) ?? [];
    }
    // A parameter answers to its pin's id, and to the name that the class declares for it.
    const given = child(step, 'fields');
    const declared = this.classes.event(`${program.name}.${handler.eventName}`)?.fields ?? [];
    const usesPins = Object.keys(given.value ?? {}).every((key) => handler.params.some(({ pin }) => pin === key));
    const params = handler.params.map(({ pin, type }, index) => ({
      name: (!usesPins && declared[index]?.name) || pin,
      type,
    }));
    const fields = this.values.fields(given, params, name);
    return run({ do: 'call', entity, name: handler.name, fields });
  }

  /** A function's name alone, or a list of its name and its arguments. */
  private expectedCall(at: At<unknown>): ExpectedCall | undefined {
    const [first = at, ...args] = Array.isArray(at.value) ? this.file.list(at)! : [at];
    const node = this.hostFunction(first, REQUESTS);
    if (!node || first === at) return node && { name: node.name };
    if (args.length !== node.params.length) {
      return this.file.expected(`a list of the name and ${node.params.length} arguments`, at.value, at.path);
    }
    return { name: node.name, args: args.map((arg, index) => this.values.read(arg, node.params[index]!.type.runtime)) };
  }

  /** A class that a graph spawns may be the only one to call it, so any class's will do. */
  private hostFunction(at: At<unknown>, standard: readonly string[]): NodeMetadata | undefined {
    const name = this.file.text(at);
    if (name === undefined) return undefined;
    if (standard.includes(name)) return this.classes.node(name);
    const known = new Set(standard);
    for (const className of [...this.spawnedClasses(), ...this.classes.names]) {
      for (const node of this.classes.program(className)?.nodes ?? []) {
        if (node.provider !== 'host' && !node.waits && !systemOf(node)) continue;
        // The program holds only the half of an async node that starts it.
        if (node.name === name) return node.waits ? this.classes.node(name) : node;
        known.add(node.name);
      }
    }
    return this.file.unknown('host function', name, known, at.path);
  }

  private program(at: At<unknown>): Program | null {
    const name = this.file.text(at);
    if (name === undefined) return null;
    if (!this.classes.names.includes(name))
      return this.file.unknown('class', name, this.classes.names, at.path) ?? null;
    const program = this.classes.program(name);
    if (!program) this.file.report(scenarioUsesFailedClass, at.path, name);
    return program;
  }

  private spawnedPrograms(): Members[] {
    return [...new Set([...this.instances.values(), ...this.addressed])].filter((program) => program !== null);
  }

  /** Both names may hold dots. The longest instance name wins. */
  private subject(key: string, at: At<unknown>): Subject | undefined {
    for (let dot = key.lastIndexOf('.'); dot > 0; dot = key.lastIndexOf('.', dot - 1)) {
      if (this.instances.has(key.slice(0, dot))) return this.member(key.slice(0, dot), key.slice(dot + 1), at);
    }
    if (this.instances.has(key)) return this.file.unknown('`instance.variable`', key, [], at.path);
    return this.file.unknown('instance', key.split('.')[0]!, this.instances.keys(), at.path);
  }

  private member(entity: string, name: string, at: At<unknown>): Subject | undefined {
    const program = this.instances.get(entity);
    if (!program) return undefined;
    const variables = program.variables.filter(({ purpose }) => purpose === null);
    const variable = variables.find((it) => it.name === name);
    if (variable)
      return {
        type: variable.type,
        query: { do: 'get', entity, name },
        write: (value): Command => ({ do: 'set', entity, name, value }),
      };
    const poseNames = POSE_PARTS.map((part) => `Transform.${part}`);
    const part = POSE_PARTS[poseNames.indexOf(name)];
    if (part) return partOfPose(entity, part);
    const ofComponent = this.systems.subject(entity, name);
    if (ofComponent) return ofComponent;
    const known = [...variables.map((it) => it.name), ...poseNames, ...this.systems.propertyNames()];
    return this.file.unknown(`variable of \`${program.name}\``, name, known, at.path);
  }

  private write(subject: Subject | undefined, at: At<unknown>): Action[] {
    return subject ? run(subject.write(this.values.read(at, subject.type))) : [];
  }
}
