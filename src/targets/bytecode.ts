import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { saveBytes } from '../cache/store.ts';
import { absolutePath, childOf, globBases } from '../platform/paths.ts';
import { BUILD_FOLDER, GRAPH_FILE } from '../project/folder-names.ts';
import { type AssetSource, CLASS_KIND } from '../project/kinds/asset-source.ts';
import { DEFAULT_CONFIG_FILE, type Layout } from '../project/layout.ts';
import type { Target } from './target.ts';

export const BYTECODE_FILE = 'bytecode.json';
const IN_CLASS_FOLDER = `events/${BUILD_FOLDER}`;
/** A running game looks at this one file in the cache each frame. It lists the bytecode that the last build wrote. */
const RELOAD_SIGNAL = 'built';

export function bytecodeFolderOf(
  source: Pick<AssetSource, 'name' | 'folder'>,
  { variantFolder }: Pick<Layout, 'variantFolder'>,
): string {
  return variantFolder === null ? `${source.folder}/${IN_CLASS_FOLDER}` : `${variantFolder}/bytecode/${source.name}`;
}

function bytecodeIn(classFolder: string): string {
  return `${classFolder}/${IN_CLASS_FOLDER}/${BYTECODE_FILE}`;
}

export const bytecodeTarget: Target = {
  name: 'bytecode',
  takes: CLASS_KIND,
  place: (sources, layout) => sources.map((source) => ({ folder: bytecodeFolderOf(source, layout) })),
  loadGenerator: async () => (await import('../emit/bytecode/generator.ts')).bytecodeGenerator,

  ledgerFolder: () => null,
  // The editor's own bytecode lacks this key.
  mark: '"pulsar_format"',
  replacesEngineFiles: true,

  orphans({ built, sources }, { config }): string[] {
    const searched = new Set(built.length > 0 ? sources : []);
    const isOfUnsearchedClass = (folder: string): boolean =>
      [`${folder}.json`, `${folder}/${GRAPH_FILE}`].some(
        (file) => !searched.has(file) && existsSync(absolutePath(config.root, file)),
      );
    return built.filter((folder) => !isOfUnsearchedClass(folder)).map(bytecodeIn);
  },
  unlisted: async (sources, layout) => [
    ...sources.map(({ folder }) => bytecodeIn(folder)),
    ...(await excludedBytecode(layout)),
  ],

  onWritten(paths, { config, variantFolder }): void {
    if (variantFolder === null) saveBytes(config.root, RELOAD_SIGNAL, '', Buffer.from(paths.join('\n')));
  },

  globs: ({ sources }) => globBases(sources).map((base) => childOf(base, `**/${IN_CLASS_FOLDER}/${BYTECODE_FILE}`)),
};

/**
 * A game on the VM loads all the bytecode that it finds, so that of a class which `sources` excludes must go. Only the
 * cache knows which config wrote such a file. Without it, the file is ours if the project has no other config.
 */
async function excludedBytecode({ config, configFile }: Layout): Promise<string[]> {
  const bases = globBases(config.sources);
  const excludesNothing = config.sources.every((pattern) => bases.includes(pattern.replace(/\/\*\*$/, '')));
  if (excludesNothing || configFile !== DEFAULT_CONFIG_FILE || config.files.length === 0) return [];
  const mayBeAnotherConfig = (name: string): boolean =>
    /\.[cm]?[jt]s$/.test(name) &&
    !config.files.includes(name) &&
    /\bsources\b|pulsar/.test(name + readFileSync(absolutePath(config.root, name), 'utf8'));
  const files = readdirSync(config.root, { withFileTypes: true }).filter((entry) => entry.isFile());
  if (files.some(({ name }) => mayBeAnotherConfig(name))) return [];
  const { findInProject } = await import('../project/find-files.ts');
  return findInProject(config.root, bytecodeTarget.globs(config));
}
