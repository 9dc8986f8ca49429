import type { Type } from '../../graph/types.ts';
import type { EventSignature, Program } from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { SystemInputs } from '../../project/shared-inputs.ts';
import type { ProjectLevels } from '../project-levels.ts';
import type { Command } from '../runner.ts';
import type { FindDataType, RunnerValue } from '../values.ts';

export const DEFAULT_DT = 0.016;

/** What a scenario is checked against. */
export interface Classes {
  readonly names: readonly string[];
  /** Null for a class with errors. */
  program(name: string): Program | null;
  /** The version of the class that `program` compiled. */
  revision(name: string): string | undefined;
  /** An event that a class declares. */
  event(name: string): EventSignature | undefined;
  eventNames(): Iterable<string>;
  node(name: string): NodeMetadata | undefined;
  readonly dataType: FindDataType;
  readonly levels?: Pick<ProjectLevels, 'paths' | 'level' | 'contentOf'>;
  readonly systems?: Pick<SystemInputs, 'enabled' | 'names'> | null;
}

/** A scenario that has been checked against the compiled classes. */
export interface Scenario {
  readonly file: string;
  readonly seed: string;
  readonly budget: number | undefined;
  /** If given, file nodes work in a fresh folder that holds these, and not in the project. */
  readonly files: ReadonlyMap<string, string> | undefined;
  /** The path of the level that it starts with. */
  readonly level: string | undefined;
  /** Those that it spawns by itself. */
  readonly classes: readonly string[];
  /** The top-level `spawn` and `stubs` come first. */
  readonly steps: readonly Step[];
  /** How many of the steps stand for those top-level keys. */
  readonly setUpSteps: number;
  readonly dt: number;
}

export type Step = Action & {
  /** `Step 3 (line 7)`. */
  readonly label: string;
};

export type Action =
  | { readonly kind: 'spawn'; readonly name: string; readonly class: string }
  | { readonly kind: 'command'; readonly command: Command }
  | { readonly kind: 'restore'; readonly name: string }
  | Expectation
  | { readonly kind: 'printed' | 'logged'; readonly lines: readonly string[] }
  /** A count, or a part of each one's text. */
  | { readonly kind: 'errors'; readonly expected: number | readonly string[] }
  | { readonly kind: 'called'; readonly calls: readonly ExpectedCall[]; readonly tolerance: number };

/** A variable, a part of a Transform, or a component's property. */
export interface Subject {
  readonly type: Type;
  readonly query: Command;
  write(value: RunnerValue): Command;
}

export interface Expectation {
  readonly kind: 'expect';
  readonly subject: string;
  readonly query: Command;
  readonly type: Type;
  readonly value: RunnerValue;
  readonly tolerance: number;
}

export interface ExpectedCall {
  readonly name: string;
  /** Absent if any will do. */
  readonly args?: readonly RunnerValue[];
}
