import { count } from '../build-reporter.ts';
import { defineCommand } from '../command.ts';
import { printJson } from '../report.ts';

export default defineCommand({
  describe: 'Remove the outputs and the cache, and nothing else',
  examples: [['pulsar clean', 'Remove all that pulsar wrote in this project']],
  async run(args, signal): Promise<number> {
    const { loadConfig } = await import('../../config/config.ts');
    const { clean } = await import('../../build/clean.ts');
    const removed = await clean(await loadConfig(args), signal);
    if (args.format === 'json') printJson({ ok: true, removed, diagnostics: [] });
    else process.stdout.write(`Removed ${count(removed.length, 'file')} and the cache.\n`);
    return 0;
  },
});
