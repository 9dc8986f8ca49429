import { loadParts, saveParts } from '../cache/store.ts';
import type { ClassDeclarations } from '../graph/model.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import type { Entry } from './entry.ts';
import type { AssetSource } from './kinds/asset-source.ts';
import type { Layout } from './layout.ts';

const MANIFEST_FILE = 'manifest';

/** What compiling one asset needs to know of another. */
export type Heading = readonly [source: AssetSource, declarations: ClassDeclarations];

/**
 * The entries in the cache. Each has a line of its own, and their headings are kept apart, so that a build after one
 * save can read and replace one entry without parsing the rest.
 */
export class Manifest {
  private readonly layout: Layout;
  private readonly savedHeadings: Buffer;
  private readonly lines: Buffer;

  private constructor(layout: Layout, headings: Buffer, lines: Buffer) {
    this.layout = layout;
    this.savedHeadings = headings;
    this.lines = lines;
  }

  /** A miss is an empty manifest. */
  static load(layout: Layout): Manifest {
    const [headings, lines] = loadParts(layout.config.root, layout.cachePrefix + MANIFEST_FILE, compilerBuildId());
    return headings && lines ? new Manifest(layout, headings, lines) : Manifest.of(layout, [], []);
  }

  static of(layout: Layout, headings: readonly Heading[], entries: readonly Entry[]): Manifest {
    return new Manifest(
      layout,
      Buffer.from(JSON.stringify(headings)),
      Buffer.from(`[\n${entries.map(lineOf).join(',\n')}\n]`),
    );
  }

  save(): void {
    const { config, cachePrefix } = this.layout;
    saveParts(config.root, cachePrefix + MANIFEST_FILE, compilerBuildId(), [this.savedHeadings, this.lines]);
  }

  headings(): Heading[] {
    return JSON.parse(this.savedHeadings.toString());
  }

  entries(): Entry[] {
    return JSON.parse(this.lines.toString());
  }

  entry(file: string): Entry | undefined {
    const range = this.rangeOf(file);
    return range && JSON.parse(this.lines.toString('utf8', ...range));
  }

  /** A copy with a new entry for a file that has one. Its heading must not have changed. */
  with(entry: Entry): Manifest {
    const range = this.rangeOf(entry.file);
    if (!range) return this;
    const parts = [this.lines.subarray(0, range[0]), Buffer.from(lineOf(entry)), this.lines.subarray(range[1])];
    return new Manifest(this.layout, this.savedHeadings, Buffer.concat(parts));
  }

  private rangeOf(file: string): [start: number, end: number] | undefined {
    const start = this.lines.indexOf(`\n{"file":${JSON.stringify(file)},`) + 1;
    return start === 0 ? undefined : [start, this.lines.lastIndexOf('}', this.lines.indexOf('\n', start)) + 1];
  }
}

/** The file comes first, since a line is found by it. */
function lineOf({ file, ...rest }: Entry): string {
  return JSON.stringify({ file, ...rest });
}

export function loadEntries(layout: Layout): Entry[] {
  return Manifest.load(layout).entries();
}
