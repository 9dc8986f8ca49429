import { readFileSync } from 'node:fs';
import { statOf } from '../cache/stamp.ts';
import { saveBytes } from '../cache/store.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { nameOf, parentOf } from '../platform/paths.ts';
import { GRAPH_FILE } from '../project/folder-names.ts';
import type { ClassSource } from '../project/scan.ts';
import type { Layout, Target, TargetBuild } from './target.ts';

export const BYTECODE_FILE = 'bytecode.json';
const IN_CLASS_FOLDER = 'events/.build';
/** The editor's own bytecode lacks this key. */
const OUR_MARK = '"pulsar_format"';
/** A running game looks at this one file in the cache each frame. It lists the bytecode that the last build wrote. */
const RELOAD_SIGNAL = 'built';

export function bytecodeFolderOf(source: ClassSource, { variantFolder }: Layout): string {
  return variantFolder === null ? `${source.folder}/${IN_CLASS_FOLDER}` : `${variantFolder}/bytecode/${source.name}`;
}

export const bytecodeTarget: Target = {
  folders: (classes, layout) => classes.map((source) => bytecodeFolderOf(source, layout)),

  // Orphans go first: after a rename by letter case alone, the old path may be the new file's too.
  prepare(build): Diagnostic[] {
    if (build.mode !== 'check') removeOrphans(build);
    return [];
  },

  async finish({ config, variantFolder, mode, writer }): Promise<Diagnostic[]> {
    const changed = writer.written.filter((path) => nameOf(path) === BYTECODE_FILE);
    if (changed.length > 0 && mode === 'write' && variantFolder === null) {
      saveBytes(config.root, RELOAD_SIGNAL, '', Buffer.from(changed.join('\n')));
    }
    return [];
  },

  clean(build): void {
    for (const { source } of build.classes) {
      const path = `${bytecodeFolderOf(source, build)}/${BYTECODE_FILE}`;
      if (isOurs(build.config.root, path)) build.writer.remove(path, parentOf(source.file));
    }
    removeOrphans({ ...build, classes: [] });
  },
};

/** The scan finds orphans too, so that none stays after a kill or without the cache. */
function removeOrphans(build: Parameters<Target['clean']>[0] & Pick<TargetBuild, 'classes'>): void {
  const { config, variantFolder, listing, previous, classes, writer } = build;
  const gone = previous.classes.filter(({ file }, index) => file !== classes[index]?.source.file);
  if (gone.length + listing.built.length === 0) return;
  const current = new Set(classes.map(({ source }) => bytecodeFolderOf(source, build)));
  for (const { file, outputs } of gone) {
    const folder = outputs.bytecode?.folder;
    if (folder === undefined || current.has(folder)) continue;
    // A class that is merely outside this config's sources keeps its output.
    if (variantFolder !== null) writer.remove(`${folder}/${BYTECODE_FILE}`, variantFolder);
    else if (!statOf(`${config.root}/${file}`)) writer.remove(`${folder}/${BYTECODE_FILE}`, parentOf(file));
  }
  for (const classFolder of variantFolder === null ? listing.built : []) {
    const folder = `${classFolder}/${IN_CLASS_FOLDER}`;
    const path = `${folder}/${BYTECODE_FILE}`;
    if (current.has(folder) || statOf(`${config.root}/${classFolder}/${GRAPH_FILE}`)) continue;
    if (isOurs(config.root, path))
      writer.remove(path, classFolder.endsWith('.class') ? classFolder : parentOf(classFolder));
  }
}

function isOurs(root: string, path: string): boolean {
  return statOf(`${root}/${path}`)?.isFile() === true && readFileSync(`${root}/${path}`).includes(OUR_MARK);
}
