import { resolve } from 'node:path';
import { cargoBuild } from '../cargo/cargo.ts';
import { Game } from '../cargo/game.ts';
import type { Config } from '../config/types.ts';
import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import { hasErrors } from '../diagnostics/diagnostic.ts';
import { Stopwatch } from '../platform/stopwatch.ts';
import type { BuildOptions, BuildResult } from './build-types.ts';

/** Runs cargo on the crate that a build has written, or on the game that the config names. */
export async function finishRelease(config: Config, options: BuildOptions, built: BuildResult): Promise<BuildResult> {
  const clock = new Stopwatch();
  const cargo = await cargoBuild(cargoArguments(config, built.crateDir), {
    cwd: config.cargo.manifestPath === undefined ? built.crateDir : new Game(config).cwd,
    root: config.root,
    signal: options.signal,
    onProgress: (text) => options.onProgress?.({ kind: 'cargo', text }),
  });
  clock.lap('cargo');
  const traced =
    cargo.diagnostics.length > 0
      ? await (await import('../cargo/rustc-origins.ts')).traceToSources(
          cargo.diagnostics,
          config,
          options,
          built.crateDir,
        )
      : [];
  const levels = { levels: config.diagnostics, denyWarnings: options.denyWarnings };
  const diagnostics = [...built.diagnostics, ...arrangeDiagnostics(traced, levels)];
  return {
    ...built,
    ok: !hasErrors(diagnostics),
    diagnostics,
    ranCargo: true,
    ms: built.ms + Math.round(clock.elapsed()),
    timings: { ...built.timings, ...clock.timings },
  };
}

function cargoArguments({ cargo, root }: Config, crateDir: string): string[] {
  const flag = (name: string, value: string | undefined): string[] => (value ? [`--${name}`, value] : []);
  return [
    ...(cargo.profile === undefined ? ['--release'] : flag('profile', cargo.profile)),
    ...flag('manifest-path', resolve(root, cargo.manifestPath ?? `${crateDir}/Cargo.toml`)),
    ...flag('package', cargo.package),
    ...flag('target', cargo.target),
    ...flag('features', cargo.features?.join()),
    ...(cargo.args ?? []),
  ];
}
