import type { BuildOptions } from '../build/build-types.ts';
import { TARGET_NAMES } from '../config/types.ts';
import { UsageError } from '../platform/errors.ts';
import type { Arguments, Flags } from './command.ts';

/** Those that `build` and `check` share. */
export const BUILD_FLAGS = {
  target: {
    type: 'string',
    describe: `What to build, in place of the config's targets: ${TARGET_NAMES.join(', ')}, or a plugin's`,
    repeatable: true,
  },
  force: { type: 'boolean', describe: 'Compile every class, whatever the cache says' },
  jobs: {
    type: 'number',
    describe: 'The most threads that compile (default: as many as the work can use)',
    alias: 'j',
  },
  optimize: { type: 'boolean', describe: 'Run the optimiser; --no-optimize turns it off', default: true },
  denyWarnings: { type: 'boolean', describe: 'Report warnings as errors' },
  timings: { type: 'boolean', describe: "Show where the build's time went" },
  format: {
    type: 'string',
    describe: 'How to print results',
    choices: ['pretty', 'json', 'github', 'sarif'],
    default: 'pretty',
  },
} as const satisfies Flags;

export type BuildArguments = Arguments<typeof BUILD_FLAGS, Record<never, never>>;

export function buildOptionsOf({
  root,
  config,
  target,
  force,
  jobs,
  optimize,
  denyWarnings,
}: BuildArguments): BuildOptions {
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs >= 1)) {
    throw new UsageError(`--jobs needs a whole number from 1 up, not \`${jobs}\`.`);
  }
  return { ownsProcess: true, root, config, targets: target, force, jobs, optimize, denyWarnings };
}
