import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { hashBytes } from '../../cache/hash.ts';
import { absolutePath } from '../../platform/paths.ts';
import { SIDECAR_FILES } from '../../project/scan.ts';
import type { SourceRecorder } from '../target.ts';
import { sourceHashOf, startEngineHasher } from './hashes.ts';

const NO_FILE = Buffer.alloc(0);

export async function loadSourceRecorder(): Promise<SourceRecorder> {
  await startEngineHasher();
  return recordSource;
}

/** A class's `source.json`. It is written after the module, so that its hash never vouches for an older one. */
const recordSource: SourceRecorder = (root, source, inputs, { details: { id, project = '.' } = {} }) => {
  const bytesOf = (file: string): Buffer => {
    const compiled = inputs.find(([path]) => path === file);
    try {
      const bytes = compiled ? readFileSync(absolutePath(root, file)) : NO_FILE;
      if (hashBytes(bytes) === compiled?.[2]) return bytes;
    } catch {}
    // A file that has changed since it was compiled gives a hash that matches nothing. The next build mends it.
    return NO_FILE;
  };
  const files = [source.file, `${source.folder}/${SIDECAR_FILES.vars}`, `${source.folder}/${SIDECAR_FILES.prefab}`];
  const record = {
    class_id: id,
    class_name: source.name,
    source_dir: posix.relative(project, source.folder),
    language: 'blueprint',
    source_hash: sourceHashOf(files.map(bytesOf)),
  };
  return { 'source.json': `${JSON.stringify(record, null, 2)}\n` };
};
