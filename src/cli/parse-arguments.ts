import parse from 'yargs-parser';
import { UsageError } from '../platform/errors.ts';
import {
  type Arguments,
  type Command,
  type Flag,
  type Flags,
  flagsOf,
  kebabCase,
  type Positionals,
} from './command.ts';

export const PARSER_CONFIGURATION = {
  'camel-case-expansion': false,
  'dot-notation': false,
  'greedy-arrays': false,
  'parse-positional-numbers': false,
  'strip-aliased': true,
};

/**
 * Reads a valid call with yargs' parser alone, which loads many times faster than yargs. Gives nothing for a call that
 * needs all of yargs: one that asks for help, or whose flags or words do not fit the command.
 */
export function parseArguments(command: Command, words: string[]): Arguments<Flags, Positionals> | undefined {
  const flags = Object.entries(flagsOf(command));
  const named = (test: (flag: Flag) => unknown): string[] =>
    flags.filter(([, flag]) => test(flag)).map(([name]) => kebabCase(name));
  const { argv, error } = parse.detailed(words, {
    boolean: named((flag) => flag.type === 'boolean'),
    string: named((flag) => flag.type !== 'boolean'),
    alias: Object.fromEntries(flags.flatMap(([name, { alias }]) => (alias ? [[kebabCase(name), alias]] : []))),
    configuration: PARSER_CONFIGURATION,
  });
  const { _: rest, ...given } = argv;
  const known = named(() => true);
  if (error || Object.keys(given).some((name) => !known.includes(name))) return undefined;

  const args: Record<string, unknown> = {};
  for (const [name, flag] of flags) {
    const values = [given[kebabCase(name)] ?? []].flat().map((value) => readValue(name, flag, value));
    const absent = flag.default ?? (flag.type === 'boolean' ? false : undefined);
    args[name] = flag.repeatable ? values : (values.at(-1) ?? absent);
  }
  for (const [name, positional] of Object.entries(command.positionals ?? {})) {
    if (positional.required && rest.length === 0) return undefined;
    args[name] = positional.variadic ? rest.splice(0) : rest.shift();
  }
  return rest.length === 0 ? (args as Arguments<Flags, Positionals>) : undefined;
}

function readValue(name: string, flag: Flag, value: unknown): unknown {
  if (flag.type === 'boolean') return value;
  const refuse = (wanted: string): never => {
    throw new UsageError(`--${kebabCase(name)} needs ${wanted}${value ? `, not \`${value}\`` : ''}.`);
  };
  if (flag.choices && !flag.choices.includes(value as string)) return refuse(`one of ${flag.choices.join(', ')}`);
  if (typeof value !== 'string' || (value === '' && !flag.mayBeBare)) return refuse('a value');
  if (flag.type === 'string') return value;
  return Number.isFinite(Number(value)) ? Number(value) : refuse('a number');
}
