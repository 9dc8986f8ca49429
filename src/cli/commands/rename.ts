import { printable } from '../../diagnostics/printable.ts';
import { defineCommand } from '../command.ts';
import { printJson } from '../report.ts';

export default defineCommand({
  describe: 'Rename something in every graph, scenario and level',
  positionals: {
    subject: {
      describe: 'A class, a variable, an event, a macro, a node of the game, or a pin of one',
      required: true,
    },
    name: { describe: 'Its new name', required: true },
  },
  flags: {
    kind: {
      type: 'string',
      describe: 'Which is meant, if several have that name',
      choices: ['class', 'variable', 'event', 'macro'],
    },
    dryRun: { type: 'boolean', describe: 'List the files that would change, and write nothing' },
  },
  examples: [
    ['pulsar rename Player.hp health', 'Rename a variable, an event or a macro'],
    ['pulsar rename Player.heal.amount points', "Rename an event's field"],
    ['pulsar rename roll_loot.luck fortune', 'Move graphs over to a pin that was renamed in Rust'],
  ],
  async run(args): Promise<number> {
    const { changed, moved } = await (await import('../../refactor/rename.ts')).rename(args);
    const [change, move] = args.dryRun ? ['Would change', 'Would move'] : ['Changed', 'Moved'];
    const lines = [
      ...changed.map((file) => `${change} ${file}`),
      ...moved.map(({ from, to }) => `${move} ${from} to ${to}`),
    ];
    if (args.format === 'json') printJson({ ok: true, changed, moved, diagnostics: [] });
    else process.stdout.write(`${lines.map(printable).join('\n')}\n`);
    return 0;
  },
});
