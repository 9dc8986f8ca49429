import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { ACTION_SUFFIX, readInputAction } from '../graph/engine/input-actions.ts';
import { isObject, JsonFile } from '../graph/json-file.ts';
import type { SystemName } from '../nodes/library/systems.ts';
import { type AssetReference, ComponentReader, type ResolvedComponent } from './components.ts';
import { type ActionFile, type MapFile, readActionFile, readMapFile } from './input-files.ts';

/** What one file gives the systems. It depends on no other file. */
export interface SystemAsset {
  readonly prefab?: { readonly class: string; readonly components: readonly ResolvedComponent[] };
  readonly references?: readonly AssetReference[];
  readonly action?: ActionFile;
  readonly map?: MapFile;
  readonly diagnostics: readonly Diagnostic[];
}

/** A prefab that is not sound JSON, or has no list of slots, is reported with its class. */
export function readPrefabAsset(
  text: string,
  path: string,
  owner: string,
  systems: readonly SystemName[],
): SystemAsset {
  const file = new JsonFile(text, path, { class: owner });
  file.diagnostics.length = 0;
  const saved = isObject(file.root) && Array.isArray(file.root.components) ? file.root.components : [];
  const reader = new ComponentReader(file, systems);
  const slots = saved.flatMap((value, index) => (isObject(value) ? [{ value, path: ['components', index] }] : []));
  const components = slots.map((slot) => reader.slot(slot)).filter((component) => component !== undefined);
  return { prefab: { class: owner, components }, references: reader.references, diagnostics: file.diagnostics };
}

/** An action that graphs cannot use either has been reported for them. */
export function readInputAsset(text: string, path: string): SystemAsset {
  const file = new JsonFile(text, path);
  const { diagnostics } = file;
  const root = file.root === undefined ? undefined : file.asObject(file.root, []);
  if (!path.endsWith(ACTION_SUFFIX)) return { map: root && readMapFile(file, root), diagnostics };
  const { action } = readInputAction(text, path);
  return action && root ? { action: readActionFile(file, root, action), diagnostics } : { diagnostics: [] };
}
