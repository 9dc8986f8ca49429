import { currentStamp, type FileState } from '../cache/stamp.ts';
import type { Config } from '../config/types.ts';
import { classNameIn } from '../graph/engine/class-paths.ts';
import { assetKindOf, isTypeFile } from './assets.ts';
import { SCRIPT_FILE, SHADER_NODES_SUFFIX } from './folder-names.ts';
import type { Listing } from './listing.ts';
import type { SharedInputs } from './shared-inputs.ts';
import { refreshSystemInputs } from './systems/refresh-systems.ts';

/** Brings the shared inputs up to date. The readers are loaded only if a file has been touched. */
export async function refreshSharedInputs(
  config: Config,
  listing: Listing,
  previous: SharedInputs,
  crateFolder: string,
): Promise<SharedInputs> {
  const { root } = config;
  const isUntouched = ([path, stamp]: FileState): boolean => currentStamp(`${root}/${path}`) === stamp;

  async function refresh<Entry extends { state: FileState }>(
    files: readonly string[],
    entries: readonly Entry[],
    read: (file: string) => Promise<Entry>,
  ): Promise<readonly Entry[]> {
    const known = new Map(entries.map((entry) => [entry.state[0], entry]));
    const fresh: Entry[] = [];
    for (const file of files) {
      const entry = known.get(file);
      fresh.push(entry && isUntouched(entry.state) ? entry : await read(file));
    }
    return fresh.length === entries.length && fresh.every((entry, index) => entry === entries[index]) ? entries : fresh;
  }

  const typeFiles = listing.assets.filter(isTypeFile);
  const hasGameNodes = config.nodes.length + typeFiles.length > 0;
  let gameNodes =
    hasGameNodes && String(previous.gameNodes?.typeFiles) === String(typeFiles) ? previous.gameNodes : null;
  if (hasGameNodes && !gameNodes?.inputs.every(isUntouched)) {
    gameNodes = await (await readers()).readGameNodes(config, crateFolder, typeFiles, gameNodes);
  }
  const shaderFiles = listing.materials.filter((file) => file.endsWith(SHADER_NODES_SUFFIX));
  let shaderNodes = shaderFiles.length > 0 ? previous.shaderNodes : null;
  const read = shaderNodes?.inputs ?? [];
  if (
    read.length !== shaderFiles.length ||
    !read.every((state, at) => state[0] === shaderFiles[at] && isUntouched(state))
  ) {
    shaderNodes = await (await readers()).readShaderNodes(root, shaderFiles);
  }
  const isForEngine = config.engine !== null;
  const knownAssets = previous.assets[0]?.isForEngine === !isForEngine ? [] : previous.assets;
  const scripts = [...listing.sources, ...listing.assets].filter((file) => file.endsWith(`/${SCRIPT_FILE}`));
  const scriptClasses = scripts.map(classNameIn);
  return {
    libraries: await refresh(listing.libraries, previous.libraries, async (file) =>
      (await readers()).readLibraryEntry(root, file),
    ),
    assets: await refresh(listing.assets.filter(assetKindOf), knownAssets, async (file) =>
      (await readers()).readAssetEntry(root, file, isForEngine),
    ),
    scriptClasses: String(scriptClasses) === String(previous.scriptClasses) ? previous.scriptClasses : scriptClasses,
    gameNodes,
    shaderNodes,
    systems: await refreshSystemInputs(config, listing, previous.systems),
  };
}

async function readers(): Promise<typeof import('./read-shared.ts')> {
  return import('./read-shared.ts');
}
