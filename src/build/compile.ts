import { usesDefinitions } from '../project/entry.ts';
import { UNSETTLED } from '../project/facts.ts';
import { takeInventory } from '../project/inventory.ts';
import { arrange, entriesOf, isAsset } from './arrange.ts';
import type { JobResult } from './jobs/job.ts';
import type { Spool } from './jobs/spool.ts';
import type { Draft, Plan } from './plan.ts';
import type { Setup } from './setup.ts';

/** Runs a plan's jobs. Their files are not written yet, since linking may yet hold a class back. */
export async function compile(setup: Setup, draft: Draft, { jobs, context }: Plan, spool: Spool): Promise<Draft> {
  const { jobs: threads, signal, onProgress, ownsProcess } = setup.options;
  const results = new Map(draft.results);
  let done = 0;
  const { runJobs } = await import('./jobs/run-jobs.ts');
  await runJobs(jobs, context, {
    threads,
    signal,
    ownsProcess,
    plugins: setup.plugins,
    onResult(result): void {
      const { file } = result.entry;
      results.set(file, withEarlier({ ...result, texts: spool.keep(result.texts) }, results.get(file)));
      onProgress?.({ kind: 'compiling', done: ++done, total: jobs.length });
    },
  });

  let hasOtherAssets = false;
  const assets = draft.assets.map((asset) => {
    const entry = results.get(asset.source.file)?.entry ?? asset.entry;
    hasOtherAssets ||= isAsset({ entry }) !== isAsset(asset);
    return entry === asset.entry ? asset : { ...asset, entry };
  });

  // A lone file may have turned out not to be a graph, a class may have been the first to ask for a trait, and a job
  // may have met a library that was saved after the scan. The next round then starts from a new scan.
  const entries = entriesOf(assets);
  const needsWholeSearch = draft.inventory.isWholeSearch || usesDefinitions(entries);
  const hasRaced =
    draft.inventory.shared.libraries.length > 0 && jobs.some(({ source }) => hasUnsettledUse(results.get(source.file)));
  const isOutdated = hasRaced || needsWholeSearch !== draft.inventory.isWholeSearch;
  if (!hasOtherAssets && !isOutdated) return { ...draft, assets, results };
  const inventory = isOutdated ? await takeInventory(setup.layout, draft.inventory, needsWholeSearch) : draft.inventory;
  return { ...(await arrange(setup, inventory, entries)), results };
}

function hasUnsettledUse(result: JobResult | undefined): boolean {
  return result?.entry.compilation?.uses.some((use) => use[1] === UNSETTLED) ?? false;
}

function withEarlier(result: JobResult, earlier: JobResult | undefined): JobResult {
  if (!earlier || result.wasCompiled) return result;
  return { ...result, wasCompiled: earlier.wasCompiled, texts: { ...earlier.texts, ...result.texts } };
}
