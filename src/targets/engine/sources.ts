import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { hashBytes } from '../../cache/file-hash.ts';
import type { ClassEntry } from '../../cache/manifest.ts';
import { currentStamp, type Stamp } from '../../cache/stamp.ts';
import { loadValue, saveValue } from '../../cache/store.ts';
import { compilerBuildId } from '../../platform/package-files.ts';
import { type ClassSource, SIDECAR_FILES } from '../../project/scan.ts';
import type { TargetBuild } from '../target.ts';
import { sourceHashOf } from './hashes.ts';
import type { Placement } from './layout.ts';

export const SOURCE_FILE = 'source.json';
const CACHE_NAME = 'engine-sources';

/** By folder: all that its `source.json` was made from, and the stamp that the file got. */
type Written = Record<string, readonly [inputs: string, stamp: Stamp]>;

export interface PlacedClass {
  readonly source: ClassSource;
  readonly entry: ClassEntry | undefined;
  readonly placement: Placement;
}

/**
 * Writes each class's `source.json`. It hashes the raw files, so it changes on saves that compile nothing. It is written
 * after the module, so that its hash never vouches for an older one.
 */
export function writeSourceRecords({ config, mode, writer }: TargetBuild, classes: readonly PlacedClass[]): void {
  const { root } = config;
  const before = loadValue<Written>(root, CACHE_NAME, compilerBuildId()) ?? {};
  const after: Written = {};
  let hasChanged = false;
  for (const { source, entry, placement } of classes) {
    const { folder, id, project } = placement;
    const path = `${folder}/${SOURCE_FILE}`;
    const inputs = `${id} ${entry!.inputs.map(([file, , hash]) => `${file} ${hash}`)}`;
    const known = before[folder];
    if (known?.[0] === inputs && known[1] === currentStamp(`${root}/${path}`)) {
      after[folder] = known;
      continue;
    }
    const files = readCompiledBytes(root, source, entry!);
    if (!files) continue;
    const record = {
      class_id: id,
      class_name: source.name,
      source_dir: posix.relative(project, source.folder),
      language: 'blueprint',
      source_hash: sourceHashOf(files),
    };
    after[folder] = [inputs, writer.write(path, Buffer.from(`${JSON.stringify(record, null, 2)}\n`))];
    hasChanged = true;
  }
  if (hasChanged && mode === 'write') saveValue(root, CACHE_NAME, compilerBuildId(), after);
}

/** Null if a file has changed since it was compiled. The next build sees that too, and comes here again. */
function readCompiledBytes(root: string, source: ClassSource, { inputs }: ClassEntry): Buffer[] | null {
  const files: Buffer[] = [];
  for (const file of [
    source.file,
    `${source.folder}/${SIDECAR_FILES.vars}`,
    `${source.folder}/${SIDECAR_FILES.prefab}`,
  ]) {
    const compiled = inputs.find(([path]) => path === file);
    try {
      files.push(compiled ? readFileSync(`${root}/${file}`) : Buffer.alloc(0));
    } catch {
      return null;
    }
    if (compiled && hashBytes(files.at(-1)!) !== compiled[2]) return null;
  }
  return files;
}

/** The name of the class that a folder of the store was written for, if it says. */
export function classNameIn(root: string, folder: string): string | undefined {
  try {
    return JSON.parse(readFileSync(`${root}/${folder}/${SOURCE_FILE}`, 'utf8')).class_name;
  } catch {
    return undefined;
  }
}
