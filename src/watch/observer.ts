import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import { type FSWatcher, watch as watchPaths } from 'chokidar';
import { currentStamp, statOf } from '../cache/stamp.ts';
import { absolutePath, isWithin, nameOf, parentOf, projectPath } from '../platform/paths.ts';
import { isSourceName } from '../project/folder-names.ts';
import type { FolderState } from '../project/listing.ts';
import type { WatchSet } from './watch-set.ts';

/** How often to look for the changes that the system sends no event for. */
const ANCHOR_POLL_MS = 200;

export interface Listener {
  /** Whether it is a folder of outputs inside a class's, which is not worth a watch. */
  holdsOnlyOutputs(path: string): boolean;
  isScannedFolder(path: string): boolean;
  /** Something has happened at this path. What it was does not matter, since the build looks for itself. */
  onChange(path: string): void;
  /** A change may have been missed, anywhere. */
  onDoubt(): void;
  onError(error: unknown): void;
}

/**
 * Watches with chokidar. The system's watches hold on to folders and not to their paths, so they fall silent when a
 * folder is swapped for another, or a link comes to lead elsewhere. The observer therefore remembers which folder each
 * path led to, and says when one no longer does.
 */
export class Observer {
  private readonly root: string;
  private readonly set: WatchSet;
  private readonly watcher: FSWatcher;
  private readonly timer: NodeJS.Timeout;
  private readonly identities = new Map<string, string>();
  private readonly seenFolders = new WeakSet<object>();

  constructor(root: string, set: WatchSet, listener: Listener) {
    this.root = root;
    this.set = set;
    this.watcher = startChokidar(root, set, listener);
    // No watched folder holds these, so nothing reports that they have been replaced.
    const anchors = [...new Set([...set.folders, ...set.files.map(parentOf), ...set.links])];
    const anchorsNow = (): string => anchors.map((path) => identityOf(absolutePath(root, path))).join();
    let anchorsBefore = anchorsNow();
    for (const anchor of anchors) this.hasBeenReplaced(anchor);
    this.timer = setInterval(() => {
      const now = anchorsNow();
      if (now !== anchorsBefore) listener.onDoubt();
      anchorsBefore = now;
    }, ANCHOR_POLL_MS);
  }

  /** Whether it still sees every change to this set, given the folders that the latest scan read. */
  covers(set: WatchSet, scanned: readonly FolderState[]): boolean {
    // A scan keeps the state of a folder that has not been touched.
    const touched = scanned.filter((state) => !this.seenFolders.has(state));
    for (const state of touched) this.seenFolders.add(state);
    const paths = [...set.folders, ...set.files.map(parentOf), ...set.links, ...touched.map(([path]) => path)];
    const replaced = paths.filter((path) => this.hasBeenReplaced(path));
    return replaced.length === 0 && JSON.stringify(set) === JSON.stringify(this.set);
  }

  close(): Promise<void> {
    clearInterval(this.timer);
    return this.watcher.close();
  }

  private hasBeenReplaced(path: string): boolean {
    const identity = identityOf(absolutePath(this.root, path));
    return this.identities.getOrInsert(path, identity) !== identity;
  }
}

/** A new folder may be given the inode of one just deleted. A file behind a link counts as new after each save. */
function identityOf(path: string): string {
  const stats = statOf(path);
  return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : `${currentStamp(path)}`;
}

function startChokidar(root: string, set: WatchSet, listener: Listener): FSWatcher {
  const files = new Set(set.files);
  const matters = (path: string, isFile: boolean | undefined): boolean => {
    if (files.has(path) || set.folders.includes(path)) return true;
    if (isWithin(path, set.crateFolder) || !set.folders.some((folder) => isWithin(path, folder))) return false;
    const name = nameOf(path);
    return isFile === undefined ? isSourceName(name, true) || isSourceName(name, false) : isSourceName(name, isFile);
  };
  const ignored = (absolute: string, stats?: Stats): boolean => {
    const path = projectPath(root, absolute);
    return !matters(path, stats?.isSymbolicLink() ? undefined : stats?.isFile()) || listener.holdsOnlyOutputs(path);
  };
  const paths = [...set.folders, ...set.files].map((path) => resolve(root, path));
  const watcher = watchPaths(paths, { ignored, ignoreInitial: true, atomic: false, ignorePermissionErrors: true });

  watcher.on('all', (_, absolute) => listener.onChange(projectPath(root, absolute)));
  // The system's own event comes first, before chokidar has looked at the file or waited for more.
  watcher.on('raw', (_, name, details) => {
    const { watchedPath } = details as { watchedPath?: string };
    const path = name && watchedPath && projectPath(root, resolve(watchedPath, name));
    if (path && (matters(path, true) || listener.isScannedFolder(path))) listener.onChange(path);
  });
  return watcher.on('ready', listener.onDoubt).on('error', listener.onError);
}
