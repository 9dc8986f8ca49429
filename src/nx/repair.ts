import { existsSync, utimesSync } from 'node:fs';
import { build } from '../build/build.ts';
import { confirmFile } from '../cache/file-hash.ts';
import { startHasher } from '../cache/hash.ts';
import { OutputWriter } from '../cache/writer.ts';
import type { Config } from '../config/types.ts';
import { absolutePath } from '../platform/paths.ts';
import { outputsOnDisk } from '../project/entry.ts';
import { layoutOf } from '../project/layout.ts';
import { loadEntries } from '../project/manifest.ts';
import { findOutputs } from './footprint.ts';

/** Makes outputs that Nx has restored by itself those of a clean build. Says whether that build succeeds. */
export async function repairRestored(config: Config, release: boolean): Promise<boolean> {
  const { root } = config;
  await startHasher();
  // Nx has restored an old ledger too, which does not list what a class that is now deleted had written.
  const writer = new OutputWriter(root);
  for (const entry of loadEntries(layoutOf(config)).filter(({ file }) => !existsSync(absolutePath(root, file)))) {
    const files = Object.values(outputsOnDisk(entry)).flatMap((output) => output.files);
    for (const state of files) if (confirmFile(root, state)) writer.remove(state[0], () => false);
  }
  // With their old times, cargo would take them for unchanged.
  const now = new Date();
  for (const file of findOutputs(config, { release })) utimesSync(absolutePath(root, file), now, now);
  return (await build({ root, release })).ok;
}
