import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: 'Run classes in a headless world (needs cargo)',
  positionals: {
    classes: {
      describe: 'One instance is spawned for each name (default: every class, or none with --level)',
      variadic: true,
    },
  },
  flags: {
    level: {
      type: 'string',
      mayBeBare: true,
      describe: "Load this level, or with no file the project's startup level",
    },
    backend: { type: 'string', describe: 'What runs the classes', choices: ['vm', 'native'], default: 'vm' },
    frames: { type: 'number', describe: 'How many frames to run (default: 60, or no limit with --watch or --debug)' },
    dt: { type: 'number', describe: 'Seconds of game time in a frame (default: 0.016)' },
    seed: { type: 'number', describe: 'The seed of random nodes (default: 0)' },
    scenario: { type: 'string', describe: "Take this scenario's instances, stubs and other set-up, but not its steps" },
    trace: { type: 'boolean', describe: 'Record the run for `pulsar graph --trace`' },
    profile: { type: 'boolean', describe: "Print where the frames' time goes, by class, handler and node" },
    debug: { type: 'boolean', describe: 'Like --watch, but paused in a browser, with breakpoints and stepping' },
    watch: { type: 'boolean', describe: 'Run in real time, and reload a class when it is saved' },
    optimize: { type: 'boolean', describe: 'Run the optimiser', default: true },
  },
  examples: [
    ['pulsar run Door', 'Run one Door for 60 frames'],
    ['pulsar run Player Enemy Enemy --frames 600 --backend native', 'Run three instances as compiled Rust'],
    ['pulsar run --scenario Door.test.json', 'Run with stubs for the host functions'],
    ['pulsar run --level scenes/main.level', 'Run a level, with its objects and roles'],
    ['pulsar run Door --watch', 'Keep it running while you edit its graph'],
  ],
  async run(args, signal) {
    return (await import('../run-output.ts')).runCommand(args, signal);
  },
});
