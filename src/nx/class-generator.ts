import { posix } from 'node:path';
import type { Tree } from '@nx/devkit';
import { classFiles, classHome } from '../init/scaffold.ts';
import { projectPath } from '../platform/paths.ts';
import { findClasses, listProject } from '../project/scan.ts';
import { findGames, loadProjectConfig, projectName } from './load-project.ts';

export interface ClassGeneratorOptions {
  readonly name: string;
  /** A project's name, or its folder from the workspace's root. */
  readonly project: string;
  /** From the project's root. Default: where its first source is. */
  readonly directory?: string;
}

/** Adds a class, with a scenario, to a game. */
export default async function addClass(tree: Tree, { name, project, directory }: ClassGeneratorOptions): Promise<void> {
  const games = findGames(tree.root);
  const folder = games.find(
    (game) => game === projectPath(tree.root, project) || projectName(tree.root, game, games) === project,
  );
  if (folder === undefined) throw new Error(`There is no project \`${project}\` with a pulsar config.`);
  const config = await loadProjectConfig(tree.root, folder);
  const files = classFiles(posix.join(folder, directory ?? classHome(config.sources)), name);
  const classes = findClasses(await listProject(config, null, false));
  const namesake = classes.find((source) => source.name.toLowerCase() === name.toLowerCase());
  const present = namesake ? posix.join(folder, namesake.file) : Object.keys(files).find((file) => tree.exists(file));
  if (present !== undefined) throw new Error(`The class \`${name}\` would clash with ${present}.`);
  for (const [file, text] of Object.entries(files)) tree.write(file, text);
}
