import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type {
  CreateDependencies,
  CreateNodes,
  CreateNodesResult,
  PostTasksExecution,
  PreTasksExecution,
  RawProjectGraphDependency,
} from '@nx/devkit';
import { CONFIG_FILES } from '../config/config.ts';
import { isWithin, parentOf } from '../platform/paths.ts';
import { findFiles, footprintOf } from './footprint.ts';
import { CONFIG_GLOB, loadProjectConfig, projectName } from './load-project.ts';
import { DEFAULT_TARGET_NAMES, inferTargets, type PulsarPluginOptions, RUN_VARIABLE } from './targets.ts';

export type { PulsarPluginOptions } from './targets.ts';

/* Only types are imported from Nx, so the plugin works with whichever version the workspace has. */

export const name = 'pulsar-blueprints/plugin';

/** Makes a project of each folder with a config. */
export const createNodes: CreateNodes<PulsarPluginOptions> = [
  CONFIG_GLOB,
  async (files, options, { workspaceRoot }): Promise<[string, CreateNodesResult][]> => {
    const results: [string, CreateNodesResult][] = [];
    const folders = files.map(parentOf);
    for (const file of files) {
      const folder = parentOf(file);
      const config = await loadProjectConfig(workspaceRoot, folder);
      const targets = await inferTargets(folder, config, options ?? {});
      const project = { name: projectName(workspaceRoot, folder, folders), targets };
      results.push([file, { projects: { [folder]: project } }]);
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
    if (!isGame(workspaceRoot, folder)) continue;
    const config = await loadProjectConfig(workspaceRoot, folder);
    const { graphs, rust } = await footprintOf(config);
    const files = findFiles(config, [...graphs, ...rust]);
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

export const preTasksExecution: PreTasksExecution<PulsarPluginOptions> = (_options, { id }) => {
  process.env[RUN_VARIABLE] = id;
};

/**
 * If a workspace's `targetDefaults` both turn the cache on for a target that writes outputs and replace its inputs, Nx
 * restores old outputs after all. This mends them once the run is over.
 */
export const postTasksExecution: PostTasksExecution<PulsarPluginOptions> = async (options, context) => {
  const { buildTargetName, releaseTargetName } = { ...DEFAULT_TARGET_NAMES, ...options };
  for (const { task, status } of Object.values(context.taskResults)) {
    const { projectRoot: folder = '.', target } = task;
    const release = target.target === releaseTargetName;
    const isRestored = status.includes('cache') && (release || target.target === buildTargetName);
    if (!isRestored || !isGame(context.workspaceRoot, folder)) continue;
    const config = await loadProjectConfig(context.workspaceRoot, folder);
    const ok = await (await import('./repair.ts')).repairRestored(config, release);
    if (!ok) throw new Error(`Nx restored ${task.id} from its cache, but it fails. Run it with --skip-nx-cache.`);
  }
};

function isGame(workspaceRoot: string, folder: string): boolean {
  return CONFIG_FILES.some((file) => existsSync(join(workspaceRoot, folder, file)));
}

function depthOf(folder: string): number {
  return folder === '.' ? 0 : folder.split('/').length;
}
