import type { CodeGenerator, GeneratedCode } from '../emit/code-generator.ts';
import type { ProjectCoercion } from '../passes/environment.ts';
import type { PassHooks } from '../passes/plugin-contract.ts';

/**
 * Extends the compiler. Each thread loads its own copy, and results are cached, so a hook's result must depend only on
 * its arguments, the plugin's options and the modules that the plugin imports.
 */
export interface Plugin extends PassHooks {
  /** Declares functions that the game's host implements. */
  nodes?(): readonly NodeDeclaration[];
  /** Conversions that are tried after the built-in ones and the config's. */
  coercions?(): readonly Omit<ProjectCoercion, 'plugin'>[];
  /** New targets, which the config's `targets` and `--target` can name. */
  targets?(): readonly PluginTarget[];
}

/** Types are Rust's, as text. */
export interface NodeDeclaration {
  /** The node type. It starts with `native::`. */
  readonly name: string;
  /** It has no exec pins, and runs when its value is needed. */
  readonly pure?: boolean;
  /** The type of each input pin, in call order. */
  readonly inputs?: Readonly<Record<string, string>>;
  /** The type of the pin `result`. */
  readonly returns?: string;
  readonly category?: string;
  readonly doc?: string;
  /** What to use instead. Each use is a warning. */
  readonly deprecated?: string;
  /** Graphs may use it only if the config's `capabilities` has this word. */
  readonly capability?: string;
}

export interface PluginTarget extends CodeGenerator {
  readonly name: string;
  /** A folder of the target's own, from the project's root. A class's files go to `<outDir>/<Class>/`. */
  readonly outDir: string;
  /** Makes files for the whole project, by path within `outDir`, from the `summary` that `generate` gave for each class. */
  link?(classes: readonly { readonly name: string; readonly summary: unknown }[]): GeneratedCode;
}

/** Gives a plugin, or a function from its options to a plugin, its type. */
export function definePlugin<Options = undefined>(
  plugin: (options: Options) => Plugin | Promise<Plugin>,
): (options: Options) => Plugin | Promise<Plugin>;
export function definePlugin(plugin: Plugin): Plugin;
export function definePlugin(plugin: unknown): unknown {
  return plugin;
}
