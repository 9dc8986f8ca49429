import { existsSync } from 'node:fs';
import type { Arrangement } from '../build/arrange.ts';
import type { Config } from '../config/types.ts';
import { absolutePath, isWithin, parentOf } from '../platform/paths.ts';

/** What to watch. Paths are relative to the root, and need not exist. */
export interface WatchSet {
  /** With all that is in them. */
  readonly folders: readonly string[];
  readonly files: readonly string[];
  /** The symbolic links among the sources. */
  readonly links: readonly string[];
  readonly crateFolder: string;
}

/** All that the last build read. Folders are watched, not their files, so a save by rename loses no watch. */
export function watchSetOf(config: Config, configFiles: Iterable<string>, project: Arrangement | undefined): WatchSet {
  const { listing, shared } = project?.inventory ?? {};
  const scanned = new Set(listing?.folders.map(([path]) => path));
  const isTop = (folder: string): boolean =>
    folder === '.' || !isWithin(folder, parentOf(folder)) || !scanned.has(parentOf(folder));
  const classFolders = new Set(project?.assets.map(({ source }) => source.folder));
  const others = [...(shared?.gameNodes?.inputs.map(([path]) => path) ?? []), ...(project?.alsoRead.keys() ?? [])];
  // Nobody needs every folder above the project watched for a manifest that might appear there.
  const files = others.filter(
    (file) => !classFolders.has(parentOf(file)) && (isWithin(file, '.') || existsSync(absolutePath(config.root, file))),
  );
  return {
    folders: [...scanned].filter(isTop).sort(),
    files: [...new Set([...configFiles, ...files])].sort(),
    links: listing?.links ?? [],
    crateFolder: config.rust.outDir,
  };
}
