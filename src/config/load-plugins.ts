import { readFileSync } from 'node:fs';
import { hashValue, startHasher } from '../cache/hash.ts';
import { unusablePlugin } from '../diagnostics/catalogue/plugins.ts';
import { diagnose, type Place } from '../diagnostics/diagnostic.ts';
import { messageOf, UsageError } from '../platform/errors.ts';
import { isWithin, projectPath } from '../platform/paths.ts';
import { PluginSet } from '../plugins/plugin-set.ts';
import { type ReadPlugin, readPlugin } from '../plugins/read-plugin.ts';
import { ModuleError, ModuleLoader } from './load-module.ts';
import { type Config, type PluginEntry, TARGET_NAMES } from './types.ts';

type Request = Pick<PluginEntry, 'module' | 'options'>;

/**
 * Loads the plugins that a config names, and gives the config with what they add. Their files join `configLoader`'s,
 * also if they fail, so that the watcher follows them.
 */
export async function applyPlugins(
  config: Config,
  requests: readonly Request[],
  configLoader: ModuleLoader,
): Promise<Config> {
  const { root } = config;
  const loader = new ModuleLoader(root, configLoader.mayWriteCache);
  const read: ReadPlugin[] = [];
  const plugins: PluginEntry[] = [];
  const taken = new Set(TARGET_NAMES.map((name) => `target \`${name}\``));
  const folders = [config.rust.outDir];
  for (const request of requests) {
    try {
      const found = await loadOne(request, loader);
      const { name } = found.plugin;
      const targets = found.targets.map((target) => ({ name: target.name, outDir: projectPath(root, target.outDir) }));
      claim(taken, [
        `plugin \`${name}\``,
        ...found.nodes.map((node) => `node \`${node.name}\``),
        ...targets.map((target) => `target \`${target.name}\``),
      ]);
      for (const { outDir } of targets) claimFolder(folders, outDir);
      read.push(found);
      plugins.push({ ...request, name, targets, code: await codeHash(root, loader) });
    } catch (error) {
      const place: Place =
        error instanceof ModuleError
          ? { file: projectPath(root, error.file), ...error.position }
          : { file: config.files[0] };
      const diagnostics = [diagnose(unusablePlugin, place, request.module, messageOf(error))];
      throw new UsageError('A plugin could not be loaded.', { root, diagnostics });
    } finally {
      configLoader.files.push(...loader.files.filter((file) => !configLoader.files.includes(file)));
    }
  }
  const loaded = new PluginSet(read);
  const custom = [...config.coercions.custom, ...read.flatMap(({ coercions }) => coercions)];
  const files = configLoader.files.map((file) => projectPath(root, file));
  return { ...config, files, plugins, loadedPlugins: () => loaded, coercions: { ...config.coercions, custom } };
}

/** Loads another copy of the plugins, for a worker. */
export async function loadPlugins(root: string, entries: readonly PluginEntry[]): Promise<PluginSet> {
  const loader = new ModuleLoader(root, false);
  const read: ReadPlugin[] = [];
  for (const entry of entries) {
    read.push(await loadOne(entry, loader));
    // Otherwise the new code's results would be cached under the old code's fingerprint.
    if ((await codeHash(root, loader)) !== entry.code)
      throw new Error(`the plugin \`${entry.name}\` changed during the build`);
  }
  return new PluginSet(read);
}

async function loadOne({ module, options }: Request, loader: ModuleLoader): Promise<ReadPlugin> {
  const exports = (await loader.loadEntry(module)) as { default?: unknown } | null;
  const exported = exports?.default ?? exports;
  return readPlugin(await (typeof exported === 'function' ? exported(structuredClone(options)) : exported));
}

/** The same on every machine, so that a remote cache can share what it decides. */
async function codeHash(root: string, { files, sources }: ModuleLoader): Promise<string> {
  await startHasher();
  const textOf = (file: string): string => (sources.get(file) ?? readFileSync(file, 'utf8')).replaceAll('\r\n', '\n');
  return hashValue(files.map((file) => [projectPath(root, file), textOf(file)]).sort());
}

function claim(taken: Set<string>, names: readonly string[]): void {
  for (const name of names) {
    if (taken.has(name)) throw new Error(`there is already a ${name}.`);
    taken.add(name);
  }
}

function claimFolder(taken: string[], folder: string): void {
  const isShared = taken.some((other) => isWithin(folder, other) || isWithin(other, folder));
  if (isShared || folder === '.' || !isWithin(folder, '.')) {
    throw new Error(
      `the \`outDir\` of a target must be a folder of its own inside the project, and \`${folder}\` is not.`,
    );
  }
  taken.push(folder);
}
