import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: 'Run scenarios in a headless world (needs cargo)',
  positionals: { files: { describe: 'Scenario files, or folders of them (default: all)', variadic: true } },
  flags: {
    backend: { type: 'string', describe: 'What runs the classes', choices: ['vm', 'native', 'both'], default: 'vm' },
    trace: { type: 'boolean', describe: 'Record each scenario for `pulsar graph --trace`' },
    timeout: { type: 'number', describe: 'Seconds after which a scenario is stopped', default: 120 },
    optimize: { type: 'boolean', describe: 'Run the optimiser', default: true },
  },
  examples: [
    ['pulsar test', 'Run every scenario on the VM'],
    ['pulsar test --backend both', 'Run every scenario as bytecode and as Rust'],
    ['pulsar test assets/blueprints/Door.class --trace', "Run one class's scenarios, and record them"],
  ],
  async run(args, signal) {
    return (await import('../test-output.ts')).testCommand(args, signal);
  },
});
