import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The `package.json` of an installed package, and of all that it depends on. Their versions stand for their code. */
export function packageManifests(specifier: string, importer: string): string[] {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const found = new Set(findManifest(name, dirname(importer)));
  // A set's iterator also visits what is added on the way.
  for (const manifest of found) {
    for (const dependency of Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies ?? {})) {
      for (const file of findManifest(dependency, dirname(manifest))) found.add(file);
    }
  }
  return [...found];
}

function findManifest(name: string, folder: string): string[] {
  const file = join(folder, 'node_modules', name, 'package.json');
  if (existsSync(file)) return [realpathSync(file)];
  return folder === dirname(folder) ? [] : findManifest(name, dirname(folder));
}
