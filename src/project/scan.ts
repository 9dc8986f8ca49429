import { startHasher } from '../cache/hash.ts';
import { recordedStamp, statOf } from '../cache/stamp.ts';
import { type TouchTest, touchTestOf } from '../cache/stamp-sheet.ts';
import type { Config } from '../config/types.ts';
import { absolutePath, isWithin, nameOf, parentOf } from '../platform/paths.ts';
import { GRAPH_FILE, hashNames, readFolder, SCRIPT_FILE } from './folder-names.ts';
import { type AssetSource, CLASS_KIND } from './kinds/asset-source.ts';
import type { FolderState, Listing } from './listing.ts';
import type { Searches } from './walk.ts';

export const SIDECAR_FILES = { vars: 'vars_save.json', prefab: 'prefab.json', identity: 'class.json' };
const IN_CLASS_FOLDER = `/${GRAPH_FILE}`;
const NEVER_GRAPHS = /(\.test|\.trait|(^|\/)(vars_save|prefab|class|shader_graph_save))\.json$/;

export type ClassSource = AssetSource;

/**
 * Finds the project's files, with the last search's result if no folder has changed. An asset may be anywhere, but
 * outside an engine project the whole project is searched for them only when a class needs one.
 */
export async function listProject(
  config: Config,
  previous: Listing | null,
  needsAssets: boolean,
  isTouched = touchTestOf(config.root),
): Promise<Listing> {
  await startHasher();
  const searches: Searches = {
    sources: config.sources,
    libraries: config.libraries,
    materials: config.materials,
    assetsAnywhere: needsAssets || config.engine !== null,
    levelsAnywhere: config.engine !== null || config.systems.length > 0,
  };
  const isSameSearch = previous?.key === JSON.stringify([searches, config.rust.outDir]);
  const confirmed = isSameSearch ? confirmListing(config.root, previous, isTouched) : undefined;
  return confirmed ?? (await import('./walk.ts')).walk(config.root, searches, config.rust.outDir);
}

/** The listing with fresh stamps, unless a touched folder now lists other names. */
export function confirmListing(root: string, listing: Listing, isTouched: TouchTest): Listing | undefined {
  let folders: FolderState[] | undefined;
  for (const [index, state] of listing.folders.entries()) {
    if (!isTouched(state)) continue;
    const absolute = absolutePath(root, state[0]);
    const stamp = recordedStamp(statOf(absolute));
    try {
      if (hashNames(readFolder(absolute)) !== state[2]) return undefined;
    } catch {
      return undefined;
    }
    folders ??= [...listing.folders];
    folders[index] = [state[0], stamp, state[2]];
  }
  return folders ? { ...listing, folders } : listing;
}

/** Every file that may be a class, sorted. */
export function findClasses({ sources, libraries }: Listing): ClassSource[] {
  const libraryFiles = new Set(libraries);
  const classes = new Map<string, ClassSource & { sidecars: string[]; hasScript: boolean }>();
  const scriptFolders = new Set<string>();
  const others: string[] = [];
  for (const file of sources) {
    if (file.endsWith(IN_CLASS_FOLDER)) {
      const folder = file.slice(0, -IN_CLASS_FOLDER.length);
      const name = folder.slice(folder.lastIndexOf('/') + 1, folder.endsWith('.class') ? -'.class'.length : undefined);
      classes.set(folder, { kind: CLASS_KIND, name, file, folder, isLone: false, sidecars: [], hasScript: false });
    } else others.push(file);
  }
  const maybeLone = others.filter((file) => {
    const owner = classes.get(parentOf(file));
    if (nameOf(file) === SCRIPT_FILE) scriptFolders.add(parentOf(file));
    if (owner && nameOf(file) === SCRIPT_FILE) owner.hasScript = true;
    if (owner && Object.values(SIDECAR_FILES).includes(nameOf(file))) owner.sidecars.push(file);
    return !owner && mayBeLoneGraph(file) && !libraryFiles.has(file);
  });
  const lone = maybeLone
    .filter((file) => !isInside(parentOf(file), (folder) => classes.has(folder) || scriptFolders.has(folder)))
    .map((file): ClassSource => {
      const folder = file.slice(0, -'.json'.length);
      return { kind: CLASS_KIND, name: nameOf(folder), file, folder, isLone: true, sidecars: [], hasScript: false };
    });
  return lone.length === 0
    ? [...classes.values()]
    : [...classes.values(), ...lone].sort((a, b) => (a.file < b.file ? -1 : 1));
}

function mayBeLoneGraph(file: string): boolean {
  return file.endsWith('.json') && !NEVER_GRAPHS.test(file) && !isWithin(file, 'src/classes');
}

function isInside(innermost: string, isClassFolder: (folder: string) => boolean): boolean {
  for (let folder = innermost; folder !== '.'; folder = parentOf(folder)) {
    if (isClassFolder(folder) || folder.endsWith('.class')) return true;
  }
  return false;
}

export function findScenarios({ sources }: Listing): string[] {
  return sources.filter((file) => file.endsWith('.test.json'));
}
