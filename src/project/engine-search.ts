import type { Dirent } from 'node:fs';
import { ENGINE_CLASSES_FOLDER, ENGINE_SKIPS } from '../config/engine-project.ts';
import { childOf, isWithin, nameOf, parentOf } from '../platform/paths.ts';
import { isListedAsset } from './assets.ts';
import { GRAPH_FILE, SCRIPT_FILE } from './folder-names.ts';

export interface EngineSearch {
  /** The files of each class, and the scenarios. */
  readonly sources: string[];
  readonly assets: string[];
}

/** Goes through the whole project as the editor does. Both lists are sorted. */
export function searchLikeEngine(read: (folder: string) => readonly Dirent[]): EngineSearch {
  const sources: string[] = [];
  const assets: string[] = [];
  const pending = [{ folder: '.', isInClass: false }];
  for (const { folder, isInClass } of pending) {
    const entries = read(folder);
    const mayBeClass = folder.endsWith('.class') || parentOf(folder) === ENGINE_CLASSES_FOLDER;
    const isClass = mayBeClass && !isInClass && entries.some(({ name }) => name === GRAPH_FILE);
    for (const entry of entries) {
      const path = childOf(folder, entry.name);
      if (!entry.isFile()) {
        if (!isSkipped(path)) pending.push({ folder: path, isInClass: isInClass || isClass });
      } else if (isListedAsset(path)) assets.push(path);
      else if (isClass || path.endsWith('.test.json')) sources.push(path);
      else if (mayBeClass && entry.name === SCRIPT_FILE) assets.push(path);
    }
  }
  return { sources: sources.sort(), assets: assets.sort() };
}

function isSkipped(folder: string): boolean {
  const name = nameOf(folder);
  if (parentOf(folder) === ENGINE_CLASSES_FOLDER) return false;
  return ENGINE_SKIPS.includes(name) || (name === 'examples' && isWithin(folder, 'plugins'));
}
