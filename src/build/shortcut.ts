import { currentStamp, MISSING, statOf, writtenStamp } from '../cache/stamp.ts';
import { type Stamped, StampSheet } from '../cache/stamp-sheet.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { type Config, targetsOf } from '../config/config.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import { type Layout, layoutOf } from '../project/layout.ts';
import type { BuildOptions } from './build-types.ts';
import type { ClassRow, Outcome } from './outcome.ts';

/** The files of the cache that the planner starts from. */
const PLANNERS_FILES = ['manifest', 'inventory', 'game-nodes'];

/** What the last build left, and what has been touched since. */
export interface LastBuild {
  readonly outcome: Outcome;
  readonly classRows: () => readonly ClassRow[];
  readonly touched: ReadonlySet<string>;
  /** Whether no other build has come since, while this one waited for its turn. */
  isStillLast(): boolean;
  /** Stands for `leave` after a build that changed only these files and the outcome. */
  amend(states: readonly Stamped[], outcome: Outcome): void;
}

/**
 * Most builds have nothing to do, and loading the manifest and the planner would be most of their time. So a build
 * leaves the stamps of all that it read and wrote, the manifest included, with its outcome. If none has changed, that
 * outcome stands. If some have, the planner need look only at those.
 */
export class Shortcut {
  readonly layout: Layout;
  private readonly name: string;
  private readonly key: string;
  private readonly plannersFiles: readonly string[];

  constructor(config: Config, options: BuildOptions) {
    const { mode = 'write', optimize = true, trace = false, profile = false, denyWarnings = false, variant } = options;
    this.layout = layoutOf(config, variant);
    const { cachePrefix } = this.layout;
    this.name = `${cachePrefix}stamps-${[mode, ...targetsOf(config, options)].join('-')}`;
    this.key = JSON.stringify([compilerBuildId(), config, optimize, trace, profile, denyWarnings]);
    this.plannersFiles = PLANNERS_FILES.map((name) => `${CACHE_FOLDER}/${cachePrefix}${name}`);
  }

  check(): LastBuild | undefined {
    const { root } = this.layout.config;
    const cacheNow = (): string => this.plannersFiles.map((file) => currentStamp(`${root}/${file}`)).join();
    const cacheBefore = cacheNow();
    const sheet = StampSheet.load(root, this.name, this.key);
    const [outcome, classRows] = sheet?.notes ?? [];
    const touched = sheet?.touchedPaths(root);
    if (!sheet || !outcome || !classRows || !touched || this.plannersFiles.some((file) => touched.has(file)))
      return undefined;
    return {
      outcome: JSON.parse(outcome.toString()),
      classRows: (): ClassRow[] => JSON.parse(classRows.toString()),
      touched,
      isStillLast: (): boolean => cacheNow() === cacheBefore,
      amend: (states, amended): void =>
        this.save(sheet.with([...states, ...this.plannersStates()], [noteOf(amended), classRows])),
    };
  }

  /** Call it before the lock is released, once the manifest is saved. */
  leave(states: readonly Stamped[], outcome: Outcome, classRows: readonly ClassRow[]): void {
    this.save(StampSheet.of([...states, ...this.plannersStates()], [noteOf(outcome), noteOf(classRows)]));
  }

  private save(sheet: StampSheet): void {
    sheet.save(this.layout.config.root, this.name, this.key);
  }

  private plannersStates(): Stamped[] {
    return this.plannersFiles.map((file) => {
      const stats = statOf(`${this.layout.config.root}/${file}`);
      return [file, stats ? writtenStamp(stats) : MISSING];
    });
  }
}

function noteOf(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}
