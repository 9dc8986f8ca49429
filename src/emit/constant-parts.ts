import type { Type } from '../graph/types.ts';
import type { Constant } from '../ir/program.ts';
import type { DataType, DataVariant } from '../nodes/library/metadata.ts';

/** What a constant of a compound type is made of. */
export function partsOf(value: Constant): readonly Constant[] {
  return typeof value === 'object' && value !== null ? value : [];
}

/** The variant that a constant of one of the game's types has. Its fields are the parts after the first. */
export function variantOf(type: Type, value: Constant, lookUp: (name: string) => DataType | undefined): DataVariant {
  const variant = lookUp(type.name)?.variants[Number(partsOf(value)[0])];
  if (!variant) throw new Error(`A constant is no variant of ${type.text}.`);
  return variant;
}
