import { at, type Members, membersAt, objectsAt, only, renameKeys, textAt, type Value } from '../graph/edit/value.ts';
import type { Subject } from '../graph/uses.ts';

/* What scenarios, levels and settings name. One walk serves both to find a use and to rename it. */

export interface Mention {
  /** A field is named `Class.event.field`, and a folder by its path from the root. */
  readonly kind: Subject['kind'] | 'field' | 'folder';
  readonly name: string;
  readonly role: 'reads' | 'writes' | 'calls' | 'publishes' | 'spawns' | 'addresses' | 'stubs' | 'expects';
  /** Takes the whole new name, spelled as `name` is. */
  rename(to: string): void;
}

export interface Surroundings {
  /** A class's name, from its name, its id or a path into its folder. */
  classOf(reference: string): string | undefined;
  /** The top of a level file, by its path from the root. */
  level(file: string): Value | undefined;
}

/** The text under a key. `prefix` is the part of the name that the file leaves out. */
function inValue(owner: Members, key: string, kind: Mention['kind'], role: Mention['role'], prefix = ''): Mention[] {
  const text = textAt(owner, key);
  if (!text) return [];
  return [{ kind, role, name: prefix + text, rename: (to) => void owner.set(key, to.slice(prefix.length)) }];
}

/** A key. It starts with `written`, which stands for the `prefix` of the name. */
function inKey(
  owner: Members,
  key: string,
  { kind, role }: Pick<Mention, 'kind' | 'role'>,
  prefix: string,
  written = '',
): Mention {
  const rename = (to: string): void => renameKeys(owner, only(key, written + to.slice(prefix.length)));
  return { kind, role, name: prefix + key.slice(written.length), rename };
}

function inKeys(owner: Members, use: Pick<Mention, 'kind' | 'role'>, prefix = ''): Mention[] {
  return [...owner.keys()].map((key) => inKey(owner, key, use, prefix));
}

export function mentionsInScenario(root: Value, around: Surroundings): Mention[] {
  const top = membersAt(root);
  const instances = instancesIn(around.level(textAt(root, 'level') ?? ''), around);
  const inPart = (part: Members): Mention[] => {
    const spawned = membersAt(part, 'spawn');
    const found = [...spawned].flatMap(([instance, value]) => {
      const owner = typeof value === 'string' ? value : (textAt(value, 'class') ?? '');
      instances.set(instance, owner);
      if (!(value instanceof Map)) return inValue(spawned, instance, 'class', 'spawns');
      const variables = inKeys(membersAt(value, 'variables'), { kind: 'variable', role: 'writes' }, `${owner}.`);
      return [...inValue(value, 'class', 'class', 'spawns'), ...variables];
    });
    const callee = `${instances.get(textAt(part, 'on') ?? '')}.`;
    const events = [
      ...inValue(part, 'publish', 'event', 'publishes'),
      ...inValue(part, 'call', 'event', 'calls', callee),
    ];
    return [
      ...found,
      ...events,
      ...events.flatMap(({ name, role }) => inKeys(membersAt(part, 'fields'), { kind: 'field', role }, `${name}.`)),
      ...inValue(part, 'to_class', 'class', 'addresses'),
      ...variablesIn(membersAt(part, 'set'), 'writes', instances),
      ...variablesIn(membersAt(part, 'expect'), 'reads', instances),
      ...inKeys(membersAt(part, 'stubs'), { kind: 'node', role: 'stubs' }),
      ...callsIn(at(part, 'called')),
    ];
  };
  // In order, since a step can name only the instances that were spawned before it.
  return [...inValue(top, 'level', 'folder', 'reads'), ...[top, ...objectsAt(root, 'steps')].flatMap(inPart)];
}

/** Keys are `instance.variable`. Both names may hold dots, and the longest instance name wins. */
function variablesIn(values: Members, role: Mention['role'], instances: ReadonlyMap<string, string>): Mention[] {
  return [...values.keys()].flatMap((key) => {
    for (let dot = key.lastIndexOf('.'); dot > 0; dot = key.lastIndexOf('.', dot - 1)) {
      const owner = instances.get(key.slice(0, dot));
      if (owner !== undefined)
        return inKey(values, key, { kind: 'variable', role }, `${owner}.`, key.slice(0, dot + 1));
    }
    return [];
  });
}

/** Each is a function's name, or a list that starts with it. */
function callsIn(calls: Value | undefined): Mention[] {
  if (!Array.isArray(calls)) return [];
  return calls.flatMap((call, index): Mention[] => {
    const [list, place] = Array.isArray(call) ? [call, 0] : [calls, index];
    const name = list[place];
    if (typeof name !== 'string') return [];
    return [{ kind: 'node', role: 'expects', name, rename: (to) => void list.splice(place, 1, to) }];
  });
}

export function mentionsInLevel(root: Value, around: Surroundings): Mention[] {
  const settings = membersAt(root, 'world_settings');
  return [
    ...objectsAt(root, 'objects').flatMap((object) =>
      placedClasses(object, root, around).flatMap(({ data, name }) => [
        // An object that names its class by id alone needs no change.
        {
          kind: 'class',
          role: 'spawns',
          name,
          rename: (to: string) => data.get('class_name') === name && data.set('class_name', to),
        } as const,
        ...inKeys(membersAt(data, 'variable_overrides'), { kind: 'variable', role: 'writes' }, `${name}.`),
      ]),
    ),
    ...[...settings.keys()].flatMap((key) =>
      key.endsWith('_blueprint') ? inValue(settings, key, 'folder', 'spawns') : [],
    ),
  ];
}

/** `Pulsar/project.json`. */
export function mentionsInSettings(root: Value): Mention[] {
  return inValue(membersAt(root), 'game_instance', 'folder', 'spawns');
}

function placedClasses(
  object: Members,
  level: Value | undefined,
  around: Surroundings,
): { data: Members; name: string }[] {
  const replaced = objectsAt(level, 'components', textAt(object, 'id') ?? '');
  return [...replaced, ...objectsAt(object, 'component_instances')]
    .filter((component) => component.get('class_name') === 'ClassInstance')
    .flatMap((component) => {
      const data = membersAt(component, 'data');
      const name = around.classOf(textAt(data, 'class') ?? '') ?? textAt(data, 'class_name');
      return name === undefined ? [] : { data, name };
    });
}

/** The class of each instance that a level gives a scenario, by the instance's name. */
function instancesIn(level: Value | undefined, around: Surroundings): Map<string, string> {
  const instances = new Map<string, string>();
  for (const object of objectsAt(level, 'objects')) {
    for (const { name } of placedClasses(object, level, around))
      instances.getOrInsert(textAt(object, 'name') ?? '', name);
  }
  const player = around.classOf(textAt(level, 'world_settings', 'player_character_blueprint') ?? '');
  if (player !== undefined) instances.set('player', player);
  return instances;
}
