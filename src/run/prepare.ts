import { constants, copyFileSync, mkdirSync, mkdtempDisposableSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from '../build/build.ts';
import type { BuiltClass } from '../build/build-types.ts';
import { withLock } from '../cache/lock.ts';
import { CACHE_FOLDER } from '../cache/store.ts';
import { loadConfig } from '../config/config.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { type Backend, buildOptionsOf, classesOf, type HeadlessOptions } from './headless-project.ts';
import type { ProjectClasses } from './project-classes.ts';
import { buildRunner } from './runner-build.ts';

/** Copies this old were left by a command that was killed. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;

/** What a command has decided to do, once it has seen the build. */
export interface Plan {
  /** None if there is nothing to run. */
  readonly backends: readonly Backend[];
  /** The classes that its worlds may load. */
  readonly needed: readonly BuiltClass[];
}

/** A command's own copy of the code that it runs. Disposing of it deletes the copy. */
export interface Prepared<P extends Plan> extends Disposable {
  readonly plan: P;
  /** The copy's folder. */
  readonly folder: string;
  readonly classes: ProjectClasses;
  /** A back end is missing if cargo failed. */
  readonly executables: ReadonlyMap<Backend, string>;
  /** Cargo's errors. */
  readonly diagnostics: readonly Diagnostic[];
  /** A needed class, with its bytecode in the copy. */
  own(built: BuiltClass): BuiltClass;
}

/**
 * Builds the project and its runners. Every `run` and `test` of a project builds in the same folder, so they take turns,
 * and each leaves with a copy. The next one can then neither change what this one runs nor, on Windows, fail to link
 * over a program that is running. The lock is not the one that builds take, so a watcher never waits for cargo.
 */
export async function prepare<P extends Plan>(
  options: HeadlessOptions,
  decide: (classes: ProjectClasses) => P | Promise<P>,
): Promise<Prepared<P>> {
  const config = await loadConfig(options);
  const waiting = { signal: options.signal, onWait: (): void => options.onProgress?.({ kind: 'waiting' }) };
  const inTurn = async (): Promise<Prepared<P>> => {
    const classes = await classesOf(config, await build(buildOptionsOf(options)), options);
    const plan = await decide(classes);
    using cleanup = new DisposableStack();
    const folder = cleanup.use(newFolder(config.root)).path;
    const copy = (file: string, name: string): string => {
      copyFileSync(file, join(folder, name), constants.COPYFILE_FICLONE);
      return join(folder, name);
    };

    const executables = new Map<Backend, string>();
    const diagnostics: Diagnostic[] = [];
    for (const backend of plan.backends) {
      const runner = await buildRunner(classes, plan.needed, backend, options);
      if ('executable' in runner) executables.set(backend, copy(runner.executable, basename(runner.executable)));
      else diagnostics.push(...runner.errors);
    }
    const loaded = executables.has('vm') ? plan.needed : [];
    const bytecode = new Map(
      loaded.map(({ name, bytecodeFile }, index) => [name, copy(bytecodeFile, `${index}.json`)]),
    );
    const kept = cleanup.move();
    return {
      plan,
      folder,
      classes,
      executables,
      diagnostics,
      own: (built) => ({ ...built, bytecodeFile: bytecode.get(built.name) ?? built.bytecodeFile }),
      [Symbol.dispose]: () => kept.dispose(),
    };
  };
  return withLock(config.root, waiting, inTurn, 'runner-lock');
}

/** In the cache, because the system's temporary folder may not allow programs to run. */
function newFolder(root: string): ReturnType<typeof mkdtempDisposableSync> {
  const parent = join(root, CACHE_FOLDER, 'running');
  mkdirSync(parent, { recursive: true });
  for (const folder of readdirSync(parent).map((name) => join(parent, name))) {
    const madeAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - madeAt > ABANDONED_MS) rmSync(folder, { recursive: true, force: true });
  }
  return mkdtempDisposableSync(join(parent, 'copy-'));
}
