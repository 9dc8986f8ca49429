import type { Stamped } from '../../cache/stamp-sheet.ts';
import type { Sink } from '../../cache/writer.ts';
import { arrangeDiagnostics } from '../../diagnostics/arrange.ts';
import { type Diagnostic, hasErrors } from '../../diagnostics/diagnostic.ts';
import type { Inventory } from '../../project/inventory.ts';
import { CLASS_KIND } from '../../project/kinds/asset-source.ts';
import type { Manifest, SourcedEntry } from '../../project/manifest.ts';
import type { Declarer } from '../../project/project-environment.ts';
import { confirmListing } from '../../project/scan.ts';
import { type Asset, entriesOf, isAsset } from '../arrange.ts';
import { assetDiagnostics } from '../link.ts';
import type { Outcome } from '../outcome.ts';
import type { Setup } from '../setup.ts';
import type { LastBuild } from '../shortcut.ts';
import { type Patch, patch, patchableFiles } from './patch.ts';

/** With more touched files than this, a whole build costs about the same. */
const MAX_TOUCHED = 32;

/**
 * Patches the last build from the cache, as a watcher does from memory. Gives nothing if more than a few sources have
 * been touched. Without an `outcome`, the pipeline must still run, and can take over the patch's results.
 */
export async function patchCache(
  setup: Setup,
  last: LastBuild,
  { listing, shared }: Inventory,
  manifest: Manifest,
  sink: Sink,
): Promise<(Patch & { readonly outcome?: Outcome }) | undefined> {
  const { touched, outcome } = last;
  if (touched.size > MAX_TOUCHED || hasErrors(outcome.diagnostics) || !last.isStillLast()) return undefined;
  // A save by rename touches the folder too.
  const folders = confirmListing(setup.settings.root, listing, (state) => touched.has(state[0]))?.folders;
  if (!folders) return undefined;
  const touchedFolders = folders.filter((state) => touched.has(state[0]));
  const owners = [...touched.difference(new Set(touchedFolders.map(([path]) => path)))].flatMap(
    (file) => manifest.ownerOf(file) ?? [],
  );
  const before = [...new Map(owners.map((owner) => [owner.source.file, placed(setup, owner)])).values()];
  const explained = new Set([
    ...before.flatMap(({ source }) => patchableFiles(source)),
    ...touchedFolders.map(([path]) => path),
  ]);
  if (!touched.isSubsetOf(explained) || !before.every(isAsset)) return undefined;

  const others = {
    shared,
    // They are the largest part of the manifest, and many classes ask nothing of other classes.
    get declarers(): Declarer[] {
      const headings = manifest.headings();
      return headings.flatMap(([source, declarations, isAsset]) =>
        isAsset && source.kind === CLASS_KIND ? [[source, declarations]] : [],
      );
    },
  };
  const done = await patch(setup, before, others, sink);
  const [old, fresh] = [ownDiagnostics(setup, before), ownDiagnostics(setup, done.assets)];
  if (done.faults?.length !== 0 || !old || !fresh || hasErrors(fresh)) return done;

  const outdated = new Set(old.map((diagnostic) => JSON.stringify(diagnostic)));
  const kept = outcome.diagnostics.filter((diagnostic) => !outdated.has(JSON.stringify(diagnostic)));
  const amended = { ...outcome, diagnostics: arrangeDiagnostics([...kept, ...fresh]) };
  const entries = entriesOf(done.assets);
  if (entries.length > 0) entries.reduce((patched, entry) => patched.with(entry), manifest).save();
  const states = entries.flatMap(({ inputs, outputs }): Stamped[] => [
    ...inputs,
    ...(sink.wantsContent ? setup.targets.flatMap(({ name }) => outputs[name]?.files ?? []) : []),
  ]);
  last.amend([...touchedFolders, ...states], amended);
  return { ...done, outcome: amended };
}

/** After a build without errors, an asset's outputs say where the targets placed it. */
function placed({ targets }: Setup, { source, entry }: SourcedEntry): Asset {
  const placements = targets
    .filter(({ takes }) => takes === source.kind)
    .map(({ name }) => [name, { folder: entry.outputs[name]?.folder ?? null, details: entry.outputs[name]?.details }]);
  return { source, entry, placements: Object.fromEntries(placements) };
}

/** Undefined if one is in a library, where it may stand for the same fault in other classes too. */
function ownDiagnostics({ settings, options }: Setup, assets: readonly Asset[]): Diagnostic[] | undefined {
  const found = assetDiagnostics(assets);
  const files = new Set<string | undefined>(assets.flatMap(({ source }) => [source.file, ...source.sidecars]));
  if (!found.every(({ file }) => files.has(file))) return undefined;
  return arrangeDiagnostics(found, { levels: settings.levels, denyWarnings: options.denyWarnings });
}
