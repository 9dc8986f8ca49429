import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { systemReason, UsageError, UserError } from '../../platform/errors.ts';

export function outputKind(file: string): 'html' | 'svg' {
  const kind = extname(file).slice(1).toLowerCase();
  if (kind === 'html' || kind === 'svg') return kind;
  throw new UsageError(`--out needs a file name that ends in .html or .svg, not \`${file}\`.`);
}

/** A failure or Ctrl-C leaves the old file as it was. */
export async function writeOutput(file: string, content: Iterable<string>, signal: AbortSignal): Promise<void> {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(temporary, content, { signal });
    await rename(temporary, file);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw error instanceof Error && 'syscall' in error
      ? new UserError(`Cannot write ${file}: ${systemReason(error)}.`)
      : error;
  }
}
