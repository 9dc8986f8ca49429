import type { Type } from '../../graph/types.ts';
import { BUILT_IN_ENUMS } from '../../nodes/library/derived.ts';
import type { DataType, Derivation } from '../../nodes/library/metadata.ts';
import { gameName, gamePath } from './names.ts';
import { type DataTypes, differsFromWire, isCopy } from './types.ts';

/* How Rust spells the variants and fields of structs and enums, in classes and in the VM's bindings alike. */

/** A variant with the text of each field, as a value or as a pattern. `typeArgs` are for an Option or a Result. */
export function variantText(data: DataType, index: number, fields: readonly string[], typeArgs = ''): string {
  const variant = data.variants[index];
  if (!variant) throw new Error(`The type ${data.name} has no variant ${index}.`);
  const name = gameName(variant.name);
  const path = BUILT_IN_ENUMS.includes(data)
    ? name + typeArgs
    : gamePath(data.rustPath) + (data.kind === 'enum' ? `::${name}` : '');
  if (variant.shape === 'unit') return path;
  if (variant.shape === 'tuple') return `${path}(${fields.join(', ')})`;
  const named = variant.fields.map((field, at) => {
    const key = gameName(field.name);
    return key === fields[at] ? key : `${key}: ${fields[at]}`;
  });
  return `${path} { ${named.join(', ')} }`;
}

/** A pattern that binds the fields that have a name here, and ignores the others. */
export function variantPattern(data: DataType, index: number, names: readonly (string | null)[]): string {
  const variant = data.variants[index];
  if (variant?.shape !== 'named' || !names.includes(null)) {
    return variantText(
      data,
      index,
      names.map((name) => name ?? '_'),
    );
  }
  const bound = variant.fields.flatMap((field, at) => (names[at] ? `${gameName(field.name)}: ${names[at]}` : []));
  return `${variantText(data, index, []).replace(/ \{.*/s, '')} { ${[...bound, '..'].join(', ')} }`;
}

/** The name of a struct's field. */
export function fieldName(data: DataType, index: number): string {
  return gameName(data.variants[0]?.fields[index]?.name ?? `${index}`);
}

/** What a `make` or a `set_field` node gives, for arguments that have their fields' declared types. */
export function derivedValue(derived: Derivation, args: readonly string[], typeArgs: string): string {
  if (derived.operation === 'make') return variantText(derived.data, derived.variant, args, typeArgs);
  if (derived.operation !== 'set') throw new Error(`A ${derived.operation} node is not a function.`);
  // Rust's `..base` would move the other fields out, which a type that implements `Drop` does not allow.
  return `{ let mut changed = ${args[0]}; changed.${fieldName(derived.data, derived.field)} = ${args[1]}; changed }`;
}

/** Whether a field of this declared type is read without `clone`. */
export function isCopyField(type: Type, dataTypes: DataTypes): boolean {
  if (type.kind === 'pointer') return false;
  const isInline = ['array', 'tuple', 'option', 'result'].includes(type.kind);
  return isInline ? type.args.every((part) => isCopyField(part, dataTypes)) : isCopy(type, dataTypes);
}

/** A field's value as a wire carries it, given the place that holds the field or a reference to it. */
export function fieldOnWire(place: string, type: Type, dataTypes: DataTypes): string {
  if (type.kind === 'float' && type.name === 'f32') return `f64::from(${place})`;
  return `${place}${isCopyField(type, dataTypes) ? '' : '.clone()'}${differsFromWire(type) ? '.into_wire()' : ''}`;
}
