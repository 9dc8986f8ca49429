import { statOf, writtenStamp } from '../cache/stamp.ts';
import { checkSheet, type Stamped, saveSheet } from '../cache/stamp-sheet.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { type Config, targetsOf } from '../config/config.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import type { BuildOptions } from './build-types.ts';

const MANIFEST = `${CACHE_FOLDER}/manifest`;

/** What a build with nothing to do reports. */
export interface Outcome {
  readonly ok: boolean;
  readonly classes: number;
  readonly materials: number;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Most builds have nothing to do, and loading the manifest and the planner would be most of their time. So a build
 * leaves the stamps of all that it read and wrote, the manifest included, with its outcome. If none has changed, that
 * outcome stands. If some have, the planner need look only at those.
 */
export class Shortcut {
  private readonly name: string;
  private readonly key: string;
  private readonly config: Config;

  private constructor(
    config: Config,
    { mode = 'write', optimize = true, trace = false, denyWarnings = false }: BuildOptions,
  ) {
    this.config = config;
    this.name = `stamps-${mode}`;
    this.key = JSON.stringify([compilerBuildId(), config, optimize, trace, denyWarnings]);
  }

  /** Only bytecode has it. Other targets read and write files that the manifest does not list. */
  static of(config: Config, options: BuildOptions): Shortcut | undefined {
    const isPlain = options.variant === undefined && options.mode !== 'verify' && config.plugins.length === 0;
    return isPlain && targetsOf(config, options).join() === 'bytecode' ? new Shortcut(config, options) : undefined;
  }

  check(): { note: Outcome; touched: Set<string> } | undefined {
    const sheet = checkSheet<Outcome>(this.config.root, this.name, this.key);
    return sheet?.touched.has(MANIFEST) ? undefined : sheet;
  }

  /** Call it before the lock is released, once the manifest is saved. */
  leave(states: Stamped[], outcome: Outcome): void {
    const manifest = statOf(`${this.config.root}/${MANIFEST}`);
    if (!manifest) return;
    states.push([MANIFEST, writtenStamp(manifest)]);
    saveSheet(this.config.root, this.name, this.key, states, outcome);
  }
}
