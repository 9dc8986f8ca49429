import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { TomlTable } from 'smol-toml';
import type { CargoConfig } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { joinPaths, parentPath } from '../diagnostics/paths.ts';
import { manifestText, type Table } from '../emit/rust/crate/manifests.ts';
import { isUnder } from '../nodes/rust/cargo-manifests.ts';
import { featuresOf, manifestText as standInText } from '../nodes/rust/manifest.ts';
import { type CargoMetadata, type CargoOptions, cargoMetadata } from './cargo.ts';
import type { Game } from './game.ts';
import { textIn, writeFiles } from './write-files.ts';

/*
 * `run` and `test` cannot add a program to the game's workspace, so they build in one beside it, in the cache. For the
 * code to be the game's, that workspace gets the game's lock file, patches and features.
 */

/**
 * Starts a workspace's lock file from the game's. Cargo then drops the crates that it does not need, and adds those that
 * the game lacks. That can take the network, so the copy is made again only when the game's lock file has changed, or
 * what these crates ask for.
 */
export function seedLockFile(folder: string, game: Game, crates: Iterable<string>): void {
  const lock = game.workspace && textIn(`${game.workspace}/Cargo.lock`);
  const { manifests } = game;
  const reached = manifests.reachedFrom(crates, (_, { kind }) => kind !== 'dev-dependencies');
  const wants = [...reached].flatMap((crate) => manifests.dependenciesOf(crate)).filter(({ spec }) => !spec.path);
  const seed = hash('sha1', JSON.stringify([lock, game.overrides, wants]));
  if (textIn(join(folder, 'Cargo.lock.seed')) === seed) return;
  rmSync(join(folder, 'Cargo.lock'), { force: true });
  writeFiles(folder, { ...(lock && { 'Cargo.lock': lock }), 'Cargo.lock.seed': seed });
}

/** Those of the config's arguments that say where crates come from, and those that choose features. */
export function sortArguments({ args = [], features = [] }: CargoConfig): { general: string[]; features: string[] } {
  const { values } = parseArgs({
    args: [...args],
    strict: false,
    options: { features: { type: 'string', short: 'F', multiple: true }, config: { type: 'string', multiple: true } },
  });
  const switches = (...names: string[]): string[] => names.filter((name) => values[name]).map((name) => `--${name}`);
  return {
    general: [
      ...(values.offline || values.frozen ? ['--offline'] : []),
      ...(values.config ?? []).map((setting) => `--config=${setting}`),
    ],
    features: [
      ...[...features, ...(values.features ?? [])].map((list) => `--features=${list}`),
      ...switches('no-default-features', 'all-features'),
    ],
  };
}

/**
 * Asks cargo which features the game turns on in the crates that generated code uses, and gives dependencies that turn
 * on the same. `crateDir` is our copy of the generated crate.
 *
 * The game's own workspace cannot be asked: its generated crate may be missing or stale, and cargo would rewrite its lock
 * file. So each crate on the way to the generated one gets a stand-in in `folder`, a bare manifest that leads to our copy.
 */
export async function sharedDependencies(
  game: Game,
  config: CargoConfig,
  { folder, crateDir }: { readonly folder: string; readonly crateDir: string },
  options: CargoOptions,
): Promise<{ dependencies: Table } | Diagnostic> {
  const { manifests, generated } = game;
  const users = new Set(game.reachedFrom(game.packages).filter((crate) => game.usesGenerated(crate)));
  const built = game.packages.filter((crate) => users.has(crate));
  // A game that does not depend on the generated crate itself, such as a lone nodes crate, adds no features to it.
  const specs = [...users].flatMap((crate) => manifests.dependenciesOf(crate));
  if (built.length === 0 || !specs.some(({ spec }) => spec.path === generated)) return { dependencies: {} };

  // A stand-in under the workspace's folder would be a member, and cargo would count it as built.
  const placeOf = (crate: string): string =>
    joinPaths(folder, built.includes(crate) ? 'workspace' : 'others', manifests.setting(crate, 'name') ?? '');
  const redirect = (path: string): string => {
    if (isUnder(path, generated)) return joinPaths(crateDir, `.${path.slice(generated.length)}`);
    return users.has(path) ? placeOf(path) : path;
  };
  for (const crate of users) {
    const dependencies = manifests.dependenciesOf(crate).filter(({ kind }) => kind === 'dependencies');
    const text = standInText({
      name: manifests.setting(crate, 'name') ?? '',
      version: manifests.setting(crate, 'version') ?? '0.0.0',
      edition: '2021',
      libFile: 'lib.rs',
      buildScript: null,
      features: featuresOf(manifests.read(crate)),
      dependencies: dependencies.map(({ spec, ...rest }) => ({
        ...rest,
        spec: typeof spec.path === 'string' ? { ...spec, path: redirect(spec.path) } : spec,
      })),
    });
    writeFiles(placeOf(crate), { 'Cargo.toml': text, 'lib.rs': '' });
  }

  const workspace = joinPaths(folder, 'workspace');
  const members = built.map((crate) => manifests.setting(crate, 'name'));
  writeFiles(workspace, { 'Cargo.toml': manifestText({ workspace: { members, resolver: '3' }, ...game.overrides }) });
  seedLockFile(workspace, game, [...built.map(placeOf), ...game.linkedCrates()]);
  const { general, features } = sortArguments(config);
  const args = [`--manifest-path=${workspace}/Cargo.toml`, '--filter-platform=host-tuple', ...general, ...features];
  const metadata = await cargoMetadata(args, options);
  return 'packages' in metadata ? { dependencies: pinnedDependencies(metadata, joinPaths(crateDir)) } : metadata;
}

function pinnedDependencies({ packages, resolve }: CargoMetadata, crateDir: string): Table {
  const folderOf = (manifest: string): string => parentPath(joinPaths(manifest));
  const linkable = packages.filter(({ targets }) => !targets.some(({ kind }) => kind.includes('proc-macro')));
  const ours = new Set(linkable.filter((it) => isUnder(folderOf(it.manifest_path), crateDir)).map(({ id }) => id));
  const ids = new Set(linkable.map(({ id }) => id));
  const nodes = new Map(resolve.nodes.map((node) => [node.id, node]));
  const used = new Set(ours);
  // A set's iterator also visits what is added on the way.
  for (const id of used) {
    for (const { pkg, dep_kinds: kinds } of nodes.get(id)?.deps ?? []) {
      if (ids.has(pkg) && kinds.some(({ kind }) => kind === null)) used.add(pkg);
    }
  }
  const pins = linkable.flatMap(({ id, name, version, source, manifest_path: manifest }) => {
    const features = nodes.get(id)?.features ?? [];
    if (!used.has(id) || ours.has(id) || features.length === 0) return [];
    const origin = source === null ? { path: folderOf(manifest) } : originOf(source);
    return {
      package: name,
      version: `=${version.replace(/\+.*/, '')}`,
      ...origin,
      'default-features': false,
      features,
    };
  });
  return Object.fromEntries(pins.map((pin, index) => [`as-in-the-game-${index}`, pin]));
}

/** How a manifest names a source that cargo calls `git+<url>?branch=main#<commit>`, `registry+<url>` or `sparse+<url>`. */
function originOf(source: string): TomlTable {
  if (!source.startsWith('git+')) return { 'registry-index': source.replace(/^registry\+/, '') };
  const url = new URL(source.slice('git+'.length));
  return { git: url.href.replace(/[?#].*/, ''), ...Object.fromEntries(url.searchParams) };
}
