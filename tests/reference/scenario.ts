import { decode, defaultOf, encode } from './values.ts';
import { BUILT_IN_EVENTS, type Instance, type Script, World } from './world.ts';

type Values = Record<string, unknown>;

export interface Step {
  frames?: number;
  spawn?: Record<string, string>;
  despawn?: string;
  /** The reference world cannot be saved. It goes on, and so shows what must happen after a restore. */
  save?: string;
  restore?: string;
  alive?: Record<string, boolean>;
  publish?: string;
  to?: string;
  call?: string;
  on?: string;
  fields?: Values;
  end?: true;
  set?: Values;
  expect?: Values;
  printed?: string[];
  logged?: string[];
  errors?: number;
}

export interface Scenario {
  spawn: Record<string, string>;
  dt?: number;
  steps: Step[];
}

const lookUp = <T>(keys: Values, find: (key: string) => T) =>
  Object.fromEntries(Object.keys(keys).map((key) => [key, find(key)]));

/**
 * Plays a scenario, and returns it with what really happened in place of what it expects. Errors that no step accounts
 * for become a last step.
 */
export function observe(scenario: Scenario, scripts: Record<string, Script>, world = new World(scripts)): Scenario {
  const cast = new Map<string, Instance>();
  const spawn = (classes: Record<string, string> = {}) => {
    for (const [name, of] of Object.entries(classes)) {
      const instance = world.spawn(of, scripts[of]);
      cast.set(name, instance);
      world.names.set(name, instance.entity);
    }
  };
  spawn(scenario.spawn);
  const declared = Object.values(scripts).flatMap((script) => script.events);

  const nameOf = (entity: number) => [...world.names].find(([, each]) => each === entity)?.[0] ?? `#${entity}`;
  const variableAt = (path: string) => {
    const dot = path.indexOf('.');
    return cast.get(path.slice(0, dot))!.variables.get(path.slice(dot + 1))!;
  };
  const argumentsOf = (event: string, given: Values = {}) =>
    (BUILT_IN_EVENTS.get(event) ?? declared.find(({ name }) => name === event)!.fields).map(({ name, ty }) => {
      if (!(name in given)) return defaultOf(ty);
      return ty.kind === 'entity' ? { entity: cast.get(given[name] as string)!.entity } : decode(given[name], ty);
    });

  const play = (step: Step): Step => {
    for (let frame = 0; frame < (step.frames ?? 0); frame++) world.frame(scenario.dt ?? 0.016);
    spawn(step.spawn);
    if (step.despawn) world.despawn(cast.get(step.despawn)!.entity);
    if (step.publish) {
      world.publish(step.publish, step.to ? cast.get(step.to)!.entity : null, argumentsOf(step.publish, step.fields));
    }
    if (step.call) {
      const instance = cast.get(step.on!)!;
      const event = `${instance.className}.${step.call}`;
      const custom = instance.script.subscriptions.find((each) => each.event === event && each.scope === 'self');
      world.invoke(instance, custom?.entry ?? step.call, custom ? argumentsOf(event, step.fields) : []);
    }
    if (step.end) world.endAll();
    for (const [path, value] of Object.entries(step.set ?? {})) {
      variableAt(path).value = decode(value, variableAt(path).ty);
    }
    if (step.expect) {
      return { expect: lookUp(step.expect, (path) => encode(variableAt(path).value, variableAt(path).ty, nameOf)) };
    }
    if (step.alive) return { alive: lookUp(step.alive, (name) => world.alive.has(cast.get(name)!.entity)) };
    if (step.printed) return { printed: world.printed.splice(0) };
    if (step.logged) return { logged: world.logged.splice(0) };
    if (step.errors === undefined) return step;
    const { errors } = world;
    world.errors = 0;
    return { errors };
  };

  const steps = scenario.steps.map(play);
  return { ...scenario, steps: world.errors > 0 ? [...steps, { errors: world.errors }] : steps };
}
