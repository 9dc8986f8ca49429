import { readInputAsset, readPrefabAsset } from '../../assets/read-system-asset.ts';
import { resolveAssets } from '../../assets/resolve-assets.ts';
import { startHasher } from '../../cache/hash.ts';
import { type FileState, recordedStamp, statOf } from '../../cache/stamp.ts';
import type { Config } from '../../config/types.ts';
import { absolutePath } from '../../platform/paths.ts';
import { readSource } from '../read-source.ts';
import type { SystemEntry, SystemInputs } from '../shared-inputs.ts';

/** A prefab with its class's name, or an input map or action. */
export type SystemFile = readonly [path: string, owner?: string];

/** Reads the files that `known` lacks, and resolves all of them together. */
export async function readSystemInputs(
  { root, systems }: Config,
  files: readonly SystemFile[],
  sounds: readonly string[],
  known: ReadonlyMap<string, SystemEntry>,
): Promise<SystemInputs> {
  await startHasher();
  const entries = files.map(([path, owner]): SystemEntry => {
    const entry = known.get(path);
    if (entry) return entry;
    const unread: FileState = [path, recordedStamp(statOf(absolutePath(root, path))), ''];
    const read = readSource(root, path);
    // A prefab that cannot be read is reported with its class.
    if ('code' in read) return { state: unread, diagnostics: owner === undefined ? [read] : [] };
    const asset =
      owner === undefined ? readInputAsset(read.text, path) : readPrefabAsset(read.text, path, owner, systems);
    return { state: read.state, ...asset };
  });
  return { enabled: systems, entries, ...resolveAssets(entries, sounds, systems) };
}
