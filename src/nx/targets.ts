import { posix } from 'node:path';
import type { TargetConfiguration } from '@nx/devkit';
import { hashValue } from '../cache/value-hash.ts';
import { type Config, targetsOf } from '../config/config.ts';
import { compilerBuildId, packagePath } from '../platform/package-files.ts';
import { isWithin, literalGlob } from '../platform/paths.ts';
import { type Footprint, not, outputsOf } from './footprint.ts';

export const DEFAULT_TARGET_NAMES = {
  buildTargetName: 'build',
  releaseTargetName: 'release',
  checkTargetName: 'check',
  testTargetName: 'test',
  watchTargetName: 'watch',
};

export type PulsarPluginOptions = Partial<typeof DEFAULT_TARGET_NAMES>;

type Inputs = NonNullable<TargetConfiguration['inputs']>;

const CARGO_SETTINGS = ['.cargo/config.toml', 'rust-toolchain.toml', 'rust-toolchain', 'Cargo.lock'];
const CARGO_ENVIRONMENT = ['RUSTFLAGS', 'CARGO_ENCODED_RUSTFLAGS', 'CARGO_BUILD_TARGET'];

/** `folder` is the project's, from the workspace's root. */
export function inferTargets(
  folder: string,
  config: Config,
  footprint: Footprint,
  options: PulsarPluginOptions = {},
): Record<string, TargetConfiguration> {
  const names = { ...DEFAULT_TARGET_NAMES, ...options };
  const built = targetsOf(config, {});
  const released = targetsOf(config, { release: true });
  const ownOutputs = outputsOf(config, released).filter((pattern) => !pattern.startsWith('!'));
  const files = (patterns: readonly string[]): string[] => inWorkspace(folder, [...patterns, ...ownOutputs.map(not)]);
  const outputs = (targets: readonly string[]): string[] => inWorkspace(folder, outputsOf(config, targets));

  const { graphs, scenarios, manifests, rust } = footprint;
  const compiled = [...graphs, ...scenarios.filter((pattern) => pattern.endsWith('.test.json')).map(not)];
  const forCargo = [
    ...manifests,
    ...rust,
    ...manifests.flatMap((file) => CARGO_SETTINGS.map((name) => posix.join(file, '..', name))),
  ];
  // Nx knows no hash for a package that is only linked.
  const tool: Inputs = [
    { externalDependencies: /[\\/]node_modules[\\/]/.test(packagePath('')) ? ['pulsar-blueprints'] : [] },
  ];
  const toolchain: Inputs = [{ runtime: 'rustc -vV' }, ...CARGO_ENVIRONMENT.map((env) => ({ env }))];
  const buildInputs = [...files([...compiled, ...(built.includes('rust') ? manifests : [])]), ...tool];

  // Nx hashes a task's options. This covers what no file shows: a config that reads the environment, and a linked compiler.
  const env = { PULSAR_FINGERPRINT: hashValue([compilerBuildId(), { ...config, root: '' }]) };
  const run = (command: string, description: string, rest: TargetConfiguration): TargetConfiguration => ({
    command,
    options: { cwd: folder, env },
    metadata: { description, technologies: ['pulsar'] },
    ...rest,
  });
  return {
    [names.buildTargetName]: run('pulsar build', 'Compile the classes and materials', {
      cache: true,
      inputs: buildInputs,
      outputs: outputs(built),
    }),
    [names.releaseTargetName]: run('pulsar build --release', 'Also write the Rust crate, and run cargo', {
      // A hit would not bring back the game's executable, which is in cargo's own folder.
      cache: config.cargo.manifestPath === undefined,
      inputs: [...files([...compiled, ...forCargo]), ...tool, ...toolchain],
      outputs: outputs(released),
    }),
    [names.checkTargetName]: run('pulsar check', 'Report what a build would', {
      cache: true,
      inputs: buildInputs,
      outputs: [],
    }),
    [names.testTargetName]: run('pulsar test', 'Run the scenarios', {
      cache: true,
      inputs: [...files([...graphs, ...forCargo]), ...tool, ...toolchain],
      outputs: [],
    }),
    [names.watchTargetName]: run('pulsar build --watch', 'Build on every save', { cache: false, continuous: true }),
  };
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
