import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { systemReason, UsageError, UserError } from '../../platform/errors.ts';
import { PendingFile } from '../../platform/pending-file.ts';

export function outputKind(file: string): 'html' | 'svg' {
  const kind = extname(file).slice(1).toLowerCase();
  if (kind === 'html' || kind === 'svg') return kind;
  throw new UsageError(`--out needs a file name that ends in .html or .svg, not \`${file}\`.`);
}

/** A failure or Ctrl-C leaves the old file as it was. */
export async function writeOutput(file: string, content: Iterable<string>, signal: AbortSignal): Promise<void> {
  using pending = new PendingFile(file);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(pending.path, content, { signal });
    pending.commit();
  } catch (error) {
    throw error instanceof Error && 'syscall' in error
      ? new UserError(`Cannot write ${file}: ${systemReason(error)}.`)
      : error;
  }
}
