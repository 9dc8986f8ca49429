import { MISSING, statOf, writtenStamp } from '../cache/stamp.ts';
import { checkSheet, type Stamped, saveSheet } from '../cache/stamp-sheet.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { type Config, targetsOf } from '../config/config.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import { absolutePath } from '../platform/paths.ts';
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
    const { mode = 'write', optimize = true, trace = false, denyWarnings = false, variant } = options;
    this.layout = layoutOf(config, variant);
    const { cachePrefix } = this.layout;
    this.name = `${cachePrefix}stamps-${[mode, ...targetsOf(config, options)].join('-')}`;
    this.key = JSON.stringify([compilerBuildId(), config, optimize, trace, denyWarnings]);
    this.plannersFiles = PLANNERS_FILES.map((name) => `${CACHE_FOLDER}/${cachePrefix}${name}`);
  }

  check(): LastBuild | undefined {
    const sheet = checkSheet(this.layout.config.root, this.name, this.key);
    if (!sheet || this.plannersFiles.some((file) => sheet.touched.has(file))) return undefined;
    const [outcome, classRows] = sheet.notes;
    return {
      outcome: JSON.parse(String(outcome)),
      classRows: (): ClassRow[] => JSON.parse(String(classRows)),
      touched: sheet.touched,
    };
  }

  /** Call it before the lock is released, once the manifest is saved. */
  leave(states: Stamped[], outcome: Outcome, classRows: readonly ClassRow[]): void {
    const { root } = this.layout.config;
    for (const file of this.plannersFiles) {
      const stats = statOf(absolutePath(root, file));
      states.push([file, stats ? writtenStamp(stats) : MISSING]);
    }
    saveSheet(root, this.name, this.key, states, [JSON.stringify(outcome), JSON.stringify(classRows)]);
  }
}
