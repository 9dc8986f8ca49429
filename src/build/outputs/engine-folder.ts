import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { hiddenAssetIds } from '../../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { absolutePath, projectPath } from '../../platform/paths.ts';

/* The first release kept its cache in `.pulsar/` and hid that folder from git. But it is the engine's. */

const ASSET_IDS = '.pulsar/asset_ids.json';
const OLD_IGNORE_FILE = '.pulsar/.gitignore';
const HIDES_THE_FOLDER = /^(.*\/)?\.pulsar(\/\**)?\s*$/m;

/** Removes the `.gitignore` that pulsar once put in the folder, if it is exactly that. */
export function uncoverEngineFolder(root: string): void {
  try {
    if (textOf(absolutePath(root, OLD_IGNORE_FILE)) === '*\n') rmSync(absolutePath(root, OLD_IGNORE_FILE));
  } catch {
    // The warning below then says that git still ignores the folder.
  }
}

/** Warns while git ignores the engine's asset ids. It calls `dependOn` for each file that the answer rests on. */
export async function checkEngineFolder(root: string, dependOn: (path: string) => void): Promise<Diagnostic[]> {
  dependOn(OLD_IGNORE_FILE);
  dependOn(ASSET_IDS);
  if (!existsSync(absolutePath(root, ASSET_IDS))) return [];
  const ignoreFiles = [`${root}/.gitignore`];
  let top = root;
  for (; !existsSync(`${top}/.git`) && top !== dirname(top); top = dirname(top)) {
    ignoreFiles.push(`${dirname(top)}/.gitignore`);
  }
  const fromRoot = (file: string): string => projectPath(root, relative(root, file));
  for (const file of ignoreFiles) dependOn(fromRoot(file));
  const culprit = existsSync(absolutePath(root, OLD_IGNORE_FILE))
    ? absolutePath(root, OLD_IGNORE_FILE)
    : ignoreFiles.find((file) => HIDES_THE_FOLDER.test(textOf(file)));
  if (culprit === undefined) return [];

  // Only git knows whether a later line takes the file back, or whether it is tracked all the same.
  dependOn(fromRoot(`${top}/.git/index`));
  const { execa } = await import('execa');
  const { exitCode } = await execa('git', ['check-ignore', '--quiet', ASSET_IDS], { cwd: root, reject: false });
  return exitCode === 0 ? [diagnose(hiddenAssetIds, { file: fromRoot(culprit) }, ASSET_IDS)] : [];
}

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
