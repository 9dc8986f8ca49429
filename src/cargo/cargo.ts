import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, execaSync } from 'execa';
import { cargoFailed, rustcWarning } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, hasErrors, type Place } from '../diagnostics/diagnostic.ts';
import { UserError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';

/** How long cargo's processes get to end by themselves, before they are killed. */
const GRACE_MS = 2000;
const POLL_MS = 10;
/** Cargo right-aligns a verb before each step: `   Compiling door v0.1.0`. */
const STATUS_LINE = /^ +[A-Z][a-z]+ /;

export interface CargoOptions {
  /** From the subcommand on: `['build', '--release']`. */
  readonly args: readonly string[];
  /** The files of diagnostics are relative to this. */
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Aborting stops cargo and all that it started, and then rejects. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (text: string) => void;
}

export interface CargoResult {
  readonly ok: boolean;
  readonly diagnostics: Diagnostic[];
  /** Absolute. */
  readonly executables: string[];
}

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

export async function runCargo({ args, cwd, env, signal, onProgress }: CargoOptions): Promise<CargoResult> {
  signal?.throwIfAborted();
  const [subcommand = 'build', ...rest] = args;
  const cargo = execa('cargo', [subcommand, '--message-format=json', '--color=never', ...rest], {
    cwd,
    env,
    stdin: 'ignore',
    buffer: false,
    reject: false,
    // Its own process group, so that one signal reaches every rustc.
    detached: process.platform !== 'win32',
  });
  const { pid } = cargo;
  if (pid === undefined) {
    const cause = (await cargo).code === 'ENOENT' ? 'was not found on the PATH' : 'could not be started';
    throw new UserError(`This command needs cargo, which ${cause}. Install Rust from https://rustup.rs.`);
  }
  let stopped: Promise<void> | undefined;
  const stop = (): void => {
    stopped = stopTree(pid);
  };
  const kill = (): boolean => signalTree(pid, 'SIGKILL');
  signal?.addEventListener('abort', stop);
  process.once('exit', kill);

  const diagnostics: Diagnostic[] = [];
  const executables: string[] = [];
  const ownReport: string[] = [];
  createInterface({ input: cargo.stdout }).on('line', (line) => {
    // A procedural macro may print anything here.
    if (!line.startsWith('{"reason"')) return;
    const { reason, message, executable, manifest_path: manifest } = JSON.parse(line);
    if (reason === 'compiler-artifact' && executable) executables.push(executable);
    if (reason === 'compiler-message') diagnostics.push(...diagnosticOf(message, dirname(manifest), cwd));
  });
  createInterface({ input: cargo.stderr }).on('line', (line) => {
    if (line.startsWith('error') || (ownReport.length > 0 && !STATUS_LINE.test(line))) ownReport.push(line);
    else if (STATUS_LINE.test(line)) onProgress?.(line.trim());
  });
  const { failed, exitCode } = await cargo;
  signal?.removeEventListener('abort', stop);
  await stopped;
  process.off('exit', kill);
  signal?.throwIfAborted();

  if (failed && !hasErrors(diagnostics)) {
    const report = ownReport.join('\n').replace(/^error: /, '') || `it ended with status ${exitCode}`;
    diagnostics.push(diagnose(cargoFailed, {}, `cargo: ${report}`));
  }
  return { ok: !failed, diagnostics, executables };
}

function diagnosticOf(report: RustcMessage, packageFolder: string, cwd: string): Diagnostic[] {
  const primary = report.spans.find((span) => span.is_primary);
  const isError = report.level.startsWith('error');
  const isSummary = !primary && (!isError || report.message.startsWith('aborting due to'));
  if (isSummary) return [];
  const code = report.code ? ` (${report.code.code})` : '';
  const text = `rustc${code}: ${report.message}${primary?.label ? `: ${primary.label}` : ''}`;
  const found = diagnose(
    isError ? cargoFailed : rustcWarning,
    primary ? placeOf(primary, packageFolder, cwd) : {},
    text,
  );
  const notes = report.children.map(({ message }) => message).join('\n');
  return [notes ? { ...found, help: notes } : found];
}

/** Rustc names files from the workspace's root, which is the package's folder or one above it. */
function placeOf(innermost: Span, packageFolder: string, cwd: string): Place {
  let span = innermost;
  while (span.expansion) span = span.expansion.span;
  let folder = packageFolder;
  while (!existsSync(resolve(folder, span.file_name)) && folder !== dirname(folder)) folder = dirname(folder);
  return { file: projectPath(cwd, resolve(folder, span.file_name)), line: span.line_start, column: span.column_start };
}

async function stopTree(pid: number): Promise<void> {
  signalTree(pid, 'SIGTERM');
  for (let waited = 0; waited < GRACE_MS && signalTree(pid, 0); waited += POLL_MS) await sleep(POLL_MS);
  signalTree(pid, 'SIGKILL');
}

/** Says whether any process of the tree was left. */
function signalTree(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    if (process.platform !== 'win32') return process.kill(-pid, signal);
    execaSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    return false;
  } catch {
    return false;
  }
}
