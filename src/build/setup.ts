import { hashValue } from '../cache/hash.ts';
import { NO_OUTPUTS, OutputComparer, OutputWriter, type Sink } from '../cache/writer.ts';
import { compileOptionsOf, pluginsOf, targetsOf } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import { staleOutput } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
import { type Layout, layoutOf } from '../project/layout.ts';
import { allTargets, chooseTargets } from '../targets/registry.ts';
import type { Target } from '../targets/target.ts';
import type { BuildMode, BuildOptions } from './build-types.ts';
import type { JobSettings } from './jobs/job.ts';

/** All that stays the same from one build of a watcher to the next. */
export interface Setup {
  readonly layout: Layout;
  readonly options: BuildOptions;
  readonly destination: Destination;
  readonly plugins: PluginSet | undefined;
  /** Those to build. */
  readonly targets: readonly Target[];
  readonly allTargets: readonly Target[];
  readonly settings: JobSettings;
}

/** The one thing in which `build`, `check` and `build --verify` differ. */
export interface Destination {
  openSink(root: string): Sink;
  /** What the user is told of the files that the sink has listed. */
  report(sink: Sink): Pick<Sink, 'written' | 'removed'> & { readonly diagnostics: readonly Diagnostic[] };
  /** It changes nothing on disk, not even the cache, and so needs no lock. */
  readonly isReadOnly?: boolean;
}

const listChanges: Destination['report'] = ({ written, removed }) => ({
  written: written.toSorted(),
  removed: removed.toSorted(),
  diagnostics: [],
});

const DESTINATIONS: Readonly<Record<BuildMode, Destination>> = {
  write: { openSink: (root) => new OutputWriter(root), report: listChanges },
  check: { openSink: () => NO_OUTPUTS, report: listChanges },
  verify: {
    openSink: (root) => new OutputComparer(root),
    report: (sink) => ({
      written: [],
      removed: [],
      diagnostics: (['written', 'removed'] as const).flatMap((change) =>
        sink[change].map((file) => diagnose(staleOutput, { file }, file, change)),
      ),
    }),
    isReadOnly: true,
  },
};

export async function setUp(config: Config, options: BuildOptions): Promise<Setup> {
  const { root, diagnostics: levels, nodes } = config;
  const plugins = await pluginsOf(config);
  const known = allTargets(config.plugins, plugins);
  const targetNames = targetsOf(config, options);
  const compileOptions = compileOptionsOf(config, options);
  // Without game nodes, look-ups of nodes are not recorded.
  const hash = hashValue([compileOptions, levels, nodes.length > 0, config.systems, config.plugins]);
  return {
    layout: layoutOf(config, options.variant),
    options,
    destination: DESTINATIONS[options.mode ?? 'write'],
    plugins,
    targets: chooseTargets(known, targetNames),
    allTargets: known,
    settings: { root, targetNames, options: compileOptions, levels, plugins: config.plugins, hash },
  };
}
