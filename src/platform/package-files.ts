import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The absolute path of a file of this package, such as `runtime/core`. Source and bundle are equally deep. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** A hash of the bundle and the templates. */
export function compilerBuildId(): string {
  return readFileSync(packagePath('dist/build-id'), 'utf8');
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}
