import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import glob from 'fast-glob';
import { parse } from 'jsonc-parser';
import { CONFIG_FILES, type Config, loadConfig } from '../config/config.ts';
import { ModuleLoader } from '../config/load-module.ts';
import { printable } from '../diagnostics/printable.ts';
import { UserError } from '../platform/errors.ts';
import { parentOf } from '../platform/paths.ts';

export const CONFIG_GLOB = `**/{${CONFIG_FILES.join()}}`;

/** The folders that hold a config. */
export function findGames(workspaceRoot: string): string[] {
  const options = {
    cwd: workspaceRoot,
    ignore: ['**/{node_modules,target}/**'],
    followSymbolicLinks: false,
    suppressErrors: true,
  };
  return [...new Set(glob.sync(CONFIG_GLOB, options).map(parentOf))].sort();
}

/** The name that a game's own files give it, or else its folder's. */
export function projectName(workspaceRoot: string, folder: string, games: readonly string[]): string {
  const [project, manifest] = ['project.json', 'package.json'].map((name) => {
    const file = join(workspaceRoot, folder, name);
    return existsSync(file) ? parse(readFileSync(file, 'utf8')) : undefined;
  });
  const isShared = games.some((other) => other !== folder && basename(other) === basename(folder));
  const fromFolder = isShared ? folder.replaceAll('/', '-') : basename(join(workspaceRoot, folder));
  return project?.name ?? manifest?.nx?.name ?? manifest?.name ?? fromFolder;
}

/** Writes no cache, since Nx's daemon would take that for a change. Nx shows only an error's message, so that says it all. */
export async function loadProjectConfig(workspaceRoot: string, folder: string): Promise<Config> {
  const root = join(workspaceRoot, folder);
  try {
    return await loadConfig({ root }, new ModuleLoader(root, false));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const causes = (error.details?.diagnostics ?? []).map(({ file = '', line, code, message }) => {
      return printable(`${join(folder, file)}${line ? `:${line}` : ''}: ${code}: ${message}`);
    });
    const message = [error.message, ...causes].join('\n');
    throw Object.assign(new Error(message), { stack: message });
  }
}
