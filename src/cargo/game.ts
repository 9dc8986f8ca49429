import { existsSync } from 'node:fs';
import type { TomlTable } from 'smol-toml';
import type { Config } from '../config/types.ts';
import { parentPath } from '../diagnostics/paths.ts';
import { type CargoManifests, isUnder, specOf, tableOf, textOf } from '../nodes/rust/cargo-manifests.ts';
import { listedIn, membersOf, openManifests, workspaceWith } from './workspace.ts';

/** The game's own Rust, as its manifests describe it. Folders are absolute, with `/`. */
export class Game {
  readonly manifests: CargoManifests;
  /** The folder of the generated crate that the game depends on. It may not have been written yet. */
  readonly generated: string;
  /** The folder whose `Cargo.toml` has the game's profiles and patches, if the project has any Rust of its own. */
  readonly workspace: string | undefined;
  /** The crates that `cargo build` would build. */
  readonly packages: readonly string[];
  /** Where the game's developer runs cargo, which decides the `.cargo/config.toml` and the toolchain that apply. */
  readonly cwd: string;
  private readonly nodeCrates: readonly string[];

  constructor({ root, cargo, rust, nodes }: Config) {
    const manifests = openManifests(root);
    const top = manifests.absolute('.');
    this.manifests = manifests;
    this.generated = manifests.absolute(rust.outDir);
    this.nodeCrates = nodes.map((folder) => manifests.absolute(folder));

    const named = cargo.manifestPath === undefined ? undefined : parentPath(manifests.absolute(cargo.manifestPath));
    const start =
      named ??
      workspaceWith(manifests, this.generated) ??
      [top, ...this.nodeCrates].find((folder) => manifests.read(folder));
    this.workspace = start && manifests.workspaceOf(start);
    this.packages = start ? this.packagesAt(start, named && cargo.package) : [];
    const [chosen] = named && cargo.package ? this.packages : [];
    this.cwd = chosen && existsSync(`${chosen}/.cargo`) ? chosen : (named ?? top);
  }

  /** Whether any of the game's Rust is linked with generated code. An engine project's own crate is not. */
  get isLinked(): boolean {
    return this.nodeCrates.length > 0 || this.packages.some((crate) => this.usesGenerated(crate));
  }

  /** Whether a crate depends on one of the generated crates, directly or through others. */
  usesGenerated(crate: string): boolean {
    return this.reachedFrom([crate])
      .flatMap((reached) => this.manifests.dependenciesOf(reached))
      .some(({ kind, spec }) => kind === 'dependencies' && isUnder(textOf(spec.path) ?? '', this.generated));
  }

  /** The workspace's `[patch]` and `[replace]`, with absolute paths. */
  get overrides(): { patch?: Record<string, TomlTable>; replace?: TomlTable } {
    const { workspace = '.' } = this;
    const { patch, replace } = this.rootManifest;
    const specsOf = (table: TomlTable[string] | undefined): TomlTable =>
      Object.fromEntries(Object.entries(tableOf(table)).map(([name, value]) => [name, specOf(value, workspace)]));
    const patches = Object.entries(tableOf(patch)).map(([source, table]) => [source, specsOf(table)]);
    // Cargo refuses a manifest that has both tables, even if one is empty.
    return replace ? { replace: specsOf(replace) } : { patch: Object.fromEntries(patches) };
  }

  get rootManifest(): TomlTable {
    return (this.workspace && this.manifests.read(this.workspace)) || {};
  }

  /** The game's crates whose code graphs can call: its node crates, its patches, and what those depend on by path. */
  linkedCrates(): string[] {
    const { patch = {}, replace = {} } = this.overrides;
    const specs = [replace, ...Object.values(patch)].flatMap((table) => Object.values(table));
    const patched = specs.flatMap((spec) => textOf(tableOf(spec).path) ?? []);
    return this.reachedFrom([...this.nodeCrates, ...patched]);
  }

  /** These crates and those that they are built from, apart from the generated ones. */
  reachedFrom(folders: readonly string[]): string[] {
    const isOwn = (folder: string): boolean => !isUnder(folder, this.generated);
    const reached = this.manifests.reachedFrom(
      folders.filter(isOwn),
      (folder, { kind }) => kind !== 'dev-dependencies' && isOwn(folder),
    );
    return [...reached];
  }

  private packagesAt(folder: string, name: string | undefined): string[] {
    const { manifests } = this;
    const workspace = manifests.workspaceOf(folder);
    const isOwn = (member: string): boolean => !isUnder(member, this.generated);
    const members = (): string[] => [...membersOf(manifests, workspace, this.generated)].filter(isOwn);
    if (name) return members().filter((member) => manifests.setting(member, 'name') === name);
    const defaults = folder === workspace ? listedIn(manifests, workspace, 'default-members') : [];
    if (defaults.length > 0) return defaults.filter(isOwn);
    return manifests.read(folder)?.package ? [folder] : members();
  }
}
