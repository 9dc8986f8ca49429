import { confirmFile } from '../../cache/file-hash.ts';
import { type FileState, MISSING, type Stamp } from '../../cache/stamp.ts';
import { holds, isHeldOpen, OutputWriter, type Sink } from '../../cache/writer.ts';
import { foreignFile, heldOutput, unwritableOutput } from '../../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, type Place } from '../../diagnostics/diagnostic.ts';
import { systemReason } from '../../platform/errors.ts';
import { absolutePath } from '../../platform/paths.ts';
import type { AssetSource } from '../../project/kinds/asset-source.ts';
import type { Layout } from '../../project/layout.ts';
import type { Listing } from '../../project/listing.ts';
import type { Target } from '../../targets/target.ts';
import { Ownership } from './ownership.ts';

/** Paths by the ledger that lists them. */
export type Claims = Map<string, Set<string>>;

/** The only way to an output. It holds every change to the rule of `Ownership`, and turns failures into diagnostics. */
export class OutputChanges {
  /** They are not cached, so the next build tries again. */
  readonly faults: Diagnostic[] = [];
  readonly sink: Sink;
  readonly layout: Layout;
  private ledgers: Ownership | undefined;

  constructor(layout: Layout, sink: Sink) {
    this.layout = layout;
    this.sink = sink;
  }

  /** The ledgers are read when first needed. */
  get ownership(): Ownership {
    this.ledgers ??= new Ownership(this.layout);
    return this.ledgers;
  }

  /** Reports somebody else's file at an output's path. One that already has the wanted text or state is no obstacle. */
  isInTheWay(target: Target, ledgerFile: string, path: string, wanted: string | FileState, place?: Place): boolean {
    if (this.ownership.mayReplace(target, ledgerFile, path)) return false;
    const { root } = this.layout.config;
    if (typeof wanted === 'string' ? holds(absolutePath(root, path), wanted) : confirmFile(root, wanted)) return false;
    this.faults.push(diagnose(foreignFile, { ...place, file: path }, path, target.name));
    return true;
  }

  /** Gives `MISSING` unless the file now has the text. */
  write(path: string, text: string, place?: Place): Stamp {
    return this.attempt(path, () => this.sink.write(path, text), place) ?? MISSING;
  }

  /** Folders that this leaves empty go too, but for those that the config names as the homes of sources. */
  remove(path: string): boolean {
    const { sources, libraries, materials } = this.layout.config;
    const isHome = (folder: string): boolean =>
      [...sources, ...libraries, ...materials].some((pattern) => `${pattern}/`.startsWith(`${folder}/`));
    const removeIt = (): boolean => {
      this.sink.remove(path, isHome);
      return true;
    };
    return this.attempt(path, removeIt) ?? false;
  }

  /** What this config has of a target: what the ledgers list, and else what the target can find by its mark. */
  async claimed(target: Target, sources: readonly AssetSource[], ledgersInUse: Iterable<string>): Promise<Claims> {
    const { ownership, layout } = this;
    const claims = ownership.claimed(target.name, [ownership.ledgerFileOf(target), ...ledgersInUse]);
    if (target.unlisted && layout.variantFolder === null && !ownership.indexedTargets.has(target.name)) {
      claims.set(ownership.indexFile, new Set(await target.unlisted(sources, layout)));
    }
    return claims;
  }

  /**
   * Removes the files that were claimed before, but for those that are wanted now or that `stays` holds back, and makes
   * what is left the target's claims. The target is undefined if its plugin is gone.
   */
  settle(
    name: string,
    target: Target | undefined,
    before: Claims,
    wanted: Claims,
    stays: (path: string) => boolean,
  ): void {
    const { ownership } = this;
    for (const [ledgerFile, paths] of before) {
      const kept = wanted.getOrInsert(ledgerFile, new Set());
      for (const path of paths.difference(kept)) {
        if (!ownership.mayRemove(target, ledgerFile, path)) continue;
        if (stays(path) || !(ownership.isClaimedByOther(name, ledgerFile, path) || this.remove(path))) kept.add(path);
      }
    }
    ownership.setClaims(name, wanted);
  }

  /** Removes the marked files that the scan found without a source. */
  removeOrphans(target: Target, listing: Listing, stays: (path: string) => boolean): void {
    for (const path of (this.layout.variantFolder === null && target.orphans?.(listing, this.layout)) || []) {
      if (!stays(path) && this.ownership.hasMark(target, path)) this.remove(path);
    }
  }

  /** Removes the files of plugins that the config no longer has. */
  removeLostTargets(known: readonly Target[]): void {
    for (const name of this.ownership.claimedTargets()) {
      if (known.some((target) => target.name === name)) continue;
      this.settle(name, undefined, this.ownership.claimed(name, []), new Map(), () => false);
    }
  }

  /** Gives false if a ledger could not be written, in which case the files that it should list must not be either. */
  saveLedgers(): boolean {
    const faultsBefore = this.faults.length;
    for (const [file, text] of this.ownership.takeChanges()) {
      if (file === this.ownership.indexFile) this.saveIndex(text ?? '');
      else if (text === null) this.remove(file);
      else this.write(file, text);
    }
    return this.faults.length === faultsBefore;
  }

  private saveIndex(text: string): void {
    try {
      if (this.sink.changesFiles) new OutputWriter(this.layout.config.root).write(this.ownership.indexFile, text);
    } catch {
      // A build does without a cache that cannot be written.
    }
  }

  private attempt<Result>(file: string, change: () => Result, place?: Place): Result | undefined {
    try {
      return change();
    } catch (error) {
      const at = { ...place, file };
      this.faults.push(
        isHeldOpen(error) ? diagnose(heldOutput, at, file) : diagnose(unwritableOutput, at, file, systemReason(error)),
      );
      return undefined;
    }
  }
}
