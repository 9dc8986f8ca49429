import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CONFIG_FILES } from '../config/config.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { printable } from '../diagnostics/printable.ts';
import { messageOf, UserError } from '../platform/errors.ts';
import { packageVersion } from '../platform/package-files.ts';
import { absolutePath, projectPath } from '../platform/paths.ts';

const PROJECT_FILES = [...CONFIG_FILES, 'Pulsar.toml', 'Cargo.toml', 'package.json', '.gitignore'];

/** One line on stdout. */
export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** For a person, on stderr. Their files are relative to `root`. */
export async function printDiagnostics(diagnostics: readonly Diagnostic[], root: string): Promise<void> {
  if (diagnostics.length === 0) return;
  const { renderPretty } = await import('../diagnostics/render-pretty.ts');
  const readFile = (file: string): string | undefined => {
    try {
      return readFileSync(resolve(root, file), 'utf8');
    } catch {
      return undefined;
    }
  };
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const color = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stderr.isTTY && process.stderr.hasColors());
  process.stderr.write(renderPretty(diagnostics, { readFile, color }));
}

/** For a CI system, on stdout. Such systems want paths from the repository's root. */
export async function printForCi(
  diagnostics: readonly Diagnostic[],
  root: string,
  format: 'github' | 'sarif',
): Promise<void> {
  let top = root;
  while (!existsSync(`${top}/.git`) && top !== dirname(top)) top = dirname(top);
  const prefix = existsSync(`${top}/.git`) ? projectPath(top, root) : undefined;
  process.stdout.write(
    format === 'github'
      ? (await import('../diagnostics/render-github.ts')).renderGithub(diagnostics, { prefix })
      : (await import('../diagnostics/render-sarif.ts')).renderSarif(diagnostics, {
          prefix,
          version: packageVersion(),
          projectFile: PROJECT_FILES.find((file) => existsSync(absolutePath(root, file))),
        }),
  );
}

/** What stopped a command or a rebuild. A machine's format still gets its one result. */
export async function printFailure(error: unknown, format: string, command?: string): Promise<void> {
  const message = messageOf(error);
  const { root = '.', diagnostics = [] } = (error instanceof UserError && error.details) || {};
  await printDiagnostics(diagnostics, root);
  process.stderr.write(`error: ${message.split('\n').map(printable).join('\n')}\n`);
  if (format === 'json') {
    const nothing = command === 'test' ? { tests: [] } : { compiled: [], cached: 0, written: [], removed: [], ms: 0 };
    printJson({ ok: false, ...nothing, diagnostics, error: message });
  } else if ((format === 'github' || format === 'sarif') && diagnostics.length > 0) {
    await printForCi(diagnostics, root, format);
  }
}
