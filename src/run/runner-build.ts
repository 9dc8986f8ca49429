import { hash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { BuiltClass } from '../build/build-types.ts';
import { CACHE_FOLDER, loadValue, saveValue } from '../cache/store.ts';
import type { CargoOptions } from '../cargo/cargo.ts';
import { Game } from '../cargo/game.ts';
import { writeFiles } from '../cargo/write-files.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { compilerBuildId } from '../platform/package-files.ts';
import { projectPath } from '../platform/paths.ts';
import type { Backend, HeadlessOptions } from './headless-project.ts';
import type { ProjectClasses } from './project-classes.ts';
import { linkedShards, RUNNER_FOLDER, RUNNER_PROFILE, runnerFiles } from './runner-crate.ts';

/** The steps of cargo's that explain a wait, without their paths. */
const SLOW_STEP = /^(Compiling|Download|Updating|Blocking)[^(]*[^( ]/;

/** In the cache: where the VM's runner is, saved under a key of all that it was built from. */
const PLAIN_VM = 'runner/plain-vm';

/**
 * Has cargo bring a back end's runner up to date. Only a VM with none of the game's Rust in it is taken as it is, since
 * we wrote every file that it was built from.
 */
export async function buildRunner(
  { project, build }: ProjectClasses,
  needed: readonly BuiltClass[],
  backend: Backend,
  options: HeadlessOptions,
): Promise<{ executable: string } | { errors: readonly Diagnostic[] }> {
  const { config } = project;
  const { root } = config;
  const folder = join(root, RUNNER_FOLDER);
  const game = new Game(config);
  const { manifests } = game;
  const crateDir = manifests.absolute(build.crateDir);
  const shards = linkedShards(project, build, backend === 'native' ? needed : []);
  const plainFiles = runnerFiles(project, build.crateDir, shards, { game, shared: undefined });

  const isPlainVm = backend === 'vm' && !game.isLinked;
  const ofVm = Object.entries(plainFiles).filter(([path]) => !path.startsWith('native/'));
  const key = hash('sha1', JSON.stringify([compilerBuildId(), ofVm, manifests.read(`${crateDir}/runtime`)]));
  const known = isPlainVm ? loadValue<string>(root, PLAIN_VM, key) : undefined;
  if (known && existsSync(join(root, known))) return { executable: join(root, known) };
  if (backend === 'vm') rmSync(join(root, CACHE_FOLDER, PLAIN_VM), { force: true });

  const [{ cargoBuild }, { seedLockFile, sharedDependencies, sortArguments }] = await Promise.all([
    import('../cargo/cargo.ts'),
    import('../cargo/side-workspace.ts'),
  ]);
  const cargoOptions: CargoOptions = {
    cwd: game.cwd,
    root,
    signal: options.signal,
    onProgress(line): void {
      const text = SLOW_STEP.exec(line)?.[0];
      if (text) options.onProgress?.({ kind: 'cargo', text });
    },
  };
  const probe = { folder: join(root, CACHE_FOLDER, 'game-features'), crateDir };
  const shared = game.isLinked ? await sharedDependencies(game, config.cargo, probe, cargoOptions) : undefined;
  if (shared && 'code' in shared) return { errors: [shared] };
  writeFiles(folder, shared ? runnerFiles(project, build.crateDir, shards, { game, shared }) : plainFiles);
  if (shared) seedLockFile(folder, game, [manifests.absolute(`${RUNNER_FOLDER}/vm`), ...game.linkedCrates()]);

  const cargo = await cargoBuild(
    [
      `--manifest-path=${join(folder, 'Cargo.toml')}`,
      `--package=runner-${backend}`,
      `--profile=${RUNNER_PROFILE}`,
      `--target-dir=${join(folder, 'target')}`,
      // The game's config may name another platform, but the runner runs here.
      '--target=host-tuple',
      ...sortArguments(config.cargo).general,
    ],
    cargoOptions,
  );
  const [executable] = cargo.executables;
  if (!cargo.ok || executable === undefined) {
    const { traceToSources } = await import('../cargo/rustc-origins.ts');
    const errors = cargo.diagnostics.filter(({ severity }) => severity === 'error');
    return { errors: await traceToSources(errors, config, options, build.crateDir) };
  }
  if (isPlainVm) saveValue(root, PLAIN_VM, key, projectPath(root, executable));
  return { executable };
}
