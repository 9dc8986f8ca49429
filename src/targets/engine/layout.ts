import { existsSync } from 'node:fs';
import { SHARED_CLASS_ID } from '../../diagnostics/catalogue/engine.ts';
import { diagnose } from '../../diagnostics/diagnostic.ts';
import { childOf, parentOf } from '../../platform/paths.ts';
import type { AssetSource } from '../../project/kinds/asset-source.ts';
import type { LinkContext, PlaceContext, Placement } from '../target.ts';
import { classIdFileOf, readClassId, withClassId } from './class-id.ts';
import { deriveClassId, startEngineHasher, storeKeyOf } from './hashes.ts';

/** Gives each class the folder of its id, in the store of the engine project that it belongs to. */
export async function placeClasses(sources: readonly AssetSource[], context: PlaceContext): Promise<Placement[]> {
  await startEngineHasher();
  const projectOf = projectFinder(context);
  const classes = sources.map((source) => {
    context.dependOn(classIdFileOf(source));
    return { source, saved: readClassId(context.config.root, source) };
  });
  // Some file systems ignore letter case.
  const owners = Map.groupBy(classes, ({ saved }) => saved.id?.toLowerCase());

  return classes.map(({ source, saved }): Placement => {
    let id = saved.id ?? deriveClassId(source.name);
    // A class that has since been renamed may hold the id that this name gives.
    while (saved.id === null && owners.has(id)) id = deriveClassId(id);
    const rival = owners.get(id.toLowerCase())?.find((owner) => owner.source !== source);
    const place = { file: classIdFileOf(source), class: source.name };
    const faults = rival ? [diagnose(SHARED_CLASS_ID, place, id, rival.source.name)] : saved.faults;
    if (faults.length > 0) return { folder: null, faults };
    const project = projectOf(source);
    const details = { id, project, newId: saved.id === null ? id : undefined };
    return { folder: childOf(project, `target/pulsar/scripts/${storeKeyOf(id)}`), details };
  });
}

/** The text of each `class.json` that lacks an id. Without one the engine would invent it, and not find the module. */
export function newClassIds({ config, assetsOf }: LinkContext): Record<string, string> {
  const edits: Record<string, string> = {};
  for (const { source, placement } of assetsOf('engine')) {
    const id = placement?.details?.newId;
    const text = id === undefined ? undefined : withClassId(config.root, source, id);
    if (text !== undefined) edits[classIdFileOf(source)] = text;
  }
  return edits;
}

/** Finds projects as the engine does, but never above the root. */
function projectFinder({ config, dependOn }: PlaceContext): (source: AssetSource) => string {
  const known = new Map([['.', '.']]);
  const nearest = (folder: string): string =>
    known.getOrInsertComputed(folder, () => {
      dependOn(`${folder}/Cargo.toml`);
      const isProject = ['Pulsar/', 'Cargo.toml'].some((sign) => existsSync(`${config.root}/${folder}/${sign}`));
      return isProject ? folder : nearest(parentOf(folder));
    });
  return ({ folder }) => {
    const parent = parentOf(folder);
    if (folder.startsWith('../')) return '.';
    return /(^|\/)src\/classes$/.test(parent) ? parentOf(parentOf(parent)) : nearest(parent);
  };
}
