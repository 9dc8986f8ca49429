import { rmSync } from 'node:fs';
import { withLock } from '../cache/lock.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { OutputError, OutputWriter } from '../cache/writer.ts';
import { targetNamesOf } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import { systemReason, UserError } from '../platform/errors.ts';
import { removeAllShaders } from '../project/materials.ts';
import { findClasses, listProject } from '../project/scan.ts';
import { loadTarget } from '../targets/target.ts';
import { BuildCache } from './build-cache.ts';

/** Removes the outputs of every target, and the cache. Gives the outputs that it removed. */
export async function clean(config: Config, signal?: AbortSignal): Promise<string[]> {
  const cache = `${config.root}/${CACHE_FOLDER}`;
  const writer = new OutputWriter(config.root);
  try {
    await withLock(config.root, { signal }, async () => {
      const { manifest: previous } = new BuildCache(config);
      const listing = await listProject(config, previous.listing, false);
      const classes = findClasses(listing).map((source) => ({ source, entry: undefined, folders: null, faults: [] }));
      removeAllShaders({ root: config.root, writer, listing, previous: previous.classes });
      for (const name of targetNamesOf(config)) {
        (await loadTarget(name, config)).clean({ config, variantFolder: null, writer, listing, previous, classes });
      }
    });
  } catch (error) {
    if (!(error instanceof OutputError)) throw error;
    throw new UserError(`\`${error.path}\` cannot be removed: ${systemReason(error.cause)}.`);
  }
  rmSync(cache, { recursive: true, force: true });
  return writer.removed.sort();
}
