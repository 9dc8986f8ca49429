import { type FileState, MISSING, type Stamp, statOf, writtenStamp } from '../../cache/stamp.ts';
import type { Sink } from '../../cache/writer.ts';
import { type Diagnostic, hasErrors } from '../../diagnostics/diagnostic.ts';
import { absolutePath, parentOf } from '../../platform/paths.ts';
import { type Entry, isWritten, outputsOnDisk, withOutputs } from '../../project/entry.ts';
import { type Asset, dependenciesInto } from '../arrange.ts';
import type { AssetOutput, Linked, LinkedTarget } from '../link.ts';
import type { Draft } from '../plan.ts';
import type { Setup } from '../setup.ts';
import { checkEngineFolder } from './engine-folder.ts';
import { type Claims, OutputChanges } from './output-changes.ts';

/** A project whose outputs have been given to the sink. */
export interface Written extends Draft {
  /** Trouble that may pass, such as a full disk. The next build tries again. */
  readonly faults: readonly Diagnostic[];
  /** The stamps of the files that it read or wrote and that belong to no asset, such as the ledgers. */
  readonly stamps: ReadonlyMap<string, Stamp>;
}

/**
 * Brings each target's files in line with what linking gave. Old files go first, because after a rename by letter case
 * alone an old path may be a new file's too. Ledgers come next, so that a kill leaves no file that they do not list.
 */
export async function write(setup: Setup, linked: Linked, sink: Sink): Promise<Written> {
  const { layout } = setup;
  const changes = new OutputChanges(layout, sink);
  const { ownership } = changes;
  // Only a config can move an output folder or drop a plugin, but the config may itself be what was removed.
  if (sink.wantsContent && ownership.indexedTargets.size === 0 && layout.variantFolder === null) {
    await ownership.searchForLedgers();
  }
  changes.removeLostTargets(setup.allTargets);

  const entries = new Map<Asset, Entry>();
  const stamps = new Map<string, Stamp>();
  for (const wanted of linked.targets) {
    const { target, files = {}, edits = {} } = wanted;
    // A project-wide file in the way suggests that the whole folder is somebody's, so nothing is put there.
    const ledgerFile = ownership.ledgerFileOf(target);
    const obstacles = Object.entries(files).filter(([path, text]) =>
      changes.isInTheWay(target, ledgerFile, path, text),
    );
    if (obstacles.length > 0) continue;
    const assets = wanted.assets.map((item) =>
      isBlocked(changes, linked, wanted, item) ? { ...item, output: undefined } : item,
    );
    if (sink.wantsContent) await removeOld(changes, linked, { ...wanted, assets });
    if (!changes.saveLedgers()) continue;

    const writtenBefore = sink.written.length;
    for (const [path, text] of Object.entries(edits)) stamps.set(path, changes.write(path, text));
    for (const { asset, output } of assets) {
      const entry = entries.get(asset) ?? asset.entry;
      const texts = linked.results.get(asset.source.file)?.texts;
      if (entry && texts && output) entries.set(asset, writeOutput(changes, asset, entry, target.name, texts));
    }
    for (const [path, text] of Object.entries(files)) stamps.set(path, changes.write(path, text));
    announce(changes, target, writtenBefore);
  }
  changes.saveLedgers();

  for (const file of ownership.ledgerFiles) {
    const stats = statOf(absolutePath(layout.config.root, file));
    stamps.set(file, stats ? writtenStamp(stats) : MISSING);
  }
  const { inventory, alsoRead, results } = linked;
  const diagnostics = [
    ...linked.diagnostics,
    ...(await checkEngineFolder(layout.config.root, dependenciesInto(stamps, layout.config.root))),
  ];
  const assets = linked.assets.map((asset) => (entries.has(asset) ? { ...asset, entry: entries.get(asset) } : asset));
  const faults = [...results.values().flatMap(({ fault }) => (fault ? [fault] : [])), ...changes.faults];
  return { inventory, assets, diagnostics, alsoRead, results, faults, stamps };
}

