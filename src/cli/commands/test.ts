import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: 'Run scenarios in a headless world (needs cargo)',
  positionals: { files: { describe: 'Scenario files, or folders of them (default: all)', variadic: true } },
  flags: {
    backend: { type: 'string', describe: 'What runs the classes', choices: ['vm', 'native', 'both'], default: 'vm' },
    trace: { type: 'boolean', describe: 'Record each scenario for `pulsar graph --trace`' },
    watch: { type: 'boolean', describe: 'Keep running, and play again the scenarios that a save affects', alias: 'w' },
    coverage: { type: 'boolean', describe: 'Report the exec nodes and branches that ran, and write lcov' },
    minCoverage: { type: 'number', describe: 'Fail if a smaller percentage of the exec nodes ran' },
    format: {
      type: 'string',
      describe: 'How to print results',
      choices: ['pretty', 'json', 'junit'],
      default: 'pretty',
    },
    debug: { type: 'boolean', describe: 'Step through one scenario in a browser, with breakpoints' },
    timeout: { type: 'number', describe: 'Seconds after which a scenario is stopped', default: 120 },
    optimize: { type: 'boolean', describe: 'Run the optimiser', default: true },
  },
  examples: [
    ['pulsar test', 'Run every scenario on the VM'],
    ['pulsar test --backend both', 'Run every scenario as bytecode and as Rust'],
    ['pulsar test assets/blueprints/Door.class --trace', "Run one class's scenarios, and record them"],
    [
      'pulsar test --min-coverage 80 --format junit > report.xml',
      'In CI: write a report, and hold a floor of coverage',
    ],
  ],
  async run(args, signal) {
    return (await import('../test-output.ts')).testCommand(args, signal);
  },
});
