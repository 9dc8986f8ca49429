import { startHasher } from '../../cache/file-hash.ts';
import { Ledger } from '../../cache/ledger.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { parentOf } from '../../platform/paths.ts';
import type { ClassSource } from '../../project/scan.ts';
import type { Target, TargetBuild } from '../target.ts';
import { classIdFileOf, saveClassId } from './class-id.ts';
import { startEngineHasher } from './hashes.ts';
import { type Placement, placeClasses, projectFinder, storeOf } from './layout.ts';
import { classNameIn, type PlacedClass, SOURCE_FILE, writeSourceRecords } from './sources.ts';

/*
 * The engine's store is shared with the editor, which keeps other languages' modules there and overwrites ours. So a
 * ledger says which files are ours to remove. `class.json` is a source: it is written once, and never removed.
 */

const MODULE_FILES = ['language', SOURCE_FILE, 'module.json'];

/** From the latest call of `folders` for each source. */
const placements = new WeakMap<ClassSource, Placement>();

export async function loadEngineTarget(): Promise<Target> {
  await Promise.all([startHasher(), startEngineHasher()]);
  return engineTarget;
}

const engineTarget: Target = {
  folders(classes, { config }): string[] {
    return placeClasses(config.root, classes).map((placement, at) => {
      placements.set(classes[at]!, placement);
      return placement.folder;
    });
  },

  prepare(build): Diagnostic[] {
    for (const { source } of build.classes) build.alsoRead.add(classIdFileOf(source));
    if (build.mode !== 'write') return [];
    // A lone file may yet turn out not to be a graph.
    const placed = placedClasses(build).filter(({ source, entry }) => entry || !source.isLone);
    saveNewIds(build, placed);
    for (const [store, files] of filesByStore(placed)) new Ledger(build.config.root, store, build.writer).claim(files);
    return [];
  },

  async finish(build): Promise<Diagnostic[]> {
    if (build.mode !== 'check') {
      const placed = placedClasses(build);
      const current = placed.filter(({ entry, placement }) => {
        return entry?.compilation?.targets.engine === 'written' && entry.outputs.engine?.folder === placement.folder;
      });
      saveNewIds(build, placed);
      writeSourceRecords(build, current);
      removeOrphans(build, placed, current);
    }
    return build.classes.flatMap(({ source, folders }) => (folders ? placements.get(source)!.faults : []));
  },

  clean(build): void {
    for (const store of knownStores(build)) {
      new Ledger(build.config.root, store, build.writer).removeAll(parentOf(parentOf(store)));
    }
  },
};

/** Those that have a folder in a store. */
function placedClasses({ classes }: TargetBuild): PlacedClass[] {
  return classes.flatMap(({ source, entry, folders }) => {
    const placement = placements.get(source);
    return folders && placement?.faults.length === 0 ? { source, entry, placement } : [];
  });
}

/** Without an id the engine would invent one, and not find the module. */
function saveNewIds({ config, mode, writer }: TargetBuild, placed: readonly PlacedClass[]): void {
  for (const { source, placement } of placed) {
    if (placement.isSaved) continue;
    saveClassId(config.root, source, placement.id, writer);
    placement.isSaved = mode === 'write';
  }
}

function filesByStore(placed: readonly PlacedClass[]): Map<string, string[]> {
  const stores = new Map<string, string[]>();
  for (const { placement } of placed) {
    const store = storeOf(placement.project);
    const files = stores.get(store) ?? [];
    for (const name of MODULE_FILES) files.push(`${placement.folder.slice(store.length + 1)}/${name}`);
    stores.set(store, files);
  }
  return stores;
}

function knownStores({ config, classes, previous }: Pick<TargetBuild, 'config' | 'classes' | 'previous'>): Set<string> {
  const projectOf = projectFinder(config.root);
  const stores = new Set([storeOf('.'), ...classes.map(({ source }) => storeOf(projectOf(source)))]);
  for (const { outputs } of previous.classes) if (outputs.engine) stores.add(parentOf(parentOf(outputs.engine.folder)));
  return stores;
}

/** A class that could not be built keeps its last good module, even if its id is now in doubt. */
function removeOrphans(build: TargetBuild, placed: readonly PlacedClass[], current: readonly PlacedClass[]): void {
  const { root } = build.config;
  const failed = new Set<string | undefined>(build.classes.map(({ source }) => source.name));
  for (const { source } of current) failed.delete(source.name);
  const wanted = filesByStore(placed);
  for (const store of knownStores(build)) {
    const ledger = new Ledger(root, store, build.writer);
    const files = new Set(wanted.get(store));
    for (const file of failed.size > 0 ? ledger.files() : []) {
      if (!files.has(file) && failed.has(classNameIn(root, `${store}/${parentOf(file)}`))) files.add(file);
    }
    if (files.size > 0) ledger.keepOnly([...files]);
    else ledger.removeAll(parentOf(parentOf(store)));
  }
}
