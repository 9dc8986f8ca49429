import { resolve } from 'node:path';
import { defineCommand } from '../command.ts';
import { PICTURE_FLAGS } from '../picture-flags.ts';

export default defineCommand({
  describe: 'Say what changed in graphs, with layout ignored',
  positionals: {
    what: {
      describe: 'Two files; or up to two git revisions (default: HEAD) or a range, then paths or classes',
      variadic: true,
    },
  },
  flags: { ...PICTURE_FLAGS, exitCode: { type: 'boolean', describe: 'Exit with 1 if anything changed' } },
  examples: [
    ['pulsar diff old.json new.json', 'Two files, in any saved form'],
    ['pulsar diff', 'The last commit against the working tree'],
    ['pulsar diff main...feature', 'What a branch has changed'],
    ['pulsar diff main Door --out door.svg', 'One class since a revision, as a picture'],
    ["git config diff.pulsar.command 'pulsar diff --'", 'Set it up as a git diff driver'],
  ],
  async run(args, signal): Promise<number> {
    const { findRoot } = await import('../../config/config.ts');
    const out = args.out && resolve(args.out);
    const config = args.config && resolve(args.config);
    // As with `git -C`, paths and revisions are then those of the root.
    if (args.root !== undefined) process.chdir(findRoot(args));
    return (await import('../diff-output.ts')).printDiff({ ...args, root: args.root && '.', out, config }, signal);
  },
});
