import { INT, type Type } from '../../graph/types.ts';
import { OPTION, RESULT } from '../../nodes/library/derived.ts';
import type { DataType } from '../../nodes/library/metadata.ts';

/*
 * The engine has no structs or enums, so a module holds each as a tuple. A struct is the tuple of its fields. An enum is
 * a tag, and then the fields of all its variants; those of the other variants keep their defaults. The default
 * variant's tag is 0, so that a fresh register holds the type's default. This is the form that the engine itself gives
 * an Option and a Result, whose tag is a bool.
 */

/** Gives the declaration of one of the game's types. */
export type DataOf = (type: Type) => DataType;

/** A struct without fields has a tag too, so that its tuple is not empty. */
export function isTagged({ kind, variants }: DataType): boolean {
  return kind === 'enum' || variants.every(({ fields }) => fields.length === 0);
}

export function tagOf(data: DataType, variant: number): number | boolean {
  if (data === OPTION || data === RESULT) return variant === 0;
  return (variant - data.defaultVariant + data.variants.length) % data.variants.length;
}

/** The position in the tuple of a variant's first field. */
export function firstPartOf(data: DataType, variant: number): number {
  return data.variants.slice(0, variant).reduce((count, { fields }) => count + fields.length, Number(isTagged(data)));
}

/** The run-time types of the parts of one of the game's types. */
export function partTypesOf(data: DataType): Type[] {
  const fields = data.variants.flatMap((variant) => variant.fields.map(({ type }) => type.runtime));
  return isTagged(data) ? [INT, ...fields] : fields;
}
