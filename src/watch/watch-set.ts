import { existsSync } from 'node:fs';
import type { ProjectState } from '../build/project-state.ts';
import { CONFIG_FILES } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import { isWithin, parentOf } from '../platform/paths.ts';
import type { WatchSet } from './observer.ts';

/** All that the last build read. Folders are watched, not their files, so a save by rename loses no watch. */
export function watchSetOf(config: Config, configFiles: readonly string[], state: ProjectState | undefined): WatchSet {
  const scanned = new Set(state?.listing.folders.map(([path]) => path));
  const isTop = (folder: string): boolean =>
    folder === '.' || !isWithin(folder, parentOf(folder)) || !scanned.has(parentOf(folder));
  const classFolders = new Set(state?.candidates.flatMap(({ source }) => (source.isLone ? [] : source.folder)));
  const others = [...(state?.shared.gameNodes?.inputs.map(([path]) => path) ?? []), ...(state?.alsoRead ?? [])];
  // Nobody needs every folder above the project watched for a manifest that might appear there.
  const files = others.filter(
    (file) => !classFolders.has(parentOf(file)) && (isWithin(file, '.') || existsSync(`${config.root}/${file}`)),
  );
  return {
    folders: [...scanned].filter(isTop).sort(),
    files: [...new Set([...CONFIG_FILES, ...configFiles, ...files])].sort(),
    crateFolder: config.rust.outDir,
  };
}
