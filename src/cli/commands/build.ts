import { build } from '../../build/build.ts';
import { UsageError } from '../../platform/errors.ts';
import { BUILD_FLAGS, buildOptionsOf } from '../build-flags.ts';
import { BuildReporter } from '../build-reporter.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: 'Compile the classes that have changed',
  flags: {
    watch: { type: 'boolean', describe: 'Keep running, and build on every save', alias: 'w' },
    release: { type: 'boolean', describe: 'Also write the Rust crate, and build it with cargo' },
    cargo: { type: 'boolean', describe: 'With --release, run cargo; --no-cargo stops before it', default: true },
    verify: { type: 'boolean', describe: 'Write nothing, and fail if any output is stale' },
    profile: { type: 'boolean', describe: 'Mark the code, so that the game can record a profile' },
    ...BUILD_FLAGS,
  },
  examples: [
    ['pulsar build', "Write each class's bytecode"],
    ['pulsar build --watch', 'Do so on every save'],
    ['pulsar build --release', 'Also write the Rust crate and build it'],
    ['pulsar build --release --verify', 'In CI: fail if the committed outputs are stale'],
  ],
  async run(args, signal): Promise<number> {
    const { release, cargo, verify, profile } = args;
    if (verify && args.watch) throw new UsageError('--verify cannot be used with --watch.');
    const reporter = new BuildReporter(args, verify ? 'Verified' : 'Built');
    const { onProgress, onBuild, onError, onNotice } = reporter;
    const options = {
      ...buildOptionsOf(args),
      release,
      cargo,
      profile,
      mode: verify ? 'verify' : 'write',
      signal,
      onProgress,
    } as const;
    try {
      if (args.watch) {
        if (args.format === 'pretty') onNotice('Watching for changes. Press Ctrl-C to stop.');
        await (await import('../../watch/watch.ts')).watch({ ...options, onBuild, onError, onNotice });
        return 0;
      }
      const result = await build(options);
      await onBuild(result);
      return result.ok ? 0 : 1;
    } finally {
      reporter.clearProgress();
    }
  },
});
