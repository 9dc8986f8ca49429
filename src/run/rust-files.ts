import { join } from 'node:path';
import glob from 'fast-glob';
import { Game } from '../cargo/game.ts';
import type { Project } from '../project/project.ts';

/** The files of the game's node crates, and of the crates that they depend on by path. */
export function rustFilesOf({ config, gameNodes }: Project): string[] {
  const options = { absolute: true, ignore: ['target/**'], suppressErrors: true };
  const linked = new Game(config).linkedCrates();
  return [
    ...(gameNodes?.inputs ?? []).map(([path]) => join(config.root, path)),
    ...linked.flatMap((cwd) => glob.sync(['Cargo.toml', '**/*.rs'], { ...options, cwd })),
  ];
}
