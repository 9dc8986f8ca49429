import type { Type } from '../../graph/types.ts';
import type { DataType } from '../../nodes/library/metadata.ts';
import { fieldOnWire, isCopyField, variantPattern } from '../rust/data.ts';
import { gamePath } from '../rust/names.ts';
import { stringLiteral } from '../rust/text.ts';
import type { DataTypes } from '../rust/types.ts';

/* The VM holds one of the game's types as the Rust value itself, and looks inside it through these functions. */

/** The function that gives the place of a value's variant. */
export const variantReader = (type: Pick<Type, 'name'>): string => `variant_of::${type.name}`;

/** The function that gives a field of a value, which must be of that variant. */
export function fieldReader(type: Pick<Type, 'name'>, variant: number, field: number): string {
  return `field_of::${type.name}::${variant}::${field}`;
}

export function readerBindings(data: DataType, dataTypes: DataTypes): string[] {
  const reader = (name: string, result: string, arms: readonly string[]): string => {
    const value = `match *call.view::<${gamePath(data.rustPath)}>(0) { ${arms.join(', ')} }`;
    const signature = stringLiteral(`(${data.name}, ${result})`);
    return `Binding::node(${stringLiteral(name)}, ${signature}, |call, _| { let result = ${value}; call.give(result); Ok(()) })`;
  };
  const others = data.variants.length > 1 ? ['_ => return Err(Fault::new("the value is another variant"))'] : [];
  const fieldReaders = data.variants.flatMap(({ fields }, variant) =>
    fields.map(({ type }, field) => {
      const binding = isCopyField(type, dataTypes) ? 'field' : 'ref field';
      const names = fields.map((_, at) => (at === field ? binding : null));
      const arm = `${variantPattern(data, variant, names)} => ${fieldOnWire('field', type, dataTypes)}`;
      return reader(fieldReader(data, variant, field), type.runtime.text, [arm, ...others]);
    }),
  );
  if (data.kind === 'struct') return fieldReaders;
  const places = data.variants.map(({ fields }, variant) => {
    const ignored = fields.map(() => null);
    return `${variantPattern(data, variant, ignored)} => ${variant}_i64`;
  });
  return [reader(variantReader(data), 'i64', places), ...fieldReaders];
}
