import { UserError } from '../platform/errors.ts';
import { commandNames, loadCommand, SHARED_FLAGS } from './command.ts';
import { parseArguments } from './parse-arguments.ts';

const EXIT_INTERRUPTED = 130;

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(name, () => (interruption.signal.aborted ? process.exit(EXIT_INTERRUPTED) : interruption.abort()));
}
// The reader of a pipe, such as `head`, has seen enough.
process.stdout.on('error', () => interruption.abort());

void runCommandLine(process.argv.slice(2), interruption.signal).then((status) => {
  process.exitCode = interruption.signal.aborted ? EXIT_INTERRUPTED : status;
});

async function runCommandLine(words: string[], signal: AbortSignal): Promise<number> {
  let format = 'pretty';
  const at = commandPosition(words);
  try {
    const command = commandNames().includes(words[at]!) ? await loadCommand(words[at]!) : undefined;
    const args = command && parseArguments(command, words.toSpliced(at, 1));
    if (args) {
      format = String(args.format);
      return await command.run(args, signal);
    }
    await (await import('./help.ts')).answerWithYargs(words);
    return 0;
  } catch (error) {
    if (signal.aborted) return EXIT_INTERRUPTED;
    await (await import('./report.ts')).printFailure(error, format, words[at]);
    return error instanceof UserError ? error.exitCode : 1;
  }
}

/** Shared flags may come before the command. */
function commandPosition(words: string[]): number {
  let at = 0;
  while (Object.hasOwn(SHARED_FLAGS, words[at]?.match(/^--(\w+)/)?.[1] ?? '')) at += words[at]!.includes('=') ? 1 : 2;
  return at;
}
