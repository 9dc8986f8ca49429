import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { JsonFile } from '../json-file.ts';
import type { EventDeclaration, SavedField } from '../model.ts';

export const ACTION_SUFFIX = '.inputaction';

const VALUE_TYPES = ['bool', 'axis1d', 'axis2d', 'axis3d'] as const;
export type ActionValueType = (typeof VALUE_TYPES)[number];

/** What a graph needs to know of an `*.inputaction`. */
export interface InputAction {
  /** In lower case. Empty if the file has none. */
  readonly id: string;
  readonly name: string;
  readonly valueType: ActionValueType;
  readonly file: string;
}

export const ACTION_PHASES: readonly string[] = ['started', 'ongoing', 'triggered', 'completed', 'canceled'];

export const ACTION_FIELDS: readonly SavedField[] = [
  { name: 'entity', typeText: 'Entity' },
  ...['value', 'x', 'y', 'z', 'elapsed', 'triggered_for'].map((name) => ({ name, typeText: 'f64' })),
];

function mounted(number: number, name: string, valueType: ActionValueType): InputAction {
  const file = `plugins/Gameplay/input/actions/${name}${ACTION_SUFFIX}`;
  return { id: `6c0d3e4a-1b52-4a8f-9d21-0e7f5a3c6b0${number}`, name, valueType, file };
}

/** The engine shows these in every project, though they are not on disk. */
export const MOUNTED_ACTIONS: readonly InputAction[] = [
  mounted(1, 'IA_Move', 'axis2d'),
  mounted(2, 'IA_Look', 'axis2d'),
  mounted(3, 'IA_Jump', 'bool'),
  mounted(4, 'IA_Sprint', 'bool'),
];

export const actionEventName = (action: string, phase: string): string => `input::${action}.${phase}`;

export function actionEvents({ name }: InputAction): EventDeclaration[] {
  return ACTION_PHASES.map((phase) => ({ name: actionEventName(name, phase), fields: ACTION_FIELDS }));
}

export function readInputAction(text: string, path: string): { action: InputAction | null; diagnostics: Diagnostic[] } {
  const file = new JsonFile(text, path);
  const { diagnostics } = file;
  const root = file.root === undefined ? undefined : file.asObject(file.root, []);
  if (!root) return { action: null, diagnostics };
  const id = file.optionalText(root, 'id')?.trim().toLowerCase() ?? '';
  const name = file.optionalText(root, 'identifier')?.trim() || nameFromFile(path);
  const savedType = root.value.value_type ?? 'bool';
  const valueType =
    VALUE_TYPES.find((type) => type === savedType) ??
    file.expected('`bool`, `axis1d`, `axis2d` or `axis3d`', savedType, ['value_type']);
  const isSound = valueType !== undefined && diagnostics.every(({ severity }) => severity !== 'error');
  return { action: isSound ? { id, name, valueType, file: path } : null, diagnostics };
}

/** `input/open menu.inputaction` gives `OpenMenu`. */
function nameFromFile(path: string): string {
  const words = path.slice(path.lastIndexOf('/') + 1, -ACTION_SUFFIX.length).split(/\W+/);
  return words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('')
    .replace(/^\d/, '_$&');
}
