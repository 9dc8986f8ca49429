import { openShaderLibrary, type ShaderLibrary, type ShaderNodeProvider } from './shader-library.ts';
// Written by scripts/extract-nodes.ts when the package is built.
import library from './standard-shaders.json' with { type: 'json' };

export const standardShaderLibrary = library as unknown as ShaderLibrary;
export const standardShaderNodes: ShaderNodeProvider = openShaderLibrary(standardShaderLibrary);

/** The game's shader nodes, and the standard ones behind them. */
export function createShaderProvider(game: ShaderLibrary | undefined): ShaderNodeProvider {
  return game ? openShaderLibrary(game, standardShaderNodes) : standardShaderNodes;
}
