import { build } from '../../build/build.ts';
import { BUILD_FLAGS, buildOptionsOf } from '../build-flags.ts';
import { BuildReporter } from '../build-reporter.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: 'Report every diagnostic that a build would give, and write no outputs',
  flags: {
    unused: {
      type: 'boolean',
      describe: 'Also list variables that nothing reads, and events, macros and classes that nothing reaches',
    },
    ...BUILD_FLAGS,
  },
  examples: [
    ['pulsar check', 'Check every class'],
    ['pulsar check --deny-warnings --format github', 'In CI: annotate a pull request, and fail on warnings too'],
    ['pulsar check --format sarif > pulsar.sarif', 'Write a report for code scanning'],
  ],
  async run(args, signal): Promise<number> {
    const reporter = new BuildReporter(args, 'Checked');
    const options = { ...buildOptionsOf(args), mode: 'check', signal, onProgress: reporter.onProgress } as const;
    const built = await build(options).finally(() => reporter.clearProgress());
    const result = args.unused ? await (await import('../../refactor/unused.ts')).withUnused(built, options) : built;
    await reporter.onBuild(result);
    return result.ok ? 0 : 1;
  },
});
