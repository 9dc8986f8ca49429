import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { CreateDependencies, CreateNodes, CreateNodesResult, RawProjectGraphDependency } from '@nx/devkit';
import glob from 'fast-glob';
import { CONFIG_FILES } from '../config/config.ts';
import { isWithin, parentOf } from '../platform/paths.ts';
import { footprintOf } from './footprint.ts';
import { CONFIG_GLOB, loadProjectConfig, projectName } from './load-project.ts';
import { inferTargets, type PulsarPluginOptions } from './targets.ts';

export type { PulsarPluginOptions } from './targets.ts';

/* Only types are imported from Nx, so the plugin works with whichever version the workspace has. */

export const name = 'pulsar-blueprints/plugin';

/** Makes a project of each folder with a config. */
export const createNodes: CreateNodes<PulsarPluginOptions> = [
  CONFIG_GLOB,
  async (files, options, { workspaceRoot }): Promise<[string, CreateNodesResult][]> => {
    const results: [string, CreateNodesResult][] = [];
    const folders = files.map(parentOf);
    for (const [index, folder] of folders.entries()) {
      const config = await loadProjectConfig(workspaceRoot, folder);
      const targets = inferTargets(folder, config, await footprintOf(config), options ?? {});
      const project = { name: projectName(workspaceRoot, folder, folders), targets };
      results.push([files[index]!, { projects: { [folder]: project } }]);
    }
    return results;
  },
];

export const createNodesV2 = createNodes;

/** A game depends on each project that holds a file which it reads. */
export const createDependencies: CreateDependencies<PulsarPluginOptions> = async (
  _options,
  { projects, workspaceRoot },
) => {
  const innermostFirst = Object.entries(projects).sort(([, a], [, b]) => depthOf(b.root) - depthOf(a.root));
  const edges: RawProjectGraphDependency[] = [];
  for (const [source, { root: folder }] of innermostFirst) {
    if (!CONFIG_FILES.some((file) => existsSync(join(workspaceRoot, folder, file)))) continue;
    const config = await loadProjectConfig(workspaceRoot, folder);
    const { graphs, rust } = await footprintOf(config);
    const files = glob.sync([...graphs, ...rust], {
      cwd: config.root,
      ignore: ['**/{node_modules,target}/**'],
      suppressErrors: true,
    });
    const folders = new Set(files.map((file) => parentOf(posix.join(folder, file))));
    const owners = [...folders].map((path) => innermostFirst.find(([, { root }]) => isWithin(path, root)));
    // A project at the workspace's root owns every stray file, and so would be affected by everything.
    for (const [target, { root }] of new Set(owners.filter((owner) => owner !== undefined))) {
      if (target !== source && root !== '.')
        edges.push({ source, target, type: 'implicit' } as RawProjectGraphDependency);
    }
  }
  return edges;
};

function depthOf(folder: string): number {
  return folder === '.' ? 0 : folder.split('/').length;
}
