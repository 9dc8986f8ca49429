import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import { watch as watchPaths } from 'chokidar';
import { isWithin, nameOf, projectPath } from '../platform/paths.ts';
import { isSourceName } from '../project/folder-names.ts';

/** What to watch. Paths are relative to the root. */
export interface WatchSet {
  /** With all that is in them. They need not exist. */
  readonly folders: readonly string[];
  /** They need not exist either. */
  readonly files: readonly string[];
  readonly crateFolder: string;
}

export interface Listener {
  /** Whether a folder holds only a class's outputs. */
  isOutputFolder(path: string): boolean;
  /** Something has happened at this path. What it was does not matter, since the build looks for itself. */
  onChange(path: string): void;
  /** From now on no change is missed. Those before may have been. */
  onReady(): void;
  onError(error: unknown): void;
}

/** Watches with chokidar until the returned function is called. */
export function observe(root: string, set: WatchSet, listener: Listener): () => Promise<void> {
  const files = new Set(set.files);
  const matters = (path: string, isFile: boolean | undefined): boolean => {
    if (files.has(path) || set.folders.includes(path)) return true;
    if (isWithin(path, set.crateFolder) || !set.folders.some((folder) => isWithin(path, folder))) return false;
    const name = nameOf(path);
    if (isFile === undefined) return isSourceName(name, true) || isSourceName(name, false);
    return isSourceName(name, isFile) && (isFile || !listener.isOutputFolder(path));
  };
  const ignored = (absolute: string, stats?: Stats): boolean =>
    !matters(projectPath(root, absolute), stats?.isSymbolicLink() ? undefined : stats?.isFile());
  const paths = [...set.folders, ...set.files].map((path) => resolve(root, path));
  const watcher = watchPaths(paths, { ignored, ignoreInitial: true, atomic: false, ignorePermissionErrors: true });

  watcher.on('all', (_, absolute) => listener.onChange(projectPath(root, absolute)));
  // The system's own event comes first, before chokidar has looked at the file or waited for more.
  watcher.on('raw', (_, name, details) => {
    const { watchedPath } = details as { watchedPath?: string };
    const path = name && watchedPath && projectPath(root, resolve(watchedPath, name));
    if (path && matters(path, true)) listener.onChange(path);
  });
  watcher.on('ready', listener.onReady).on('error', listener.onError);
  return () => watcher.close();
}
