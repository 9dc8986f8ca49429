import { existsSync } from 'node:fs';
import { CACHE_FOLDER } from '../../cache/store.ts';
import { SHARED_CLASS_ID } from '../../diagnostics/catalogue/engine.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { childOf, parentOf } from '../../platform/paths.ts';
import type { ClassSource } from '../../project/scan.ts';
import { classIdFileOf, readClassId } from './class-id.ts';
import { deriveClassId, storeKeyOf } from './hashes.ts';

/** Where a class's module goes. Paths are relative to the root. */
export interface Placement {
  /** The engine project that the class belongs to. */
  readonly project: string;
  readonly id: string;
  /** Whether `class.json` holds the id. */
  isSaved: boolean;
  /** A class whose id has faults is compiled into the cache, where the engine does not look. */
  readonly folder: string;
  readonly faults: readonly Diagnostic[];
}

/** The folder that holds the engine's `scripts` folder, and our ledger. */
export const storeOf = (project: string): string => childOf(project, 'target/pulsar');

/** Finds projects as the engine does, but never above the root. */
export function projectFinder(root: string): (source: ClassSource) => string {
  const known = new Map([['.', '.']]);
  const nearest = (folder: string): string => {
    let project = known.get(folder);
    if (project === undefined) {
      const isProject = ['Pulsar/', 'Cargo.toml'].some((sign) => existsSync(`${root}/${folder}/${sign}`));
      project = isProject ? folder : nearest(parentOf(folder));
      known.set(folder, project);
    }
    return project;
  };
  return ({ folder }) => {
    const parent = parentOf(folder);
    if (folder.startsWith('../')) return '.';
    return /(^|\/)src\/classes$/.test(parent) ? parentOf(parentOf(parent)) : nearest(parent);
  };
}

export function placeClasses(root: string, sources: readonly ClassSource[]): Placement[] {
  const projectOf = projectFinder(root);
  const saved = sources.map((source) => readClassId(root, source));
  // Some file systems ignore letter case.
  const owners = new Map<string, ClassSource[]>();
  saved.forEach(({ id }, at) => {
    if (id !== null) owners.set(id.toLowerCase(), [...(owners.get(id.toLowerCase()) ?? []), sources[at]!]);
  });

  return sources.map((source, at) => {
    const savedId = saved[at]!.id;
    let id = savedId ?? deriveClassId(source.name);
    // A class that has since been renamed may hold the id that this name gives.
    while (savedId === null && owners.has(id)) id = deriveClassId(id);
    const rival = owners.get(id.toLowerCase())?.find((owner) => owner !== source);
    const place = { file: classIdFileOf(source), class: source.name };
    const faults = rival ? [diagnose(SHARED_CLASS_ID, place, id, rival.name)] : saved[at]!.faults;
    const project = projectOf(source);
    const folder =
      faults.length > 0 ? `${CACHE_FOLDER}/unplaced/${source.name}` : `${storeOf(project)}/scripts/${storeKeyOf(id)}`;
    return { project, id, isSaved: savedId !== null, folder, faults };
  });
}
