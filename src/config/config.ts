import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { startHasher } from '../cache/hash.ts';
import { statOf } from '../cache/stamp.ts';
import { DECLARATIONS_FILE } from '../graph/engine/native-declarations.ts';
import { ANY_CAPABILITY, DEFAULT_ENGINE_SETTINGS } from '../graph/engine/settings.ts';
import { SYSTEM_NAMES } from '../nodes/library/systems.ts';
import type { CompileOptions } from '../passes/environment.ts';
import { UsageError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
import {
  ENGINE_FILES,
  ENGINE_SETTINGS_FILE,
  ENGINE_SOURCES,
  hasEngineMark,
  isEngineProject,
} from './engine-project.ts';
import { ModuleError, ModuleLoader } from './load-module.ts';
import { checkConfig } from './schema.ts';
import { type Config, TARGET_NAMES, type TargetName, type UserConfig } from './types.ts';

export type { Config } from './types.ts';

export const CONFIG_FILES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `pulsar.config.${extension}`);
export const DEFAULT_SOURCE_FOLDERS = ['assets/blueprints', 'src/classes'];

export interface ConfigLocation {
  /** The project's folder. Default: the config's folder, or the nearest folder from here up that holds a project. */
  readonly root?: string;
  /** The config file. Default: `pulsar.config.ts` in the root, if there is one. */
  readonly config?: string;
}

/** Throws a `UsageError` with a diagnostic for each mistake. */
export async function loadConfig(
  location: ConfigLocation = {},
  loader = new ModuleLoader(findRoot(location)),
): Promise<Config> {
  // Every command starts here, and the cache cannot be read without the hasher.
  await startHasher();
  const root = findRoot(location);
  const file = findConfigFile(root, location);
  if (file === undefined) return resolveConfig(root, [], {});
  try {
    const module = (await loader.load(file)) as { default?: unknown; __esModule?: true } | null;
    const config = await (module?.__esModule ? module.default : module);
    const check = async (targets: readonly string[] | null): Promise<void> => {
      const problems = checkConfig(config, root, targets);
      if (problems.length > 0) throw (await import('./errors.ts')).invalidConfig(root, file, problems);
    };
    const { plugins } = (config ?? {}) as UserConfig;
    const hasPlugins = Array.isArray(plugins) && plugins.length > 0;
    const isModule = (plugin: unknown): boolean => typeof [plugin].flat()[0] === 'string';
    await check(hasPlugins && plugins.every(isModule) ? null : TARGET_NAMES);
    const files = loader.files.map((path) => projectPath(root, path));
    const resolved = await resolveConfig(root, files, config as UserConfig);
    if (!hasPlugins) return resolved;
    const requests = plugins.map((plugin) => [plugin].flat()).map(([module, options]) => ({ module, options }));
    const extended = await (await import('./load-plugins.ts')).applyPlugins(resolved, requests, loader);
    await check(targetNamesOf(extended));
    return extended;
  } catch (error) {
    throw error instanceof ModuleError ? (await import('./errors.ts')).unloadableConfig(root, error) : error;
  }
}

export function findRoot({ root, config }: ConfigLocation, start = process.cwd()): string {
  if (root !== undefined) {
    if (!statOf(root)?.isDirectory()) throw new UsageError(`The root ${root} is not a folder.`);
    return resolve(root);
  }
  if (config !== undefined) return dirname(resolve(config));
  const folders = [start];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  const holds = (folder: string, names: readonly string[]): boolean =>
    names.some((name) => existsSync(`${folder}/${name}`));
  const repo = folders.findIndex((folder) => holds(folder, ['.git']));
  const nearest = (repo < 0 ? folders : folders.slice(0, repo + 1)).find(
    (folder) => holds(folder, [...CONFIG_FILES, ...DEFAULT_SOURCE_FOLDERS]) || hasEngineMark(folder),
  );
  if (nearest !== undefined && holds(nearest, [...CONFIG_FILES, ...ENGINE_FILES])) return nearest;
  // A plugin inside an engine project may be a repo of its own, or have folders with our default names.
  return folders.find((folder) => holds(folder, ENGINE_FILES) && isEngineProject(folder)) ?? nearest ?? process.cwd();
}

