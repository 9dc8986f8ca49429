import { recordedStamp, type Stamp, statOf } from '../cache/stamp.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { absolutePath } from '../platform/paths.ts';
import type { Entry } from '../project/entry.ts';
import type { Inventory } from '../project/inventory.ts';
import { type AssetSource, CLASS_KIND } from '../project/kinds/asset-source.ts';
import { ASSET_KINDS } from '../project/kinds/kinds.ts';
import { findClashes } from '../project/kinds/name-clashes.ts';
import type { Declarer } from '../project/project-environment.ts';
import type { Placement } from '../targets/target.ts';
import type { Placements } from './jobs/job.ts';
import type { Setup } from './setup.ts';

/** An asset, or a lone file that may be one, with what is known of it. */
export interface Asset {
  readonly source: AssetSource;
  readonly entry: Entry | undefined;
  /** Null if it cannot be built under its name, or is no asset after all. */
  readonly placements: Placements | null;
}

/** A project whose assets have been found, and given places for their outputs. */
export interface Arrangement {
  readonly inventory: Inventory;
  /** In the order of the kinds, and then by file. */
  readonly assets: readonly Asset[];
  /** Names that are in dispute, and assets that a target has nowhere to put. */
  readonly diagnostics: readonly Diagnostic[];
  /** The files besides the sources that the targets read. */
  readonly alsoRead: ReadonlyMap<string, Stamp>;
}

/** A lone file counts as an asset until it has been read. */
export function isAsset({ entry }: Pick<Asset, 'entry'>): boolean {
  return entry?.isAsset ?? true;
}

/** Finds the assets, pairs each with its entry, and asks the targets where its files go. */
export async function arrange(setup: Setup, inventory: Inventory, entries: readonly Entry[]): Promise<Arrangement> {
  const entryOf = new Map(entries.map((entry) => [entry.file, entry]));
  const alsoRead = new Map<string, Stamp>();
  const context = { ...setup.layout, dependOn: dependenciesInto(alsoRead, setup.settings.root) };
  const assets: Asset[][] = [];
  const diagnostics: (readonly Diagnostic[])[] = [];
  for (const kind of ASSET_KINDS) {
    const found = kind.find(inventory.listing).map((source) => ({ source, entry: entryOf.get(source.file) }));
    const sources = found.filter(isAsset).map(({ source }) => source);
    const clashes = findClashes(sources);
    const buildable = sources.filter((source) => !clashes.refused.has(source));
    const placements = new Map(buildable.map((source): [AssetSource, Record<string, Placement>] => [source, {}]));
    for (const target of setup.targets.filter(({ takes }) => takes === kind.name)) {
      const placed = (await target.place(buildable, context)).values();
      for (const ofSource of placements.values()) {
        const placement = placed.next().value ?? { folder: null };
        ofSource[target.name] = placement;
        if (placement.faults) diagnostics.push(placement.faults);
      }
    }
    diagnostics.push(clashes.diagnostics);
    assets.push(found.map(({ source, entry }) => ({ source, entry, placements: placements.get(source) ?? null })));
  }
  return { inventory, assets: assets.flat(), diagnostics: diagnostics.flat(), alsoRead };
}

/** A target's `dependOn`. */
export function dependenciesInto(stamps: Map<string, Stamp>, root: string): (path: string) => void {
  return (path) => void stamps.getOrInsertComputed(path, () => recordedStamp(statOf(absolutePath(root, path))));
}

export function entriesOf(assets: readonly Asset[]): Entry[] {
  return assets.flatMap(({ entry }) => entry ?? []);
}

/** The classes, with what the cache knows of their declarations, unless their files may have changed since. */
export function declarersOf(assets: readonly Asset[], unread?: ReadonlySet<AssetSource>): Declarer[] {
  return assets
    .filter((asset) => asset.source.kind === CLASS_KIND && isAsset(asset))
    .map(({ source, entry }) => [source, (!unread?.has(source) && entry?.declarations) || null]);
}
