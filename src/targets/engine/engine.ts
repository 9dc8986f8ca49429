import { LEDGER_FILE } from '../../cache/ledger.ts';
import { parentOf } from '../../platform/paths.ts';
import { CLASS_KIND } from '../../project/kinds/asset-source.ts';
import type { Target } from '../target.ts';

const STORE = 'target/pulsar';

/**
 * The engine's store is shared with the editor, which keeps other languages' modules there and overwrites ours. So a
 * ledger says which files are ours to remove. `class.json` is a source: it gets an id once, and is never removed.
 */
export const engineTarget: Target = {
  name: 'engine',
  takes: CLASS_KIND,
  place: async (sources, context) => (await import('./layout.ts')).placeClasses(sources, context),
  loadGenerator: async () => (await import('../../emit/engine/generator.ts')).engineGenerator,
  loadRecorder: async () => (await import('./sources.ts')).loadSourceRecorder(),
  link: async (context) => ({ edits: (await import('./layout.ts')).newClassIds(context) }),

  // A module's folder is `<store>/scripts/<key>`, and each engine project under the root has a store.
  ledgerFolder: (_, folder) => (folder === undefined ? STORE : parentOf(parentOf(folder))),
  replacesEngineFiles: true,
  globs: () => [`${STORE}/scripts`, `${STORE}/${LEDGER_FILE}`],
};
