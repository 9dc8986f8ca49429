import { rmSync } from 'node:fs';
import { withLock } from '../cache/lock.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { OutputWriter } from '../cache/writer.ts';
import type { Config } from '../config/types.ts';
import { UserError } from '../platform/errors.ts';
import { absolutePath, parentOf } from '../platform/paths.ts';
import { loadInventory, takeInventory } from '../project/inventory.ts';
import { arrange } from './arrange.ts';
import { uncoverEngineFolder } from './outputs/engine-folder.ts';
import { OutputChanges } from './outputs/output-changes.ts';
import { type Setup, setUp } from './setup.ts';

/** Removes this config's outputs for every target, and the cache. Gives the outputs that it removed. */
export async function clean(config: Config, signal?: AbortSignal): Promise<string[]> {
  const setup = await setUp(config, {});
  const changes = new OutputChanges(setup.layout, new OutputWriter(config.root));
  await withLock(config.root, { signal }, () => removeOutputs({ ...setup, targets: setup.allTargets }, changes));
  uncoverEngineFolder(config.root);
  const { faults, sink } = changes;
  if (faults.length > 0)
    throw new UserError('Some outputs could not be removed.', 1, { root: config.root, diagnostics: faults });
  rmSync(absolutePath(config.root, CACHE_FOLDER), { recursive: true, force: true, maxRetries: 3 });
  return sink.removed.toSorted();
}

async function removeOutputs(setup: Setup, changes: OutputChanges): Promise<void> {
  const { layout, targets } = setup;
  const { ownership } = changes;
  const inventory = await takeInventory(layout, loadInventory(layout), false);
  const { assets } = await arrange(setup, inventory, []);
  await ownership.searchForLedgers(Infinity);
  changes.removeLostTargets(targets);
  for (const target of targets) {
    const own = assets.filter(({ source }) => source.kind === target.takes);
    const ledgers = own.map(({ placements }) =>
      ownership.ledgerFileOf(target, placements?.[target.name]?.folder ?? undefined),
    );
    const claimed = await changes.claimed(
      target,
      own.map(({ source }) => source),
      new Set(ledgers),
    );
    for (const [ledgerFile, paths] of claimed) {
      const isShared = paths.values().some((path) => ownership.isClaimedByOther(target.name, ledgerFile, path));
      for (const path of (!isShared && target.onClean?.(parentOf(ledgerFile), layout)) || []) changes.remove(path);
    }
    changes.removeOrphans(target, inventory.listing, (path) =>
      ownership.isClaimedByOther(target.name, ownership.indexFile, path),
    );
    changes.settle(target.name, target, claimed, new Map(), () => false);
  }
  changes.saveLedgers();
}
