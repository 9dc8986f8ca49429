import { BOOL, ENTITY, FLOAT, INT, STRING, type Type } from '../../graph/types.ts';
import type { EventSignature } from '../../ir/program.ts';

export interface BuiltInEvent extends EventSignature {
  /** Where the engine publishes it. */
  readonly scope: 'self' | 'global';
}

function events(scope: BuiltInEvent['scope'], names: string[], fields: Record<string, Type>): BuiltInEvent[] {
  return names.map((name) => ({ name, scope, fields: Object.entries(fields).map(([name, type]) => ({ name, type })) }));
}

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
  ].map((event) => [event.name, event]),
);

/** The entry points that are not named as their nodes are. */
export const ENTRY_POINT_NAMES: ReadonlyMap<string, string> = new Map([
  ['on_tick', 'tick'],
  ['on_end_play', 'end_play'],
]);
