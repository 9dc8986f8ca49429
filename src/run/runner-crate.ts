import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'smol-toml';
import type { BuildResult, BuiltClass } from '../build/build-types.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { OutputWriter } from '../cache/writer.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { shardsOf } from '../emit/rust/crate/layout.ts';
import { libName, manifestText, type Table } from '../emit/rust/crate/manifests.ts';
import { emitBindings } from '../emit/rust/crate/vm.ts';
import { packagePath } from '../platform/package-files.ts';
import { projectPath } from '../platform/paths.ts';
import type { Project } from '../project/project.ts';
import type { Backend, HeadlessOptions } from './headless-project.ts';

const RUNNER_FOLDER = `${CACHE_FOLDER}/runner`;

/**
 * A runner is compiled more often than it runs for long. Higher levels and LTO take up to twice the time, and leave the
 * VM no faster. A panic must unwind, so that one in a game's node ends a single invocation.
 */
const PROFILE = { 'opt-level': 1, lto: 'off', debug: false, panic: 'unwind' };

/** The steps of cargo's that explain a wait, without their paths. */
const SLOW_STEP = /^(Compiling|Download|Updating|Blocking)[^(]*[^( ]/;

export interface RunnerBuild {
  /** Absent if cargo failed. */
  readonly executable?: string;
  /** Cargo has just made it. */
  readonly isNew: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

/** Brings a back end's runner up to date. Cargo is started only if a file that it was built from has changed. */
export async function buildRunner(
  project: Project,
  build: BuildResult,
  needed: readonly BuiltClass[],
  backend: Backend,
  options: HeadlessOptions,
): Promise<RunnerBuild> {
  const { config, gameNodes } = project;
  const { crateDir } = build;
  const { root } = config;
  const folder = join(root, RUNNER_FOLDER);
  const writer = new OutputWriter(root);
  const shards = linkedShards(project, build, backend === 'native' ? needed : []);
  for (const [path, text] of Object.entries(runnerFiles(project, crateDir, shards))) {
    writer.write(`${RUNNER_FOLDER}/${path}`, Buffer.from(text));
  }

  const output = join(folder, 'target/release', `runner-${backend}`);
  const executable = process.platform === 'win32' ? `${output}.exe` : output;
  const stamp = `${output}.stamp`;
  const crates = ['runtime', ...(gameNodes?.crates ?? []).map(({ directory }) => directory)];
  const manifests = [folder, join(folder, backend), ...crates.map((path) => join(crateDir, path))];
  if (backend === 'native') manifests.push(crateDir, ...shards.map((shard) => join(crateDir, shard.folder)));
  const inputs = [...manifests.map((path) => join(path, 'Cargo.toml')), ...sourcesOf(output, folder)];
  const [builtAt, before] = [modifiedAt(stamp), modifiedAt(executable)];
  if (before && builtAt && inputs.every((input) => (modifiedAt(input) ?? builtAt) < builtAt)) {
    return { executable, isNew: false, diagnostics: [] };
  }

  // Made before cargo reads anything, so that an edit during the build counts as newer.
  const startedAt = join(folder, `${backend}-${process.pid}.stamp`);
  const { runCargo } = await import('../cargo/cargo.ts');
  writeFileSync(startedAt, '');
  try {
    const args = [
      'build',
      '--release',
      '--manifest-path',
      join(folder, 'Cargo.toml'),
      '--target-dir',
      join(folder, 'target'),
    ];
    const cargo = await runCargo({
      args: [...args, '--package', `runner-${backend}`],
      cwd: root,
      signal: options.signal,
      onProgress(line): void {
        const text = SLOW_STEP.exec(line)?.[0];
        if (text) options.onProgress?.({ kind: 'cargo', text });
      },
    });
    if (!cargo.ok) {
      const { traceToSources } = await import('../cargo/rustc-origins.ts');
      const errors = cargo.diagnostics.filter(({ severity }) => severity === 'error');
      return { isNew: false, diagnostics: await traceToSources(errors, config, options, crateDir) };
    }
    // A project whose cargo config names a target gets its program elsewhere, and asks cargo every time.
    const [built = executable] = cargo.executables;
    if (built === executable) renameSync(startedAt, stamp);
    return { executable: built, isNew: modifiedAt(built) !== before, diagnostics: [] };
  } finally {
    rmSync(startedAt, { force: true });
  }
}

type Shard = { readonly package: string; readonly folder: string };

/**
 * The shards that the native runner links in place of the whole crate: those that hold a needed class, and those that
 * it linked before, so that runs of different classes do not undo each other's work. A small project has none.
 */
function linkedShards({ config }: Project, build: BuildResult, needed: readonly BuiltClass[]): Shard[] {
  const manifest = join(config.root, RUNNER_FOLDER, 'native/Cargo.toml');
  const before = existsSync(manifest) ? readFileSync(manifest, 'utf8') : '';
  const names = new Set(needed.map(({ name }) => name));
  const built = build.classes.filter(({ ok }) => ok);
  return shardsOf(config.rust.crateName, built, build.classes.length).filter(
    ({ folder, classes }) => before.includes(`/${folder}"`) || classes.some(({ name }) => names.has(name)),
  );
}

function nativeClassList(shards: readonly Shard[]): string {
  const lists = shards.map((shard) => `${libName(shard.package)}::headless_classes()`);
  const all = shards.length === 0 ? 'blueprints::classes()' : `[${lists.join(', ')}].into_iter().flatten().collect()`;
  return `pub fn all() -> Vec<pulsar_runtime::Definition<pulsar_runtime::headless::HeadlessHost>> {\n    ${all}\n}\n`;
}

/** A workspace of two programs, which share the compiled runtime and node crates. */
function runnerFiles(
  { config, gameNodes, nodes }: Project,
  crateDir: string,
  shards: readonly Shard[],
): Record<string, string> {
  const generated = `../../../${projectPath(config.root, crateDir)}`;
  const runtime = { 'pulsar-runtime': { path: `${generated}/runtime`, features: ['budget', 'headless'] } };
  const nodeCrates = (gameNodes?.crates ?? []).map((crate) => [
    crate.libName,
    { package: crate.package, path: `${generated}/${crate.directory}` },
  ]);
  const manifest = (backend: Backend, dependencies: Table): string =>
    manifestText({
      package: {
        name: `runner-${backend}`,
        version: '0.1.0',
        edition: '2024',
        'rust-version': '1.100',
        publish: false,
      },
      dependencies: { ...runtime, ...dependencies },
    });
  const runtimeManifest = parse(readFileSync(join(crateDir, 'runtime/Cargo.toml'), 'utf8'));
  const features = new Set((runtimeManifest.features as { default: string[] }).default);
  const typeNames = gameNodes?.library.dataTypes.map(([name]) => name) ?? [];
  const blueprints = { package: config.rust.crateName, path: generated, features: ['headless'] };
  const parts = shards.map((shard) => [
    shard.package,
    { path: `${generated}/${shard.folder}`, features: ['headless'] },
  ]);
  return {
    'Cargo.toml': manifestText({
      workspace: { members: ['native', 'vm'], resolver: '3' },
      profile: { release: PROFILE },
    }),
    'native/Cargo.toml': manifest('native', shards.length === 0 ? { blueprints } : Object.fromEntries(parts)),
    'native/src/classes.rs': nativeClassList(shards),
    'native/src/main.rs': readFileSync(packagePath('templates/runner/native.rs'), 'utf8'),
    'vm/Cargo.toml': manifest('vm', Object.fromEntries(nodeCrates)),
    'vm/src/main.rs': readFileSync(packagePath('templates/runner/vm.rs'), 'utf8'),
    'vm/src/bindings.rs': emitBindings(nodes, features, [], typeNames),
  };
}

/** The files that cargo says a program was built from, the game's path dependencies included. */
function sourcesOf(output: string, workspace: string): string[] {
  const list = `${output}.d`;
  if (!modifiedAt(list)) return [list];
  const [, ...paths] = readFileSync(list, 'utf8').match(/(?:\\ |\S)+/g) ?? [];
  return paths.map((path) => resolve(workspace, path.replaceAll('\\ ', ' ')));
}

function modifiedAt(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}
