import { type Dirent, realpathSync, type Stats, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import glob from 'fast-glob';
import { MISSING, recordedStamp, statOf } from '../cache/stamp.ts';
import { ENGINE_SOURCES } from '../config/engine-project.ts';
import { symlinkLoop, unreadableFile } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import { systemReason } from '../platform/errors.ts';
import { absolutePath, childOf, nameOf, parentOf, projectPath } from '../platform/paths.ts';
import { isLevel, isListedAsset } from './assets.ts';
import { searchLikeEngine } from './engine-search.ts';
import {
  BUILD_FOLDER,
  hashNames,
  MATERIAL_FILE,
  MATERIAL_SUFFIX,
  readFolder,
  SHADER_NODES_SUFFIX,
} from './folder-names.ts';
import type { FolderState, Listing } from './listing.ts';

export interface Searches extends Record<'sources' | 'libraries' | 'materials', readonly string[]> {
  /** Whether to look for assets in the whole project, or only among the sources. */
  readonly assetsAnywhere: boolean;
  /** A level is checked wherever it is found, so a search for some class's trait must not bring in more of them. */
  readonly levelsAnywhere: boolean;
}

/** Where levels are looked for, outside a project of the engine's or one with systems. */
const LEVEL_FOLDERS = ['levels', 'scene', 'scenes'];

/** Searches the project with fast-glob, and records every folder that it reads. */
export function walk(root: string, searches: Searches, crateFolder: string): Listing {
  const reader = new FolderReader(root, crateFolder);
  const fs = {
    readdirSync: (path: string): Dirent[] => reader.read(path),
    // A pattern with no wildcard is looked up, not listed.
    lstatSync: (path: string): Stats => {
      reader.read(resolve(path, '..'));
      return statSync(path);
    },
  } as unknown as glob.FileSystemAdapter;
  const search = (patterns: readonly string[]): string[] =>
    glob
      .sync(patterns.flatMap(withContents), { cwd: root, fs, followSymbolicLinks: false, suppressErrors: true })
      .sort();
  const findsLikeEngine = String(searches.sources) === String(ENGINE_SOURCES);
  const whole =
    findsLikeEngine || searches.assetsAnywhere
      ? searchLikeEngine((folder) => reader.read(folder === '.' ? root : absolutePath(root, folder)))
      : undefined;
  const sources = whole && findsLikeEngine ? whole.sources : search(searches.sources);
  const elsewhere = whole?.assets ?? [];
  const levels = (whole && searches.levelsAnywhere ? elsewhere : search(LEVEL_FOLDERS)).filter(isLevel);
  return {
    key: JSON.stringify([searches, crateFolder]),
    sources,
    libraries: search(searches.libraries).filter((file) => file.endsWith('.json')),
    materials: search(searches.materials).filter(
      (file) => file.endsWith(MATERIAL_FILE) || file.endsWith(SHADER_NODES_SUFFIX),
    ),
    // Those among the sources come first, so that a wider search never changes the answer to a look-up.
    assets: [...new Set([...sources.filter(isListedAsset), ...elsewhere.filter((file) => !isLevel(file)), ...levels])],
    folders: reader.folders,
    links: reader.links.sort(),
    built: reader.built.sort(),
    builtMaterials: reader.builtMaterials.sort(),
    diagnostics: reader.diagnostics,
  };
}

/** A pattern that names a folder means all that is in it. */
export function withContents(pattern: string): string[] {
  if (pattern.endsWith('**') || /\.(json|wgsl)$/.test(pattern)) return [pattern];
  return pattern.endsWith('*') ? [pattern, `${pattern}/**`] : [`${pattern}/**`.replace(/^\.\//, '')];
}

class FolderReader {
  readonly folders: FolderState[] = [];
  readonly links: string[] = [];
  readonly built: string[] = [];
  readonly builtMaterials: string[] = [];
  readonly diagnostics: Diagnostic[] = [];
  private readonly known = new Map<string, Dirent[]>();
  private readonly root: string;
  private readonly crateFolder: string;

  constructor(root: string, crateFolder: string) {
    this.root = root;
    this.crateFolder = crateFolder;
  }

  read(absolute: string): Dirent[] {
    let entries = this.known.get(absolute);
    if (!entries) {
      const isBelowRoot = sep === '/' && absolute.startsWith(`${this.root}/`);
      const folder = isBelowRoot ? absolute.slice(this.root.length + 1) : projectPath(this.root, absolute);
      entries = folder === this.crateFolder ? [] : this.readOnce(absolute, folder);
      this.known.set(absolute, entries);
    }
    return entries;
  }

  private readOnce(absolute: string, folder: string): Dirent[] {
    const stamp = recordedStamp(statOf(absolute));
    try {
      const entries = readFolder(absolute);
      this.folders.push([folder, stamp, hashNames(entries)]);
      if (entries.some(({ name }) => name === BUILD_FOLDER)) {
        if (nameOf(folder) === 'events') this.built.push(parentOf(folder));
        else if (folder.endsWith(MATERIAL_SUFFIX)) this.builtMaterials.push(folder);
      }
      return entries.flatMap((entry) => {
        if (entry.name === BUILD_FOLDER) return [];
        return entry.isSymbolicLink() ? this.follow(childOf(folder, entry.name)) : entry;
      });
    } catch (error) {
      this.folders.push([folder, stamp, '']);
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ELOOP') this.diagnostics.push(diagnose(symlinkLoop, { file: folder }, folder));
      else if (stamp !== MISSING && code !== 'ENOTDIR') {
        this.diagnostics.push(diagnose(unreadableFile, { file: folder }, folder, systemReason(error)));
      }
      return [];
    }
  }

  /** A link stands for what it leads to. One that leads nowhere is a file, so that reading it reports the cause. */
  private follow(link: string): Dirent[] {
    this.links.push(link);
    const absolute = absolutePath(this.root, link);
    const isFolder = statOf(absolute)?.isDirectory() ?? !/\.(json|wgsl)$/.test(link);
    if (isFolder && this.leadsToAncestor(link)) {
      this.diagnostics.push(diagnose(symlinkLoop, { file: link }, link));
      return [];
    }
    const answers = { isFile: !isFolder, isDirectory: isFolder, isSymbolicLink: false };
    const methods = Object.entries(answers).map(([method, answer]) => [method, (): boolean => answer]);
    return [{ name: nameOf(link), ...Object.fromEntries(methods) }];
  }

  private leadsToAncestor(link: string): boolean {
    if (!statOf(absolutePath(this.root, link))) return false;
    const real = (path: string): string => resolve(realpathSync(absolutePath(this.root, path)), '_').slice(0, -1);
    const target = real(link);
    for (let folder = parentOf(link); ; folder = parentOf(folder)) {
      if (real(folder).startsWith(target)) return true;
      if (folder === '.') return false;
    }
  }
}
