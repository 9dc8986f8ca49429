import { MOUNTED_ACTIONS } from '../graph/engine/input-actions.ts';
import type { JsonObject } from '../graph/json-file.ts';
import { type ActionFile, DEFAULT_THRESHOLD, type MapEntry, type MapFile } from './input-files.ts';
import type { InputRules } from './input-rules.ts';

/* The controls of the engine's Gameplay plugin. Prefabs name them, but a project does not hold their files. */

function rules(modifiers: JsonObject[] = [], trigger?: string): InputRules {
  return { modifiers, triggers: trigger === undefined ? [] : [{ type: trigger }], chords: [] };
}

const deadZone = (lower: number): JsonObject => ({ type: 'dead_zone', lower, upper: 1, radial: true });
const scale = (by: number): JsonObject => ({ type: 'scale', x: by, y: by, z: 1 });
const negate = (axis: 'x' | 'y'): JsonObject => ({ type: 'negate', x: axis === 'x', y: axis === 'y', z: false });
const ontoY = { type: 'swizzle', order: 'yxz' };

const ACTION_RULES: Readonly<Record<string, InputRules>> = {
  IA_Move: rules([deadZone(0.15)], 'down'),
  IA_Look: rules([
    { type: 'response_curve', curve: 'exponential', exponent: 1.6 },
    { type: 'smooth', speed: 18 },
  ]),
  IA_Jump: rules([], 'pressed'),
  IA_Sprint: rules([], 'down'),
};

export const MOUNTED_ACTION_FILES: readonly ActionFile[] = MOUNTED_ACTIONS.map((action) => ({
  ...action,
  threshold: DEFAULT_THRESHOLD,
  consumes: action.name !== 'IA_Sprint',
  rules: ACTION_RULES[action.name] ?? rules(),
}));

function entry(action: string, key: string, ...modifiers: JsonObject[]): MapEntry {
  const actionId = MOUNTED_ACTIONS.find(({ name }) => name === action)?.id ?? '';
  return { key, actionId, hint: '', rules: rules(modifiers), place: {} };
}

export const MOUNTED_MAP: MapFile = {
  id: '6c0d3e4a-1b52-4a8f-9d21-0e7f5a3c6c01',
  file: 'plugins/Gameplay/input/mappings/IMC_Default.inputmap',
  priority: 0,
  entries: [
    entry('IA_Move', 'Keyboard.KeyW', ontoY),
    entry('IA_Move', 'Keyboard.KeyS', ontoY, negate('y')),
    entry('IA_Move', 'Keyboard.KeyA', negate('x')),
    entry('IA_Move', 'Keyboard.KeyD'),
    entry('IA_Move', 'Gamepad.LeftStick', deadZone(0.2)),
    entry('IA_Jump', 'Keyboard.Space'),
    entry('IA_Jump', 'Gamepad.FaceBottom'),
    entry('IA_Sprint', 'Keyboard.ShiftLeft'),
    entry('IA_Sprint', 'Gamepad.LeftThumb'),
    entry('IA_Look', 'Mouse.XY', scale(0.12)),
    entry('IA_Look', 'Gamepad.RightStick', deadZone(0.2), scale(2.5)),
  ],
};
