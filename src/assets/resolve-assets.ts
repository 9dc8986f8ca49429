import { missingAsset } from '../diagnostics/catalogue/systems.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import { nearMatch } from '../diagnostics/near-match.ts';
import type { SystemName, SystemNameKind } from '../nodes/library/systems.ts';
import { KEY_AXES } from './keys.ts';
import type { SystemAsset } from './read-system-asset.ts';
import { resolveMappings } from './resolve-mappings.ts';

/** The things of the systems that a literal or a component can name. */
export type SystemNames = Readonly<Record<SystemNameKind, readonly string[]>>;

export interface ResolvedAssets {
  /** The JSON that `World::load_assets` takes. */
  readonly text: string;
  readonly names: SystemNames;
  readonly diagnostics: readonly Diagnostic[];
}

/** `sounds` are the paths of the project's sound files. */
export function resolveAssets(
  assets: readonly SystemAsset[],
  sounds: readonly string[],
  systems: readonly SystemName[],
): ResolvedAssets {
  const [maps, actions] = [assets.flatMap(({ map }) => map ?? []), assets.flatMap(({ action }) => action ?? [])];
  const input = systems.includes('input') ? resolveMappings(maps, actions) : { mappings: [], diagnostics: [] };
  const { mappings } = input;
  const names: SystemNames = {
    key: [...KEY_AXES.keys()],
    action: [...new Set(mappings.flatMap((mapping) => mapping.actions.map(({ name }) => name)))],
    mapping: mappings.flatMap(({ id, path }) => (id === '' ? path : [path, id])),
    sound: sounds,
  };
  const known = { mapping: new Set(names.mapping), sound: new Set(sounds) };
  const missing = assets
    .flatMap(({ references = [] }) => references)
    .filter(({ kind, name }) => !known[kind].has(name));
  const prefabs = assets.flatMap(({ prefab }) =>
    prefab?.components.length ? [[prefab.class, prefab.components]] : [],
  );
  return {
    text: `${JSON.stringify({ prefabs: Object.fromEntries(prefabs), mappings })}\n`,
    names,
    diagnostics: [
      ...assets.flatMap(({ diagnostics }) => diagnostics),
      ...input.diagnostics,
      ...missing.map(({ kind, name, place }) =>
        diagnose(missingAsset, place, kind, name, nearMatch(name, known[kind])),
      ),
    ],
  };
}