/** Gives the entry with the stamps of the files that are now in place. */
export function writeOutput(
  changes: OutputChanges,
  { source }: Asset,
  entry: Entry,
  target: string,
  texts: Readonly<Record<string, string>>,
): Entry {
  const output = entry.outputs[target];
  if (!output || isWritten(output)) return entry;
  const files = output.files.map((state): FileState => {
    const [path, stamp, hash] = state;
    const text = stamp === MISSING ? texts[path] : undefined;
    return text === undefined ? state : [path, changes.write(path, text, { class: source.name }), hash];
  });
  return withOutputs(entry, { ...entry.outputs, [target]: { ...output, files } }, entry);
}

/** Tells a target which of its files have been written, if any have. */
export function announce({ sink, layout }: OutputChanges, target: LinkedTarget['target'], writtenBefore: number): void {
  if (sink.changesFiles && sink.written.length > writtenBefore)
    target.onWritten?.(sink.written.slice(writtenBefore), layout);
}

function isBlocked(
  changes: OutputChanges,
  { results }: Linked,
  { target }: LinkedTarget,
  { source, output }: AssetOutput,
): boolean {
  if (!output?.folder || target.replacesEngineFiles || isWritten(output)) return false;
  const ledgerFile = changes.ownership.ledgerFileOf(target, output.folder);
  const texts = results.get(source.file)?.texts;
  const isInTheWay = (state: FileState): boolean =>
    changes.isInTheWay(target, ledgerFile, state[0], texts?.[state[0]] ?? state, { class: source.name });
  return output.files.filter((state) => state[1] === MISSING && isInTheWay(state)).length > 0;
}

/** Removes the target's files that nothing gives any more, and claims those that something does. */
async function removeOld(changes: OutputChanges, { inventory }: Linked, wanted: LinkedTarget): Promise<void> {
  const { target, assets } = wanted;
  const claims = claimsOf(changes, wanted);
  const failed = assets.filter(({ output }) => !output);
  const keptFolders = new Set(
    failed.flatMap(({ placement, asset }) => [placement?.folder, outputsOnDisk(asset.entry)[target.name]?.folder]),
  );
  // While an asset has no place, or linking fails, there is no telling which of the old files are the last good ones.
  const keepsAll = failed.some(({ placement }) => !placement?.folder) || hasErrors(wanted.diagnostics ?? []);
  const isKept = (path: string): boolean =>
    keepsAll || (path !== '.' && (keptFolders.has(path) || isKept(parentOf(path))));

  const sources = assets.map(({ source }) => source);
  const before = await changes.claimed(target, sources, claims.keys());
  const inIndex = claims.get(changes.ownership.indexFile);
  changes.removeOrphans(target, inventory.listing, (path) => inIndex?.has(path) || isKept(path));
  changes.settle(target.name, target, before, claims, isKept);
}

function claimsOf({ ownership }: OutputChanges, { target, assets, files = {} }: LinkedTarget): Claims {
  const claims: Claims = new Map();
  const claimsIn = (ledgerFile: string): Set<string> => claims.getOrInsertComputed(ledgerFile, () => new Set());
  for (const { placement, output } of assets) {
    if (!placement?.folder) continue;
    const paths = claimsIn(ownership.ledgerFileOf(target, placement.folder));
    for (const state of output?.files ?? []) paths.add(state[0]);
  }

  // A person may have written the very `.gitignore` that we would have. It stays theirs, unless marked files show that
  // the folder is ours and has only lost its ledger.
  const ledgerFile = ownership.ledgerFileOf(target);
  const paths = Object.keys(files);
  const hasLostLedger = !ownership.hasLedger(ledgerFile) && paths.some((path) => ownership.hasMark(target, path));
  for (const path of paths)
    if (hasLostLedger || ownership.mayReplace(target, ledgerFile, path)) claimsIn(ledgerFile).add(path);
  return claims;
}
