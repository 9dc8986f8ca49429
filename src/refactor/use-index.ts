import { readFileSync } from 'node:fs';
import { currentStamp, recordedStamp, statOf } from '../cache/stamp.ts';
import { loadBytes, saveBytes } from '../cache/store.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import { absolutePath } from '../platform/paths.ts';
import { layoutOf } from '../project/layout.ts';
import type { FoundUse, Source, Sources } from './sources.ts';

/*
 * The cache has a line for each file: its path, its stamps, and its uses. A search parses only the lines that hold one of
 * its words. A file without a fresh line is searched for those words as text, and read as a graph only if it has one. So
 * a build pays nothing for searches.
 */

/** A project with more text than this takes too long to search so. Its first search gives every file a line instead. */
const MOST_BYTES_SEARCHED = 200 * 2 ** 20;

export interface Query {
  /** Every file with such a use holds one of these, unless it has the use by way of a library's macro. */
  readonly words: readonly string[];
  /** The same for scenarios and levels, if they spell it otherwise. */
  readonly wordsInData?: readonly string[];
  /** The file of the class whose variable or macro it is. */
  readonly owner?: string;
  /** It may match the use of a node type. Those are most of all uses, so other searches have a cache without them. */
  readonly wantsNodes?: true;
  matches(use: FoundUse): boolean;
}

export interface Found {
  /** By the file that has them, which for a use in a library's macro is that of the class. */
  readonly bySource: ReadonlyMap<Source, readonly FoundUse[]>;
  /** Files that hold one of the words, but have errors. */
  readonly unreadable: readonly string[];
}

type Row = readonly [
  kind: FoundUse['kind'],
  name: string,
  role: FoundUse['role'],
  graph?: string,
  node?: string,
  pin?: string,
  library?: string,
];

export function search(sources: Sources, query: Query): Found {
  const index = new UseIndex(sources, query.wantsNodes ?? false);
  const spell = (words: readonly string[]): string[] => words.map((word) => JSON.stringify(word).slice(1, -1));
  const words = { graph: spell(query.words), data: spell(query.wordsInData ?? query.words) };
  const bySource = new Map<Source, FoundUse[]>();
  const note = (source: Source, uses: readonly FoundUse[]): void => {
    const matching = uses.filter(query.matches);
    if (matching.length > 0) bySource.set(source, matching);
  };

  const stale = sources.all.filter((source) => {
    const line = source.file === query.owner ? undefined : index.freshLine(source);
    // A line has a use's whole name, which a graph may spell in parts.
    if (line && [...words.graph, ...words.data].some((word) => line.includes(word)))
      note(source, usesIn(JSON.parse(line), source));
    return line === undefined;
  });

  const { config, libraries } = sources.project;
  const pathOf = ({ file }: Source): string => absolutePath(config.root, file);
  const indexesAll = stale.reduce((sum, source) => sum + (statOf(pathOf(source))?.size ?? 0), 0) > MOST_BYTES_SEARCHED;
  // A file may spell any letter as an escape, and may call a library's macro that has the use.
  const inLibrary = libraries.some(({ file }) => words.graph.some((word) => sources.textOf(file)?.includes(word)));
  const signs = ['\\u', '\\/', ...(inLibrary ? ['macro:', 'subgraph:'] : [])];
  const mayHave = (source: Source): boolean => {
    // A scenario may know a class only through the objects of a level.
    if (source.file === query.owner || (source.kind === 'data' && sources.levels.length > 0)) return true;
    const bytes = statOf(pathOf(source))?.isFile() ? readFileSync(pathOf(source)) : undefined;
    return [...words[source.kind], ...signs].some((sign) => bytes?.includes(sign));
  };
  const unreadable: string[] = [];
  for (const source of stale.filter((it) => indexesAll || mayHave(it))) {
    const uses = index.read(source);
    if (uses) note(source, uses);
    else if (mayHave(source)) unreadable.push(source.file);
  }
  index.save();
  return { bySource, unreadable };
}

class UseIndex {
  private readonly lines = new Map<string, string>();
  private hasChanged = false;
  private readonly sources: Sources;
  private readonly hasNodes: boolean;
  private readonly root: string;
  private readonly name: string;
  private readonly key: string;

  constructor(sources: Sources, hasNodes: boolean) {
    const { config, libraries, gameNodes } = sources.project;
    this.sources = sources;
    this.hasNodes = hasNodes;
    this.root = config.root;
    this.name = `${layoutOf(config).cachePrefix}${hasNodes ? 'uses-with-nodes' : 'uses'}`;
    // What a class uses also depends on the libraries and the game's nodes, and what a scenario uses on the levels.
    const shared = this.stampsOf([...libraries.map(({ file }) => file), ...sources.levels]);
    this.key = JSON.stringify([compilerBuildId(), shared, gameNodes?.inputs.map(([, , hash]) => hash)]);
    for (const line of loadBytes(this.root, this.name, this.key)?.toString().split('\n') ?? []) {
      this.lines.set(line.slice(0, line.indexOf('\0')), line);
    }
  }

  /** The file's rows as JSON, if it has not been touched since they were made. */
  freshLine(source: Source): string | undefined {
    const line = this.lines.get(source.file);
    const head = line && `${source.file}\0${this.stampsOf(filesOf(source))}\0`;
    return head && line.startsWith(head) ? line.slice(head.length) : undefined;
  }

  /** Reads a file's uses, and gives it a line. Nothing if it has errors. */
  read(source: Source): readonly FoundUse[] | undefined {
    const { file } = source;
    const stamps = filesOf(source).map((path) => recordedStamp(statOf(absolutePath(this.root, path))));
    const uses = this.sources.usesOf(source);
    if (!uses) return undefined;
    // A search for a class's variable or macro reads that class itself.
    const isKept = ({ kind, name, class: owner }: FoundUse): boolean =>
      kind === 'node'
        ? this.hasNodes
        : !((kind === 'variable' || kind === 'macro') && name === `${owner}.${name.split('.').at(-1)}`);
    const line = `${file}\0${stamps.join()}\0${JSON.stringify(uses.filter(isKept).map((use) => rowOf(use, file)))}`;
    this.hasChanged ||= line !== this.lines.get(file);
    this.lines.set(file, line);
    return uses;
  }

  save(): void {
    if (!this.hasChanged) return;
    const text = this.sources.all.flatMap(({ file }) => this.lines.get(file) ?? []).join('\n');
    saveBytes(this.root, this.name, this.key, Buffer.from(text));
  }

  private stampsOf(files: readonly string[]): string {
    return files.map((file) => currentStamp(absolutePath(this.root, file))).join();
  }
}

function filesOf(source: Source): string[] {
  return source.kind === 'graph' ? [source.file, ...(source.asset?.sidecars ?? [])] : [source.file];
}

function rowOf({ kind, name, role, graph, node, pin, file }: FoundUse, own: string): Row {
  if (file !== own) return [kind, name, role, graph, node, pin, file];
  return pin === undefined ? [kind, name, role, graph, node] : [kind, name, role, graph, node, pin];
}

function usesIn(rows: readonly Row[], source: Source): FoundUse[] {
  const owner = source.kind === 'graph' ? source.asset?.name : undefined;
  return rows.map(([kind, name, role, graph, node, pin, file = source.file]) => ({
    kind,
    name,
    role,
    file,
    class: owner,
    graph: graph ?? undefined,
    node: node ?? undefined,
    pin: pin ?? undefined,
  }));
}
