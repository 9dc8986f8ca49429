import type { ShaderCode } from '../nodes/library/shader-library.ts';
import type { StageInterface } from '../nodes/library/shader-stages.ts';
import type { Origin } from './program.ts';

/** A compiled material: straight-line code for each stage that has an output node. */
export interface Material {
  readonly name: string;
  readonly shaders: readonly Shader[];
  /** The names of the textures of both stages, sorted, so that the two share one layout. */
  readonly textures: readonly string[];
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
  /** One number is an `f32`, and more are a vector. All are finite. */
  | { readonly kind: 'floats'; readonly values: readonly number[] }
  /** An int, a bool, or a default that the node spells out. */
  | { readonly kind: 'source'; readonly text: string };
