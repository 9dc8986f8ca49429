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
 * a search is quick from the first, and a build pays nothing for it.
 */

/** A search spends this long on lines for files that it does not need, so that later ones have less to read. */
const FILLING_MS = 60;

export interface Query {
  /** Every file with such a use holds one of these, unless it has the use by way of a library's macro. */
  readonly words: readonly string[];
  /** If only one class can have such a use, its file. Scenarios and levels are searched all the same. */
  readonly owner?: string;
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
  const { config, libraries, gameNodes } = sources.project;
  const { root } = config;
  const name = `${layoutOf(config).cachePrefix}uses`;
  // What a class uses also depends on the libraries and the game's nodes, and what a scenario uses on the levels.
  const shared = [...libraries.map(({ file }) => file), ...sources.levels];
  const stampsOf = (files: readonly string[]): string =>
    files.map((file) => currentStamp(absolutePath(root, file))).join();
  const key = JSON.stringify([compilerBuildId(), stampsOf(shared), gameNodes?.inputs.map(([, , hash]) => hash)]);
  const lines = new Map<string, string>();
  for (const line of loadBytes(root, name, key)?.toString().split('\n') ?? [])
    lines.set(line.slice(0, line.indexOf('\0')), line);

  const spelled = query.words.map((word) => JSON.stringify(word).slice(1, -1));
  // A file may spell any letter as an escape, and may call a library's macro that has the use.
  const inLibrary = libraries.some(({ file }) => spelled.some((word) => sources.textOf(file)?.includes(word)));
  const signs = [...spelled, '\\u', '\\/', ...(inLibrary ? ['macro:', 'subgraph:'] : [])].map((sign) =>
    Buffer.from(sign),
  );
  const mayHave = (file: string): boolean => {
    const bytes = statOf(absolutePath(root, file))?.isFile() ? readFileSync(absolutePath(root, file)) : undefined;
    return signs.some((sign) => bytes?.includes(sign));
  };

  const bySource = new Map<Source, FoundUse[]>();
  const unreadable: string[] = [];
  let fillingLeft = FILLING_MS;
  let hasNewLines = false;
  for (const source of sources.all) {
    const { file } = source;
    if (source.kind === 'graph' && query.owner !== undefined && file !== query.owner) continue;
    const files = source.kind === 'graph' ? [file, ...(source.asset?.sidecars ?? [])] : [file];
    const line = lines.get(file);
    const head = line && `${file}\0${stampsOf(files)}\0`;
    let uses: readonly FoundUse[] | undefined;
    if (head && line.startsWith(head)) {
      if (!spelled.some((word) => line.includes(word, head.length))) continue;
      uses = usesIn(JSON.parse(line.slice(head.length)), source);
    } else {
      // A scenario names a class's members through its instances, so the class's name need not be in it.
      const isNeeded = file === query.owner || mayHave(file) || (source.kind === 'data' && sources.levels.length > 0);
      if (!isNeeded && fillingLeft <= 0) continue;
      const start = performance.now();
      const stamps = files.map((path) => recordedStamp(statOf(absolutePath(root, path))));
      uses = sources.usesOf(source);
      if (uses) lines.set(file, `${file}\0${stamps.join()}\0${JSON.stringify(uses.map((use) => rowOf(use, file)))}`);
      else if (isNeeded) unreadable.push(file);
      hasNewLines ||= uses !== undefined;
      if (!isNeeded) fillingLeft -= performance.now() - start;
    }
    const matching = uses?.filter(query.matches) ?? [];
    if (matching.length > 0) bySource.set(source, matching);
  }
  if (hasNewLines)
    saveBytes(root, name, key, Buffer.from(sources.all.flatMap(({ file }) => lines.get(file) ?? []).join('\n')));
  return { bySource, unreadable };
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
