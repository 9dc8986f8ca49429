import { existsSync } from 'node:fs';
import glob from 'fast-glob';
import { CONFIG_FILES } from '../config/config.ts';
import { parentOf } from '../platform/paths.ts';

/** Searches for our own leftovers. It leaves out installed packages, and projects that lie inside this one. */
export function findInProject(root: string, patterns: readonly string[], deep?: number): string[] {
  const ignore = ['**/{node_modules,.git,.pulsar,.pulsar-cache}/**'];
  const options = { cwd: root, ignore, deep, dot: true, followSymbolicLinks: false, suppressErrors: true };
  const known = new Map([['.', false]]);
  const isInOtherProject = (folder: string): boolean =>
    known.getOrInsertComputed(
      folder,
      () => isInOtherProject(parentOf(folder)) || CONFIG_FILES.some((name) => existsSync(`${root}/${folder}/${name}`)),
    );
  return glob.sync([...patterns], options).filter((file) => !isInOtherProject(parentOf(file)));
}
