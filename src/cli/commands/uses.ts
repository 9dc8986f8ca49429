import { printable } from '../../diagnostics/printable.ts';
import { count } from '../build-reporter.ts';
import { defineCommand } from '../command.ts';
import { printJson } from '../report.ts';

export default defineCommand({
  describe: 'Find where something is used: in graphs, macros, literals, scenarios and levels',
  positionals: {
    subject: {
      describe:
        "A class, Class.variable, Class.event, Class.macro, a library's macro, a trait, a node type or an input action",
      required: true,
    },
  },
  examples: [
    ['pulsar uses Player.health', 'Each node that reads or writes this variable'],
    ['pulsar uses Coin', 'What spawns this class, places it in a level, or uses its events'],
    ['pulsar uses native::audio::play', 'Each call of this host function'],
  ],
  async run(args): Promise<number> {
    const { uses, unreadable } = await (await import('../../refactor/uses.ts')).findUsesOf(args, args.subject);
    if (args.format === 'json') {
      printJson({ ok: true, uses, unreadable, diagnostics: [] });
      return 0;
    }
    const lines = uses.map(({ file, class: owner, graph, node, role, name }) => {
      const inMacro = graph === undefined || graph === 'main' ? '' : ` in macro ${graph}`;
      return `${file}: ${[owner, node && `node ${node}${inMacro}`, role, name].filter(Boolean).join(' ')}`;
    });
    process.stdout.write(`${[...lines, `${count(uses.length, 'use')}.`].map(printable).join('\n')}\n`);
    for (const file of unreadable)
      process.stderr.write(`warning: ${printable(file)} may have more, but cannot be read.\n`);
    return 0;
  },
});
