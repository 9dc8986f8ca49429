/** What `World::finish_profile` gives: see runtime/core/src/profiler.rs. Times are in nanoseconds. */
export interface Recording {
  readonly frames: number;
  readonly nanoseconds: number;
  readonly worldSamples: number;
  readonly classes: readonly RecordedClass[];
  readonly slowest: readonly {
    readonly frame: number;
    readonly nanoseconds: number;
    readonly owner: RecordedClass | undefined;
    readonly stretch: number;
  }[];
}

export interface RecordedClass {
  readonly name: string;
  readonly checksum: number;
  readonly stretches: Map<number, { readonly visits: number; readonly samples: number }>;
}

const HEADER = /^pulsar-profile 1\r?\nframes (\d+) (\d+) (\d+)\r?$/m;
const LINE = /^(?:class (\d+) (\d+) (.+?)|(stretch|slow)((?: \d+){2,4}))\r?$/;

/** Undefined if the text is not a whole recording. */
export function parseRecording(saved: string): Recording | undefined {
  const text = saved.replace(/^\ufeff/, '');
  const header = HEADER.exec(text);
  if (header?.index !== 0) return undefined;
  const classes = new Map<number, RecordedClass>();
  const slowest: Recording['slowest'][number][] = [];
  for (const line of text.trimEnd().split('\n').slice(2)) {
    const [whole, index, checksum, name, kind, numbers = ''] = LINE.exec(line) ?? [];
    const [first = 0, second = 0, third = -1, fourth = 0] = numbers.trim().split(' ').map(Number);
    if (whole === undefined) return undefined;
    if (name !== undefined) classes.set(Number(index), { name, checksum: Number(checksum), stretches: new Map() });
    else if (kind === 'slow')
      slowest.push({ frame: first, nanoseconds: second, owner: classes.get(third), stretch: fourth });
    else classes.get(first)?.stretches.set(second, { visits: Math.max(third, 0), samples: fourth });
  }
  const [, frames = 0, nanoseconds = 0, worldSamples = 0] = header.map(Number);
  return { frames, nanoseconds, worldSamples, classes: [...classes.values()], slowest };
}
