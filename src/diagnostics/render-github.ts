import { describeInFull } from './describe-place.ts';
import type { Diagnostic } from './diagnostic.ts';
import { joinPaths } from './paths.ts';
import { printable } from './printable.ts';

export interface RepositoryPaths {
  /** The project's folder within the repository, with `/`, since CI systems want paths from the repository's root. */
  readonly prefix?: string | undefined;
}

/** A library beside the project is named with `..`, which CI systems do not resolve. */
export function repositoryPath(file: string, { prefix = '.' }: RepositoryPaths): string {
  return joinPaths(prefix, file);
}

/** GitHub Actions workflow commands, one a line, which become annotations on a pull request. */
export function renderGithub(diagnostics: readonly Diagnostic[], paths: RepositoryPaths = {}): string {
  return diagnostics
    .map((diagnostic) => {
      const { severity, code, file, line, column } = diagnostic;
      const properties = Object.entries({ file: file && repositoryPath(file, paths), line, col: column, title: code })
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => `${key}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`);
      const text = describeInFull(diagnostic).map(printable).join('\n');
      return `::${severity} ${properties.join(',')}::${text.replace(/[%\n]/g, encodeURIComponent)}\n`;
    })
    .join('');
}
