import { printable } from '../../diagnostics/printable.ts';
import { defineCommand } from '../command.ts';
import { printJson } from '../report.ts';

export default defineCommand({
  describe: 'Write a config that fits this repo, and the ignore lines. Overwrites nothing.',
  flags: {
    class: { type: 'string', describe: 'Also make a class of this name, with a scenario' },
    nodes: { type: 'string', describe: "Also make a crate for the game's own nodes in this folder" },
    gitMerge: { type: 'boolean', describe: 'Also have git merge graphs with `pulsar merge`, in this clone' },
  },
  examples: [
    ['pulsar init', 'Adopt pulsar in a repo that has classes'],
    ['pulsar init --class Door --nodes crates/nodes', 'Start a project from nothing'],
  ],
  async run(args): Promise<number> {
    const result = await (await import('../../init/init.ts')).init(args);
    const { written, kept, notes } = result;
    const lines = [
      ...written.map((path) => `${path.startsWith('.git') ? 'Added lines to' : 'Wrote'} ${path}`),
      ...kept.map((path) => `Kept ${path}`),
      ...notes,
      'Next, run `pulsar build`.',
    ];
    if (args.format === 'json') printJson({ ok: true, ...result, diagnostics: [] });
    else process.stdout.write(`${lines.map(printable).join('\n')}\n`);
    return 0;
  },
});
