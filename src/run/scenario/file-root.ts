import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Scenario } from './scenario.ts';

/** Where a scenario's file nodes work. Disposing of it deletes all that they wrote. */
export interface FileRoot extends Disposable {
  readonly folders: { readonly root: string; readonly scratch?: string };
}

/** A fresh folder with the scenario's own files, or else the project with a scratch folder over it. */
export function openFileRoot({ files }: Scenario, root: string): FileRoot {
  const { path: folder, remove } = mkdtempDisposableSync(join(tmpdir(), 'pulsar-scenario-'));
  for (const [path, text] of files ?? []) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return { folders: files ? { root: folder } : { root, scratch: folder }, [Symbol.dispose]: remove };
}
