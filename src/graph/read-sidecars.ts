import { unknownPrefabVariable } from '../diagnostics/catalogue/files.ts';
import { NameIndex } from '../diagnostics/name-index.ts';
import { isObject, type JsonFile } from './json-file.ts';
import type { PrefabSlot, SavedVariable } from './model.ts';
import { readVariables } from './read-declarations.ts';
import { readDefault } from './read-literal.ts';

const NEWEST_PREFAB_VERSION = 1;

/** `vars_save.json`. */
export function readVariableSidecar(file: JsonFile): SavedVariable[] {
  if (file.root === undefined) return [];
  const saved = file.items(file.root, []).flatMap((item) => file.asObject(item.value, item.path) ?? []);
  return readVariables(file, saved, 'var_type');
}

/** Each old slot id, with the one that replaced it. */
export type SlotAliases = readonly (readonly [old: string, now: unknown])[];

/** `class.json`. The `engine` target reports a file that is damaged, since it needs the class's id from it. */
export function readSlotAliases({ root }: JsonFile): SlotAliases {
  return isObject(root) && isObject(root.slot_aliases) ? Object.entries(root.slot_aliases) : [];
}

export function readClassId({ root }: JsonFile): string | undefined {
  return isObject(root) && typeof root.class_id === 'string' ? root.class_id : undefined;
}

function holdsText(data: unknown): boolean {
  const pending = [data];
  for (const value of pending) {
    if (typeof value === 'string' && value !== '') return true;
    if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) pending.push(part);
  }
  return false;
}

/** `prefab.json`: its component slots, and the class's variables with the prefab's defaults in place of their own. */
export function readPrefab(
  file: JsonFile,
  declared: readonly SavedVariable[],
  aliases: SlotAliases = [],
): { slots: PrefabSlot[]; variables: readonly SavedVariable[] } {
  const root = file.root === undefined ? undefined : file.asObject(file.root, []);
  if (!root || !file.supportsVersion(root, 'prefab_version', NEWEST_PREFAB_VERSION)) {
    return { slots: [], variables: declared };
  }
  const slots = file.objects(root, 'components').map((component) => {
    const id = file.optionalText(component, 'slot_id')?.trim() ?? '';
    return {
      id,
      component: file.name(component, 'class_name') ?? '',
      aliases: aliases.flatMap(([old, now]) => (now === id ? old : [])).sort(),
      hasText: holdsText(component.value.data),
    };
  });

  const defaults = file.optionalObject(file.optionalObject(root, 'blueprint_class'), 'variable_defaults');
  const unused = new Set(Object.keys(defaults.value));
  const variables = declared.map((variable) => {
    const [key] = [variable.name, variable.id].filter((key) => Object.hasOwn(defaults.value, key));
    if (key === undefined) return variable;
    unused.delete(variable.name);
    unused.delete(variable.id);
    return { ...variable, defaultValue: readDefault(file, defaults, key, false) ?? variable.defaultValue };
  });
  const names = new NameIndex(declared.map((variable) => variable.name));
  for (const name of unused) file.report(unknownPrefabVariable, [...defaults.path, name], name, names.nearest(name));
  return { slots, variables };
}
