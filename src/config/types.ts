import type { EngineSettings } from '../graph/engine/settings.ts';
import type { SystemName } from '../nodes/library/systems.ts';
import type { CompileOptions, ProjectCoercion } from '../passes/environment.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';

export const TARGET_NAMES = ['bytecode', 'rust', 'engine'] as const;
export type BuiltInTarget = (typeof TARGET_NAMES)[number];
/** A built-in target, or one that a plugin adds. */
export type TargetName = BuiltInTarget | (string & {});

export function isBuiltInTarget(name: TargetName): name is BuiltInTarget {
  return TARGET_NAMES.includes(name as BuiltInTarget);
}

export type DiagnosticLevel = 'off' | 'warning' | 'error';

/** What `pulsar.config.ts` exports by default. Paths and globs are relative to the project's root. */
export interface UserConfig {
  /** Where classes and scenarios are. A glob that starts with `!` excludes. Default: `assets/blueprints/**` and `src/classes/**`, or in an engine project wherever the engine finds them. */
  sources?: readonly string[];
  /** Where macro libraries are. Default: `libraries/**`. */
  libraries?: readonly string[];
  /** Where materials are. Default: `assets/**`. */
  materials?: readonly string[];
  /** What `pulsar build` writes. Default: `['bytecode']`, or in an engine project `['engine']`. */
  targets?: readonly TargetName[];
  /** Folders of Rust crates that hold the game's own nodes and types. */
  nodes?: readonly string[];
  rust?: {
    /** The folder of the generated crate. Default: `generated`. */
    outDir?: string;
    /** Default: `generated`. */
    crateName?: string;
  };
  /** What `pulsar build --release` has cargo build. Default: the generated crate, in the release profile. */
  cargo?: CargoConfig;
  coercions?: {
    /** How to treat a conversion that the editor accepts but that can lose something. `true` means `'error'`. Default: `false`. */
    strict?: boolean | 'warning' | 'error';
    /** Conversions of the project's own, tried after the built-in ones. */
    custom?: readonly Omit<ProjectCoercion, 'plugin'>[];
  };
  /** What nodes may reach: `fs`, `process`, `net`, `env`, or a capability that a game's node names. Default: those that `Pulsar/project.json` lists. */
  capabilities?: readonly string[];
  /** The runtime then implements these systems' nodes and components, which are otherwise host functions. Default: none. */
  systems?: readonly SystemName[];
  /** Another level for a warning, or for E0030, by its code. */
  diagnostics?: Readonly<
    Partial<Record<'E0030', DiagnosticLevel>> & Record<`W${string}` | `${string}/${string}`, DiagnosticLevel>
  >;
  /** Module paths, each alone or with its options. Options are plain data, since functions cannot cross to a worker. */
  plugins?: readonly (string | readonly [module: string, options: unknown])[];
}

export interface CargoConfig {
  /** The game's `Cargo.toml`. */
  manifestPath?: string;
  package?: string;
  profile?: string;
  /** A target triple. */
  target?: string;
  features?: readonly string[];
  /** More arguments for `cargo build`. */
  args?: readonly string[];
}

/** A config with every default filled in. Plain data. Paths are relative to `root`, with `/`. */
export interface Config {
  /** Absolute. */
  readonly root: string;
  /** The config file, the plugins and the files that they import; empty if there is none. */
  readonly files: readonly string[];
  /** Null unless today's engine made the project, or it has that engine's settings or declarations. */
  readonly engine: EngineSettings | null;
  readonly startup: Startup;
  readonly sources: readonly string[];
  readonly libraries: readonly string[];
  readonly materials: readonly string[];
  readonly targets: readonly TargetName[];
  readonly nodes: readonly string[];
  readonly rust: { readonly outDir: string; readonly crateName: string };
  readonly cargo: Readonly<CargoConfig>;
  readonly coercions: CompileOptions['coercions'];
  readonly capabilities: readonly string[];
  /** In a fixed order, each once. */
  readonly systems: readonly SystemName[];
  readonly diagnostics: Readonly<Record<string, DiagnosticLevel>>;
  readonly plugins: readonly PluginEntry[];
  /** The copy of the plugins that was loaded with the config. It is a function so that JSON leaves it out. */
  readonly loadedPlugins?: () => PluginSet;
}

/** How `Pulsar/project.json` says that the game starts. */
export interface Startup {
  /** A path, or the empty text for no level. */
  readonly level?: string | undefined;
  /** The name of a class. */
  readonly gameInstance?: string | undefined;
}

/** What a thread needs to load its own copy of a plugin, and what a fingerprint needs to cover it. */
export interface PluginEntry {
  readonly module: string;
  readonly options: unknown;
  readonly name: string;
  /** A hash of its code and of what that imports. */
  readonly code: string;
  readonly targets: readonly { readonly name: string; readonly outDir: string }[];
}

/** Gives a config its type. */
export function defineConfig(config: UserConfig): UserConfig {
  return config;
}
