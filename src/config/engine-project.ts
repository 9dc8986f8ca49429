import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { statOf } from '../cache/stamp.ts';
import { absolutePath } from '../platform/paths.ts';

export const ENGINE_SETTINGS_FILE = 'Pulsar/project.json';
const ENGINE_MANIFEST = 'Pulsar.toml';
/** Files that only the engine writes, at the root of a project. */
export const ENGINE_FILES: readonly string[] = [ENGINE_MANIFEST, ENGINE_SETTINGS_FILE];

export const ENGINE_CLASSES_FOLDER = 'src/classes';
/** The editor looks for no sources in these, nor in `target`, `node_modules` and hidden folders. */
export const ENGINE_SKIPS: readonly string[] = ['Content', 'build', 'dist'];

/** Where the engine finds classes, as nearly as globs can say it. The scan follows the engine's own rules for these. */
export const ENGINE_SOURCES: readonly string[] = [
  '**/*.class/**',
  `${ENGINE_CLASSES_FOLDER}/*/*.json`,
  '**/*.test.json',
];

/** Files that only an engine which loads script modules leaves behind. */
const SIGNS = ['target/pulsar/scripts', 'Pulsar/modules'];
const SIGNS_IN_CLASSES = ['class.json', 'events/.build/module.json'];

export function hasEngineMark(root: string): boolean {
  return existsSync(absolutePath(root, ENGINE_MANIFEST)) || statOf(`${root}/Pulsar`)?.isDirectory() === true;
}

/** Whether today's engine made the project, which then has that engine's defaults. */
export function isEngineProject(root: string): boolean {
  return hasEngineMark(root) && needsEngineTarget(root);
}

/** Whether a repo was made by an engine that loads `module.json`, and so needs the `engine` target. */
export function needsEngineTarget(root: string): boolean {
  if (SIGNS.some((path) => existsSync(absolutePath(root, path)))) return true;
  const namesScriptCrates = (file: string): boolean =>
    existsSync(absolutePath(root, file)) &&
    /\bpulsar[_-]script[_-](vm|runtime)\b/.test(readFileSync(absolutePath(root, file), 'utf8'));
  if (['Cargo.toml', 'Cargo.lock'].some(namesScriptCrates)) return true;
  return hasSignInClasses(root);
}

/** Stops at the first sign, which is near the top of nearly every project. */
function hasSignInClasses(root: string): boolean {
  const pending = [root];
  for (const folder of pending) {
    for (const name of foldersIn(folder)) {
      const path = `${folder}/${name}`;
      const mayBeClass = name.endsWith('.class') || folder === absolutePath(root, ENGINE_CLASSES_FOLDER);
      if (mayBeClass && SIGNS_IN_CLASSES.some((sign) => existsSync(`${path}/${sign}`))) return true;
      if (!name.endsWith('.class')) pending.push(path);
    }
  }
  return false;
}

function foldersIn(folder: string): string[] {
  const skipped = [...ENGINE_SKIPS, 'node_modules', 'target'];
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && !skipped.includes(entry.name))
      .map(({ name }) => name);
  } catch {
    // The scan reports a folder that cannot be read.
    return [];
  }
}
