import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { statOf } from './stamp.ts';
import type { OutputWriter } from './writer.ts';

export const LEDGER_FILE = '.pulsar-outputs';
const HEADER = '# The files in this folder that pulsar wrote. It replaces and removes these, and no others.';

/**
 * The list of our files in an output folder. It lives beside them, so it survives the cache and travels with committed
 * outputs. Paths are relative to that folder. A line that ends in `/` claims a folder that a build is about to fill, so
 * that a kill leaves nothing unlisted.
 */
export class Ledger {
  readonly exists: boolean;
  private readonly lines: string[];
  private readonly root: string;
  private readonly folder: string;
  private readonly writer: OutputWriter;

  constructor(root: string, folder: string, writer: OutputWriter) {
    this.root = root;
    this.folder = folder;
    this.writer = writer;
    const path = `${root}/${folder}/${LEDGER_FILE}`;
    this.exists = existsSync(path);
    const lines = this.exists ? readFileSync(path, 'utf8').split(/\r?\n/) : [];
    this.lines = lines.filter((line) => line !== '' && line !== HEADER && !/(^|[\\/])\.\.([\\/]|$)/.test(line));
  }

  files(): string[] {
    return this.lines.flatMap((line) => {
      if (!line.endsWith('/')) return line;
      const folder = `${this.root}/${this.folder}/${line}`;
      const names = statOf(folder)?.isDirectory() ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
      return names.filter((name) => name.endsWith('.rs')).map((name) => line + name.replaceAll('\\', '/'));
    });
  }

  /** Lists files or folders before they are written. */
  claim(paths: readonly string[]): void {
    const listed = new Set(this.lines);
    const added = paths.filter((path) => !listed.has(path));
    if (added.length === 0 && this.exists) return;
    for (const path of added) this.lines.push(path);
    this.write(this.lines);
  }

  /** Removes each of our files that is not among these files and folders, and then lists exactly these. */
  keepOnly(paths: readonly string[]): void {
    const wanted = new Set(paths);
    const folders = paths.filter((path) => path.endsWith('/'));
    for (const file of this.files()) {
      if (wanted.has(file) || folders.some((folder) => file.startsWith(folder))) continue;
      this.writer.remove(`${this.folder}/${file}`, this.folder);
    }
    this.write([...wanted]);
  }

  /** Removes our files, the ledger, and the folder if that leaves it empty. */
  removeAll(boundary: string): void {
    for (const file of [...this.files(), LEDGER_FILE]) this.writer.remove(`${this.folder}/${file}`, boundary);
  }

  private write(lines: readonly string[]): void {
    this.writer.write(`${this.folder}/${LEDGER_FILE}`, Buffer.from(`${[HEADER, ...lines.toSorted()].join('\n')}\n`));
  }
}
