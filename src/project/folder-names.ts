import { type Dirent, readdirSync } from 'node:fs';
import { hashValue } from '../cache/hash.ts';
import { isListedAsset } from './assets.ts';

export const GRAPH_FILE = 'graph_save.json';
export const SCRIPT_FILE = 'class.ts';
export const MATERIAL_FILE = 'shader_graph_save.json';
export const MATERIAL_SUFFIX = '.material';
export const SHADER_NODES_SUFFIX = '.nodes.wgsl';
export const BUILD_FOLDER = '.build';

const NEVER_SEARCHED = ['node_modules', 'target'];
/** Generated folders inside a class's. */
export const CLASS_OUTPUT_FOLDERS: readonly string[] = ['events', 'vars'];

/** Whether a file or folder of this name can matter to a scan at all. */
export function isSourceName(name: string, isFile: boolean): boolean {
  if (name.startsWith('.')) return false;
  if (!isFile) return !NEVER_SEARCHED.includes(name);
  if (name.endsWith('.json') || name === SCRIPT_FILE || name.endsWith(SHADER_NODES_SUFFIX)) return true;
  return isListedAsset(name);
}

/** The entries that matter to a scan. A build's own outputs and an editor's temporary files do not change them. */
export function readFolder(path: string): Dirent[] {
  const entries = readdirSync(path, { withFileTypes: true });
  const isClass = entries.some(({ name }) => name === GRAPH_FILE);
  return entries.filter((entry) => {
    if (isClass && CLASS_OUTPUT_FOLDERS.includes(entry.name)) return false;
    if (entry.name === BUILD_FOLDER) return !entries.some(({ name }) => name === MATERIAL_FILE);
    return isSourceName(entry.name, entry.isFile());
  });
}

export function hashNames(entries: readonly Dirent[]): string {
  return hashValue(entries.map((entry) => (entry.isFile() ? entry.name : `${entry.name}/`)).join('\0'));
}
