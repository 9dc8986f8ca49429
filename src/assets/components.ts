import { colliderWithoutShape, unusedComponentKey } from '../diagnostics/catalogue/systems.ts';
import type { Place } from '../diagnostics/diagnostic.ts';
import { nearMatch } from '../diagnostics/near-match.ts';
import type { At, JsonFile, JsonObject } from '../graph/json-file.ts';
import type { SystemName } from '../nodes/library/systems.ts';
import {
  amount,
  count,
  flag,
  integer,
  listOf,
  number,
  oneOf,
  type Properties,
  type Property,
  readProperties,
  text,
  vector,
} from './properties.ts';

export interface ComponentKind {
  readonly system: SystemName;
  readonly properties: Properties;
}

/** A component as the runtime loads it: its name, and its data. The runtime holds the defaults. */
export type ResolvedComponent = Readonly<Record<string, JsonObject>>;

/** A file that a component names. Whether it exists depends on the rest of the project. */
export interface AssetReference {
  readonly kind: 'mapping' | 'sound';
  readonly name: string;
  readonly place: Place;
}

const TYPO_EDITS = 2;
const point = vector(3);

function all(keys: string, property: Property): Properties {
  return Object.fromEntries(keys.split(' ').map((key) => [key, property]));
}

const sound: Properties = {
  sound_asset: text,
  ...all('volume pitch min_distance max_distance radius', amount),
  ...all('looping autoplay', flag),
};

const KINDS: Record<SystemName, Record<string, Properties>> = {
  input: { PlayerInputComponent: { priority: integer, mapping: text } },
  physics: {
    RigidBodyComponent: {
      body_type: oneOf('Dynamic', 'Kinematic', 'Static'),
      gravity_scale: number,
      ...all('mass linear_damping angular_damping', amount),
      ...all('can_sleep continuous_collision', flag),
      ...all('lock_position_x lock_position_y lock_position_z lock_rotation_x lock_rotation_y lock_rotation_z', flag),
      ...all('linear_velocity angular_velocity', point),
    },
    ColliderComponent: {
      shape: oneOf('Box', 'Sphere', 'Capsule', 'Cylinder', 'Cone', 'ConvexHull', 'TriangleMesh'),
      center: point,
      half_extents: vector(3, amount),
      ...all('radius height', amount),
      axis: oneOf('Y', 'X', 'Z'),
      is_trigger: flag,
      layer: text,
      vertices: listOf(point),
      triangles: listOf(vector(3, count)),
    },
    CharacterControllerComponent: {
      ...all('radius height skin_width step_height slope_limit_degrees snap_to_ground mass push_force', amount),
      ...all('gravity_scale vertical_velocity', number),
      ...all('push_dynamic_bodies grounded', flag),
      desired_velocity: point,
    },
    CharacterComponent: {
      ...all('walk_speed jump_speed rotation_rate look_degrees_per_unit', number),
      ...all('control_yaw control_pitch control_roll view_pitch_min view_pitch_max', number),
      ...all('use_controller_rotation_yaw use_controller_rotation_pitch use_controller_rotation_roll', flag),
      ...all('jump orient_rotation_to_movement', flag),
      move_input: vector(2),
      world_input: point,
    },
    JointComponent: {
      kind: oneOf('Fixed', 'Hinge', 'Slider', 'BallSocket', 'Spring'),
      connected_object: text,
      ...all('anchor connected_anchor axis', point),
      ...all('collide_connected limits_enabled', flag),
      ...all('limit_min limit_max', number),
      ...all('break_force stiffness damping rest_length', amount),
    },
    ForceFieldComponent: {
      kind: oneOf('Directional', 'Radial', 'Vortex', 'Drag'),
      strength: number,
      direction: point,
      radius: amount,
      falloff: oneOf('Linear', 'Constant', 'Quadratic'),
    },
  },
  audio: {
    AudioSourceComponent: sound,
    AmbientSoundComponent: sound,
    SoundEffectComponent: sound,
    CameraComponent: {},
  },
};

/** The components that these systems implement, by name. */
export function componentsOf(systems: readonly SystemName[]): Map<string, ComponentKind> {
  const kinds = systems.flatMap((system) =>
    Object.entries(KINDS[system]).map(([name, own]): [string, ComponentKind] => {
      return [name, { system, properties: { enabled: flag, ...own } }];
    }),
  );
  return new Map(kinds);
}

/** Reads the component slots of a prefab or of a level's object. */
export class ComponentReader {
  readonly references: AssetReference[] = [];
  private readonly kinds: ReadonlyMap<string, ComponentKind>;
  private readonly file: JsonFile;

  constructor(file: JsonFile, systems: readonly SystemName[]) {
    this.file = file;
    this.kinds = componentsOf(systems);
  }

  /** Undefined for a component that none of the systems implements. */
  slot(slot: At): ResolvedComponent | undefined {
    const name = slot.value.class_name;
    if (typeof name !== 'string' || !this.kinds.has(name)) return undefined;
    const data = this.data(name, this.file.optionalObject(slot, 'data'));
    if (readProperties(this.file, slot, { enabled: flag }).enabled === false) data.enabled = false;
    const needed = data.shape === 'ConvexHull' ? data.vertices : data.shape !== 'TriangleMesh' || data.triangles;
    if (!needed) this.file.report(colliderWithoutShape, [...slot.path, 'data', 'shape'], String(data.shape));
    return { [name]: data };
  }

  /** The sound keys of a component's `data`, or of a patch to it. */
  data(name: string, data: At): JsonObject {
    const { file } = this;
    const properties = this.kinds.get(name)?.properties ?? {};
    for (const key of Object.keys(data.value).filter((key) => !Object.hasOwn(properties, key))) {
      const near = nearMatch(key, Object.keys(properties), TYPO_EDITS);
      if (near !== undefined && !(near in data.value))
        file.report(unusedComponentKey, [...data.path, key], name, key, near);
    }
    const read = readProperties(file, data, properties);
    for (const [key, kind] of [
      ['mapping', 'mapping'],
      ['sound_asset', 'sound'],
    ] as const) {
      const saved = read[key];
      if (typeof saved !== 'string' || saved === '') continue;
      const place = { ...file.context, file: file.source.file, ...file.source.position([...data.path, key]) };
      read[key] = assetName(saved);
      this.references.push({ kind, name: assetName(saved), place });
    }
    return read;
  }
}

/** An editor on Windows saves paths with its own separator. */
export function assetName(saved: string): string {
  return saved.replaceAll('\\', '/').replace(/^\.\//, '');
}
