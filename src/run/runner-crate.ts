import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import type { BuildResult, BuiltClass } from '../build/build-types.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import type { Game } from '../cargo/game.ts';
import { textIn } from '../cargo/write-files.ts';
import { shardsOf } from '../emit/rust/crate/layout.ts';
import { libName, manifestText, type Table } from '../emit/rust/crate/manifests.ts';
import { emitBindings } from '../emit/rust/crate/vm.ts';
import { tableOf, textsOf } from '../nodes/rust/cargo-manifests.ts';
import { packagePath } from '../platform/package-files.ts';
import { projectPath } from '../platform/paths.ts';
import type { Project } from '../project/project.ts';
import type { Backend } from './headless-project.ts';

export const RUNNER_FOLDER = `${CACHE_FOLDER}/runner`;
export const RUNNER_PROFILE = 'headless';

/**
 * What the runner changes in the profile that the game ships with. A runner is compiled often and seldom runs for long:
 * higher levels and LTO take up to twice the time, and leave the VM no faster. A panic must unwind, so that one in a
 * game's node ends a single invocation.
 */
const PROFILE = { 'opt-level': 1, lto: 'off', 'codegen-units': 16, debug: false, incremental: false, panic: 'unwind' };

interface GameSettings {
  readonly game: Game;
  /** Present if the game's Rust is linked with ours. These dependencies turn on the game's features. */
  readonly shared: { readonly dependencies: Table } | undefined;
}

type Shard = { readonly package: string; readonly folder: string };

/**
 * The shards that the native runner links in place of the whole crate: those that hold a needed class, and those that
 * it linked before, so that runs of different classes do not undo each other's work. A small project has none.
 */
export function linkedShards({ config }: Project, build: BuildResult, needed: readonly BuiltClass[]): Shard[] {
  const before = textIn(join(config.root, RUNNER_FOLDER, 'native/Cargo.toml')) ?? '';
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
export function runnerFiles(
  { config, gameNodes, nodes }: Project,
  crateDir: string,
  shards: readonly Shard[],
  { game, shared }: GameSettings,
): Record<string, string> {
  const generated = `../../../${projectPath(config.root, crateDir)}`;
  const runtime = { 'pulsar-runtime': { path: `${generated}/runtime`, features: ['headless'] } };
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
      dependencies: { ...runtime, ...dependencies, ...shared?.dependencies },
    });
  const runtimeManifest = parse(readFileSync(join(crateDir, 'runtime/Cargo.toml'), 'utf8'));
  const features = new Set(textsOf(tableOf(runtimeManifest.features).default));
  const typeNames = gameNodes?.library.dataTypes.map(([name]) => name) ?? [];
  const blueprints = { package: config.rust.crateName, path: generated, features: ['headless'] };
  const parts = shards.map((shard) => [
    shard.package,
    { path: `${generated}/${shard.folder}`, features: ['headless'] },
  ]);
  return {
    'Cargo.toml': manifestText({
      workspace: { members: ['native', 'vm'], resolver: '3' },
      profile: {
        ...tableOf(game.rootManifest.profile),
        [RUNNER_PROFILE]: { inherits: config.cargo.profile ?? 'release', ...PROFILE },
      },
      ...(shared && game.overrides),
    }),
    'native/Cargo.toml': manifest('native', shards.length === 0 ? { blueprints } : Object.fromEntries(parts)),
    'native/src/classes.rs': nativeClassList(shards),
    'native/src/main.rs': readFileSync(packagePath('templates/runner/native.rs'), 'utf8'),
    'vm/Cargo.toml': manifest('vm', Object.fromEntries(nodeCrates)),
    'vm/src/main.rs': readFileSync(packagePath('templates/runner/vm.rs'), 'utf8'),
    'vm/src/bindings.rs': emitBindings(nodes, features, [], typeNames),
  };
}
