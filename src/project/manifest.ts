import { loadParts, saveParts } from '../cache/store.ts';
import type { ClassDeclarations } from '../graph/model.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import type { Entry } from './entry.ts';
import type { AssetSource } from './kinds/asset-source.ts';
import type { Layout } from './layout.ts';

const MANIFEST_FILE = 'manifest';

export interface SourcedEntry {
  readonly source: AssetSource;
  readonly entry: Entry;
}

/** What other assets can see of an entry. */
export type Heading = readonly [source: AssetSource, declarations: ClassDeclarations, isAsset: boolean];
type Body = Omit<Entry, 'declarations'>;

/**
 * The entries in the cache, as two JSON lists in the same order: their headings, and the rest. Each item has a line of
 * its own, so that a build after one save can read and replace one entry without parsing the others.
 */
export class Manifest {
  private readonly layout: Layout;
  private readonly headingLines: Buffer;
  private readonly bodyLines: Buffer;

  private constructor(layout: Layout, headingLines: Buffer, bodyLines: Buffer) {
    this.layout = layout;
    this.headingLines = headingLines;
    this.bodyLines = bodyLines;
  }

  /** A miss is an empty manifest. */
  static load(layout: Layout): Manifest {
    const [headings, bodies] = loadParts(layout.config.root, layout.cachePrefix + MANIFEST_FILE, compilerBuildId());
    return headings && bodies ? new Manifest(layout, headings, bodies) : Manifest.of(layout, []);
  }

  static of(layout: Layout, entries: readonly SourcedEntry[]): Manifest {
    const listOf = (lines: readonly string[]): Buffer => Buffer.from(`[\n${lines.join(',\n')}\n]`);
    const headings = entries.map(({ source, entry }) => JSON.stringify([source, entry.declarations, entry.isAsset]));
    return new Manifest(layout, listOf(headings), listOf(entries.map(({ entry }) => bodyLineOf(entry))));
  }

  save(): void {
    const { config, cachePrefix } = this.layout;
    saveParts(config.root, cachePrefix + MANIFEST_FILE, compilerBuildId(), [this.headingLines, this.bodyLines]);
  }

  headings(): Heading[] {
    return JSON.parse(this.headingLines.toString());
  }

  entries(): Entry[] {
    const bodies: Body[] = JSON.parse(this.bodyLines.toString());
    return this.headings().flatMap(([, declarations], at) => {
      const body = bodies[at];
      return body ? Object.assign(body, { declarations }) : [];
    });
  }

  /** The entry that has this file among its sources. */
  ownerOf(file: string): SourcedEntry | undefined {
    const heading = lineWith(this.headingLines, JSON.stringify(file));
    if (!heading) return undefined;
    const [source, declarations]: Heading = JSON.parse(this.headingLines.toString('utf8', ...heading));
    const body = lineWith(this.bodyLines, startOfBody(source.file));
    if (!body || ![source.file, ...source.sidecars].includes(file)) return undefined;
    return { source, entry: { ...JSON.parse(this.bodyLines.toString('utf8', ...body)), declarations } };
  }

  /** A copy with a new entry for a file that has one. Its heading must not have changed. */
  with(entry: Entry): Manifest {
    const { layout, headingLines, bodyLines } = this;
    const body = lineWith(bodyLines, startOfBody(entry.file));
    if (!body) return this;
    const parts = [bodyLines.subarray(0, body[0]), Buffer.from(bodyLineOf(entry)), bodyLines.subarray(body[1])];
    return new Manifest(layout, headingLines, Buffer.concat(parts));
  }
}

export function loadEntries(layout: Layout): Entry[] {
  return Manifest.load(layout).entries();
}

function bodyLineOf({ file, declarations: _, ...rest }: Entry): string {
  return JSON.stringify({ file, ...rest });
}

function startOfBody(file: string): string {
  return `\n{"file":${JSON.stringify(file)},`;
}

/** Where the first item that holds this text starts and ends. */
function lineWith(lines: Buffer, text: string): [start: number, end: number] | undefined {
  const found = lines.indexOf(text);
  if (found < 0) return undefined;
  const end = lines.indexOf('\n', found + 1);
  return [lines.lastIndexOf('\n', found) + 1, lines.toString('utf8', end - 1, end) === ',' ? end - 1 : end];
}
