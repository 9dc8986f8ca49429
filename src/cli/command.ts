/** A flag, declared once for the quick parser, for help and for completion. Its key is its name in camel case. */
export interface Flag {
  readonly type: 'boolean' | 'string' | 'number';
  readonly describe: string;
  readonly choices?: readonly string[];
  /** It may be given several times, and its value is a list. */
  /** Given with no value, it is the empty text. */
  readonly mayBeBare?: boolean;
  readonly repeatable?: true;
  /** A boolean that defaults to true is given as `--no-<name>`. */
  readonly default?: boolean | string | number;
  readonly alias?: string;
}

export interface Positional {
  readonly describe: string;
  readonly required?: true;
  /** It takes all remaining words, and its value is a list. */
  readonly variadic?: true;
}

export type Flags = Readonly<Record<string, Flag>>;
export type Positionals = Readonly<Record<string, Positional>>;

type OneValue<F extends Flag> = F extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { boolean: boolean; string: string; number: number }[F['type']];

type FlagValue<F extends Flag> = F extends { repeatable: true }
  ? OneValue<F>[]
  : F extends { default: unknown } | { type: 'boolean' }
    ? OneValue<F>
    : OneValue<F> | undefined;

type PositionalValue<P extends Positional> = P extends { variadic: true }
  ? string[]
  : P extends { required: true }
    ? string
    : string | undefined;

export type FlagValues<F extends Flags> = { readonly [Name in keyof F]: FlagValue<F[Name]> };

/** Every command takes these. One that has more formats declares `format` again. */
export const SHARED_FLAGS = {
  root: { type: 'string', describe: "The project's folder (default: the config's folder, or the current one)" },
  config: { type: 'string', describe: 'The config file (default: pulsar.config.ts in the root)' },
  format: { type: 'string', describe: 'How to print results', choices: ['pretty', 'json'], default: 'pretty' },
} as const satisfies Flags;

export type Arguments<F extends Flags, P extends Positionals> = FlagValues<F> &
  Omit<FlagValues<typeof SHARED_FLAGS>, keyof F> & { readonly [Name in keyof P]: PositionalValue<P[Name]> };

/** The default export of `commands/<name>.ts`. Help loads every command, so `run` imports what is heavy itself. */
export interface Command<F extends Flags = Flags, P extends Positionals = Positionals> {
  readonly describe: string;
  /** In order. */
  readonly positionals?: P;
  readonly flags?: F;
  /** Pairs of a command line and what it does. */
  readonly examples: readonly (readonly [string, string])[];
  /** Gives the exit status. After Ctrl-C, `signal` is aborted, and the status is 130 once this has settled. */
  run(args: Arguments<F, P>, signal: AbortSignal): Promise<number>;
}

type None = Record<never, never>;

export function defineCommand<const F extends Flags = None, const P extends Positionals = None>(
  command: Command<F, P>,
): Command<F, P> {
  return command;
}

export function flagsOf(command: Command): Flags {
  return { ...command.flags, ...SHARED_FLAGS, ...command.flags };
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The files in `commands/`, listed by the bundler, with commas between. */
declare const COMMAND_NAMES: string;

export function commandNames(): readonly string[] {
  return COMMAND_NAMES.split(',');
}

export async function loadCommand(name: string): Promise<Command> {
  return (await import(`./commands/${name}.ts`)).default;
}
