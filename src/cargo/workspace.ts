import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import glob from 'fast-glob';
import { parse } from 'smol-toml';
import { isWithin, projectPath } from '../platform/paths.ts';

type Dependencies = Record<string, string | { path?: string; workspace?: boolean }>;
const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'] as const;
type DependencyTables = Partial<Record<(typeof DEPENDENCY_TABLES)[number], Dependencies>>;

interface CargoManifest extends DependencyTables {
  target?: Record<string, DependencyTables>;
  workspace?: { members?: string[]; exclude?: string[]; dependencies?: Dependencies };
}

/**
 * Whether cargo counts a crate's folder as a member of a workspace above it: one that lists it, or in which a member
 * depends on it by path. Cargo refuses a member that has its own `[workspace]` table, and a non-member that lacks one.
 */
export function isWorkspaceMember(root: string, crateFolder: string, filesRead: Set<string>): boolean {
  const read = (folder: string): CargoManifest => {
    const file = resolve(folder, 'Cargo.toml');
    filesRead.add(projectPath(root, file));
    try {
      return parse(readFileSync(file, 'utf8')) as CargoManifest;
    } catch {
      // Cargo reports a broken manifest better than we could.
      return {};
    }
  };
  const crate = resolve(root, crateFolder);
  let top = dirname(crate);
  while (!read(top).workspace && top !== dirname(top)) top = dirname(top);
  const { workspace } = read(top);
  if (!workspace) return false;

  const fromTop = (folder: string): string => projectPath(top, relative(top, folder));
  const patterns = (workspace.members ?? []).map((member) => projectPath(top, member));
  if (patterns.includes(fromTop(crate))) return true;
  if (workspace.exclude?.some((folder) => isWithin(fromTop(crate), projectPath(top, folder)))) return false;

  const listed = glob.sync(patterns, { cwd: top, onlyDirectories: true, suppressErrors: true });
  const members = new Set([top, ...listed.map((folder) => resolve(top, folder))]);
  // A set's iterator also visits what is added on the way.
  for (const member of members) {
    if (member === crate) return true;
    const manifest = read(member);
    for (const tables of [manifest, ...Object.values(manifest.target ?? {})]) {
      for (const [name, own] of DEPENDENCY_TABLES.flatMap((table) => Object.entries(tables[table] ?? {}))) {
        const isInherited = typeof own === 'object' && own.workspace;
        const dependency = isInherited ? workspace.dependencies?.[name] : own;
        const folder =
          typeof dependency === 'object' && dependency.path && resolve(isInherited ? top : member, dependency.path);
        if (folder && isWithin(fromTop(folder), '.')) members.add(folder);
      }
    }
  }
  return false;
}
