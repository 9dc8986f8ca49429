import { basename, dirname, join, relative } from 'node:path';
import { statOf } from '../../cache/stamp.ts';
import { type ConfigLocation, loadConfig } from '../../config/config.ts';
import { UsageError } from '../../platform/errors.ts';
import { GRAPH_FILE, MATERIAL_FILE } from '../../project/folder-names.ts';
import { SIDECAR_FILES } from '../../project/scan.ts';
import { changedFiles, findRevision, hasPath, type Revision } from './git.ts';
import { DISK, isGraphFileName, readVersion, type Tree, type Version } from './versions.ts';

export type VersionPair = readonly [before: Version, after: Version];

export interface Selection {
  readonly pairs: readonly VersionPair[];
  /** The pairs come from git, so two paths in one mean that the file has moved. */
  readonly tracksNames: boolean;
}

const NO_FILE = '/dev/null';

/** What the words of `pulsar diff` ask to compare: two files, or up to two revisions and then paths or classes. */
export async function selectPairs(words: readonly string[], location: ConfigLocation): Promise<Selection> {
  const files = words.length === 2 ? words.map(graphFileAt) : [];
  if (files[0] !== undefined && files[1] !== undefined)
    return { pairs: [[readFile(files[0]), readFile(files[1])]], tracksNames: false };
  const [, second = ''] = words;
  if (files[0] !== undefined && !statOf(second) && second.endsWith('.json')) {
    throw new UsageError(`The file ${second} does not exist.`);
  }

  const revisions: Revision[] = [];
  for (const word of words.slice(0, 2)) {
    const revision = statOf(word) ? undefined : findRevision(word);
    if (!revision) break;
    revisions.push(revision);
  }
  const rest = words.slice(revisions.length);
  const from = revisions[0] ?? findRevision('HEAD');
  if (!from) {
    const missing = words.find((word) => !statOf(word));
    const problem = missing === undefined ? 'Give two files to compare' : `\`${missing}\` is not a file`;
    throw new UsageError(`${problem}, and there is no git commit here to compare with.`);
  }
  const to = revisions[1];
  const paths = await Promise.all(rest.map((word) => pathOf(word, to ? [from, to] : [from], location)));
  return { pairs: pairsBetween(from, to ?? DISK, changedFiles(from, to, paths)), tracksNames: true };
}

/** A file, or the graph of a class's or a material's folder. */
function graphFileAt(path: string): string | undefined {
  if (path === NO_FILE) return path;
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stats && path;
  return [GRAPH_FILE, MATERIAL_FILE].map((name) => join(path, name)).find(statOf);
}

function readFile(file: string): Version {
  return file === NO_FILE ? { state: 'absent', file } : readVersion(DISK, file);
}

async function pathOf(word: string, revisions: readonly Revision[], location: ConfigLocation): Promise<string> {
  if (statOf(word) || revisions.some((revision) => hasPath(revision, word))) return word;
  const config = await loadConfig(location);
  const { classes, materials } = await (await import('../../project/project.ts')).openProject(config);
  const source = [...classes, ...materials].find(({ name }) => name === word);
  if (!source) throw new UsageError(`\`${word}\` is not a file, a git revision or a class.`);
  return relative('.', join(config.root, source.isLone ? source.file : source.folder)) || '.';
}

function pairsBetween(from: Tree, to: Tree, changed: readonly (readonly [string, string])[]): VersionPair[] {
  const isSidecar = (file: string): boolean => Object.values(SIDECAR_FILES).includes(basename(file));
  const oldPaths = new Map<string, string>();
  const sources = changed.filter(([, now]) => now.endsWith('.json') && !/(^|\/)(\.build|node_modules)\//.test(now));
  for (const [old, now] of sources) if (!isSidecar(now)) oldPaths.set(now, old);
  const moved = new Set(oldPaths.values());
  for (const sidecar of sources.flat().filter(isSidecar)) {
    const graph = dirname(sidecar) === '.' ? GRAPH_FILE : `${dirname(sidecar)}/${GRAPH_FILE}`;
    if (!oldPaths.has(graph) && !moved.has(graph)) oldPaths.set(graph, graph);
  }
  return [...oldPaths]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, old]): VersionPair => [readVersion(from, old), readVersion(to, file)])
    .filter((pair) =>
      pair.some(({ state, file }) => state === 'read' || (state !== 'absent' && isGraphFileName(file))),
    );
}

/** What git asks of a diff driver. */
export interface DriverCall {
  readonly pair: VersionPair;
  /** Where git has put the two texts. */
  readonly copies: readonly [string, string];
}

/** git passes `path old-file old-hash old-mode new-file new-hash new-mode`, and for a rename the new path and a note. */
export function readDriverCall(words: readonly string[]): DriverCall | undefined {
  const isMode = (word: string | undefined): boolean => /^(\.|[0-7]{6})$/.test(word ?? '');
  if (words.length < 7 || words.length > 9 || !isMode(words[3]) || !isMode(words[6])) return undefined;
  const [path = '', oldCopy = '', , , newCopy = '', , , newPath = path] = words;
  const read = (file: string, copy: string): Version =>
    readVersion(
      { prefix: '', read: (wanted) => (wanted === file && copy !== NO_FILE ? DISK.read(copy) : undefined) },
      file,
    );
  return { pair: [read(path, oldCopy), read(newPath, newCopy)], copies: [oldCopy, newCopy] };
}
