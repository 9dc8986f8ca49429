import { confirmFile } from '../cache/file-hash.ts';
import { type FileState, recordedStamp, statOf } from '../cache/stamp.ts';
import type { Config } from '../config/types.ts';
import { readTypeFile } from '../graph/engine/read-type-file.ts';
import { readLibrary } from '../graph/read-library.ts';
import { packLibrary } from '../nodes/library/library.ts';
import { absolutePath } from '../platform/paths.ts';
import { macroMeaning } from './kinds/meaning.ts';
import { asIgnored, readAsset } from './read-asset.ts';
import { readSource } from './read-source.ts';
import type { AssetEntry, GameNodes, LibraryEntry, ShaderNodesEntry } from './shared-inputs.ts';

export function readLibraryEntry(root: string, file: string): LibraryEntry {
  const read = readSource(root, file);
  if ('code' in read) return { state: unread(root, file), macros: [], diagnostics: [read] };
  const { macros, isLibrary, diagnostics } = readLibrary(read.text, file);
  return {
    state: read.state,
    macros: macros.map((macro) => [macro.id, macroMeaning(macro)]),
    diagnostics: isLibrary ? diagnostics : [],
  };
}

export function readAssetEntry(root: string, file: string, isForEngine: boolean): AssetEntry {
  const read = readSource(root, file);
  if ('code' in read) return { state: unread(root, file), isForEngine, diagnostics: [read] };
  return { state: read.state, isForEngine, ...readAsset(read.text, file, isForEngine) };
}

/** Parses the game's crates and the editor's type files, unless their files were only touched. */
export async function readGameNodes(
  config: Config,
  outDir: string,
  typeFiles: readonly string[],
  previous: GameNodes | null,
): Promise<GameNodes> {
  const { root } = config;
  const confirmed = previous?.inputs.map((state) => confirmFile(root, state));
  if (previous && confirmed?.every((state) => state !== undefined)) return { ...previous, inputs: confirmed };

  const inputs = new Map<string, FileState>();
  const texts = new Map<string, string | undefined>();
  const readFile = (file: string): string | undefined => {
    if (!texts.has(file)) {
      const before = unread(root, file);
      const read = readSource(root, file);
      inputs.set(file, 'code' in read ? before : read.state);
      texts.set(file, 'code' in read ? undefined : read.text);
    }
    return texts.get(file);
  };
  const ofCrates =
    config.nodes.length > 0
      ? (await import('../nodes/rust/game-crates.ts')).readNodeCrates({ root, folders: config.nodes, outDir, readFile })
      : { library: packLibrary('game', [], []), crates: [], diagnostics: [] };
  if (typeFiles.length === 0) return { ...ofCrates, inputs: [...inputs.values()], typeFiles };

  const { addEditorTypes } = await import('../nodes/rust/editor-types.ts');
  const reads = typeFiles.map((file) => readTypeFile(readFile(file) ?? '', file));
  const { library, crates, diagnostics } = addEditorTypes(
    ofCrates,
    reads.flatMap(({ type }) => type ?? []),
  );
  const ofFiles = reads.flatMap((read) => read.diagnostics.map(asIgnored));
  return {
    inputs: [...inputs.values()],
    typeFiles,
    library,
    crates,
    diagnostics: [...ofCrates.diagnostics, ...ofFiles, ...diagnostics],
  };
}

export async function readShaderNodes(root: string, files: readonly string[]): Promise<ShaderNodesEntry> {
  const { readShaderLibrary } = await import('../nodes/wgsl/read-library.ts');
  const { standardShaderLibrary } = await import('../nodes/library/standard-shaders.ts');
  const reads = files.map((file) => ({ file, read: readSource(root, file) }));
  const texts = reads.flatMap(({ file, read }) => ('code' in read ? [] : { file, text: read.text }));
  const { library, diagnostics } = readShaderLibrary(texts, standardShaderLibrary);
  return {
    inputs: reads.map(({ file, read }) => ('code' in read ? unread(root, file) : read.state)),
    library,
    diagnostics: [...reads.flatMap(({ read }) => ('code' in read ? read : [])), ...diagnostics],
  };
}

/** Making a file readable changes its stamp too. */
function unread(root: string, file: string): FileState {
  return [file, recordedStamp(statOf(absolutePath(root, file))), ''];
}
