import { resolve } from 'node:path';
import type { ExecutorContext } from '@nx/devkit';
import { build } from '../build/build.ts';
import type { BuildOptions } from '../build/build-types.ts';
import { BuildReporter } from '../cli/build-reporter.ts';
import { printFailure } from '../cli/report.ts';

/** `root` and `config` are relative to the workspace. The root defaults to the config's folder, or else the project's. */
export type BuildExecutorOptions = Pick<
  BuildOptions,
  'root' | 'config' | 'targets' | 'release' | 'cargo' | 'force' | 'jobs' | 'optimize' | 'denyWarnings'
>;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export default async function runBuild(
  options: BuildExecutorOptions,
  context: ExecutorContext,
): Promise<{ success: boolean }> {
  const projectRoot = context.projectsConfigurations.projects[context.projectName ?? '']?.root ?? '.';
  const folder = options.root ?? (options.config === undefined ? projectRoot : undefined);
  const [root, config] = [folder, options.config].map((path) => path && resolve(context.root, path));
  const reporter = new BuildReporter({ format: 'pretty', timings: false }, 'Built');
  const interruption = new AbortController();
  const stop = (): void => interruption.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    const { onProgress } = reporter;
    const result = await build({ ...options, root, config, signal: interruption.signal, onProgress });
    await reporter.onBuild(result);
    return { success: result.ok };
  } catch (error) {
    reporter.clearProgress();
    if (!interruption.signal.aborted) await printFailure(error, 'pretty');
    return { success: false };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
