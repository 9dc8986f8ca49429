import { type LibraryProvider, type NodeLibrary, openLibrary } from './library.ts';
// Written by scripts/extract-nodes.ts when the package is built.
import library from './standard.json' with { type: 'json' };

export const standardNodes: LibraryProvider = openLibrary(library as unknown as NodeLibrary);

/** The game's nodes and types, and the standard nodes behind them. */
export function createNodeProvider(game: NodeLibrary): LibraryProvider {
  return game.nodes.length + game.dataTypes.length === 0 ? standardNodes : openLibrary(game, standardNodes);
}
