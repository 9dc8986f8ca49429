import { isAbsolute, posix, relative, sep } from 'node:path';

/** A path as the cache and the reports hold it: from the root, with `/`, whichever separator it was written with. */
export function projectPath(root: string, path: string): string {
  const fromRoot = isAbsolute(path) ? relative(root, path).replaceAll(sep, '/') : path.replaceAll('\\', '/');
  // Normalising would drop one of the two slashes that start a network share's path.
  return (fromRoot.startsWith('//') ? '/' : '') + posix.normalize(fromRoot).replace(/\/$/, '');
}

/** The inverse of `projectPath`. No relative path leads to another drive or a network share, so those stay absolute. */
export function absolutePath(root: string, path: string): string {
  return isAbsolute(path) ? path : `${root}/${path}`;
}

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function childOf(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

/** Whether the path is the folder, or below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' ? !isWithin(path, '..') && !isAbsolute(path) : path === folder || path.startsWith(`${folder}/`);
}

/** A glob that matches just this path. It escapes with brackets, since a config's `\` is a separator. */
export function literalGlob(path: string): string {
  return path.replace(/[*?[\](){}]/g, '[$&]');
}

const ESCAPED_CHARACTER = /\[([*?[\](){}])\]/g;

/** The folders that a search for these globs starts from. */
export function globBases(patterns: readonly string[]): string[] {
  const bases = patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => {
      const parts = pattern.replace(ESCAPED_CHARACTER, '_').split('/');
      const wild = parts.findIndex((part) => /[*?[({]/.test(part));
      const end = wild >= 0 ? wild : /\.(json|wgsl)$/.test(pattern) ? -1 : undefined;
      return pattern.split('/').slice(0, end).join('/').replace(ESCAPED_CHARACTER, '$1') || '.';
    });
  return [...new Set(bases)].sort();
}
