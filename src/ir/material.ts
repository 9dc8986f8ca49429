import type { ShaderCode } from '../nodes/library/shader-library.ts';
import type { ParameterKind } from '../nodes/library/shader-parameters.ts';
import type { StageInterface } from '../nodes/library/shader-stages.ts';
import type { Origin } from './program.ts';

/** What a game binds for a material. Both lists cover both stages and are sorted by name, so that the two share one layout. */
export interface MaterialInputs {
  readonly textures: readonly string[];
  readonly parameters: readonly MaterialParameter[];
}

export interface MaterialParameter {
  readonly name: string;
  readonly kind: ParameterKind;
  /** The default, as one, three or four finite numbers. */
  readonly value: readonly number[];
  /** The range to offer in an editor. Nothing holds a value to it. */
  readonly min: number;
  readonly max: number;
}

/** A compiled material: straight-line code for each stage that has an output node. */
export interface Material extends MaterialInputs {
  readonly name: string;
  readonly shaders: readonly Shader[];
}

export interface Shader {
  readonly stage: StageInterface;
  /** Each comes after those that it reads. The last is the output node. */
  readonly calls: readonly ShaderCall[];
  /** The names of the WGSL declarations that the calls need, and their text. */
  readonly needs: ReadonlySet<string>;
  readonly declarations: readonly string[];
}

export interface ShaderCall {
  /** The node's id after macros are expanded. */
  readonly id: string;
  readonly origin: Origin;
  readonly code: ShaderCode;
  readonly operands: readonly ShaderOperand[];
}

export type ShaderOperand =
  /** The result of an earlier call, or a named part of it. */
  | { readonly kind: 'result'; readonly call: ShaderCall; readonly part: string | null }
  | { readonly kind: 'texture'; readonly name: string }
  | { readonly kind: 'parameter'; readonly name: string }
  /** One number is an `f32`, and more are a vector. All are finite. */
  | { readonly kind: 'floats'; readonly values: readonly number[] }
  /** An int, a bool, or a default that the node spells out. */
  | { readonly kind: 'source'; readonly text: string };
