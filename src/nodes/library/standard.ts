import { type LibraryProvider, type NodeLibrary, openLibrary } from './library.ts';
// Written by scripts/extract-nodes.ts when the package is built.
import library from './standard.json' with { type: 'json' };
import type { StandardLibrary, SystemName } from './systems.ts';

const standard = library as unknown as StandardLibrary;

export const standardNodes: LibraryProvider = openLibrary(standard);

/** The game's nodes and types, and behind them those of its systems and the standard ones. */
export function createNodeProvider(
  game: NodeLibrary | undefined,
  systems: readonly SystemName[] = [],
): LibraryProvider {
  const ours = systems.reduce((behind, system) => openLibrary(standard.systems[system], behind), standardNodes);
  return game && game.nodes.length + game.dataTypes.length + (game.aliases?.length ?? 0) > 0
    ? openLibrary(game, ours)
    : ours;
}
