import { parse, TomlError, type TomlTable, type TomlValue } from 'smol-toml';
import { joinPaths, parentPath, relativePath } from '../../diagnostics/paths.ts';

/*
 * The one reader of Cargo.toml files. Most commands must work without Rust, so they cannot ask cargo; this follows
 * cargo's rules instead, and tests hold it to `cargo metadata`. Folders that it gives are absolute, with `/`.
 */

const DEPENDENCY_KINDS = ['dependencies', 'build-dependencies', 'dev-dependencies'] as const;

export interface Dependency {
  readonly key: string;
  readonly kind: (typeof DEPENDENCY_KINDS)[number];
  /** The `[target.…]` table that it stands in, such as `cfg(unix)`. */
  readonly platform?: string;
  /** With what it inherits from the workspace written out. Its `path` is absolute. */
  readonly spec: TomlTable;
}

export interface ManifestFault {
  /** From the project's root. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly reason: string;
}

export function tableOf(value: TomlValue | undefined): TomlTable {
  return typeof value === 'object' && !Array.isArray(value) ? (value as TomlTable) : {};
}

export function textOf(value: TomlValue | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function textsOf(value: TomlValue | undefined): string[] {
  return Array.isArray(value) ? value.filter((entry) => typeof entry === 'string') : [];
}

export function isUnder(path: string, folder: string): boolean {
  return `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** A dependency as a table, with its `path` made absolute. */
export function specOf(value: TomlValue | undefined, folder: string): TomlTable {
  const { default_features: oldSpelling, ...spec } =
    typeof value === 'string' ? tableOf({ version: value }) : tableOf(value);
  return {
    ...(oldSpelling !== undefined && { 'default-features': oldSpelling }),
    ...spec,
    ...(typeof spec.path === 'string' && { path: joinPaths(folder, spec.path) }),
  };
}

export class CargoManifests {
  /** What cargo would refuse. A broken manifest counts as missing. */
  readonly faults: ManifestFault[] = [];
  private readonly tables = new Map<string, TomlTable | undefined>();
  private readonly root: string;
  private readonly readFile: (path: string) => string | undefined;

  /** `readFile` takes a path from the root. */
  constructor(root: string, readFile: (path: string) => string | undefined) {
    this.root = joinPaths(root);
    this.readFile = readFile;
  }

  absolute(path: string): string {
    return joinPaths(this.root, path);
  }

  fromRoot(path: string): string {
    return relativePath(this.root, path);
  }

  /** Every manifest that has been asked for, whether or not it exists, from the root. */
  get files(): string[] {
    return [...this.tables.keys()].map((folder) => this.fileIn(folder));
  }

  read(folder: string): TomlTable | undefined {
    return this.tables.getOrInsertComputed(folder, () => {
      const file = this.fileIn(folder);
      const text = this.readFile(file);
      try {
        return text === undefined ? undefined : parse(text.replace(/^\uFEFF/, ''));
      } catch (error) {
        if (!(error instanceof TomlError)) throw error;
        this.faults.push({ file, line: error.line, column: error.column, reason: error.message.replace(/\n.*/s, '') });
        return undefined;
      }
    });
  }

  /** The root of the workspace that cargo puts a folder in. A package that is in none is its own root. */
  workspaceOf(folder: string): string {
    for (let above = folder; ; above = parentPath(above)) {
      const manifest = this.read(above);
      const pointer = textOf(tableOf(manifest?.package).workspace);
      if (pointer !== undefined) return joinPaths(above, pointer);
      if (manifest?.workspace && (above === folder || !this.excludes(above, folder))) return above;
      if (!/\/./.test(above)) return folder;
    }
  }

  /** A key of `[package]`, which may be inherited. */
  setting(folder: string, key: string): string | undefined {
    const value = tableOf(this.read(folder)?.package)[key];
    return textOf(tableOf(value).workspace ? this.inherited(folder, 'package', key) : value);
  }

  dependenciesOf(folder: string): Dependency[] {
    const manifest = this.read(folder) ?? {};
    const owners = [[undefined, manifest] as const, ...Object.entries(tableOf(manifest.target))];
    return DEPENDENCY_KINDS.flatMap((kind) =>
      owners.flatMap(([platform, tables]) => {
        const table = tableOf(tables)[kind] ?? tableOf(tables)[kind.replace('-', '_')];
        return Object.entries(tableOf(table)).map(([key, value]) => ({
          key,
          kind,
          platform,
          spec: this.resolve(folder, key, value),
        }));
      }),
    );
  }

  /** These crates, and those that they reach through the path dependencies that `follows` accepts. */
  reachedFrom(folders: Iterable<string>, follows: (folder: string, dependency: Dependency) => boolean): Set<string> {
    const reached = new Set(folders);
    // A set's iterator also visits what is added on the way.
    for (const folder of reached) {
      for (const dependency of this.dependenciesOf(folder)) {
        const path = textOf(dependency.spec.path);
        if (path !== undefined && follows(path, dependency)) reached.add(path);
      }
    }
    return reached;
  }

  /** Whether a workspace's `exclude` leaves a folder out. One under a member that is spelled out stays in. */
  excludes(workspace: string, folder: string): boolean {
    const table = tableOf(this.read(workspace)?.workspace);
    const covers = (key: string): boolean =>
      textsOf(table[key]).some((entry) => isUnder(folder, joinPaths(workspace, entry)));
    return covers('exclude') && !covers('members');
  }

  private resolve(folder: string, key: string, value: TomlValue): TomlTable {
    const { workspace: inherits, ...own } = specOf(value, folder);
    if (!inherits) return own;
    const shared = specOf(this.inherited(folder, 'dependencies', key), this.workspaceOf(folder));
    // Before edition 2024, a member cannot turn off the default features that the workspace leaves on.
    const isOverruled = shared['default-features'] !== false && Number(this.setting(folder, 'edition') ?? 0) < 2024;
    if (isOverruled) delete own['default-features'];
    return { ...shared, ...own, features: [...textsOf(shared.features), ...textsOf(own.features)] };
  }

  private inherited(folder: string, table: 'package' | 'dependencies', key: string): TomlValue | undefined {
    const value = tableOf(tableOf(this.read(this.workspaceOf(folder))?.workspace)[table])[key];
    if (value === undefined) {
      this.faults.push({ file: this.fileIn(folder), line: 1, column: 1, reason: `no workspace gives it \`${key}\`` });
    }
    return value;
  }

  private fileIn(folder: string): string {
    return this.fromRoot(joinPaths(folder, 'Cargo.toml'));
  }
}
