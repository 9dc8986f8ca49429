import type { Sink } from '../../cache/writer.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { nameOf } from '../../platform/paths.ts';
import { outputsOnDisk, usesDefinitions } from '../../project/entry.ts';
import type { AssetSource } from '../../project/kinds/asset-source.ts';
import { SIDECAR_FILES } from '../../project/scan.ts';
import type { Asset } from '../arrange.ts';
import type { JobContext, JobResult } from '../jobs/job.ts';
import { OutputChanges } from '../outputs/output-changes.ts';
import { announce, writeOutput } from '../outputs/write.ts';
import type { Setup } from '../setup.ts';

/*
 * Most saves change the inside of one graph, and nothing that another asset, a link step or a ledger can see. After a
 * build that left nothing to do, such a save needs only that graph compiled and its files replaced, however large the
 * project is.
 */

export interface Patch {
  /** The assets that were saved, with their new entries. */
  readonly assets: readonly Asset[];
  readonly results: ReadonlyMap<string, JobResult>;
  /** Null if the saves reach further. Nothing has been written then, and the whole pipeline must take the results over. */
  readonly faults: readonly Diagnostic[] | null;
}

export async function patch(
  setup: Setup,
  saved: readonly Asset[],
  project: Pick<JobContext, 'shared' | 'declarers'>,
  sink: Sink,
): Promise<Patch> {
  const { settings, plugins, options } = setup;
  const results = new Map<string, JobResult>();
  if (saved.length === 0) return { assets: [], results, faults: [] };
  const kinds = [...new Set(saved.map(({ source }) => source.kind))];
  const { runJobs } = await import('../jobs/run-jobs.ts');
  await runJobs(
    saved.map((asset) => ({ ...asset, reason: null })),
    Object.assign(project, { settings, kinds, wantsContent: sink.wantsContent }),
    {
      threads: options.jobs,
      signal: options.signal,
      plugins,
      onResult: (result) => results.set(result.entry.file, result),
    },
  );
  let assets = saved.map((asset): Asset => ({ ...asset, entry: results.get(asset.source.file)?.entry }));
  const isContained =
    String(assets.map((asset) => outsideOf(setup, asset))) === String(saved.map((asset) => outsideOf(setup, asset)));
  if (!isContained || results.values().some(({ fault }) => fault)) return { assets, results, faults: null };

  const changes = new OutputChanges(setup.layout, sink);
  for (const target of setup.targets) {
    const writtenBefore = sink.written.length;
    assets = assets.map((asset) => {
      const texts = results.get(asset.source.file)?.texts ?? {};
      return { ...asset, entry: asset.entry && writeOutput(changes, asset, asset.entry, target.name, texts) };
    });
    announce(changes, target, writtenBefore);
  }
  return { assets, results, faults: changes.faults };
}

/** All that the rest of a build can see of an asset. */
function outsideOf({ layout }: Setup, { entry, placements }: Asset): string {
  const lastGood = layout.variantFolder === null ? outputsOnDisk(entry) : {};
  const outputs = Object.keys(placements ?? {}).map((target) => {
    const output = entry?.outputs[target] ?? lastGood[target];
    return [output?.folder, output?.files.map(([path]) => path), output?.summary];
  });
  const hostCalls = entry?.compilation?.hostCalls?.map(({ name, signature }) => name + signature);
  return JSON.stringify([
    entry?.isAsset,
    entry?.declarations,
    entry && usesDefinitions([entry]),
    hostCalls?.sort(),
    outputs,
  ]);
}

/** The files of an asset whose save a patch can take in. A new class id moves outputs, which only a whole build sees. */
export function patchableFiles({ file, sidecars }: AssetSource): string[] {
  return [file, ...sidecars.filter((sidecar) => nameOf(sidecar) !== SIDECAR_FILES.identity)];
}
