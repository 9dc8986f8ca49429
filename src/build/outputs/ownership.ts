import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { type Claim, LEDGER_FILE, ledgerText, type Owner, readLedger } from '../../cache/ledger.ts';
import { statOf } from '../../cache/stamp.ts';
import { CACHE_FOLDER, isInCache } from '../../cache/store.ts';
import { CONFIG_FILES } from '../../config/config.ts';
import { absolutePath, isWithin, nameOf, parentOf } from '../../platform/paths.ts';
import { DEFAULT_CONFIG_FILE, type Layout } from '../../project/layout.ts';
import type { Target } from '../../targets/target.ts';

/*
 * The one rule for outputs: a file is replaced or removed only if a ledger lists it, or if it bears its target's mark.
 * A path that the engine generates too may also be replaced.
 *
 * An output folder has its ledger in it, which survives the cache and is committed with the outputs. The cache has a
 * ledger too, the index. It lists the other ledgers, and the outputs that lie among the sources, so that a build finds
 * what a change of config has left behind. Each ledger has a section for each config, and a config removes only what is
 * in its own section and in no other.
 */

/** Without the index, a build looks this deep for the ledgers of folders that the config no longer names. */
const LEDGER_SEARCH_DEPTH = 3;

interface Ledger {
  /** What its lines are relative to. */
  readonly folder: string;
  readonly exists: boolean;
  claims: readonly Claim[];
  hasChanged: boolean;
}

/** The ledgers of a project, as one config sees them. */
export class Ownership {
  readonly indexFile: string;
  /** The targets that the index had a list for. */
  readonly indexedTargets: ReadonlySet<string>;
  private readonly ledgers = new Map<string, Ledger>();
  private readonly layout: Layout;
  private readonly root: string;

  constructor(layout: Layout) {
    this.layout = layout;
    this.root = layout.config.root;
    this.indexFile = `${layout.variantFolder ?? CACHE_FOLDER}/outputs`;
    this.index();
    this.indexedTargets = this.claimedTargets();
  }

  /** The ledgers that have been read. */
  get ledgerFiles(): string[] {
    return [...this.ledgers.keys()];
  }

  /** Looks for the ledgers that the index would have listed. */
  async searchForLedgers(deep: number = LEDGER_SEARCH_DEPTH): Promise<void> {
    const { findInProject } = await import('../../project/find-files.ts');
    for (const file of findInProject(this.root, [`**/${LEDGER_FILE}`, '!**/*.class/**'], deep)) this.ledgerAt(file);
  }

  /** The targets that this config has files of, also those of plugins that it no longer has. */
  claimedTargets(): Set<string> {
    const owners = [...this.ledgers.values()].flatMap(({ claims }) => claims.map(({ owner }) => owner));
    return new Set(owners.flatMap((owner) => (owner?.config === this.layout.configFile ? owner.target : [])));
  }

  /** The ledger that lists the files in an asset's folder, or else the target's project-wide files. */
  ledgerFileOf(target: Target, assetFolder?: string): string {
    const folder = target.ledgerFolder(this.layout, assetFolder);
    return folder === null ? this.indexFile : `${folder}/${LEDGER_FILE}`;
  }

  /**
   * This config's files of a target, by ledger. In the ledgers that the target now uses, it takes over what belongs to
   * no config any more, as after a config file is renamed.
   */
  claimed(target: string, inUse: Iterable<string>): Map<string, Set<string>> {
    for (const file of inUse) if (file !== this.indexFile) this.adoptAbandoned(this.ledgerAt(file), target);
    const ownIn = (ledger: Ledger): Set<string> => {
      const own = ledger.claims.filter(({ owner }) => this.isOwn(owner, target));
      return new Set(own.flatMap(({ files }) => [...files]));
    };
    const inIndex = ownIn(this.index());
    for (const file of inIndex) if (nameOf(file) === LEDGER_FILE && inIndex.delete(file)) this.ledgerAt(file);
    const byLedger = [...this.ledgers].map(([file, ledger]): [string, Set<string>] => {
      return [file, file === this.indexFile ? inIndex : ownIn(ledger)];
    });
    return new Map(byLedger.filter(([, files]) => files.size > 0));
  }

  /** Whether another config, or another target, still wants the file. */
  isClaimedByOther(target: string, ledgerFile: string, path: string): boolean {
    const isOther = ({ owner, files }: Claim): boolean =>
      owner !== null && !this.isOwn(owner, target) && files.has(path) && this.isInUse(owner.config);
    return this.ledgerAt(ledgerFile).claims.some(isOther);
  }

