import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import glob from 'fast-glob';
import { joinPaths } from '../diagnostics/paths.ts';
import { CargoManifests, isUnder, tableOf, textsOf } from '../nodes/rust/cargo-manifests.ts';

export function openManifests(root: string): CargoManifests {
  return new CargoManifests(root, (file) => {
    try {
      return readFileSync(resolve(root, file), 'utf8');
    } catch {
      return undefined;
    }
  });
}

/** The folders that a list of `[workspace]` names. One that is spelled out need not exist yet. */
export function listedIn(manifests: CargoManifests, workspace: string, key: 'members' | 'default-members'): string[] {
  const entries = textsOf(tableOf(manifests.read(workspace)?.workspace)[key]);
  const options = { cwd: workspace, onlyDirectories: true, dot: true, suppressErrors: true };
  return entries
    .flatMap((entry) => (/[*?[]/.test(entry) ? glob.sync(joinPaths(entry), options) : entry))
    .map((entry) => joinPaths(workspace, entry))
    .filter((folder) => !manifests.excludes(workspace, folder));
}

/**
 * A workspace's members: those that it lists, and those in its folder that a member depends on by path. The crates of
 * `generated`, a folder that we are about to write, are not followed.
 */
export function membersOf(manifests: CargoManifests, workspace: string, generated: string): Set<string> {
  const manifest = manifests.read(workspace);
  const members = new Set([...(manifest?.package ? [workspace] : []), ...listedIn(manifests, workspace, 'members')]);
  if (!manifest?.workspace) return members;
  const sources = [...members].filter((folder) => !isUnder(folder, generated));
  manifests.reachedFrom(sources, (folder) => {
    const isInside = isUnder(folder, workspace) || manifests.workspaceOf(folder) === workspace;
    if (isInside && !manifests.excludes(workspace, folder)) members.add(folder);
    return members.has(folder) && !isUnder(folder, generated);
  });
  return members;
}

/** The root of the workspace that has the generated crate as a member, if one does. */
export function workspaceWith(manifests: CargoManifests, generated: string): string | undefined {
  // The search starts above the crate, since the manifest that we wrote last time must not decide the next one.
  for (let above = generated; /\/./.test(above); ) {
    above = joinPaths(above, '..');
    if (!manifests.read(above)?.workspace || manifests.excludes(above, generated)) continue;
    return membersOf(manifests, above, generated).has(generated) ? above : undefined;
  }
  return undefined;
}

/** Cargo refuses a member that has a `[workspace]` table of its own, and a non-member that lacks one. */
export function isWorkspaceMember(root: string, crateFolder: string, filesRead: Set<string>): boolean {
  const manifests = openManifests(root);
  const workspace = workspaceWith(manifests, manifests.absolute(crateFolder));
  for (const file of manifests.files) filesRead.add(file);
  return workspace !== undefined;
}
