import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { cargoFailed, rustcWarning } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, type Place } from '../diagnostics/diagnostic.ts';
import { projectPath } from '../platform/paths.ts';

interface Span {
  file_name: string;
  line_start: number;
  column_start: number;
  is_primary: boolean;
  label: string | null;
  expansion: { span: Span } | null;
}

interface RustcMessage {
  level: string;
  message: string;
  code: { code: string } | null;
  spans: Span[];
  children: RustcMessage[];
}

/** One of rustc's messages about the package of this manifest. A summary such as "aborting due to…" gives none. */
export function diagnosticsOf(report: RustcMessage, manifest: string, root: string): Diagnostic[] {
  const primary = report.spans.find((span) => span.is_primary);
  const isError = report.level.startsWith('error');
  const isSummary = !primary && (!isError || report.message.startsWith('aborting due to'));
  if (isSummary) return [];
  const code = report.code ? ` (${report.code.code})` : '';
  const text = `rustc${code}: ${report.message}${primary?.label ? `: ${primary.label}` : ''}`;
  const found = diagnose(
    isError ? cargoFailed : rustcWarning,
    primary ? placeOf(primary, dirname(manifest), root) : {},
    text,
  );
  const notes = report.children.map(({ message }) => message).join('\n');
  return [notes ? { ...found, help: notes } : found];
}

/** Rustc names files from the workspace's root, which is the package's folder or one above it. */
function placeOf(innermost: Span, packageFolder: string, root: string): Place {
  let span = innermost;
  while (span.expansion) span = span.expansion.span;
  let folder = packageFolder;
  while (!existsSync(resolve(folder, span.file_name)) && folder !== dirname(folder)) folder = dirname(folder);
  return { file: projectPath(root, resolve(folder, span.file_name)), line: span.line_start, column: span.column_start };
}
