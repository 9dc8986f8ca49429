import type { JsonObject } from '../../graph/json-file.ts';
import type { BlueprintDocument } from '../../graph/model.ts';
import type { DataType } from '../../nodes/library/metadata.ts';
import type { SystemName } from '../../nodes/library/systems.ts';
import type { AssetReference, ResolvedComponent } from '../components.ts';
import type { Triple } from './poses.ts';

export const ROLES = ['game_mode', 'game_state', 'player_controller', 'player_character'] as const;
export type Role = (typeof ROLES)[number];

/** A level as `World::add_level` takes it. The runtime holds the default of each key that is absent. */
export interface ResolvedLevel extends Partial<Record<Role, string>> {
  readonly gravity?: Triple;
  readonly physics_enabled?: boolean;
  readonly player_start?: Triple;
  /** Added to the player's character when it is possessed. */
  readonly player_components?: readonly ResolvedComponent[];
  readonly objects: readonly LevelObject[];
}

/** Its pose is in world space, and other objects go by their places in the level. */
export interface LevelObject extends PlacedInstance {
  readonly id: string;
  readonly name: string;
  readonly parent?: number;
  readonly position?: Triple;
  readonly rotation?: Triple;
  readonly scale?: Triple;
  readonly components?: readonly ResolvedComponent[];
  /** The components that no system implements, each with the JSON text of its data. */
  readonly for_host?: readonly (readonly [name: string, data: string])[];
}

export interface PlacedInstance {
  readonly class?: string;
  /** Each value is in the form that bytecode's constants have. */
  readonly variables?: readonly (readonly [name: string, value: unknown])[];
  readonly references?: readonly (readonly [name: string, object: number])[];
  /** The prefab's components, where the level changes them. */
  readonly prefab?: readonly ResolvedComponent[];
}

/** What a level needs to know of a class. */
export interface PlaceableClass {
  readonly name: string;
  /** With the text of its prefab. Null if the class cannot be read, which is reported with the class. */
  read(): (Pick<BlueprintDocument, 'variables' | 'slots'> & { readonly prefab: string }) | null;
}

/** All that a level can learn of the rest of its project. */
export interface LevelEnvironment {
  readonly systems: readonly SystemName[];
  /** By id or name. A class is `foreign` if the engine has it, but not as one of the project's graphs. */
  findClass(reference: string): PlaceableClass | 'foreign' | undefined;
  classNames(): Iterable<string>;
  dataType(name: string): DataType | undefined;
  hasAsset(kind: AssetReference['kind'], name: string): boolean;
  assetNames(kind: AssetReference['kind']): Iterable<string>;
}

/** The object without the keys whose values are empty lists. */
export function withoutEmpty<Given extends JsonObject>(object: Given): Partial<Given> {
  const kept: Partial<Given> = { ...object };
  for (const key in kept) if (Array.isArray(kept[key]) && kept[key].length === 0) delete kept[key];
  return kept;
}

/** The classes that the level spawns. */
export function classesIn(level: ResolvedLevel): string[] {
  const named = [...ROLES.map((role) => level[role]), ...level.objects.map((object) => object.class)];
  return [...new Set(named.filter((name) => name !== undefined))];
}
