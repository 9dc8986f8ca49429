import type { ClassEntry, Listing } from '../cache/manifest.ts';
import type { FileState } from '../cache/stamp.ts';
import { type Stamped, touchTestOf } from '../cache/stamp-sheet.ts';
import type { Config } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { needsAssets } from '../project/facts.ts';
import { findMaterials, shaderFolderOf, targetsFor } from '../project/materials.ts';
import { findClashes } from '../project/name-clashes.ts';
import { type ClassSource, findClasses, listProject } from '../project/scan.ts';
import { refreshSharedInputs, type SharedInputs } from '../project/shared-inputs.ts';
import type { BuildCache } from './build-cache.ts';
import { isClass, isGraph, type TrackedClass } from './plan.ts';

/** What is known of a project: first what the cache remembers, then what scans and jobs find. */
export class ProjectState {
  /** Every file that may be a class, and the materials. */
  candidates: readonly TrackedClass[] = [];
  /** Those that are graphs, as of the last `arrange`. */
  classes: readonly TrackedClass[] = [];
  materials: readonly TrackedClass[] = [];
  shared: SharedInputs;
  crateFolder: string | null;
  /** Whether the targets have made ready for the present `classes`. */
  isPrepared = false;
  /** Whether the last build left nothing to do or to try again. */
  isSettled = false;
  /** Whether an input's bytes have changed since the build before, even if its meaning has not. */
  sawSave = false;
  /** Files besides the sources that the targets read. */
  readonly alsoRead = new Set<string>();
  private lastListing: Listing | null;
  private isScanned = false;
  private isArranged = false;
  private hasSearchedForAssets = false;
  private hasNewEntries = false;
  private clashes: readonly Diagnostic[] = [];
  private readonly cachedEntries: readonly ClassEntry[];
  private readonly config: Config;
  private readonly cache: BuildCache;

  constructor(config: Config, cache: BuildCache) {
    this.config = config;
    this.cache = cache;
    const { manifest, gameNodes } = cache;
    this.lastListing = manifest.listing;
    this.cachedEntries = manifest.classes;
    this.crateFolder = manifest.crateFolder;
    this.shared = {
      libraries: manifest.libraries,
      assets: manifest.assets,
      gameNodes,
      shaderNodes: manifest.shaderNodes,
    };
  }

  get listing(): Listing {
    return this.lastListing!;
  }

  beginBuild(): void {
    this.sawSave = false;
    this.isSettled = false;
    for (const tracked of this.candidates) if (tracked.faults.length > 0) tracked.faults = [];
  }

  async rescan({
    searchForAssets = this.config.engine !== null || this.usesAssets(),
    isTouched = touchTestOf(this.config.root),
  } = {}): Promise<void> {
    const listing = await listProject(this.config, this.lastListing, searchForAssets, isTouched);
    this.hasSearchedForAssets = searchForAssets;
    if (!this.isScanned || listing.sources !== this.lastListing?.sources) {
      const entries = new Map(this.entries().map((entry) => [entry.file, entry]));
      this.candidates = [...findClasses(listing), ...findMaterials(listing)].map((source) => {
        return { source, entry: entries.get(source.file), folders: null, faults: [] };
      });
      this.hasNewEntries ||= this.candidates.length !== entries.size;
      this.isScanned = true;
    }
    // A target's folders may follow files that are not sources, such as `class.json`.
    this.isArranged = false;
    this.lastListing = listing;
    this.isPrepared = false;
    const before = sharedStates(this.shared);
    this.shared = await refreshSharedInputs(this.config, listing, this.shared, this.cache.crateFolder);
    this.sawSave ||= wasSaved(before, sharedStates(this.shared));
  }

  /** Whether a class has asked for an asset since the last scan, which did not look for them everywhere. */
  lacksAssets(): boolean {
    return !this.hasSearchedForAssets && this.usesAssets();
  }

