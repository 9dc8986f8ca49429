import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import glob from 'fast-glob';
import { parse } from 'smol-toml';
import { startHasher } from '../cache/file-hash.ts';
import { LEDGER_FILE } from '../cache/ledger.ts';
import { isWorkspaceMember } from '../cargo/workspace.ts';
import { ENGINE_FILES } from '../config/engine-project.ts';
import type { Config, TargetName } from '../config/types.ts';
import { childOf, isWithin, literalGlob, projectPath } from '../platform/paths.ts';
import { ASSET_SUFFIXES } from '../project/assets.ts';
import { BUILD_FOLDER, GRAPH_FILE, MATERIAL_FILE, SCRIPT_FILE, SHADER_NODES_SUFFIX } from '../project/folder-names.ts';
import { readGameNodes } from '../project/read-shared.ts';
import { withContents } from '../project/walk.ts';
import { BYTECODE_FILE } from '../targets/bytecode.ts';

/*
 * What a project reads and writes, as globs from its root. One that starts with `!` excludes. They are globs and not
 * lists of files, so that they also hold for a file that is yet to be made.
 */

export interface Footprint {
  /** What the compiler reads. Scenarios match too. */
  readonly graphs: readonly string[];
  /** What only `pulsar test` reads. */
  readonly scenarios: readonly string[];
  /** What decides the generated crate's manifest. */
  readonly manifests: readonly string[];
  /** What cargo reads besides the generated crate. */
  readonly rust: readonly string[];
}

export async function footprintOf(config: Config): Promise<Footprint> {
  const { root, sources, libraries, materials, nodes, rust } = config;
  await startHasher();
  const nodeFiles =
    nodes.length > 0 ? (await readGameNodes(config, rust.outDir, null)).inputs.map(([file]) => file) : [];
  const inCrates = (folders: readonly string[], pattern: string): string[] =>
    folders.map((folder) => childOf(literalGlob(folder), pattern));
  const manifests = new Set<string>();
  isWorkspaceMember(root, rust.outDir, manifests);
  return {
    graphs: [
      ...[...config.files, ...nodeFiles].filter((file) => !file.includes('node_modules/')).map(literalGlob),
      ...filesUnder(sources, '*.json'),
      ...filesUnder(sources, SCRIPT_FILE),
      ...filesUnder(libraries, '*.json'),
      ...filesUnder(materials, MATERIAL_FILE),
      ...filesUnder(materials, `*${SHADER_NODES_SUFFIX}`),
      ...Object.values(ASSET_SUFFIXES).map((suffix) => `**/*${suffix}`),
      ...ENGINE_FILES,
      ...inCrates(nodes, '**/*.rs'),
      // Nx applies an exclusion to all of a task's inputs, so each names only files that no other key could want.
      ...filesUnder(exclusions(sources), GRAPH_FILE).map(not),
      ...filesUnder(exclusions(materials), MATERIAL_FILE).map(not),
    ],
    scenarios: filesUnder(sources, '*.test.json'),
    manifests: [...manifests].map(literalGlob),
    rust: inCrates(linkedCrates(config), '**/*'),
  };
}

export function outputsOf(config: Config, targets: readonly TargetName[]): string[] {
  const crate = literalGlob(config.rust.outDir);
  const ofTarget = (name: TargetName): string[] => {
    if (name === 'bytecode')
      return basesOf(config.sources).map((base) => childOf(base, `**/events/${BUILD_FOLDER}/${BYTECODE_FILE}`));
    if (name === 'rust')
      return [`${crate}/**/*`, not(`${crate}/target`), not(`${crate}/target/**`), not(`${crate}/Cargo.lock`)];
    if (name === 'engine') return ['target/pulsar/scripts', `target/pulsar/${LEDGER_FILE}`];
    const { outDir } = config.plugins.flatMap((plugin) => plugin.targets).find((target) => target.name === name)!;
    return [`${literalGlob(outDir)}/**/*`];
  };
  return [
    ...targets.flatMap(ofTarget),
    ...basesOf(config.materials).map((base) => childOf(base, `**/${BUILD_FOLDER}/*.wgsl`)),
  ];
}

export function not(pattern: string): string {
  return `!${pattern}`;
}

function exclusions(patterns: readonly string[]): string[] {
  return patterns
    .filter((pattern) => pattern.startsWith('!'))
    .map((pattern) => pattern.slice(1))
    .filter((pattern) => !/\.(json|wgsl)$/.test(pattern));
}

function inclusions(patterns: readonly string[]): string[] {
  return patterns.filter((pattern) => !pattern.startsWith('!')).flatMap(withContents);
}

function filesUnder(patterns: readonly string[], name: string): string[] {
  return inclusions(patterns).map((pattern) => (pattern.endsWith('**') ? `${pattern}/${name}` : pattern));
}

/** The folders that searches start from. */
function basesOf(patterns: readonly string[]): string[] {
  return inclusions(patterns).map((pattern) => literalGlob(glob.generateTasks(pattern)[0]!.base));
}

/** The game's node crates, and those that they reach by `path` dependencies. */
function linkedCrates({ root, nodes, rust }: Config): string[] {
  const crates = new Set(nodes);
  // A set's iterator also visits what is added on the way.
  for (const crate of crates) {
    for (const folder of pathDependencies(root, crate)) if (!isWithin(folder, rust.outDir)) crates.add(folder);
  }
  return [...crates];
}

type Table = Record<string, unknown>;

function pathDependencies(root: string, crate: string): string[] {
  const manifest = readManifest(root, crate);
  const tables = [manifest, ...Object.values((manifest.target ?? {}) as Record<string, Table>)];
  const entries = tables.flatMap((table) =>
    ['dependencies', 'build-dependencies'].flatMap((key) =>
      Object.entries((table[key] ?? {}) as Record<string, Table>),
    ),
  );
  return entries.flatMap(([name, entry]) => {
    let owner = resolve(root, crate);
    while (entry.workspace && !readManifest(root, owner).workspace && owner !== resolve(owner, '..'))
      owner = resolve(owner, '..');
    const shared = (readManifest(root, owner).workspace as { dependencies?: Record<string, Table> } | undefined)
      ?.dependencies;
    const path = (entry.workspace ? shared?.[name] : entry)?.path;
    return typeof path === 'string' ? projectPath(root, resolve(owner, path)) : [];
  });
}

function readManifest(root: string, folder: string): Table {
  try {
    return parse(readFileSync(resolve(root, folder, 'Cargo.toml'), 'utf8'));
  } catch {
    // The build reports a missing or broken manifest.
    return {};
  }
}