  /** Whether the path is free, or holds a file that can be shown to be pulsar's. */
  mayReplace(target: Target, ledgerFile: string, path: string): boolean {
    if (target.replacesEngineFiles || isInCache(path)) return true;
    const { claims } = this.ledgerAt(ledgerFile);
    if (claims.some(({ files }) => files.has(path)) || !isOccupied(absolutePath(this.root, path))) return true;
    const isListedInOtherCase = claims.some(({ files }) => files.values().some((file) => this.isSameFile(file, path)));
    return isListedInOtherCase || this.hasMark(target, path);
  }

  /** The index is only a cache, so a file that it lists must have the mark too. */
  mayRemove(target: Target | undefined, ledgerFile: string, path: string): boolean {
    return ledgerFile !== this.indexFile || isInCache(path) || (target !== undefined && this.hasMark(target, path));
  }

  hasMark({ mark }: Target, path: string): boolean {
    const file = absolutePath(this.root, path);
    return mark !== undefined && statOf(file)?.isFile() === true && readFileSync(file).includes(mark);
  }

  hasLedger(file: string): boolean {
    return this.ledgerAt(file).exists;
  }

  /** Whether two names for one file differ only as the file systems of Windows and macOS allow. */
  isSameFile(path: string, other: string): boolean {
    if (path.normalize().toLowerCase() !== other.normalize().toLowerCase()) return false;
    const [first, second] = [statOf(absolutePath(this.root, path)), statOf(absolutePath(this.root, other))];
    return first !== undefined && first.ino === second?.ino;
  }

  /** Makes these the target's files, by ledger. */
  setClaims(target: string, byLedger: ReadonlyMap<string, ReadonlySet<string>>): void {
    const others = byLedger.keys().filter((file) => file !== this.indexFile && byLedger.get(file)?.size !== 0);
    const inIndex = new Set([...(byLedger.get(this.indexFile) ?? []), ...others]);
    for (const file of new Set([...this.ledgers.keys(), ...byLedger.keys()])) {
      const ledger = this.ledgerAt(file);
      const files = file === this.indexFile ? inIndex : (byLedger.get(file) ?? new Set<string>());
      const [own, ...more] = ledger.claims.filter(({ owner }) => this.isOwn(owner, target));
      if (more.length === 0 && files.size === (own?.files.size ?? 0) && files.isSubsetOf(own?.files ?? files)) continue;
      const rest = ledger.claims.filter(({ owner }) => !this.isOwn(owner, target));
      ledger.claims = files.size > 0 ? [...rest, { owner: { target, config: this.layout.configFile }, files }] : rest;
      ledger.hasChanged = true;
    }
  }

  /** The ledgers that must be written since the last call, with their text. Null stands for one that is now empty. */
  takeChanges(): [file: string, text: string | null][] {
    const changed = [...this.ledgers].filter(([, ledger]) => ledger.hasChanged);
    return changed.map(([file, ledger]) => {
      ledger.hasChanged = false;
      return [file, ledger.claims.length > 0 ? ledgerText(ledger.claims, ledger.folder) : null];
    });
  }

  private index(): Ledger {
    return this.ledgerAt(this.indexFile);
  }

  private ledgerAt(file: string): Ledger {
    return this.ledgers.getOrInsertComputed(file, () => {
      const folder = file === this.indexFile ? '.' : parentOf(file);
      const claims = readLedger(absolutePath(this.root, file), folder);
      return {
        folder,
        exists: claims !== undefined,
        claims: this.withoutSources(claims ?? [], folder),
        hasChanged: false,
      };
    });
  }

  /** A nodes crate inside an output folder is the user's source, whatever a ledger says. */
  private withoutSources(claims: readonly Claim[], folder: string): readonly Claim[] {
    const crates = this.layout.config.nodes.filter((crate) => folder !== '.' && crate.startsWith(`${folder}/`));
    if (crates.length === 0) return claims;
    const isOutput = (file: string): boolean => !crates.some((crate) => isWithin(file, crate));
    return claims.map(({ owner, files }) => ({ owner, files: new Set(files.values().filter(isOutput)) }));
  }

  private adoptAbandoned(ledger: Ledger, target: string): void {
    ledger.claims = ledger.claims.map((claim) => {
      if (claim.owner && (claim.owner.target !== target || this.isInUse(claim.owner.config))) return claim;
      ledger.hasChanged = true;
      return { owner: { target, config: this.layout.configFile }, files: claim.files };
    });
  }

  private isOwn(owner: Owner | null, target: string): boolean {
    return owner?.target === target && owner.config === this.layout.configFile;
  }

  private isInUse(configFile: string): boolean {
    const exists = (file: string): boolean => existsSync(absolutePath(this.root, file));
    const isLackOfConfig = configFile === DEFAULT_CONFIG_FILE && !CONFIG_FILES.some(exists);
    return configFile === this.layout.configFile || exists(configFile) || isLackOfConfig;
  }
}

/** A link counts, even one that leads nowhere. */
function isOccupied(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // Writing it will fail too, and say why.
    return false;
  }
}
