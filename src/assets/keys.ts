import kinds from '../../runtime/core/src/systems/input/keys.json' with { type: 'json' };

/** The number of axes that each key has, from the runtime's own list. */
export const KEY_AXES: ReadonlyMap<string, number> = new Map(
  Object.entries(kinds).map(([key, kind]) => [key, typeof kind === 'string' || 'direction' in kind ? 1 : 2]),
);
