import { readFileSync } from 'node:fs';
import { componentsOf } from '../assets/components.ts';
import { SYSTEM_NAMES, type SystemName } from '../nodes/library/systems.ts';

/** A slot's component, in a prefab or a level. A level can be large, so it is searched and not parsed. */
const COMPONENT_NAME = /"class_name"\s*:\s*"(\w+)"/g;
/** The audio system listens from it, but a game has one whether or not it makes a sound. */
const CAMERA = 'CameraComponent';

/** The systems whose components these prefabs and levels use. */
export function systemsUsedBy(root: string, files: readonly string[]): SystemName[] {
  const components = componentsOf(SYSTEM_NAMES);
  const used = new Set<SystemName | undefined>();
  for (const file of files) {
    for (const [, name = ''] of readFileSync(`${root}/${file}`, 'utf8').matchAll(COMPONENT_NAME)) {
      if (name !== CAMERA) used.add(components.get(name)?.system);
    }
  }
  return SYSTEM_NAMES.filter((name) => used.has(name));
}
