import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import glob from 'fast-glob';
import { LEDGER_FILE, readLedger } from '../cache/ledger.ts';
import { CONFIG_FILES, DEFAULT_SOURCE_FOLDERS } from '../config/config.ts';
import { isEngineProject, needsEngineTarget } from '../config/engine-project.ts';
import type { UserConfig } from '../config/types.ts';
import { readLibrary } from '../graph/read-library.ts';
import { absolutePath, childOf, isWithin, literalGlob, nameOf, parentOf } from '../platform/paths.ts';
import { isLevel } from '../project/assets.ts';
import { GRAPH_FILE, MATERIAL_FILE } from '../project/folder-names.ts';
import { SIDECAR_FILES } from '../project/scan.ts';
import { systemsUsedBy } from './find-systems.ts';

/** A larger JSON file is a level or a table of data, and not worth parsing in case it is a library. */
const MAX_LIBRARY_BYTES = 16 * 1024 * 1024;
const NODE_ATTRIBUTE = /^\s*#\[(?:cfg_attr\(.*,\s*)?(?:\w+::)?blueprint\b/m;

/** The config that fits what a repo holds. Besides `targets`, it has only the keys whose defaults would not do. */
export function surveyRepo(root: string): UserConfig {
  const files = ownFiles(root);
  const named = (name: string): string[] => files.filter((file) => nameOf(file) === name);
  const classFolders = new Set(named(GRAPH_FILE).map(parentOf));
  const materialFolders = new Set(named(MATERIAL_FILE).map(parentOf));
  const isLibrary = (file: string): boolean =>
    file.endsWith('.json') &&
    !classFolders.has(parentOf(file)) &&
    !materialFolders.has(parentOf(file)) &&
    statSync(absolutePath(root, file)).size < MAX_LIBRARY_BYTES &&
    readLibrary(readFileSync(absolutePath(root, file), 'utf8'), file).macros.length > 0;
  const hasNodes = (crate: string): boolean =>
    files.some(
      (file) =>
        file.endsWith('.rs') &&
        isWithin(file, childOf(crate, 'src')) &&
        NODE_ATTRIBUTE.test(readFileSync(absolutePath(root, file), 'utf8')),
    );
  const nodes = named('Cargo.toml').map(parentOf).filter(hasNodes);
  const systems = systemsUsedBy(root, [...named(SIDECAR_FILES.prefab), ...files.filter(isLevel)]);
  return {
    sources: isEngineProject(root) ? undefined : globsFor([...classFolders], DEFAULT_SOURCE_FOLDERS),
    libraries: globsFor(files.filter(isLibrary), ['libraries']),
    materials: globsFor([...materialFolders], ['assets']),
    targets: needsEngineTarget(root) ? ['engine'] : ['bytecode'],
    nodes: nodes.length > 0 ? nodes : undefined,
    systems: systems.length > 0 ? systems : undefined,
    rust: isSomebodysFolder(`${root}/generated`) ? { outDir: 'generated-blueprints' } : undefined,
  };
}

/** Leaves out build products, and other projects inside this one. */
function ownFiles(root: string): string[] {
  const files = glob.sync(['**/*.{json,rs,level}', `**/{Cargo.toml,${LEDGER_FILE},${CONFIG_FILES.join()}}`], {
    cwd: root,
    ignore: ['**/{node_modules,target,Content,dist}/**'],
    followSymbolicLinks: false,
    suppressErrors: true,
  });
  const marks = files.filter((file) => [LEDGER_FILE, ...CONFIG_FILES].includes(nameOf(file)));
  const foreign = marks.map(parentOf).filter((folder) => folder !== '.');
  return files.filter((file) => !foreign.some((folder) => isWithin(file, folder))).sort();
}

/** Globs for the folders that hold these paths, unless the default folders hold them all. */
function globsFor(paths: readonly string[], defaults: readonly string[]): string[] | undefined {
  const homeOf = (path: string): string =>
    defaults.find((folder) => isWithin(path, folder)) ?? (parentOf(path) === '.' ? path : parentOf(path));
  const homes = [...new Set(paths.map(homeOf))].sort();
  if (homes.every((home) => defaults.includes(home))) return undefined;
  return homes
    .filter((home) => !homes.some((other) => other !== home && isWithin(home, other)))
    .map((home) => literalGlob(home) + (home.endsWith('.json') ? '' : '/**'));
}

function isSomebodysFolder(path: string): boolean {
  if (!existsSync(path) || existsSync(`${path}/${LEDGER_FILE}`)) return false;
  return !statSync(path).isDirectory() || readdirSync(path).length > 0;
}

/** Whether the crate's folder holds a file that neither pulsar nor cargo has put there. */
export function holdsOthersFiles(root: string, folder: string): boolean {
  const claims = readLedger(`${root}/${folder}/${LEDGER_FILE}`, folder) ?? [];
  const ignore = ['target/**', 'Cargo.lock', LEDGER_FILE];
  const found = glob.sync('**', { cwd: absolutePath(root, folder), dot: true, ignore, suppressErrors: true });
  return found.some((name) => !claims.some(({ files }) => files.has(`${folder}/${name}`)));
}
