import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { NxJsonConfiguration, Tree } from '@nx/devkit';
import { applyEdits, modify, parse } from 'jsonc-parser';
import { missingIgnores } from '../init/scaffold.ts';
import { findGames, loadProjectConfig } from './load-project.ts';
import { name as PLUGIN } from './plugin.ts';
import { DEFAULT_TARGET_NAMES } from './targets.ts';

/** Registers the plugin, and ignores what it builds. It edits text in place, so there is nothing to format. */
export default async function init(tree: Tree): Promise<void> {
  const folders = findGames(tree.root);
  register(tree, folders);

  const crates: string[] = [];
  let isEngine = false;
  for (const folder of folders) {
    const { rust, targets } = await loadProjectConfig(tree.root, folder);
    crates.push(posix.join(folder, rust.outDir));
    isEngine ||= targets.includes('engine');
  }
  const ignored = tree.read('.gitignore', 'utf8') ?? '';
  const lines = missingIgnores(ignored, crates, isEngine);
  if (lines !== '') tree.write('.gitignore', ignored + lines);
}

function register(tree: Tree, folders: readonly string[]): void {
  const text = tree.read('nx.json', 'utf8') ?? '{}\n';
  const { plugins = [] }: NxJsonConfiguration = parse(text) ?? {};
  if (plugins.some((entry) => (typeof entry === 'string' ? entry : entry.plugin) === PLUGIN)) return;
  const taken = new Set(folders.flatMap((folder) => targetsIn(tree, folder, plugins)));
  // `nx release` is a command of Nx's own, so a target of that name cannot be run by it.
  const names = { ...DEFAULT_TARGET_NAMES, releaseTargetName: 'ship' };
  const options = Object.fromEntries(
    Object.entries(names).map(([option, name]) => [option, taken.has(name) ? `pulsar-${name}` : name]),
  );
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  tree.write(
    'nx.json',
    applyEdits(text, modify(text, ['plugins', -1], { plugin: PLUGIN, options }, { formattingOptions })),
  );
}

/** The targets that a game's folder has already: written out, as scripts, or named by another plugin's options. */
function targetsIn(tree: Tree, folder: string, plugins: NonNullable<NxJsonConfiguration['plugins']>): string[] {
  const read = (file: string): { targets?: object; scripts?: object; nx?: { targets?: object } } =>
    parse(tree.read(posix.join(folder, file), 'utf8') ?? '{}') ?? {};
  const [project, manifest] = [read('project.json'), read('package.json')];
  const mayBeInferred = ['Cargo.toml', 'package.json'].some((file) => existsSync(join(tree.root, folder, file)));
  const named = plugins.flatMap((entry) => (typeof entry === 'string' ? [] : Object.values(entry.options ?? {})));
  return [
    ...Object.keys({ ...project.targets, ...manifest.scripts, ...manifest.nx?.targets }),
    ...(mayBeInferred ? named : []),
  ];
}
