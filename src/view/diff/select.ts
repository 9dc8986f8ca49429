import { basename, dirname, join, posix, relative } from 'node:path';
import { statOf } from '../../cache/stamp.ts';
import { type ConfigLocation, findRoot, loadConfig } from '../../config/config.ts';
import { UsageError } from '../../platform/errors.ts';
import { GRAPH_FILE, MATERIAL_FILE } from '../../project/folder-names.ts';
import { SIDECAR_FILES } from '../../project/scan.ts';
import { changedFiles, findRevision, hasPath, mergeBase, type Revision } from './git.ts';
import { joinRenames } from './renames.ts';
import {
  DISK,
  isGraphFileName,
  isTraitFileName,
  readVersion,
  type Tree,
  type Version,
  type VersionPair,
} from './versions.ts';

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

  const range = words[0] === undefined || statOf(words[0]) ? undefined : findRange(words[0]);
  const revisions: Revision[] = range ?? [];
  for (const word of range ? [] : words.slice(0, 2)) {
    const revision = statOf(word) ? undefined : findRevision(word);
    if (!revision) break;
    revisions.push(revision);
  }
  const rest = words.slice(range ? 1 : revisions.length);
  const from = revisions[0] ?? findRevision('HEAD');
  if (!from) {
    const missing = words.find((word) => !statOf(word));
    const problem = missing === undefined ? 'Give two files to compare' : `\`${missing}\` is not a file`;
    throw new UsageError(`${problem}, and there is no git commit here to compare with.`);
  }
  const to = revisions[1];
  // With no path to narrow it, the whole project is compared, from whichever of its folders the command was run in.
  if (rest.length === 0) process.chdir(findRoot(location));
  const paths = await Promise.all(rest.map((word) => pathOf(word, to ? [from, to] : [from], location)));
  return { pairs: pairsBetween(from, to ?? DISK, changedFiles(from, to, paths)), tracksNames: true };
}

/** As in git, `A..B` is `A B`, `A...B` starts where B left A, and a side that is left out is `HEAD`. */
function findRange(word: string): [Revision, Revision] | undefined {
  const [, left, dots, right] = /^(.*?)(\.\.\.?)(?![\\/])(.*)$/s.exec(word) ?? [];
  if (dots === undefined) return undefined;
  const [first, second] = [left || 'HEAD', right || 'HEAD'];
  const [from, to] = [findRevision(first), findRevision(second)];
  if (!from || !to) throw new UsageError(`\`${from ? second : first}\`, in \`${word}\`, is not a git revision.`);
  const base = dots === '..' ? from : mergeBase(first, second);
  if (!base) throw new UsageError(`\`${first}\` and \`${second}\` have no commit in common.`);
  return [base, to];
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

function pairsBetween(from: Tree, to: Tree, changed: readonly string[]): VersionPair[] {
  const graphOf = (file: string): string =>
    Object.values(SIDECAR_FILES).includes(basename(file)) ? posix.join(dirname(file), GRAPH_FILE) : file;
  const sources = changed.filter((file) => file.endsWith('.json') && !/(^|\/)(\.build|node_modules)\//.test(file));
  const isDocument = ({ state, file }: Version): boolean =>
    state === 'read' || (state === 'broken' && isTraitFileName(file)) || (state !== 'absent' && isGraphFileName(file));
  const pairs = [...new Set(sources.map(graphOf))]
    .sort()
    .map((file): VersionPair => [readVersion(from, file), readVersion(to, file)]);
  return joinRenames(pairs.filter((pair) => pair.some(isDocument)));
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
