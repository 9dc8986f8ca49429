import { posix } from 'node:path';
import glob from 'fast-glob';
import { startHasher } from '../cache/hash.ts';
import { Game } from '../cargo/game.ts';
import { workspaceWith } from '../cargo/workspace.ts';
import { targetsOf } from '../config/config.ts';
import { ENGINE_FILES } from '../config/engine-project.ts';
import type { Config } from '../config/types.ts';
import { childOf, literalGlob } from '../platform/paths.ts';
import { ASSET_SUFFIXES, INPUT_MAP_SUFFIX, LEVEL_SUFFIX, SOUND_SUFFIXES } from '../project/assets.ts';
import { GRAPH_FILE, MATERIAL_FILE, SCRIPT_FILE, SHADER_NODES_SUFFIX } from '../project/folder-names.ts';
import { readGameNodes } from '../project/read-shared.ts';
import { withContents } from '../project/walk.ts';
import { allTargets, chooseTargets } from '../targets/registry.ts';

/*
 * What a project reads and writes, as globs from its root. One that starts with `!` excludes. They are globs and not
 * lists of files, so that they also hold for a file that is yet to be made.
 */

const CARGO_SETTINGS = ['.cargo/config.toml', '.cargo/config', 'rust-toolchain.toml', 'rust-toolchain'];

export interface Footprint {
  /** What the compiler reads. Scenarios match too. */
  readonly graphs: readonly string[];
  /** What only `pulsar test` reads. */
  readonly scenarios: readonly string[];
  /** What decides the generated crate's manifest. */
  readonly manifests: readonly string[];
  /** The crates whose code graphs can call. */
  readonly rust: readonly string[];
  /** The rest of what decides how cargo builds those: the game's manifests, its lock file and its settings. */
  readonly cargo: readonly string[];
}

export async function footprintOf(config: Config): Promise<Footprint> {
  const { sources, libraries, materials, nodes, rust } = config;
  await startHasher();
  const nodeFiles =
    nodes.length > 0 ? (await readGameNodes(config, rust.outDir, [], null)).inputs.map(([file]) => file) : [];
  const inCrates = (folders: readonly string[], pattern: string): string[] =>
    folders.map((folder) => childOf(literalGlob(folder), pattern));
  const game = new Game(config);
  const { manifests } = game;
  workspaceWith(manifests, game.generated);
  const membership = manifests.files;
  const linked = game.linkedCrates().map((folder) => manifests.fromRoot(folder));
  // This reads the manifests of the game's other crates, which makes them inputs.
  game.reachedFrom(game.packages);
  const folders = [game.cwd];
  for (const folder of folders) if (/\/./.test(folder)) folders.push(posix.dirname(folder));
  const settings = folders.flatMap((folder) => CARGO_SETTINGS.map((name) => posix.join(folder, name)));
  if (game.workspace) settings.push(`${game.workspace}/Cargo.lock`);
  return {
    graphs: [
      ...[...config.files, ...nodeFiles].filter((file) => !file.includes('node_modules/')).map(literalGlob),
      ...filesUnder(sources, '*.json'),
      ...filesUnder(sources, SCRIPT_FILE),
      ...filesUnder(libraries, '*.json'),
      ...filesUnder(materials, MATERIAL_FILE),
      ...filesUnder(materials, `*${SHADER_NODES_SUFFIX}`),
      ...[...Object.values(ASSET_SUFFIXES), LEVEL_SUFFIX].map((suffix) => `**/*${suffix}`),
      ...systemFiles(config),
      ...ENGINE_FILES,
      ...inCrates(nodes, '**/*.rs'),
      // Nx applies an exclusion to all of a task's inputs, so each names only files that no other key could want.
      ...filesUnder(exclusions(sources), GRAPH_FILE).map(not),
      ...filesUnder(exclusions(materials), MATERIAL_FILE).map(not),
    ],
    scenarios: filesUnder(sources, '*.test.json'),
    manifests: membership.map(literalGlob),
    rust: inCrates(linked, '**/*'),
    cargo: [...manifests.files, ...settings.map((file) => manifests.fromRoot(file))].map(literalGlob),
  };
}

/** A sound's suffix may be in either case. */
function systemFiles({ systems }: Config): string[] {
  const sounds = SOUND_SUFFIXES.map((suffix) => suffix.replace(/[a-z]/g, (it) => `[${it}${it.toUpperCase()}]`));
  const suffixes = [
    ...(systems.includes('input') ? [INPUT_MAP_SUFFIX] : []),
    ...(systems.includes('audio') ? sounds : []),
  ];
  return suffixes.map((suffix) => `**/*${suffix}`);
}

/** What the result of a cached task depends on. No output of ours is an input, though it may lie among them. */
export function inputsOf(
  config: Config,
  { graphs, scenarios, manifests, rust, cargo }: Footprint,
  task: 'check' | 'release' | 'test',
): string[] {
  const outputs = outputsOf(config, { release: true })
    .filter((pattern) => !pattern.startsWith('!'))
    .map(not);
  if (task === 'test') return [...graphs, ...rust, ...cargo, ...outputs];
  const writesCrate = targetsOf(config, { release: task === 'release' }).includes('rust');
  const withoutScenarios = scenarios.filter((pattern) => pattern.endsWith('.test.json')).map(not);
  return [...graphs, ...withoutScenarios, ...(writesCrate ? manifests : []), ...outputs];
}

export function outputsOf(config: Config, options: { readonly release: boolean }): string[] {
  const names = targetsOf(config, options);
  // Plugins are not loaded, since Nx's daemon would keep their old code.
  const ofPlugins = config.plugins.flatMap(({ targets }) => targets).filter(({ name }) => names.includes(name));
  return [
    ...chooseTargets(allTargets([], undefined), names).flatMap((target) => target.globs(config)),
    ...ofPlugins.map(({ outDir }) => `${literalGlob(outDir)}/**/*`),
  ];
}

/** The files that are now among the outputs. A glob may name a whole folder. */
export function findOutputs(config: Config, options: { readonly release: boolean }): string[] {
  const globs = outputsOf(config, options).flatMap((pattern) =>
    pattern.includes('*') ? pattern : [pattern, `${pattern}/**`],
  );
  return glob.sync(globs, { cwd: config.root, dot: true, suppressErrors: true });
}

export function findFiles({ root }: Config, patterns: readonly string[]): string[] {
  return glob.sync([...patterns], { cwd: root, ignore: ['**/{node_modules,target}/**'], suppressErrors: true });
}

function not(pattern: string): string {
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
