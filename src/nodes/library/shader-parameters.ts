import { makeType, STRING } from '../../graph/types.ts';
import type { Field } from './metadata.ts';

export type ParameterKind = 'float' | 'vector' | 'color';

interface ParameterTraits {
  /** The value where the node's pin is unset. Its length is the number of components. */
  readonly unset: readonly number[];
  /** The ends of its sliders where the node does not give them. A colour has no pins for them. */
  readonly range: readonly [min: number, max: number];
}

export const PARAMETER_KINDS: Readonly<Record<ParameterKind, ParameterTraits>> = {
  float: { unset: [0], range: [0, 1] },
  vector: { unset: [0, 0, 0], range: [-1, 1] },
  color: { unset: [1, 1, 1, 1], range: [0, 1] },
};

export function isParameterKind(word: string): word is ParameterKind {
  return Object.hasOwn(PARAMETER_KINDS, word);
}

/** The pins of a parameter's node, around the one that its WGSL function takes. */
export function parameterPins(kind: ParameterKind, value: readonly Field[]): Field[] {
  const ends = kind === 'color' ? [] : ['min', 'max'].map((name) => ({ name, type: makeType('float', 'f32') }));
  return [{ name: 'name', type: STRING }, ...value, ...ends];
}
