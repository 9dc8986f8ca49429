import type { LevelEnvironment, PlaceableClass } from '../../assets/levels/level.ts';
import { readLevel } from '../../assets/levels/read-level.ts';
import type { GeneratedCode } from '../../emit/code-generator.ts';
import { NO_DECLARATIONS } from '../../graph/model.ts';
import { nameOf } from '../../platform/paths.ts';
import { RESOLVED_LEVEL_FILE } from '../assets.ts';
import type { ProjectEnvironment } from '../project-environment.ts';
import { parseClass } from '../read-source.ts';
import { SIDECAR_FILES } from '../scan.ts';
import type { AssetCompiler, CompiledAsset, CompilerTools } from './asset-kind.ts';

export function levelCompiler({ environment }: CompilerTools): AssetCompiler {
  const environmentFor = levelEnvironments(environment);
  return (source, [file]) => {
    const compile = (lookUps: Set<string>): CompiledAsset => {
      const { level, diagnostics } = readLevel(file?.text ?? '', source.file, environmentFor(lookUps));
      const generate = (): GeneratedCode => ({ files: { [RESOLVED_LEVEL_FILE]: `${JSON.stringify(level)}\n` } });
      return { diagnostics, generate: level && generate, followsFromMeaning: () => true };
    };
    // Its diagnostics have their lines from the start, so only the same bytes have the same meaning.
    const meaning = (): string => file?.state[2] ?? '';
    const parsed = { meaning, compile, locate: <Found>(diagnostics: Found): Found => diagnostics };
    return { isAsset: true, declarations: NO_DECLARATIONS, diagnostics: [], parsed };
  };
}

/** Gives environments that add the key of each look-up to a set. They share the classes that they have read. */
export function levelEnvironments(project: ProjectEnvironment): (lookUps: Set<string>) => LevelEnvironment {
  const classes = new Map<string, PlaceableClass>();
  return (lookUps) => {
    const recording = project.recording(lookUps);
    const { hasSystemName, names, nodes } = recording;
    // Only this look-up changes when a system is turned on.
    lookUps.add('names:system');
    return {
      systems: project.shared.systems?.enabled ?? [],
      findClass(reference): ReturnType<LevelEnvironment['findClass']> {
        lookUps.add(`placed:${reference}`);
        const found = project.facts.placedClass(reference);
        return typeof found === 'object'
          ? classes.getOrInsertComputed(found.name, (name) => placeable(project, name))
          : found;
      },
      classNames: () => names('class'),
      dataType: (name) => nodes.dataType(name),
      hasAsset: (kind, name) => hasSystemName?.(kind, name) ?? true,
      assetNames: names,
    };
  };
}

/** Most objects change nothing of their class, and so its files are read only on demand. */
function placeable(project: ProjectEnvironment, name: string): PlaceableClass {
  let content: ReturnType<PlaceableClass['read']> | undefined;
  const read = (): ReturnType<PlaceableClass['read']> => {
    const source = project.sourceOf(name);
    const files = source && project.readFiles(source);
    if (!source || !files || 'code' in files) return null;
    const { document } = parseClass(source, files);
    const prefab = files.find(({ state }) => nameOf(state[0]) === SIDECAR_FILES.prefab);
    return document && { variables: document.variables, slots: document.slots, prefab: prefab?.text ?? '{}' };
  };
  return {
    name,
    read(): ReturnType<PlaceableClass['read']> {
      if (content === undefined) content = read();
      return content;
    },
  };
}
