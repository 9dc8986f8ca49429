import type { TouchTest } from '../cache/stamp-sheet.ts';
import { loadValue, saveValue } from '../cache/store.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import { isTypeFile } from './assets.ts';
import type { Layout } from './layout.ts';
import type { Listing } from './listing.ts';
import { refreshSharedInputs } from './refresh-shared.ts';
import { listProject } from './scan.ts';
import { type GameNodes, NO_SHARED_INPUTS, type SharedInputs } from './shared-inputs.ts';

const INVENTORY_FILE = 'inventory';
/** The game's nodes are cached apart, since they are large and hold absolute paths. */
const GAME_NODES_FILE = 'game-nodes';

/** Which files a project holds, and what its assets share. Each part carries the stamps that it is checked by. */
export interface Inventory {
  readonly listing: Listing;
  readonly shared: SharedInputs;
  /** Whether the whole project was searched for traits and input actions, and not only its sources. */
  readonly isWholeSearch: boolean;
}

/** Brings an inventory up to date. Gives the same object if nothing has been touched. */
export async function takeInventory(
  { config, crateFolder }: Layout,
  known: Inventory | undefined,
  needsWholeSearch: boolean,
  isTouched?: TouchTest,
): Promise<Inventory> {
  const isWholeSearch = needsWholeSearch || config.engine !== null || config.systems.length > 0;
  const listing = await listProject(config, known?.listing ?? null, isWholeSearch, isTouched);
  const shared = await refreshSharedInputs(config, listing, known?.shared ?? NO_SHARED_INPUTS, crateFolder);
  const sharedBefore = Object.values(known?.shared ?? {});
  const isSame = listing === known?.listing && Object.values(shared).every((part, at) => part === sharedBefore[at]);
  return isSame && isWholeSearch === known.isWholeSearch ? known : { listing, shared, isWholeSearch };
}

/** Those that belong to no asset. A fault in a trait that no class uses is left out, unless `withDefinitions`. */
export function projectDiagnostics({ listing, shared }: Inventory, withDefinitions: boolean): Diagnostic[] {
  const { libraries, assets, gameNodes, shaderNodes, systems } = shared;
  const sources = [listing, ...libraries, ...(withDefinitions ? assets : []), gameNodes, shaderNodes, systems];
  return sources.flatMap((source) => source?.diagnostics ?? []);
}

export function loadInventory(layout: Layout): Inventory | undefined {
  const { config, cachePrefix } = layout;
  const saved = loadValue<Inventory>(config.root, cachePrefix + INVENTORY_FILE, compilerBuildId());
  if (!saved || (config.nodes.length === 0 && !saved.listing.assets.some(isTypeFile))) return saved;
  const gameNodes = loadValue<GameNodes>(config.root, cachePrefix + GAME_NODES_FILE, gameNodesKey(layout)) ?? null;
  return { ...saved, shared: { ...saved.shared, gameNodes } };
}

export function saveInventory(layout: Layout, inventory: Inventory, saved: Inventory | undefined): void {
  if (inventory === saved) return;
  const { config, cachePrefix } = layout;
  const { gameNodes } = inventory.shared;
  const rest = { ...inventory, shared: { ...inventory.shared, gameNodes: null } };
  saveValue(config.root, cachePrefix + INVENTORY_FILE, compilerBuildId(), rest);
  if (gameNodes && gameNodes !== saved?.shared.gameNodes) {
    saveValue(config.root, cachePrefix + GAME_NODES_FILE, gameNodesKey(layout), gameNodes);
  }
}

/** The game's crates are rewritten to sit in the generated one. */
function gameNodesKey({ config, crateFolder }: Layout): string {
  return JSON.stringify([compilerBuildId(), config.root, config.nodes, crateFolder]);
}
