import { loadValue, saveValue } from '../cache/store.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import type { Entry } from './entry.ts';
import type { Layout } from './layout.ts';

const MANIFEST_FILE = 'manifest';

export function loadEntries({ config, cachePrefix }: Layout): readonly Entry[] {
  return loadValue<Entry[]>(config.root, cachePrefix + MANIFEST_FILE, compilerBuildId()) ?? [];
}

/** Does nothing if the entries are those that were saved before. */
export function saveEntries({ config, cachePrefix }: Layout, entries: readonly Entry[], saved: readonly Entry[]): void {
  if (entries.length === saved.length && entries.every((entry, at) => entry === saved[at])) return;
  saveValue(config.root, cachePrefix + MANIFEST_FILE, compilerBuildId(), entries);
}
