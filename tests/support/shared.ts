import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/* Sample files from the engine's own projects, kept outside the repository. Guard their tests with `skipIf(!hasShared)`. */

const root = process.env.PULSAR_SHARED ?? fileURLToPath(new URL('../../../shared', import.meta.url));

export const hasShared = existsSync(join(root, 'corpus'));

export function readShared(path: string) {
  return readFileSync(join(root, path), 'utf8');
}

/** Copies a file or a folder, so that nothing is ever built in place. */
export function copyShared(path: string, destination: string) {
  cpSync(join(root, path), destination, { recursive: true });
}

/** The paths, for `readShared`, of the files below a folder whose names end in `suffix`. None if it is absent. */
export function listShared(folder: string, suffix = '') {
  if (!hasShared) return [];
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith(suffix))
    .sort();
}

/** The classes below a folder, such as `corpus/basics`. */
export function sharedClasses(folder: string) {
  return listShared(folder, '/graph_save.json').map((file) => {
    const name = file.split('/').at(-2)!;
    return { name: name.replace(/\.class$/, ''), file, text: readShared(file) };
  });
}
