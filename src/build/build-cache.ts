import { EMPTY_MANIFEST, type Manifest } from '../cache/manifest.ts';
import { CACHE_FOLDER, loadValue, saveValue } from '../cache/store.ts';
import type { Config } from '../config/types.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import type { GameNodes } from '../project/shared-inputs.ts';
import { crateFolderOf } from '../targets/target.ts';

export function variantFolderOf(variant: string | undefined): string | null {
  return variant === undefined ? null : `${CACHE_FOLDER}/variants/${variant}`;
}

/** A variant is for running classes, which a broken material should not stop. */
export function searchedBy(variant: string | undefined, config: Config): Config {
  return variant === undefined ? config : { ...config, materials: [] };
}

/** The cache's files for one config, in memory. They are written back only if they have been replaced. */
export class BuildCache {
  manifest: Manifest;
  gameNodes: GameNodes | null;
  private saved: { manifest: Manifest; gameNodes: GameNodes | null };
  private readonly buildId = compilerBuildId();
  private readonly prefix: string;
  /** The game's crates are rewritten to sit here. */
  readonly crateFolder: string;
  private readonly config: Config;

  constructor(config: Config, variant?: string) {
    this.config = config;
    this.prefix = variant === undefined ? '' : `variants/${variant}/`;
    this.crateFolder = crateFolderOf({ config, variantFolder: variantFolderOf(variant) });
    this.manifest = loadValue<Manifest>(config.root, `${this.prefix}manifest`, this.buildId) ?? EMPTY_MANIFEST;
    this.gameNodes =
      (config.nodes.length > 0 && loadValue<GameNodes>(config.root, `${this.prefix}game-nodes`, this.nodesKey())) ||
      null;
    this.saved = { manifest: this.manifest, gameNodes: this.gameNodes };
  }

  save(): void {
    const { manifest, gameNodes } = this;
    const { root } = this.config;
    if (manifest !== this.saved.manifest) saveValue(root, `${this.prefix}manifest`, this.buildId, manifest);
    if (gameNodes && gameNodes !== this.saved.gameNodes)
      saveValue(root, `${this.prefix}game-nodes`, this.nodesKey(), gameNodes);
    this.saved = { manifest, gameNodes };
  }

  private nodesKey(): string {
    return JSON.stringify([this.buildId, this.config.root, this.config.nodes, this.crateFolder]);
  }
}
