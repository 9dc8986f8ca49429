import { type ConfigLocation, loadConfig } from '../config/config.ts';
import { BUILT_IN_EVENTS } from '../nodes/library/built-in-events.ts';
import { openProject } from '../project/project.ts';
import { type FoundUse, Sources } from './sources.ts';
import { isDefined, queryFor, subjectsNamed, unknownSubject } from './subjects.ts';
import { search } from './use-index.ts';

export interface UsesResult {
  /** Sorted by file, class, graph and node. */
  readonly uses: readonly FoundUse[];
  /** Files that may have more, but cannot be read. */
  readonly unreadable: readonly string[];
}

export async function findUsesOf(location: ConfigLocation, text: string): Promise<UsesResult> {
  const config = await loadConfig(location);
  let sources = new Sources(await openProject(config, undefined, false));
  const subjects = subjectsNamed(sources, text);
  // Only a trait or an input action needs the search of the whole project, which is most of the time of a large one.
  if (subjects.some(({ kind }) => kind === 'other')) sources = new Sources(await openProject(config));
  const found = subjects.map((subject) => search(sources, queryFor(sources, subject)));
  const all = found.flatMap(({ bySource }) => [...bySource.values()].flat());
  const isKnown = subjects.some(({ kind }) => kind !== 'other') || BUILT_IN_EVENTS.has(text);
  if (all.length === 0 && !isKnown && !isDefined(sources, text)) throw unknownSubject(sources, text);

  // A use in a library's macro is listed for each class that calls the macro, and for the library only if none does.
  const placeOf = ({ file, graph, node }: FoundUse): string => `${file}\0${graph}\0${node}`;
  const borrowed = new Set(all.filter((use) => use.class !== undefined).map(placeOf));
  const listed = all.filter((use) => use.class !== undefined || !borrowed.has(placeOf(use)));
  const keyed = new Map(
    listed.map((use) => [[use.file, use.class, use.graph, use.node, use.name, use.role].join('\0'), use]),
  );
  return {
    uses: [...keyed.keys()].sort().flatMap((key) => keyed.get(key) ?? []),
    unreadable: [...new Set(found.flatMap(({ unreadable }) => unreadable))],
  };
}
