import type { EventDeclaration, Trait, TraitMethod, TraitParam } from '../model.ts';
import { parseType } from '../type-parser.ts';
import { findInType, type Type } from '../types.ts';

/** Where the engine shows its own traits. They are not on disk. */
export const MOUNTED_TRAITS_FOLDER = 'plugins/Pulsar/traits';

type Methods = Record<string, Record<string, string>>;

function builtIn(name: string, methods: Methods, traits: Partial<TraitMethod> = {}): Trait {
  return {
    id: `pulsar.${name}`,
    name,
    file: `${MOUNTED_TRAITS_FOLDER}/${snakeCase(name)}.trait.json`,
    extends: [],
    methods: Object.entries(methods).map(([method, params]) => ({
      name: method,
      params: Object.entries(params).map(([param, typeText]) => ({ name: param, typeText })),
      returnsValue: false,
      hasDefault: false,
      ...traits,
    })),
  };
}

export const BUILT_IN_TRAITS: readonly Trait[] = [
  builtIn('GameMode', { on_game_start: {}, on_player_joined: { player_id: 'u32' }, on_game_end: {} }),
  builtIn('GameState', { on_init: {}, on_player_added: { player_id: 'u32' }, on_player_removed: { player_id: 'u32' } }),
  builtIn('PlayerController', { on_possess: { pawn_id: 'u64' }, on_unpossess: {}, on_input: { delta_seconds: 'f32' } }),
  builtIn('PlayerCharacter', { on_spawned: {}, on_possessed: { controller_id: 'u64' }, on_unpossessed: {} }),
  builtIn('GameInstance', { on_init: {}, on_level_loaded: { level: 'String' }, on_shutdown: {} }, { hasDefault: true }),
  builtIn('IntoGraph', { into_graph: {} }, { returnsValue: true }),
];

export const builtInTrait = (id: string): Trait | undefined => BUILT_IN_TRAITS.find((trait) => trait.id === id);

/** The form in which the engine compares a method's name with the names that a class offers. */
export function snakeCase(name: string): string {
  return name
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1_$2')
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();
}

export interface TraitLookUp {
  trait(reference: string): Trait | undefined;
  /** What the engine's own declarations say that a type is. */
  declaredType(name: string): string | undefined;
}

/** These traits and all that they extend, nearest first and each once, and the references that lead nowhere. */
export function traitClosure(
  references: readonly string[],
  lookUp: TraitLookUp,
): { traits: Trait[]; unknown: string[] } {
  const pending = new Set(references);
  const traits = new Map<string, Trait>();
  const unknown: string[] = [];
  // A set's iterator also visits what is added on the way, and so a cycle ends.
  for (const reference of pending) {
    const trait = lookUp.trait(reference);
    if (trait) traits.getOrInsert(trait.file, trait);
    else unknown.push(reference);
    for (const parent of trait?.extends ?? []) pending.add(parent);
  }
  return { traits: [...traits.values()], unknown };
}

/** The method that `<trait>.<method>` names, which the trait may inherit, as an event under the trait's id. */
export function findTraitMethod(name: string, lookUp: TraitLookUp): EventDeclaration | undefined {
  const dot = name.lastIndexOf('.');
  const { traits } = traitClosure(dot < 0 ? [] : [name.slice(0, dot)], lookUp);
  const method = traits.flatMap(({ methods }) => methods).find((each) => each.name === name.slice(dot + 1));
  return method && { name: `${traits[0]?.id}.${method.name}`, fields: method.params };
}

/** The events that a class gains from its traits: one for each method, unless one of `own` has exactly its name. */
export function traitEvents(
  className: string,
  own: readonly EventDeclaration[],
  traits: readonly Trait[],
  lookUp: TraitLookUp,
): EventDeclaration[] {
  const taken = new Set(own.map(({ name }) => name));
  return traits
    .flatMap(({ methods }) => methods)
    .flatMap((method) => {
      const name = `${className}.${method.name}`;
      if (taken.has(name)) return [];
      taken.add(name);
      return method.params.every((param) => isScriptType(param, lookUp)) ? { name, fields: method.params } : [];
    });
}

function isScriptType({ typeText, isAlias }: TraitParam, lookUp: TraitLookUp): boolean {
  const type = parseType(typeText);
  const isUnknown = ({ kind, name }: Type): boolean =>
    kind === 'opaque' || (kind === 'component' && name !== 'Transform' && lookUp.declaredType(name) === undefined);
  return !isAlias && typeof type === 'object' && !type.open && findInType(type, isUnknown) === undefined;
}
