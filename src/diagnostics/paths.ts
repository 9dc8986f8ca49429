/* Paths with `/`, relative to the project root. `node:path` would bring in the working directory and the platform. */

export function isAbsolutePath(path: string): boolean {
  return /^([A-Za-z]:)?[\\/]/.test(path);
}

/** Joins and normalises. An absolute part starts afresh. */
export function joinPaths(...parts: string[]): string {
  const start = Math.max(0, parts.findLastIndex(isAbsolutePath));
  const segments: string[] = [];
  for (const segment of parts.slice(start).join('/').split(/[\\/]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return (/^[\\/]/.test(parts[start] ?? '') ? '/' : '') + segments.join('/');
}

export function parentPath(path: string): string {
  return joinPaths(path, '..');
}

/** The way from the folder `from`, which is inside the root unless `to` shares its way out, to `to`. */
export function relativePath(from: string, to: string): string {
  if (isAbsolutePath(to) && !isAbsolutePath(from)) return to;
  const segmentsOf = (path: string): string[] => joinPaths(path).split('/').filter(Boolean);
  const [source, target] = [segmentsOf(from), segmentsOf(to)];
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).map(() => '..'), ...target.slice(shared)].join('/') || '.';
}
