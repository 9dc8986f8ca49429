import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { LEDGER_FILE, readLedger } from '../cache/ledger.ts';
import { withLock } from '../cache/lock.ts';
import { CACHE_FOLDER, loadBytes, prepareCache, saveBytes } from '../cache/store.ts';
import type { Config } from '../config/types.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import { nameOf, parentOf } from '../platform/paths.ts';
import { layoutOf } from '../project/layout.ts';
import { findOutputs } from './footprint.ts';

/*
 * Nx must never put outputs in place itself. It gives them their old times, so cargo takes changed code for fresh, and it
 * leaves the outputs of deleted classes. So Nx caches a snapshot, one file with the outputs and the manifest that vouches
 * for them, and a real build always follows. That build checks the manifest against the sources as it would its own, so
 * a snapshot that is stale, or stored under the wrong hash, costs time and never gives a wrong output.
 */

/** A build's own snapshot, or that of a release, which has the Rust crate too. */
export type SnapshotName = 'build' | 'release';

const INDEX = `${CACHE_FOLDER}/outputs`;

export function snapshotFile(name: SnapshotName): string {
  return `${CACHE_FOLDER}/nx/${name}`;
}

/** Stores the outputs, without any file of the user's that lies among them. Gives their number. */
export function saveSnapshot(config: Config, name: SnapshotName): Promise<number> {
  const { root } = config;
  const listedIn = (ledger: string, folder: string): string[] =>
    (readLedger(join(root, ledger), folder) ?? []).flatMap(({ files }) => [...files]);
  return withLock(root, {}, async () => {
    const indexed = listedIn(INDEX, '.');
    const ledgers = indexed.filter((file) => nameOf(file) === LEDGER_FILE);
    const ours = new Set([...indexed, ...ledgers.flatMap((ledger) => listedIn(ledger, parentOf(ledger)))]);
    const outputs = findOutputs(config, { release: name === 'release' }).filter((file) => ours.has(file));
    const cache = [INDEX, `${CACHE_FOLDER}/${layoutOf(config).cachePrefix}manifest`];
    const files = [...outputs, ...cache.filter((file) => existsSync(join(root, file)))];
    const contents = new Map(files.map((file) => [file, readFileSync(join(root, file))]));
    saveBytes(root, `nx/${name}`, compilerBuildId(), serialize(contents));
    return outputs.length;
  });
}

/** Unpacks a snapshot, if the project has none of its files. A project that has been built needs none. */
export function unpackSnapshot({ root }: Config, name: SnapshotName): Promise<void> {
  return withLock(root, {}, async () => {
    const bytes = existsSync(join(root, INDEX)) ? undefined : loadBytes(root, `nx/${name}`, compilerBuildId());
    const contents: Map<string, Buffer> = bytes ? deserialize(bytes) : new Map();
    if (!prepareCache(root) || contents.keys().some((file) => existsSync(join(root, file)))) return;
    // The index and the ledgers come first, so that a kill leaves no file that they do not list.
    const isLedger = (file: string): number => Number(file === INDEX || nameOf(file) === LEDGER_FILE);
    for (const [file, content] of [...contents].sort(([a], [b]) => isLedger(b) - isLedger(a))) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), content);
    }
  });
}
