import { execaSync } from 'execa';
import { systemReason, UserError } from '../../platform/errors.ts';
import type { Tree } from './versions.ts';

const SHORT_HASH = 16;

/** Runs git in the current folder. Its paths, in and out, are relative to that folder, and are never patterns. */
function git(...args: string[]): { ok: boolean; output: string; complaint: string } {
  const options = { maxBuffer: Number.POSITIVE_INFINITY, reject: false, stripFinalNewline: false } as const;
  const { exitCode, stdout, stderr, cause } = execaSync('git', ['--literal-pathspecs', ...args], options);
  if (cause) throw new UserError(`Comparing with a revision needs git, which cannot be run: ${systemReason(cause)}.`);
  return { ok: exitCode === 0, output: stdout, complaint: stderr.trim() };
}

function listed(...args: string[]): string[] {
  const { ok, output, complaint } = git(...args);
  if (!ok) throw new UserError(`git failed: ${complaint}`);
  return output.split('\0').slice(0, -1);
}

export interface Revision extends Tree {
  readonly hash: string;
}

/** Undefined if git knows no such revision here. */
export function findRevision(name: string): Revision | undefined {
  const { ok, output } = git('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{tree}`);
  if (!ok) return undefined;
  const hash = output.trim();
  return {
    hash,
    prefix: `${name}:`,
    read(file: string): string | undefined {
      const blob = git('cat-file', '--filters', `${hash}:./${file.replaceAll('\\', '/')}`);
      return blob.ok ? blob.output : undefined;
    },
  };
}

export function hasPath({ hash }: Revision, path: string): boolean {
  return git('ls-tree', hash, '--', path).output !== '';
}

/** The commit at which two revisions went apart. */
export function mergeBase(one: string, other: string): Revision | undefined {
  const { ok, output } = git('merge-base', '--end-of-options', one, other);
  return ok ? findRevision(output.trim().slice(0, SHORT_HASH)) : undefined;
}

/** Each file that differs. Against the working tree, files that git does not track yet count. */
export function changedFiles(from: Revision, to: Revision | undefined, paths: readonly string[]): string[] {
  const revisions = to ? [from.hash, to.hash] : [from.hash];
  return [
    ...listed('diff', '--name-only', '--no-renames', '--relative', '-z', ...revisions, '--', ...paths),
    ...(to ? [] : listed('ls-files', '--others', '--exclude-standard', '-z', '--', ...paths)),
  ];
}

/** git's own comparison, line by line. */
export function lineDiff(before: string, after: string): string {
  return git('diff', '--no-index', '--no-ext-diff', '--no-color', '--', before, after).output;
}
