import type { PluginEntry } from '../config/types.ts';
import { literalGlob } from '../platform/paths.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
import { CLASS_KIND } from '../project/kinds/asset-source.ts';
import type { LinkedCode, Target } from './target.ts';

/** A plugin's target has a folder of its own, with a folder in it for each class. */
export function pluginTargets(entries: readonly PluginEntry[], plugins: PluginSet): Target[] {
  return entries
    .flatMap(({ targets }) => targets)
    .map(({ name, outDir }): Target => {
      const guarded = plugins.target(name);
      return {
        name,
        takes: CLASS_KIND,
        place: (sources) => sources.map((source) => ({ folder: `${outDir}/${source.name}` })),
        loadGenerator: async () => guarded,
        async link({ assetsOf }): Promise<LinkedCode> {
          const classes = assetsOf(name).flatMap(({ source, code }) =>
            code ? { name: source.name, summary: code.summary } : [],
          );
          const { files, diagnostics } = guarded.link(classes);
          const placed = Object.entries(files).map(([path, text]) => [`${outDir}/${path}`, text]);
          return { files: Object.fromEntries(placed), diagnostics };
        },
        ledgerFolder: () => outDir,
        globs: () => [`${literalGlob(outDir)}/**/*`],
      };
    });
}
