import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { childOf } from '../platform/paths.ts';

export const LEDGER_FILE = '.pulsar-outputs';
const HEADER = '# The files in this folder that pulsar wrote. It replaces and removes these, and no others.';
const SECTION = /^# Target (\S+), config (.+)$/;
/** Such a name could be taken for a comment, or for several lines. */
const NEEDS_QUOTES = /^["#]|[\r\n]/;
/** A ledger is committed and merged like any file, so a line that leads out of its folder is not believed. */
const NOT_A_FILE_INSIDE = /(^|[\\/])\.\.([\\/]|$)|^$|^\/|\/$/;

/** The files that one config wrote for one target. All paths are relative to the root. */
export interface Claim {
  /** Null for files that are listed before any section. Whoever next builds into the folder takes them over. */
  readonly owner: Owner | null;
  readonly files: ReadonlySet<string>;
}

export interface Owner {
  readonly target: string;
  /** The config's file. */
  readonly config: string;
}

/** Reads a ledger whose lines are relative to `folder`. Undefined if there is none. */
export function readLedger(file: string, folder: string): Claim[] | undefined {
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
  let files = new Set<string>();
  const claims: Claim[] = [{ owner: null, files }];
  for (const line of text.replace(/^\ufeff/, '').split(/\r?\n/)) {
    if (line.startsWith('#')) {
      const [, target, config] = SECTION.exec(line) ?? [];
      if (target === undefined || config === undefined) continue;
      files = new Set();
      claims.push({ owner: { target, config: posix.join(folder, config) }, files });
    } else {
      const name = line.startsWith('"') ? unquoted(line) : line;
      if (!NOT_A_FILE_INSIDE.test(name)) files.add(childOf(folder, name));
    }
  }
  return claims.filter((claim) => claim.files.size > 0);
}

/** The config is named from the ledger's folder, so that a project inside another is never taken for the outer one. */
export function ledgerText(claims: readonly Claim[], folder: string): string {
  const inFolder = folder === '.' ? 0 : folder.length + 1;
  const toRoot = folder === '.' ? '' : '../'.repeat(folder.split('/').length);
  const sections = claims.map(({ owner, files }) => {
    const names = [...files].map((file) => file.slice(inFolder)).sort();
    const lines = names.map((name) => (NEEDS_QUOTES.test(name) ? JSON.stringify(name) : name)).join('\n');
    return owner ? `\n# Target ${owner.target}, config ${toRoot}${owner.config}\n${lines}\n` : `${lines}\n`;
  });
  const hasOwner = (section: string): number => Number(section.startsWith('\n'));
  return `${HEADER}\n${sections.sort((a, b) => hasOwner(a) - hasOwner(b) || (a < b ? -1 : 1)).join('')}`;
}

function unquoted(line: string): string {
  try {
    return String(JSON.parse(line));
  } catch {
    return '';
  }
}
