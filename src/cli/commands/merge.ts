import { printable } from '../../diagnostics/printable.ts';
import { defineCommand } from '../command.ts';
import { printDiagnostics, printJson } from '../report.ts';

export default defineCommand({
  describe: 'Merge three saves of one graph by meaning, into OURS',
  positionals: {
    base: { describe: 'The common ancestor', required: true },
    ours: { describe: 'Our side, which receives the result', required: true },
    theirs: { describe: 'Their side', required: true },
  },
  flags: {
    path: { type: 'string', describe: "The graph's real path, if OURS is a temporary copy" },
    dryRun: { type: 'boolean', describe: 'Report what would happen, and write nothing' },
  },
  examples: [
    ['pulsar merge base.json ours.json theirs.json', 'Merge their changes into ours.json'],
    ['pulsar init --git-merge', 'Have git do so by itself'],
  ],
  async run(args): Promise<number> {
    const result = await (await import('../../refactor/merge-files.ts')).mergeFiles(args);
    const { ok, conflicts, newIds, diagnostics } = result;
    if (args.format === 'json') {
      printJson(result);
      return ok ? 0 : 1;
    }
    // Under --dry-run the merged text is not on disk, so its lines cannot be shown. Under git it is not at its path yet.
    await printDiagnostics(
      args.dryRun || args.path ? diagnostics.map((it) => ({ ...it, line: undefined })) : diagnostics,
      '.',
    );
    const file = args.path ?? args.ours;
    const lines = [
      ...newIds.map(({ noun, from, to }) => `Both sides added a ${noun} \`${from}\`. Theirs is now \`${to}\`.`),
      ...conflicts.map(({ message }) => `conflict: ${message}`),
    ];
    if (conflicts.length > 0) lines.push(`${file} keeps our side of each conflict, and has the rest of their changes.`);
    else if (!ok) lines.push(`${file} merged with no conflict, but no longer compiles. Neither side had these errors.`);
    else lines.push(`${args.dryRun ? 'Would merge' : 'Merged'} ${file}.`);
    (ok ? process.stdout : process.stderr).write(`${lines.map(printable).join('\n')}\n`);
    return ok ? 0 : 1;
  },
});
