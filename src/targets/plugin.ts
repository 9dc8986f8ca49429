import { Ledger } from '../cache/ledger.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { parentOf } from '../platform/paths.ts';
import type { Target } from './target.ts';

/** A plugin's target: a folder for each class, and a ledger of the files in them. */
export function pluginTarget(name: string, outDir: string): Target {
  const inLedger = (path: string): string => path.slice(outDir.length + 1);
  return {
    folders: (classes): string[] => classes.map((source) => `${outDir}/${source.name}`),

    prepare({ config, mode, writer, previous }): Diagnostic[] {
      const before = previous.classes.flatMap(({ outputs }) => (outputs[name] ? parentOf(outputs[name].folder) : []));
      for (const folder of mode === 'write' ? new Set(before) : []) {
        if (folder !== outDir) new Ledger(config.root, folder, writer).removeAll(parentOf(folder));
      }
      return [];
    },

    async finish({ config, mode, writer, classes }): Promise<Diagnostic[]> {
      if (mode === 'check') return [];
      const ledger = new Ledger(config.root, outDir, writer);
      const failed = new Set<string>();
      const current = classes.flatMap(({ source, entry }) => {
        if (entry?.compilation?.targets[name] === 'written')
          return entry.outputs[name]!.files.map(([path]) => inLedger(path));
        failed.add(source.name);
        return [];
      });
      ledger.keepOnly([...current, ...ledger.files().filter((file) => failed.has(file.split('/')[0]!))]);
      return [];
    },

    clean: ({ config, writer }): void => new Ledger(config.root, outDir, writer).removeAll(parentOf(outDir)),
  };
}
