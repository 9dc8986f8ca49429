import { type ReadLevel, readLevel } from '../assets/levels/read-level.ts';
import { startHasher } from '../cache/hash.ts';
import { currentStamp, type FileState } from '../cache/stamp.ts';
import { pluginsOf } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import {
  type BlueprintDocument,
  type ClassDeclarations,
  type Macro,
  NO_DECLARATIONS,
  type Trait,
} from '../graph/model.ts';
import type { NodeMetadataProvider } from '../nodes/library/metadata.ts';
import type { ShaderNodeProvider } from '../nodes/library/shader-library.ts';
import { createShaderProvider } from '../nodes/library/standard-shaders.ts';
import type { Environment } from '../passes/environment.ts';
import { UsageError } from '../platform/errors.ts';
import { isLevel } from './assets.ts';
import type { Entry } from './entry.ts';
import type { Facts } from './facts.ts';
import { loadInventory, projectDiagnostics, takeInventory } from './inventory.ts';
import { CLASS_KIND } from './kinds/asset-source.ts';
import { ASSET_KINDS, kindNamed } from './kinds/kinds.ts';
import { levelEnvironments } from './kinds/level-compiler.ts';
import { materialKind } from './kinds/material.ts';
import { layoutOf } from './layout.ts';
import { loadEntries } from './manifest.ts';
import { type Declarer, ProjectEnvironment } from './project-environment.ts';
import { parseClass, readClassFiles, readSource } from './read-source.ts';
import { type ClassSource, findScenarios } from './scan.ts';
import type { GameNodes, SystemInputs } from './shared-inputs.ts';

/** A project's sources, for commands that look at them and build nothing. */
export interface Project {
  readonly config: Config;
  readonly classes: readonly ClassSource[];
  readonly materials: readonly ClassSource[];
  /** Their paths. */
  readonly levels: readonly string[];
  readonly scenarioFiles: readonly string[];
  readonly environment: Environment;
  readonly facts: Facts;
  /** What the last build knew of each asset, by its file. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly nodes: NodeMetadataProvider;
  readonly shaderNodes: ShaderNodeProvider;
  readonly gameNodes: GameNodes | null;
  readonly systems: SystemInputs | null;
  readonly libraries: readonly { readonly file: string; readonly macros: readonly Macro[] }[];
  readonly traits: readonly Trait[];
  /** Those that belong to no class. */
  readonly diagnostics: readonly Diagnostic[];
  /**
   * The class of this name, or else another asset. `Name.material` is always a material. Throws a `UsageError` with a
   * near match if there is none.
   */
  findClass(name: string): ClassSource;
  /** Reads the class's files now. */
  loadClass(name: string): { document: BlueprintDocument | null; diagnostics: readonly Diagnostic[] };
  /** Reads and resolves a level now. The file need not be among `levels`. */
  loadLevel(path: string): ReadLevel;
  /** The same by source, since two classes may clash in name. */
  loadSource(source: ClassSource): ReturnType<Project['loadClass']>;
}

/**
 * Uses the cache to save time, and writes nothing. With a variant, it goes by the scan of that variant's last build.
 * Unless it `needsAssets`, it may lack the traits and input actions that no class uses.
 */
export async function openProject(config: Config, variant?: string, needsAssets = true): Promise<Project> {
  const { root } = config;
  await startHasher();
  const layout = layoutOf(config, variant);
  const known = loadInventory(layout);
  const inventory =
    variant === undefined
      ? await takeInventory(layout, known, needsAssets || (known?.isWholeSearch ?? false))
      : await takeInventory(layout, known, known?.isWholeSearch ?? true, () => false);
  const { listing, shared } = inventory;
  let entries: Map<string, Entry> | undefined;
  const entriesByFile = (): Map<string, Entry> => {
    entries ??= new Map(loadEntries(layout).map((entry) => [entry.file, entry]));
    return entries;
  };
  const read = (source: ClassSource): ReturnType<typeof parseClass> => {
    const files = readClassFiles(root, source);
    return 'code' in files
      ? { document: null, isGraph: true, ...NO_DECLARATIONS, diagnostics: [files] }
      : parseClass(source, files);
  };
  const sources = ASSET_KINDS.flatMap((kind) => (kind.isOnlyData ? [] : kind.find(listing))).filter(
    (source) => !source.isLone || read(source).isGraph,
  );
  const classes = sources.filter(({ kind }) => kind === CLASS_KIND);
  const materials = sources.filter(({ kind }) => kind === materialKind.name);
  const declarers = classes.map((source): Declarer => [source, null]);
  const environment = new WholeProjectEnvironment(root, { shared, declarers }, await pluginsOf(config));
  environment.entries = entriesByFile;
  const levelEnvironment = levelEnvironments(environment);
  const byName = new Map(sources.toReversed().map((source) => [source.name, source]));
  for (const source of sources.slice(classes.length).reverse())
    byName.set(source.name + kindNamed(source.kind).suffix, source);
  const findClass = (name: string): ClassSource => {
    const source = byName.get(name);
    if (!source) throw new UsageError(`There is no class \`${name}\`.${didYouMean(nearMatch(name, byName.keys()))}`);
    return source;
  };
  return {
    config,
    classes,
    materials,
    levels: listing.assets.filter(isLevel),
    scenarioFiles: findScenarios(listing),
    environment,
    facts: environment.facts,
    get entries(): Project['entries'] {
      return entriesByFile();
    },
    nodes: environment.nodes,
    shaderNodes: createShaderProvider(shared.shaderNodes?.library),
    gameNodes: shared.gameNodes,
    systems: shared.systems,
    get libraries(): Project['libraries'] {
      return listing.libraries
        .map((file) => ({ file, macros: environment.macrosOf(file) }))
        .filter(({ macros }) => macros.length > 0);
    },
    traits: environment.facts.assets.traits,
    diagnostics: projectDiagnostics(inventory, true),
    findClass,
    loadLevel(path): ReadLevel {
      const file = readSource(root, path);
      if ('code' in file) return { level: null, diagnostics: [file], omissions: [] };
      return readLevel(file.text, path, levelEnvironment(new Set()));
    },
    loadSource: read,
    loadClass: (name) => read(findClass(name)),
  };
}

/** No second round follows here, so a near match needs every class's events at once. */
class WholeProjectEnvironment extends ProjectEnvironment {
  entries = (): ReadonlyMap<string, Entry> => new Map();

  override allDeclarations(): [string, ClassDeclarations][] {
    const isUntouched = ([path, stamp]: FileState): boolean => currentStamp(`${this.root}/${path}`) === stamp;
    return this.declarers.map(([{ name, file, sidecars }]) => {
      const entry = this.entries().get(file);
      if (entry?.inputs.length === 1 + sidecars.length && entry.inputs.every(isUntouched))
        return [name, entry.declarations];
      // Only compiling a class shows which host functions it calls.
      return [name, { ...(this.declarationsOf(name) ?? NO_DECLARATIONS), hostPins: entry?.declarations.hostPins }];
    });
  }
}
