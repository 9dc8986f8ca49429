import type { FolderState, Listing } from '../cache/manifest.ts';
import { currentStamp, recordedStamp, statOf } from '../cache/stamp.ts';
import type { Config } from './config-types.ts';
import { GRAPH_FILE, hashNames, readFolder, SCRIPT_FILE } from './folder-names.ts';
import { childOf, isWithin, nameOf, parentOf } from './paths.ts';
import type { Searches } from './walk.ts';

export const SIDECAR_FILES = { vars: 'vars_save.json', prefab: 'prefab.json' };
const NEVER_GRAPHS = /(\.test|\.trait|(^|\/)(vars_save|prefab|class|shader_graph_save))\.json$/;
/** The editor keeps no sources in these. */
const NO_TRAITS_IN = ['Content', 'build', 'dist'];

/** A class's files. Plain data, since workers are sent it. */
export interface ClassSource {
  readonly name: string;
  readonly file: string;
  /** The class's folder. A lone file's is `Name/` beside it, and holds only outputs. */
  readonly folder: string;
  /** A `Name.json`, which may yet turn out not to be a graph. */
  readonly isLone: boolean;
  readonly sidecars: readonly string[];
  /** There is also a `class.ts`. */
  readonly hasScript: boolean;
}

/**
 * Finds the project's files, with the last search's result if no folder has changed. A trait may be anywhere, but the
 * whole project is searched for traits only when a class needs one.
 */
export async function listProject(config: Config, previous: Listing | null, needsTraits: boolean): Promise<Listing> {
  const searches: Searches = {
    sources: config.sources,
    libraries: config.libraries,
    traits: needsTraits ? ['**/*.trait.json', ...NO_TRAITS_IN.map((name) => `!**/${name}/**`)] : [],
  };
  const isSameSearch = previous?.key === JSON.stringify([searches, config.rust.outDir]);
  const confirmed = isSameSearch ? confirmListing(config.root, previous) : undefined;
  return confirmed ?? (await import('./walk.ts')).walk(config.root, searches, config.rust.outDir);
}

function confirmListing(root: string, listing: Listing): Listing | undefined {
  let folders: FolderState[] | undefined;
  for (let index = 0; index < listing.folders.length; index++) {
    const state = listing.folders[index]!;
    const absolute = `${root}/${state[0]}`;
    if (currentStamp(absolute) === state[1]) continue;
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
  const files = new Set(sources);
  const libraryFiles = new Set(libraries);
  const isClassFolder = (folder: string): boolean =>
    files.has(childOf(folder, GRAPH_FILE)) || files.has(childOf(folder, SCRIPT_FILE));
  const classes: ClassSource[] = [];
  for (const file of sources) {
    const folder = parentOf(file);
    if (nameOf(file) === GRAPH_FILE && folder !== '.') {
      const sidecars = Object.values(SIDECAR_FILES)
        .map((name) => `${folder}/${name}`)
        .filter((sidecar) => files.has(sidecar));
      const name = nameOf(folder).replace(/\.class$/, '');
      classes.push({ name, file, folder, isLone: false, sidecars, hasScript: files.has(`${folder}/${SCRIPT_FILE}`) });
    } else if (mayBeLoneGraph(file) && !libraryFiles.has(file) && !isInside(folder, isClassFolder)) {
      const own = file.slice(0, -'.json'.length);
      classes.push({ name: nameOf(own), file, folder: own, isLone: true, sidecars: [], hasScript: false });
    }
  }
  return classes;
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

/** Those among the sources come first, so that a wider search never changes the answer to a look-up. */
export function findTraits({ sources, traits }: Listing): string[] {
  return [...new Set([...sources.filter((file) => file.endsWith('.trait.json')), ...traits])];
}
