import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { BlueprintDocument } from '../graph/model.ts';
import type { Program } from '../ir/program.ts';
import type { CompileOptions } from '../passes/environment.ts';

export interface GeneratedCode {
  /** Text by path, within the class's own output folder. */
  readonly files: Readonly<Record<string, string>>;
  /** Plain data that a target needs of every class to write what belongs to the whole project. */
  readonly summary?: unknown;
  /** What only this target cannot translate. After an error its files are not written. */
  readonly diagnostics?: readonly Diagnostic[];
}

/** A back end. Its result must depend on its arguments alone, which it must not change. */
export interface CodeGenerator {
  generate(program: Program, document: BlueprintDocument, options?: CompileOptions): GeneratedCode;
}
