import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BuildOptions, BuildResult, BuiltClass, Progress } from '../build/build-types.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { OutputWriter } from '../cache/writer.ts';
import type { Config } from '../config/types.ts';
import { openProject, type Project } from '../project/project.ts';
import type { DebugSession } from './debug/session.ts';
import { ProjectClasses } from './project-classes.ts';
import type { Runner } from './runner.ts';
import type { Trace } from './trace-format.ts';

const VARIANT = 'run';

export type Backend = 'vm' | 'native';

/** What `run` and `test` have in common. */
export interface HeadlessOptions {
  readonly root?: string;
  readonly config?: string;
  readonly optimize: boolean;
  readonly trace: boolean;
  readonly profile?: boolean;
  /** It paces the world, and needs `trace`. */
  readonly debugSession?: DebugSession | undefined;
  readonly signal: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/**
 * The outputs go under the cache, so that a traced or unoptimised build never replaces the project's. The VM's runner
 * takes the runtime from the generated crate too, so that the two runners compile it once between them.
 */
export function buildOptionsOf({
  root,
  config,
  optimize,
  trace,
  profile,
  signal,
  onProgress,
}: HeadlessOptions): BuildOptions {
  return {
    root,
    config,
    optimize,
    trace,
    profile,
    signal,
    onProgress,
    variant: VARIANT,
    targets: ['bytecode', 'rust'],
  };
}

/** For a watcher. Keeping the crate up to date would slow every save, and it is needed only to build a runner. */
export function liveBuildOptionsOf(options: HeadlessOptions): BuildOptions {
  // Two watchers share their bytecode only if they compile it alike.
  const variant = `live${options.trace ? '-traced' : ''}${options.optimize ? '' : '-unoptimised'}`;
  return { ...buildOptionsOf(options), targets: ['bytecode'], variant };
}

export async function classesOf(
  config: Config,
  build: BuildResult,
  { trace }: HeadlessOptions,
): Promise<ProjectClasses> {
  return new ProjectClasses(await openProject(config, VARIANT), build, trace);
}

/** Gives the runner's world the prefabs, input maps and sounds of the project's systems, if it has any. */
export async function loadAssets(runner: Runner, { config, systems }: Project): Promise<void> {
  if (systems) await runner.send({ do: 'assets', root: config.root, text: systems.text });
}

/** Loads a class into the runner's world, or reloads it. */
export async function loadClass(runner: Runner, root: string, built: BuiltClass): Promise<void> {
  await runner.send({ do: 'load', class: built.name, file: built.bytecodeFile });
  const id = classIdOf(root, built);
  if (id !== undefined) await runner.send({ do: 'alias', name: id, class: built.name });
}

/** Graphs may name a class by the id in its `class.json`, which most classes lack. */
function classIdOf(root: string, { file }: BuiltClass): string | undefined {
  try {
    const id = JSON.parse(readFileSync(join(root, dirname(file), 'class.json'), 'utf8')).class_id;
    return typeof id === 'string' && file.endsWith('/graph_save.json') ? id : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the file's path from the root. */
export function saveTrace(root: string, name: string, backend: Backend, trace: Trace): string {
  const file = `${CACHE_FOLDER}/traces/${name}.${backend}.trace.json`;
  new OutputWriter(root).write(file, Buffer.from(`${JSON.stringify(trace)}\n`));
  return file;
}