function findConfigFile(root: string, { config }: ConfigLocation): string | undefined {
  const candidates = config === undefined ? CONFIG_FILES : [resolve(config), config];
  const file = candidates.map((name) => resolve(root, name)).find(existsSync);
  if (config !== undefined && file === undefined) throw new UsageError(`The config file ${config} does not exist.`);
  return file;
}

export async function resolveConfig(root: string, files: string[], user: UserConfig): Promise<Config> {
  const path = (text: string): string => projectPath(root, text);
  const glob = (text: string): string => (text.startsWith('!') ? `!${path(text.slice(1))}` : path(text));
  const strict = user.coercions?.strict ?? false;
  const isEngine = isEngineProject(root);
  const { settings, startup = {} } = existsSync(`${root}/${ENGINE_SETTINGS_FILE}`)
    ? (await import('./engine-settings.ts')).readEngineSettings(root)
    : {};
  const listed = settings?.allowedCapabilities;
  return {
    root,
    files,
    engine: settings ?? (isEngine || existsSync(`${root}/${DECLARATIONS_FILE}`) ? DEFAULT_ENGINE_SETTINGS : null),
    startup,
    sources:
      user.sources?.map(glob) ?? (isEngine ? ENGINE_SOURCES : DEFAULT_SOURCE_FOLDERS.map((folder) => `${folder}/**`)),
    libraries: user.libraries?.map(glob) ?? ['libraries/**'],
    materials: user.materials?.map(glob) ?? ['assets/**'],
    targets: user.targets ?? [isEngine ? 'engine' : 'bytecode'],
    nodes: user.nodes?.map(path) ?? [],
    rust: { outDir: path(user.rust?.outDir ?? 'generated'), crateName: user.rust?.crateName ?? 'generated' },
    cargo: { ...user.cargo, manifestPath: user.cargo?.manifestPath && path(user.cargo.manifestPath) },
    coercions: { strict: strict === true ? 'error' : strict, custom: user.coercions?.custom ?? [] },
    capabilities: user.capabilities?.filter((name) => listed?.includes(name) ?? true) ?? listed ?? [],
    systems: SYSTEM_NAMES.filter((name) => user.systems?.includes(name)),
    diagnostics: user.diagnostics ?? {},
    plugins: [],
  };
}

interface TargetChoice {
  readonly targets?: readonly TargetName[];
  readonly release?: boolean;
}

export function compileOptionsOf(
  config: Config,
  options: TargetChoice & { readonly optimize?: boolean; readonly trace?: boolean; readonly profile?: boolean } = {},
): CompileOptions {
  const { optimize = true, trace = false, profile = false } = options;
  const { coercions, capabilities, engine } = config;
  const loweredErrors = Object.entries(config.diagnostics).flatMap(([code, level]) =>
    /^E\d/.test(code) && level !== 'error' ? code : [],
  );
  const common = { optimize, trace, profile, coercions, capabilities, loweredErrors };
  if (!engine) return common;
  // What only the engine runs is for the engine to allow.
  const allowsAll = engine.allowedCapabilities === null && targetsOf(config, options).join() === 'engine';
  return { ...common, capabilities: allowsAll ? [ANY_CAPABILITY] : capabilities, engine };
}

export function targetsOf(config: Config, { targets, release }: TargetChoice): TargetName[] {
  const wanted = targets?.length ? targets : config.targets;
  const known = targetNamesOf(config);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no target \`${unknown}\`. Name one of ${known.join(', ')}.`);
  return known.filter((name) => wanted.includes(name) || (release && name === 'rust'));
}

export function targetNamesOf({ plugins }: Config): TargetName[] {
  return [...TARGET_NAMES, ...plugins.flatMap(({ targets }) => targets.map(({ name }) => name))];
}

/** This thread's copy of a project's plugins. A project without any loads none of their machinery. */
export async function pluginsOf(
  config: Pick<Config, 'root' | 'plugins' | 'loadedPlugins'>,
): Promise<PluginSet | undefined> {
  const { root, plugins, loadedPlugins } = config;
  if (loadedPlugins) return loadedPlugins();
  return plugins.length === 0 ? undefined : (await import('./load-plugins.ts')).loadPlugins(root, plugins);
}
