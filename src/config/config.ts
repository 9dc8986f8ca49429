import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { statOf } from '../cache/stamp.ts';
import type { CompileOptions } from '../passes/environment.ts';
import { UsageError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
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
    const resolved = resolveConfig(root, files, config as UserConfig);
    if (!hasPlugins) return resolved;
    const requests = plugins.map((plugin) => [plugin].flat()).map(([module, options]) => ({ module, options }));
    const extended = await (await import('./load-plugins.ts')).applyPlugins(resolved, requests, loader);
    await check(targetNamesOf(extended));
    return extended;
  } catch (error) {
    throw error instanceof ModuleError ? (await import('./errors.ts')).unloadableConfig(root, error) : error;
  }
}

export function findRoot({ root, config }: ConfigLocation): string {
  if (root !== undefined) {
    if (!statOf(root)?.isDirectory()) throw new UsageError(`The root ${root} is not a folder.`);
    return resolve(root);
  }
  if (config !== undefined) return dirname(resolve(config));
  const markers = [...CONFIG_FILES, ...DEFAULT_SOURCE_FOLDERS];
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (markers.some((marker) => existsSync(`${folder}/${marker}`))) return folder;
    if (folder === dirname(folder) || existsSync(`${folder}/.git`)) return process.cwd();
  }
}

function findConfigFile(root: string, { config }: ConfigLocation): string | undefined {
  const candidates = config === undefined ? CONFIG_FILES : [resolve(config), config];
  const file = candidates.map((name) => resolve(root, name)).find(existsSync);
  if (config !== undefined && file === undefined) throw new UsageError(`The config file ${config} does not exist.`);
  return file;
}

export function resolveConfig(root: string, files: string[], user: UserConfig): Config {
  const path = (text: string): string => projectPath(root, text);
  const glob = (text: string): string => (text.startsWith('!') ? `!${path(text.slice(1))}` : path(text));
  const strict = user.coercions?.strict ?? false;
  return {
    root,
    files,
    sources: user.sources?.map(glob) ?? DEFAULT_SOURCE_FOLDERS.map((folder) => `${folder}/**`),
    libraries: user.libraries?.map(glob) ?? ['libraries/**'],
    materials: user.materials?.map(glob) ?? ['assets/**'],
    targets: user.targets ?? ['bytecode'],
    nodes: user.nodes?.map(path) ?? [],
    rust: { outDir: path(user.rust?.outDir ?? 'generated'), crateName: user.rust?.crateName ?? 'generated' },
    cargo: { ...user.cargo, manifestPath: user.cargo?.manifestPath && path(user.cargo.manifestPath) },
    coercions: { strict: strict === true ? 'error' : strict, custom: user.coercions?.custom ?? [] },
    capabilities: user.capabilities ?? [],
    diagnostics: user.diagnostics ?? {},
    plugins: [],
  };
}

export function compileOptionsOf(
  { coercions, capabilities }: Config,
  { optimize = true, trace = false }: { readonly optimize?: boolean; readonly trace?: boolean } = {},
): CompileOptions {
  return { optimize, trace, coercions, capabilities };
}

export function targetsOf(
  config: Config,
  { targets, release }: { readonly targets?: readonly TargetName[]; readonly release?: boolean },
): TargetName[] {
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
export async function pluginsOf({ root, plugins }: Pick<Config, 'root' | 'plugins'>): Promise<PluginSet | undefined> {
  return plugins.length === 0 ? undefined : (await import('./load-plugins.ts')).loadPlugins(root, plugins);
}
