import { readFileSync } from 'node:fs';
import type { TrackedClass } from '../build/plan.ts';
import type { ClassEntry, Listing } from '../cache/manifest.ts';
import { statOf } from '../cache/stamp.ts';
import type { OutputWriter } from '../cache/writer.ts';
import { SHADER_MARK, STAGES, shaderFile } from '../nodes/library/shader-stages.ts';
import { nameOf, parentOf } from '../platform/paths.ts';
import { BUILD_FOLDER, MATERIAL_FILE, MATERIAL_SUFFIX, SHADER_NODES_SUFFIX } from './folder-names.ts';
import type { ClassSource } from './scan.ts';

/* A material is tracked, cached and compiled as a class is. Its one target is `wgsl`, whatever the config's are. */

export const WGSL_TARGET = 'wgsl';
const MATERIAL_TARGETS: readonly string[] = [WGSL_TARGET];

export function targetsFor(source: ClassSource, configured: readonly string[]): readonly string[] {
  return source.isMaterial ? MATERIAL_TARGETS : configured;
}

export function findMaterials({ materials }: Listing): ClassSource[] {
  return materials
    .filter((file) => file.endsWith(`/${MATERIAL_FILE}`))
    .map((file) => {
      const folder = parentOf(file);
      const name = nameOf(folder).slice(0, folder.endsWith(MATERIAL_SUFFIX) ? -MATERIAL_SUFFIX.length : undefined);
      return { name, file, folder, isLone: false, sidecars: [], hasScript: false, isMaterial: true };
    });
}

export function findShaderNodeFiles({ materials }: Listing): string[] {
  return materials.filter((file) => file.endsWith(SHADER_NODES_SUFFIX));
}

export function shaderFolderOf({ folder }: ClassSource): string {
  return `${folder}/${BUILD_FOLDER}`;
}

interface Surroundings {
  readonly root: string;
  readonly writer: OutputWriter;
  readonly listing: Listing;
  /** The last build's entries. */
  readonly previous: readonly ClassEntry[];
}

/** Removes the shaders of materials that are gone. The scan finds them too, so that none stays without the cache. */
export function removeOrphanedShaders(project: Surroundings): void {
  const cached = project.previous.flatMap(({ file, outputs }) => (outputs[WGSL_TARGET] ? parentOf(file) : []));
  for (const folder of [...cached, ...project.listing.builtMaterials]) {
    if (!statOf(`${project.root}/${folder}/${MATERIAL_FILE}`)) removeShaders(project, folder);
  }
}

/** Removes the shader of each stage that has lost its output node. */
export function removeDroppedStages(project: Surroundings, materials: Iterable<TrackedClass>): void {
  for (const { source, entry } of materials) {
    if (entry?.compilation?.targets[WGSL_TARGET] !== 'written') continue;
    const kept = entry.outputs[WGSL_TARGET]!.files.map(([path]) => path);
    removeShaders(project, source.folder, kept);
  }
}

export function removeAllShaders(project: Surroundings): void {
  for (const { folder } of findMaterials(project.listing)) removeShaders(project, folder);
  removeOrphanedShaders(project);
}

function removeShaders({ root, writer }: Surroundings, folder: string, kept: readonly string[] = []): void {
  for (const { stage } of STAGES) {
    const path = `${folder}/${BUILD_FOLDER}/${shaderFile(stage)}`;
    if (kept.includes(path) || !statOf(`${root}/${path}`)?.isFile()) continue;
    if (readFileSync(`${root}/${path}`, 'utf8').startsWith(SHADER_MARK)) writer.remove(path, folder);
  }
}
