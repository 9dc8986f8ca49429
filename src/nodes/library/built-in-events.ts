import { BOOL, ENTITY, FLOAT, INT, STRING, type Type } from '../../graph/types.ts';
import type { Field } from './metadata.ts';

export interface BuiltInEvent {
  readonly name: string;
  readonly fields: readonly Field[];
  /** Where the engine publishes it. */
  readonly scope: 'self' | 'global';
}

function events(scope: BuiltInEvent['scope'], names: string[], fields: Record<string, Type>): BuiltInEvent[] {
  return names.map((name) => ({ name, scope, fields: Object.entries(fields).map(([name, type]) => ({ name, type })) }));
}

const PHYSICS_EVENTS = Object.entries({
  RigidBodyComponent: ['sleep', 'wake'],
  ColliderComponent: ['collision_enter', 'collision_exit', 'trigger_enter', 'trigger_exit'],
  CharacterControllerComponent: ['grounded', 'airborne'],
  JointComponent: ['joint_broken'],
  ForceFieldComponent: ['body_entered', 'body_exited'],
}).flatMap(([component, names]) => names.map((name) => `physics::${component}.${name}`));

const ANY_ACTION_EVENTS = ['Started', 'Ongoing', 'Triggered', 'Completed', 'Canceled'].map(
  (it) => `input::Action${it}`,
);
const ANY_ACTION_FIELDS = {
  ...{ action: STRING, action_id: STRING, mapping: STRING, entity: ENTITY },
  ...{ value: FLOAT, x: FLOAT, y: FLOAT, z: FLOAT, elapsed: FLOAT, triggered_for: FLOAT },
};

export const BUILT_IN_EVENTS: ReadonlyMap<string, BuiltInEvent> = new Map(
  [
    ...events('self', ['BeginPlay', 'EndPlay'], { entity: ENTITY }),
    ...events('self', ['Hit'], { entity: ENTITY, other: ENTITY, impulse: FLOAT }),
    ...events('self', ['BeginOverlap', 'EndOverlap'], { entity: ENTITY, other: ENTITY }),
    ...events('self', ['TimerFired'], { timer: INT }),
    ...events('self', ['Damage'], { target: ENTITY, amount: FLOAT, instigator: ENTITY }),
    ...events('global', ['EntitySpawned', 'EntityDestroyed'], { entity: ENTITY }),
    ...events('global', ['LevelLoaded', 'GameBegan', 'GameEnded'], { level: STRING }),
    ...events('global', ['KeyDown', 'KeyUp'], { key: INT }),
    ...events('global', ['MouseButtonDown', 'MouseButtonUp'], { button: INT }),
    ...events('global', ['MouseMoved'], { x: FLOAT, y: FLOAT, dx: FLOAT, dy: FLOAT }),
    ...events('global', ['MouseWheel'], { x: FLOAT, y: FLOAT }),
    ...events('global', ['PointerClaimedDown', 'PointerClaimedUp'], { button: INT, x: FLOAT, y: FLOAT }),
    ...events('global', ['RoleSpawned'], { role: STRING, entity: ENTITY }),
    ...events('global', ['PossessionChanged'], { controller: ENTITY, pawn: ENTITY, possessed: BOOL }),
    ...events('self', PHYSICS_EVENTS, { entity: ENTITY, component: ENTITY, other: ENTITY }),
    ...events('self', ['audio::SoundFinished'], { entity: ENTITY, sound: INT, path: STRING }),
    ...events('global', ANY_ACTION_EVENTS, ANY_ACTION_FIELDS),
    ...events('global', ['input::AddMapping'], { mapping: STRING, priority: INT, entity: ENTITY }),
    ...events('global', ['input::RemoveMapping'], { mapping: STRING, entity: ENTITY }),
    ...events('global', ['input::SetMappingEnabled'], { mapping: STRING, entity: ENTITY, enabled: BOOL }),
  ].map((event) => [event.name, event]),
);

/** The entry points that are not named as their nodes are. */
export const ENTRY_POINT_NAMES: ReadonlyMap<string, string> = new Map([
  ['on_tick', 'tick'],
  ['on_end_play', 'end_play'],
]);
