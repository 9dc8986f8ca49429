import { execa } from 'execa';
import type { Config } from '../config/types.ts';
import { UsageError } from '../platform/errors.ts';
import { packagePath } from '../platform/package-files.ts';
import { isWithin } from '../platform/paths.ts';
import { GRAPH_FILE, MATERIAL_FILE } from '../project/folder-names.ts';

const DRIVER = 'merge.pulsar.driver';
const SIDECARS = ['vars_save.json', 'prefab.json', 'class.json'];

/** Whether the project is in a git repo that does not know the driver yet. */
export async function lacksMergeDriver(root: string): Promise<boolean> {
  // Git answers 1 for a key that is not set, and 128 outside a repo.
  return (await execa({ cwd: root, reject: false })`git config --local --get ${DRIVER}`).exitCode === 1;
}

/** Git does not take a driver from a repo's files, so each clone needs this once. */
export async function registerMergeDriver(root: string): Promise<void> {
  const program = packagePath('bin/pulsar.js').replaceAll('\\', '/').replaceAll("'", `'\\''`).replaceAll('%', '%%');
  const command = `node '${program}' merge %O %A %B --path=%P`;
  const { failed, stderr } = await execa({ cwd: root, reject: false })`git config --local ${DRIVER} ${command}`;
  if (failed) throw new UsageError(`--git-merge needs git, and a git repo around the project.\n${stderr ?? ''}`.trim());
}

/** The text to add to `.gitattributes`. `loneGraphs` are the classes that are a single file. */
export function missingAttributes(present: string, { libraries }: Config, loneGraphs: readonly string[]): string {
  const inLibraries = libraries
    .filter((pattern) => !/^!|[{(]/.test(pattern) && isWithin(pattern, '.'))
    .map((pattern) => `/${pattern.endsWith('.json') ? pattern : `${pattern.replace(/\/\*\*$/, '')}/**/*.json`}`);
  const patterns = [GRAPH_FILE, MATERIAL_FILE, ...SIDECARS, ...inLibraries, ...loneGraphs.map((file) => `/${file}`)];
  const lines = new Set(present.split('\n').map((line) => line.trim()));
  const missing = patterns
    .map((pattern) => `${/[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern} merge=pulsar`)
    .filter((line) => !lines.has(line));
  const lineEnd = present.includes('\r\n') ? '\r\n' : '\n';
  const start = missing.length > 0 && present !== '' && !present.endsWith('\n') ? lineEnd : '';
  return start + missing.map((line) => line + lineEnd).join('');
}
