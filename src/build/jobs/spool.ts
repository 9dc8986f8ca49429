import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';

/** This much of a build's output stays in memory. It is about three thousand classes. */
const IN_MEMORY = 64 * 1024 * 1024;

type Texts = Readonly<Record<string, string>>;

/** Holds a build's files from compiling until writing. Those of a very large build wait in a temporary file. */
export class Spool {
  private room: number;
  private file: number | undefined;
  private length = 0;

  constructor(room: number = IN_MEMORY) {
    this.room = room;
  }

  /** Gives the same texts, which can be read until the spool is disposed of. */
  keep(texts: Texts): Texts {
    for (const text of Object.values(texts)) this.room -= text.length;
    if (this.room >= 0) return texts;
    try {
      const properties = Object.entries(texts).map(([path, text]) => [
        path,
        { get: this.store(text), enumerable: true },
      ]);
      return Object.defineProperties({}, Object.fromEntries(properties));
    } catch {
      // Without temporary space the build only takes more memory.
      return texts;
    }
  }

  [Symbol.dispose](): void {
    if (this.file !== undefined) closeSync(this.file);
  }

  private store(text: string): () => string {
    this.file ??= openNamelessFile();
    const { file, length: start } = this;
    const size = Buffer.byteLength(text);
    if (writeSync(file, text, start) !== size) throw new Error('the disk is full');
    this.length += size;
    return (): string => {
      const bytes = Buffer.allocUnsafe(size);
      readSync(file, bytes, 0, size, start);
      return bytes.toString();
    };
  }
}

/** Nothing is left of it after a kill, and deleting the cache cannot reach it. */
function openNamelessFile(): number {
  const path = join(process.getBuiltinModule('node:os').tmpdir(), `pulsar-${crypto.randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}
