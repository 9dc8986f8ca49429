import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { whichCommand } from 'which-command';
import { cargoFailed } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, hasErrors } from '../diagnostics/diagnostic.ts';
import { UserError } from '../platform/errors.ts';
import { diagnosticsOf } from './rustc-messages.ts';

/** Cargo right-aligns a verb before each step: `   Compiling door v0.1.0`. */
const STATUS_LINE = /^ +[A-Z][a-z]+ /;

/** How long cargo's processes get to end by themselves, before they are killed. */
const GRACE_MS = 2000;

export interface CargoOptions {
  /** Cargo looks for its config, and rustup for the toolchain, from here upwards. */
  readonly cwd: string;
  /** The files of diagnostics are relative to this. */
  readonly root: string;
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

/** The part of `cargo metadata` that we read. */
export interface CargoMetadata {
  readonly packages: readonly {
    readonly id: string;
    readonly name: string;
    readonly version: string;
    readonly source: string | null;
    readonly manifest_path: string;
    readonly targets: readonly { readonly kind: readonly string[] }[];
  }[];
  readonly resolve: {
    readonly nodes: readonly {
      readonly id: string;
      readonly features: readonly string[];
      readonly deps: readonly { readonly pkg: string; readonly dep_kinds: readonly { kind: string | null }[] }[];
    }[];
  };
}

export async function cargoBuild(args: readonly string[], options: CargoOptions): Promise<CargoResult> {
  const diagnostics: Diagnostic[] = [];
  const executables: string[] = [];
  const failure = await runCargo(['build', '--message-format=json', '--color=never', ...args], options, (line) => {
    // A procedural macro may print anything here.
    if (!line.startsWith('{"reason"')) return;
    const { reason, message, executable, manifest_path: manifest } = JSON.parse(line);
    if (reason === 'compiler-artifact' && executable) executables.push(executable);
    if (reason === 'compiler-message') diagnostics.push(...diagnosticsOf(message, manifest, options.root));
  });
  if (failure && !hasErrors(diagnostics)) diagnostics.push(failure);
  return { ok: !failure, diagnostics, executables };
}

export async function cargoMetadata(
  args: readonly string[],
  options: CargoOptions,
): Promise<CargoMetadata | Diagnostic> {
  let json = '';
  const failure = await runCargo(['metadata', '--format-version=1', '--color=never', ...args], options, (line) => {
    json = line;
  });
  return failure ?? JSON.parse(json);
}

/** Gives cargo's own complaint if it fails. */
async function runCargo(
  args: readonly string[],
  { cwd, signal, onProgress }: CargoOptions,
  onOutput: (line: string) => void,
): Promise<Diagnostic | undefined> {
  // Windows hands a program that it cannot find to the shell, whose failure looks like any other.
  const program = await whichCommand('cargo');
  if (program === undefined) {
    throw new UserError(
      'This command needs cargo, which was not found on the PATH. Install Rust from https://rustup.rs.',
    );
  }
  signal?.throwIfAborted();
  const cargo = execa(program, args, {
    cwd,
    stdin: 'ignore',
    buffer: false,
    reject: false,
    cancelSignal: signal,
    killDescendants: true,
    forceKillAfterDelay: GRACE_MS,
  });
  const standDown = guardProcessGroup(cargo.pid);

  const ownReport: string[] = [];
  createInterface({ input: cargo.stdout }).on('line', onOutput);
  createInterface({ input: cargo.stderr }).on('line', (line) => {
    if (STATUS_LINE.test(line)) onProgress?.(line.trim());
    else if (line.startsWith('error') || ownReport.length > 0) ownReport.push(line);
  });
  const { failed, shortMessage, isCanceled } = await cargo;
  if (isCanceled) cargo.kill('SIGKILL');
  await standDown();
  signal?.throwIfAborted();
  const report = ownReport.join('\n').replace(/^error: /, '') || shortMessage;
  return failed ? diagnose(cargoFailed, {}, `cargo: ${report}`) : undefined;
}

/**
 * No code of ours runs once we are killed outright. So a shell waits on a pipe from us, and kills the group if the pipe
 * closes before we say that all is well. On Windows, Node's job object and cargo's own do the same.
 */
function guardProcessGroup(leader: number | undefined): () => Promise<unknown> {
  if (process.platform === 'win32' || leader === undefined) return async () => {};
  const guard = execa('/bin/sh', ['-c', `read -r line || kill -s KILL -- -${leader}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    reject: false,
  });
  return () => {
    guard.stdin.end('\n');
    return guard;
  };
}
