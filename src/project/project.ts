import { BuildCache, searchedBy } from '../build/build-cache.ts';
import { ProjectState } from '../build/project-state.ts';
import { startHasher } from '../cache/file-hash.ts';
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
import { MATERIAL_SUFFIX } from './folder-names.ts';
import { type Declarer, ProjectEnvironment } from './project-environment.ts';
import { parseClass, readClassFiles } from './read-source.ts';
import { type ClassSource, findScenarios } from './scan.ts';
import type { GameNodes } from './shared-inputs.ts';

/** A project's sources, for commands that look at them and build nothing. */
export interface Project {
  readonly config: Config;
  readonly classes: readonly ClassSource[];
  readonly materials: readonly ClassSource[];
  readonly scenarioFiles: readonly string[];
  readonly environment: Environment;
  readonly nodes: NodeMetadataProvider;
  readonly shaderNodes: ShaderNodeProvider;
  readonly gameNodes: GameNodes | null;
  readonly libraries: readonly { readonly file: string; readonly macros: readonly Macro[] }[];
  readonly traits: readonly Trait[];
  /** Those that belong to no class. */
  readonly diagnostics: readonly Diagnostic[];
  /**
   * The class of this name, or else the material. `Name.material` is always a material. Throws a `UsageError` with a
   * near match if there is neither.
   */
  findClass(name: string): ClassSource;
  /** Reads the class's files now. */
  loadClass(name: string): { document: BlueprintDocument | null; diagnostics: readonly Diagnostic[] };
  /** The same by source, since two classes may clash in name. */
  loadSource(source: ClassSource): ReturnType<Project['loadClass']>;
}

/** Uses the cache to save time, and writes nothing. With a variant, it searches only where that variant's build does. */
export async function openProject(config: Config, variant?: string): Promise<Project> {
  const { root } = config;
  const state = new ProjectState(searchedBy(variant, config), new BuildCache(config, variant));
  await startHasher();
  await state.rescan(variant === undefined ? { searchForAssets: true } : {});
  const read = (source: ClassSource): ReturnType<typeof parseClass> => {
    const files = readClassFiles(root, source);
    return 'code' in files
      ? { document: null, isGraph: true, ...NO_DECLARATIONS, diagnostics: [files] }
      : parseClass(source, files);
  };
  const sources = state.candidates.map(({ source }) => source);
  const classes = sources.filter((source) => !source.isMaterial && (!source.isLone || read(source).isGraph));
  const materials = sources.filter((source) => source.isMaterial);
  const environment = new WholeProjectEnvironment(
    root,
    state.shared,
    classes.map((source): Declarer => [source, null]),
    await pluginsOf(config),
  );
  environment.built = new Map(state.candidates.map(({ source, entry }) => [source.file, entry]));
  const byName = new Map([...classes, ...materials].reverse().map((source) => [source.name, source]));
  for (const source of materials.toReversed()) byName.set(source.name + MATERIAL_SUFFIX, source);
  const findClass = (name: string): ClassSource => {
    const source = byName.get(name);
    if (!source) throw new UsageError(`There is no class \`${name}\`.${didYouMean(nearMatch(name, byName.keys()))}`);
    return source;
  };
  return {
    config,
    classes,
    materials,
    scenarioFiles: findScenarios(state.listing),
    environment,
    nodes: environment.nodes,
    shaderNodes: createShaderProvider(state.shared.shaderNodes?.library),
    gameNodes: state.shared.gameNodes,
    get libraries(): Project['libraries'] {
      return state.listing.libraries
        .map((file) => ({ file, macros: environment.macrosOf(file) }))
        .filter(({ macros }) => macros.length > 0);
    },
    traits: environment.facts.assets.traits,
    diagnostics: state.projectDiagnostics(true),
    findClass,
    loadSource: read,
    loadClass: (name) => read(findClass(name)),
  };
}

/** No second round follows here, so a near match needs every class's events at once. */
class WholeProjectEnvironment extends ProjectEnvironment {
  /** What the last build found in each class's file. Only compiling a class shows which host functions it calls. */
  built: ReadonlyMap<string, ClassDeclarations | undefined> = new Map();

  override allDeclarations(): ReturnType<ProjectEnvironment['allDeclarations']> {
    return this.declarers.map(([{ name, file }]) => [
      name,
      { ...(this.declarationsOf(name) ?? NO_DECLARATIONS), hostPins: this.built.get(file)?.hostPins },
    ]);
  }
}
