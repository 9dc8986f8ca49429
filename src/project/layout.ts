import { CACHE_FOLDER } from '../cache/store.ts';
import type { Config } from '../config/types.ts';

/** A project without a config file goes by this name too. */
export const DEFAULT_CONFIG_FILE = 'pulsar.config.ts';

/** Where a build keeps its cache and puts its outputs. Paths are relative to the root. */
export interface Layout {
  readonly config: Config;
  /** The file that names this config, among several in one root. */
  readonly configFile: string;
  /** What the names of its files in the cache start with. Each config, and each variant of it, has its own. */
  readonly cachePrefix: string;
  /** For a variant: the folder in the cache that takes all outputs, in place of the project's own. */
  readonly variantFolder: string | null;
  readonly crateFolder: string;
}

export function layoutOf(config: Config, variant?: string): Layout {
  const configFile = config.files[0] ?? DEFAULT_CONFIG_FILE;
  const ofConfig = configFile === DEFAULT_CONFIG_FILE ? '' : `configs/${encodeURIComponent(configFile)}/`;
  if (variant === undefined) {
    return { config, configFile, cachePrefix: ofConfig, variantFolder: null, crateFolder: config.rust.outDir };
  }
  const variantFolder = `${CACHE_FOLDER}/${ofConfig}variants/${variant}`;
  return {
    // A variant is for running classes, which a broken material should not stop.
    config: { ...config, materials: [] },
    configFile,
    cachePrefix: `${ofConfig}variants/${variant}/`,
    variantFolder,
    crateFolder: `${variantFolder}/generated`,
  };
}
