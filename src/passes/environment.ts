import type { EngineLookUps } from '../graph/engine/asset-index.ts';
import type { EngineSettings } from '../graph/engine/settings.ts';
import type { EventDeclaration, Macro, PinOrder, SavedField, Trait } from '../graph/model.ts';
import type { NodeMetadataProvider } from '../nodes/library/metadata.ts';
import type { SystemNameKind } from '../nodes/library/systems.ts';
import type { PassHooks } from './plugin-contract.ts';

/**
 * All that a class can learn of the rest of its project. The cache records each look-up, found or not, so a pass must
 * reach nothing outside its class by any other way.
 */
export interface Environment extends EngineLookUps {
  readonly nodes: NodeMetadataProvider;
  readonly plugins?: readonly PassHooks[];
  /** An event of another class or of an input action, by its full name. The passes know the built-in ones, and the class's own. */
  event(name: string): EventDeclaration | undefined;
  /** A library macro. */
  macro(id: string): Macro | undefined;
  /** By id, name or project-relative path. */
  trait(reference: string): Trait | undefined;
  /** Whether the project has a class of this name or id. Outside a project it is absent, and any name is accepted. */
  hasClass?(name: string): boolean;
  /** Whether the project's systems have a key, an input action, an input map or a sound of this name. */
  hasSystemName?(kind: SystemNameKind, name: string): boolean;
  /** The variables that another class declares. */
  variablesOf?(className: string): readonly SavedField[] | undefined;
  /** For `<trait id>.<method>`: the events that stand for the method in the classes that have the trait. */
  traitRelays?(method: string): readonly string[];
  /** The order that a host function's pins are to have, if the project's classes saved them in different orders. */
  hostPins?(name: string): PinOrder | undefined;
  /** Candidates for a near match. Asked for only after a look-up has failed. */
  names(kind: 'event' | 'macro' | 'trait' | 'class' | SystemNameKind): Iterable<string>;
}

/** A conversion that the project adds after the built-in ones. */
export interface ProjectCoercion {
  readonly from: string;
  readonly to: string;
  /** The pure, one-input node that does it. */
  readonly node: string;
  readonly lossless?: boolean;
  /** The plugin that added it, if the config did not. */
  readonly plugin?: string;
}

/** Plain data, so that it can be fingerprinted and sent to workers. */
export interface CompileOptions {
  readonly optimize: boolean;
  /** Adds `trace` statements, and turns the optimiser off. */
  readonly trace: boolean;
  /** Adds the profiler's marks, after the optimiser has run. */
  readonly profile?: boolean;
  readonly coercions: {
    /** What to do about a conversion that the editor accepts but that is not in the lossless table. */
    readonly strict: false | 'warning' | 'error';
    readonly custom: readonly ProjectCoercion[];
  };
  /** Those allowed: `fs`, `process`, `net`, `env`, or one that a game's node names. */
  readonly capabilities: readonly string[];
  /** Only in a project of the engine's. */
  readonly engine?: EngineSettings;
  /** The codes of the errors that the project has given a lower level. They do not stop a class from compiling. */
  readonly loweredErrors?: readonly string[];
}

export const DEFAULT_COMPILE_OPTIONS: CompileOptions = {
  optimize: true,
  trace: false,
  coercions: { strict: false, custom: [] },
  capabilities: [],
};
