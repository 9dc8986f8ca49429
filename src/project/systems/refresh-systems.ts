import { currentStamp } from '../../cache/stamp.ts';
import type { Config } from '../../config/types.ts';
import { absolutePath, nameOf } from '../../platform/paths.ts';
import { assetKindOf, isInputMap, isSound } from '../assets.ts';
import type { Listing } from '../listing.ts';
import { findClasses, SIDECAR_FILES } from '../scan.ts';
import type { SystemInputs } from '../shared-inputs.ts';
import type { SystemFile } from './read-systems.ts';

/** Gives the same object if nothing has been touched. Only otherwise are the readers loaded. */
export async function refreshSystemInputs(
  config: Config,
  listing: Listing,
  previous: SystemInputs | null,
): Promise<SystemInputs | null> {
  const { root, systems } = config;
  if (systems.length === 0) return null;
  const prefabs = findClasses(listing).flatMap(({ name, sidecars }) =>
    sidecars.filter((file) => nameOf(file) === SIDECAR_FILES.prefab).map((file): SystemFile => [file, name]),
  );
  const inputFiles = listing.assets.filter((file) => isInputMap(file) || assetKindOf(file) === 'action').sort();
  const files = [...prefabs, ...(systems.includes('input') ? inputFiles.map((file): SystemFile => [file]) : [])];
  const sounds = listing.assets.filter(isSound).sort();

  const before = previous?.enabled.join() === systems.join() ? previous : null;
  const untouched = before?.entries.filter(
    ({ state: [path, stamp] }) => currentStamp(absolutePath(root, path)) === stamp,
  );
  const known = new Map(untouched?.map((entry) => [entry.state[0], entry]));
  const hasSameFiles = before?.entries.length === files.length && files.every(([path]) => known.has(path));
  if (hasSameFiles && before.names.sound.join('\n') === sounds.join('\n')) return before;
  return (await import('./read-systems.ts')).readSystemInputs(config, files, sounds, known);
}
