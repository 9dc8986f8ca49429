import yargs, { type Argv } from 'yargs';
import { UsageError } from '../platform/errors.ts';
import { packageVersion } from '../platform/package-files.ts';
import { type Command, commandNames, flagsOf, kebabCase, loadCommand } from './command.ts';
import { PARSER_CONFIGURATION } from './parse-arguments.ts';

const MAX_HELP_WIDTH = 110;

/** Answers a call that runs no command: prints help, the version or completions, or throws what is wrong with it. */
export async function answerWithYargs(words: string[]): Promise<void> {
  const cli = yargs(words)
    .scriptName('pulsar')
    .usage('Builds the Blueprint graphs of the Pulsar game engine.\n\nUsage: pulsar <command> [options]')
    .locale('en')
    .parserConfiguration(PARSER_CONFIGURATION)
    .version(packageVersion())
    .alias('help', 'h')
    .strict()
    .recommendCommands()
    .demandCommand(1, 'Name a command.')
    .wrap(Math.min(MAX_HELP_WIDTH, process.stdout.columns || MAX_HELP_WIDTH))
    .exitProcess(false)
    .fail((message, error) => {
      const command = commandNames().includes(words[0]!) ? ` ${words[0]}` : '';
      throw error ?? new UsageError(`${message}\nSee \`pulsar${command} --help\`.`);
    });
  for (const name of commandNames()) {
    const command = await loadCommand(name);
    const refuse = (): never => {
      throw new UsageError(`These arguments do not fit. See \`pulsar ${name} --help\`.`);
    };
    cli.command(usageOf(name, command), command.describe, (builder) => declare(builder, command), refuse);
  }
  await cli.completion('completion', 'Print a completion script for bash or zsh').parseAsync();
}

function usageOf(name: string, command: Command): string {
  const positionals = Object.entries(command.positionals ?? {}).map(([word, { required, variadic }]) => {
    const text = variadic ? `${word}..` : word;
    return required ? `<${text}>` : `[${text}]`;
  });
  return [name, ...positionals].join(' ');
}

function declare(builder: Argv, command: Command): Argv {
  for (const [name, { describe }] of Object.entries(command.positionals ?? {})) {
    builder.positional(name, { type: 'string', describe });
  }
  for (const [name, { repeatable, ...flag }] of Object.entries(flagsOf(command))) {
    builder.option(kebabCase(name), { ...flag, array: repeatable });
  }
  for (const [line, description] of command.examples) builder.example(line, description);
  return builder;
}
