import { parse, stringify, TomlError, type TomlTable, type TomlValue } from 'smol-toml';
import { UNREADABLE_NODE_CRATE } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { joinPaths, parentPath } from '../../diagnostics/paths.ts';
import type { ReadFile } from './modules.ts';

/** What a nodes crate's Cargo.toml says, with what it inherits from its workspace written out. */
export interface Manifest {
  readonly folder: string;
  readonly name: string;
  readonly libName: string;
  readonly libFile: string;
  readonly buildScript: string | null;
  readonly version: string;
  readonly edition: string;
  readonly dependencies: readonly Dependency[];
  readonly features: Readonly<Record<string, readonly string[]>>;
}

export interface Dependency {
  readonly key: string;
  /** The keys of its table: `['dependencies']`, or `['target', 'cfg(unix)', 'build-dependencies']`. */
  readonly section: readonly string[];
  /** Its `path`, if it has one, is relative to the project root. */
  readonly spec: TomlTable;
}

/** How far above the project root a workspace is looked for. */
const MAX_FOLDERS_ABOVE_ROOT = 8;

export const rustNameOf = (crate: string): string => crate.replaceAll('-', '_');

function tableOf(value: TomlValue | undefined): TomlTable {
  return typeof value === 'object' && !Array.isArray(value) ? (value as TomlTable) : {};
}

function textOf(value: TomlValue | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function textsOf(value: TomlValue | undefined): string[] {
  return Array.isArray(value) ? value.flatMap((entry) => textOf(entry) ?? []) : [];
}

export function readManifest(folder: string, readFile: ReadFile, diagnostics: Diagnostic[]): Manifest | undefined {
  const file = joinPaths(folder, 'Cargo.toml');
  const before = diagnostics.length;
  const refuse = (reason: string, place = { file, line: 1, column: 1 }): undefined => {
    diagnostics.push(diagnose(UNREADABLE_NODE_CRATE, place, folder || '.', reason));
  };
  const readToml = (path: string): TomlTable | undefined => {
    const text = readFile(path);
    try {
      return text === undefined ? undefined : parse(text.replace(/^\uFEFF/, ''));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      return refuse(error.message.split('\n')[0]!, { file: path, line: error.line, column: error.column });
    }
  };

  const toml = readToml(file);
  if (!toml) return diagnostics.length > before ? undefined : refuse('it has no Cargo.toml');
  const package_ = tableOf(toml.package);
  const name = textOf(package_.name);
  const lib = tableOf(toml.lib);
  const libName = textOf(lib.name) ?? rustNameOf(name ?? '');
  if (name === undefined) return refuse('its Cargo.toml names no package');
  if (!/^[\p{L}_][\p{L}\p{N}_-]*$/u.test(name) || !/^[\p{L}\p{N}_]+$/u.test(libName)) {
    return refuse('the name of its package or library is not one that cargo accepts');
  }

  let workspace: Workspace | undefined;
  const inherited = (table: 'package' | 'dependencies', key: string): TomlValue | undefined => {
    workspace ??= findWorkspace(joinPaths(folder, textOf(package_.workspace) ?? '.'), readToml);
    return tableOf(workspace?.table[table])[key] ?? refuse(`no workspace gives it \`${key}\``);
  };
  const setting = (key: string): string | undefined =>
    textOf(tableOf(package_[key]).workspace ? inherited('package', key) : package_[key]);
  const dependencies = dependencyTables(toml).flatMap(([section, table]) =>
    Object.entries(table).map(([key, value]): Dependency => {
      const { workspace: inherits, ...own } = specOf(value, folder);
      if (!inherits) return { key, section, spec: own };
      const shared = specOf(inherited('dependencies', key), workspace?.folder ?? folder);
      const features = [...textsOf(shared.features), ...textsOf(own.features)];
      return { key, section, spec: { ...shared, ...own, features } };
    }),
  );
  const buildScript = joinPaths(folder, textOf(package_.build) ?? 'build.rs');
  const manifest: Manifest = {
    folder,
    name,
    libName,
    libFile: joinPaths(folder, textOf(lib.path) ?? 'src/lib.rs'),
    buildScript: package_.build !== false && readFile(buildScript) !== undefined ? buildScript : null,
    version: setting('version') ?? '0.0.0',
    edition: (setting('edition') ?? '2015').replace('2015', '2018'),
    dependencies,
    features: Object.fromEntries(Object.entries(tableOf(toml.features)).map(([key, list]) => [key, textsOf(list)])),
  };
  return diagnostics.length > before ? undefined : manifest;
}

interface Workspace {
  readonly folder: string;
  readonly table: TomlTable;
}

function findWorkspace(start: string, readToml: (path: string) => TomlTable | undefined): Workspace | undefined {
  let folder = start;
  for (let left = start.split('/').length + MAX_FOLDERS_ABOVE_ROOT; left > 0; left--, folder = parentPath(folder)) {
    const table = readToml(joinPaths(folder, 'Cargo.toml'))?.workspace;
    if (table) return { folder, table: tableOf(table) };
  }
  return undefined;
}

function dependencyTables(toml: TomlTable): [section: string[], table: TomlTable][] {
  const targets = Object.entries(tableOf(toml.target));
  return ['dependencies', 'build-dependencies'].flatMap((kind): [string[], TomlTable][] => [
    [[kind], tableOf(toml[kind])],
    ...targets.map(([target, tables]): [string[], TomlTable] => [
      ['target', target, kind],
      tableOf(tableOf(tables)[kind]),
    ]),
  ]);
}

function specOf(value: TomlValue | undefined, folder: string): TomlTable {
  const spec = typeof value === 'string' ? { version: value } : tableOf(value);
  return typeof spec.path === 'string' ? { ...spec, path: joinPaths(folder, spec.path) } : spec;
}

/** The features that are on when the crate is built with its defaults. */
export function defaultFeatures({ features }: Manifest): Set<string> {
  const enabled = new Set(['default']);
  for (const feature of enabled) {
    const implied = Object.hasOwn(features, feature) ? features[feature]! : [];
    for (const entry of implied) enabled.add(entry.split('/')[0]!);
  }
  return enabled;
}

export interface MirrorManifest extends Pick<Manifest, 'name' | 'version' | 'edition' | 'libFile' | 'buildScript'> {
  readonly dependencies: readonly Dependency[];
  readonly features: Manifest['features'];
}

/** Paths are written as they are given. */
export function manifestText(manifest: MirrorManifest): string {
  const { name, version, edition, buildScript, dependencies } = manifest;
  const keys = new Set(dependencies.map(({ key }) => key));
  // A feature may mention a dependency that the mirror has dropped, or one that only tests have.
  const exists = (entry: string): boolean =>
    Object.hasOwn(manifest.features, entry) ||
    (/^dep:|\//.test(entry) ? keys.has(entry.replace(/^dep:|\??\/.*/g, '')) : isOptional(entry));
  const isOptional = (key: string): boolean => dependencies.some((each) => each.key === key && each.spec.optional);
  const toml: TomlTable = {
    package: { name, version, edition, publish: false, build: buildScript ?? false },
    lib: { path: manifest.libFile, test: false, doctest: false },
    features: Object.fromEntries(Object.entries(manifest.features).map(([key, list]) => [key, list.filter(exists)])),
  };
  for (const { key, section, spec } of dependencies) {
    let table = toml;
    for (const part of section) {
      table[part] ??= {};
      table = table[part] as TomlTable;
    }
    table[key] = spec;
  }
  return `# Generated by pulsar. Edit the crate that it mirrors instead.\n\n${stringify(toml).trimEnd()}\n`;
}