  /** Settles which files are classes, which of them can be built, and where. Says whether there was anything to settle. */
  arrange(foldersByTarget: (sources: ClassSource[]) => string[][]): boolean {
    if (this.isArranged) return false;
    this.classes = this.candidates.filter(isClass);
    const { refused, diagnostics } = findClashes(this.classes.map(({ source }) => source));
    const buildable = this.classes.filter(({ source }) => !refused.has(source));
    const folders = foldersByTarget(buildable.map(({ source }) => source));
    for (const tracked of this.candidates) tracked.folders = null;
    for (const [index, tracked] of buildable.entries()) tracked.folders = folders.map((all) => all[index]!);
    this.materials = this.candidates.filter(({ source }) => source.isMaterial);
    const namesakes = findClashes(this.materials.map(({ source }) => source));
    for (const tracked of this.materials) {
      if (!namesakes.refused.has(tracked.source)) tracked.folders = [shaderFolderOf(tracked.source)];
    }
    this.clashes = [...diagnostics, ...namesakes.diagnostics];
    this.isArranged = true;
    return true;
  }

  record(tracked: TrackedClass, entry: ClassEntry, faults: readonly Diagnostic[]): void {
    if (entry.isGraph !== isGraph(tracked)) this.isArranged = false;
    this.sawSave ||= entry.isGraph && wasSaved(tracked.entry?.inputs ?? [], entry.inputs);
    this.hasNewEntries = true;
    tracked.entry = entry;
    tracked.faults = faults;
  }

  diagnostics(targets: readonly string[]): Diagnostic[] {
    const found = [...this.projectDiagnostics(this.config.engine !== null || this.usesAssets()), ...this.clashes];
    for (const { entry, faults } of [...this.classes, ...this.materials]) {
      for (const fault of faults) found.push(fault);
      for (const diagnostic of entry?.diagnostics ?? []) {
        if (diagnostic.target === undefined || targets.includes(diagnostic.target)) found.push(diagnostic);
      }
    }
    return found;
  }

  /** Those that belong to no class. */
  projectDiagnostics(withAssets: boolean): Diagnostic[] {
    const { libraries, assets, gameNodes, shaderNodes } = this.shared;
    const sources = [this.listing, ...libraries, ...(withAssets ? assets : []), gameNodes, shaderNodes];
    return sources.flatMap((source) => source?.diagnostics ?? []);
  }

  /** Every file and folder that the project's state rests on, with the current outputs of these targets. */
  stamps(targets: readonly string[]): Stamped[] {
    const states: Stamped[] = [...this.listing.folders, ...sharedStates(this.shared)];
    for (const { source, entry } of this.candidates) {
      states.push(...entry!.inputs);
      for (const target of targets.length > 0 ? targetsFor(source, targets) : []) {
        if (entry!.compilation?.targets[target] === 'written') states.push(...entry!.outputs[target]!.files);
      }
    }
    return states;
  }

  save(): void {
    const { cache } = this;
    const { libraries, assets, gameNodes, shaderNodes } = this.shared;
    const classes = this.hasNewEntries ? this.entries() : cache.manifest.classes;
    const manifest = {
      listing: this.lastListing,
      classes,
      libraries,
      assets,
      shaderNodes,
      crateFolder: this.crateFolder,
    };
    const keys = Object.keys(manifest) as (keyof typeof manifest)[];
    if (keys.some((key) => manifest[key] !== cache.manifest[key])) cache.manifest = manifest;
    cache.gameNodes = gameNodes;
    this.hasNewEntries = false;
    cache.save();
  }

  private entries(): readonly ClassEntry[] {
    return this.isScanned ? this.candidates.flatMap(({ entry }) => entry ?? []) : this.cachedEntries;
  }

  private usesAssets(): boolean {
    const asks = (entry: ClassEntry | undefined): boolean =>
      entry !== undefined &&
      (entry.traits.length > 0 || (entry.compilation?.uses ?? []).some(([key]) => needsAssets(key)));
    return this.isScanned ? this.candidates.some(({ entry }) => asks(entry)) : this.cachedEntries.some(asks);
  }
}

function sharedStates({ libraries, assets, gameNodes, shaderNodes }: SharedInputs): FileState[] {
  return [
    ...[...libraries, ...assets].map(({ state }) => state),
    ...(gameNodes?.inputs ?? []),
    ...(shaderNodes?.inputs ?? []),
  ];
}

function wasSaved(before: readonly FileState[], now: readonly FileState[]): boolean {
  return before.length !== now.length || now.some(([, , hash], index) => hash !== before[index]![2]);
}
