import { posix } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { hashValue } from '../cache/hash.ts';
import type { Config } from '../config/types.ts';
import { compilerBuildId, packagePath } from '../platform/package-files.ts';
import { isWithin, literalGlob } from '../platform/paths.ts';
import { footprintOf, inputsOf, outputsOf } from './footprint.ts';
import { type SnapshotName, snapshotFile } from './snapshot.ts';

export const DEFAULT_TARGET_NAMES = {
  buildTargetName: 'build',
  releaseTargetName: 'release',
  checkTargetName: 'check',
  testTargetName: 'test',
  watchTargetName: 'watch',
};

export type PulsarPluginOptions = Partial<typeof DEFAULT_TARGET_NAMES>;

type Inputs = NonNullable<TargetConfiguration['inputs']>;

/** The plugin gives this a new value for each run of Nx. */
export const RUN_VARIABLE = 'PULSAR_NX_RUN';

const CARGO_ENVIRONMENT = ['RUSTFLAGS', 'CARGO_ENCODED_RUSTFLAGS', 'CARGO_BUILD_RUSTFLAGS', 'RUSTUP_TOOLCHAIN'];

/** `folder` is the project's, from the workspace's root. */
export async function inferTargets(
  folder: string,
  config: Config,
  options: PulsarPluginOptions = {},
): Promise<Record<string, TargetConfiguration>> {
  const names = { ...DEFAULT_TARGET_NAMES, ...options };
  const footprint = await footprintOf(config);
  const inputs = (task: 'check' | 'release' | 'test'): Inputs => [
    ...inWorkspace(folder, inputsOf(config, footprint, task)),
    // Nx knows no hash for a package that is only linked.
    { externalDependencies: /[\\/]node_modules[\\/]/.test(packagePath('')) ? ['pulsar-blueprints'] : [] },
    ...(task === 'test' ? [{ runtime: 'rustc -vV' }, ...CARGO_ENVIRONMENT.map((env) => ({ env }))] : []),
  ];

  // Nx hashes a task's options. This covers what no file shows: a config that reads the environment, and a linked compiler.
  const env = { PULSAR_FINGERPRINT: hashValue([compilerBuildId(), { ...config, root: '' }]) };
  const run = (commands: readonly Command[], description: string, rest: TargetConfiguration): TargetConfiguration => ({
    executor: 'nx:run-commands',
    options: { commands, parallel: false, cwd: folder, env },
    metadata: { description, technologies: ['pulsar'] },
    ...rest,
  });

  /** A target that writes outputs always runs, from a snapshot that Nx caches. snapshot.ts says why. */
  const writing = (name: string, task: SnapshotName, description: string): Record<string, TargetConfiguration> => {
    const release = task === 'release';
    return {
      [name]: run([step('unpack', task), release ? 'pulsar build --release' : 'pulsar build'], description, {
        cache: false,
        dependsOn: [`${name}-snapshot`],
        // The workspace's `targetDefaults` may turn the cache on. There is then still no hit.
        inputs: [...inputs(release ? task : 'check'), { env: RUN_VARIABLE }],
        outputs: inWorkspace(folder, outputsOf(config, { release })),
      }),
      [`${name}-snapshot`]: run([step('snapshot', task)], `What Nx caches for \`${name}\``, {
        cache: true,
        inputs: inputs(release ? task : 'check'),
        outputs: inWorkspace(folder, [snapshotFile(task)]),
      }),
    };
  };
  const judging = (task: 'check' | 'test', description: string): TargetConfiguration =>
    run([step('note-inputs', task), `pulsar ${task}`, step('compare-inputs', task)], description, {
      cache: true,
      inputs: inputs(task),
      outputs: [],
    });

  return {
    ...writing(names.buildTargetName, 'build', 'Compile the classes and materials'),
    ...writing(names.releaseTargetName, 'release', 'Also write the Rust crate, and run cargo'),
    [names.checkTargetName]: judging('check', 'Report what a build would'),
    [names.testTargetName]: judging('test', 'Run the scenarios'),
    [names.watchTargetName]: run(['pulsar build --watch'], 'Build on every save', { cache: false, continuous: true }),
  };
}

type Command = string | { readonly command: string; readonly forwardAllArgs: false };

/** Runs step.ts. The flags that a user gives Nx are for `pulsar` alone. */
function step(...words: string[]): Command {
  return { command: `node -e "import('pulsar-blueprints/nx-step')" ${words.join(' ')}`, forwardAllArgs: false };
}

/** `{projectRoot}` would miss the files of a project nested in this one, such as its nodes crate. */
function inWorkspace(folder: string, patterns: readonly string[]): string[] {
  const placed = patterns.flatMap((pattern) => {
    const mark = pattern.startsWith('!') ? '!' : '';
    const path = posix.join(literalGlob(folder), pattern.slice(mark.length));
    return isWithin(path, '.') ? `${mark}${folder === '.' ? '{projectRoot}' : '{workspaceRoot}'}/${path}` : [];
  });
  return [...new Set(placed)];
}
