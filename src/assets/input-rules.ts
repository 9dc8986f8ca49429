import { skippedInputItem } from '../diagnostics/catalogue/systems.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { type At, isObject, type JsonFile, type JsonObject } from '../graph/json-file.ts';
import { count, flag, number, oneOf, type Property } from './properties.ts';

/** The modifiers and triggers of an action or of one of its entries, with every default filled in. */
export interface InputRules {
  readonly modifiers: readonly JsonObject[];
  readonly triggers: readonly JsonObject[];
  /** The ids of the actions that must be triggered too. */
  readonly chords: readonly string[];
}

type Settings = Readonly<Record<string, readonly [Property, fallback: unknown]>>;

const MODIFIERS: Readonly<Record<string, Settings>> = {
  dead_zone: { lower: [number, 0.2], upper: [number, 1], radial: [flag, true] },
  scale: { x: [number, 1], y: [number, 1], z: [number, 1] },
  negate: { x: [flag, true], y: [flag, false], z: [flag, false] },
  swizzle: { order: [oneOf('yxz', 'xzy', 'zyx', 'yzx', 'zxy'), 'yxz'] },
  smooth: { speed: [number, 10] },
  response_curve: {
    curve: [oneOf('exponential', 'quadratic', 'cubic', 'smooth_step'), 'exponential'],
    exponent: [number, 2],
  },
  clamp: { min: [number, -1], max: [number, 1] },
};

const namesAction = (it: unknown): it is { id: string } => isObject(it) && typeof it.id === 'string';

const TRIGGERS: Readonly<Record<string, Settings>> = {
  down: {},
  pressed: {},
  released: {},
  hold: { seconds: [number, 0.5], once: [flag, false] },
  hold_and_release: { seconds: [number, 0.5] },
  tap: { max_seconds: [number, 0.2] },
  pulse: { interval: [number, 0.25], limit: [count, 0], on_start: [flag, true] },
  double_tap: { window: [number, 0.3] },
  chorded: { action: [{ wanted: 'an object with an `id`', type: null, accepts: namesAction }, undefined] },
};

export function readInputRules(file: JsonFile, owner: At): InputRules {
  const read = (what: string, table: typeof MODIFIERS): JsonObject[] =>
    file.items(owner.value[`${what}s`], [...owner.path, `${what}s`]).flatMap(({ value, path }) => {
      const item = readItem(value, table);
      if (typeof item !== 'string') return [item];
      file.report(skippedInputItem, path, what, item);
      return [];
    });
  const modifiers = read('modifier', MODIFIERS);
  const triggers = read('trigger', TRIGGERS);
  return {
    modifiers,
    triggers: triggers.filter(({ type }) => type !== 'chorded'),
    chords: triggers.flatMap(({ action }) => (namesAction(action) ? normalId(action.id) : [])),
  };
}

/** The item, or why it cannot be read. */
function readItem(saved: unknown, table: typeof MODIFIERS): JsonObject | string {
  if (!isObject(saved) || typeof saved.type !== 'string') return 'It has no `type`.';
  const { type } = saved;
  const settings = Object.hasOwn(table, type) ? table[type] : undefined;
  if (!settings) return `There is no type \`${type}\`.${didYouMean(nearMatch(type, Object.keys(table)))}`;
  const item: JsonObject = { type };
  for (const [key, [property, fallback]] of Object.entries(settings)) {
    item[key] = saved[key] ?? fallback;
    if (!property.accepts(item[key])) return `Its \`${key}\` must be ${property.wanted}.`;
  }
  return item;
}

export const normalId = (id: string): string => id.trim().toLowerCase();
