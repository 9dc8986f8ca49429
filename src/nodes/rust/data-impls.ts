import { findInType, makeType, type Type } from '../../graph/types.ts';
import type { DataType, DataVariant } from '../library/metadata.ts';
import { type DataDeclaration, type DataTypes, fieldNodesOf } from './data-types.ts';
import { appendAfter, makePublic, makeReachable, removeAttribute } from './item-edits.ts';
import { RUNTIME, type RustSpeller, rustName } from './wire-types.ts';

const ALWAYS_DERIVED = ['Clone', 'Debug', 'PartialEq'];
const UNORDERED = (type: Type): boolean => type.kind === 'value' || type.name.startsWith('Hash');
const HAS_NO_TOTAL_ORDER = (type: Type): boolean => UNORDERED(type) || type.kind === 'float';

/** Opens a struct or an enum to generated code, and gives it the traits that every wire type has. */
export function mirrorDataType(declaration: DataDeclaration, all: DataTypes, speller: RustSpeller): void {
  const { item, type: data, traits } = declaration;
  const { file, node } = item;
  const missing = derivableTraits(data, (name) => all.get(name)).filter((trait) => !traits.has(trait));
  if (missing.length > 0) file.insert(node.from, `#[derive(${missing.join(', ')})] `);
  makeReachable(item);
  if (data.kind === 'struct') for (const field of fieldNodesOf(node)) makePublic(file, field);
  for (const attribute of item.attributes) if (attribute.name === 'non_exhaustive') removeAttribute(file, attribute);

  for (const [trait, text] of Object.entries(wireImpls(data, speller))) if (!traits.has(trait)) appendAfter(item, text);
}

/** The standard traits that a type is given, as far as its fields and theirs allow. */
export function derivableTraits(data: DataType, lookUp: (name: string) => DataType): string[] {
  const holds = ({ variants }: DataType, test: (part: Type) => boolean): boolean => {
    const isOrHolds = (part: Type): boolean => test(part) || (part.kind === 'data' && holds(lookUp(part.name), test));
    return variants.some(({ fields }) => fields.some(({ type }) => findInType(type, isOrHolds) !== undefined));
  };
  return [
    ...ALWAYS_DERIVED,
    ...(holds(data, UNORDERED) ? [] : ['PartialOrd']),
    ...(holds(data, HAS_NO_TOTAL_ORDER) ? [] : ['Eq', 'Ord']),
  ];
}

/** The text of each `impl` that a type needs to travel on wires, by its trait. */
export function wireImpls(data: DataType, speller: RustSpeller): Record<string, string> {
  const name = rustName(data.name);
  const initial = speller.defaultValue(makeType('data', data.name));
  return {
    Default: `impl ::std::default::Default for ${name} {\n    fn default() -> Self {\n        ${initial}\n    }\n}`,
    Boundary: boundaryImpl(name),
    Dynamic: dynamicImpl(name, data),
    ToText: textImpl(name, data, initial),
    Object: `impl ${RUNTIME}::vm::Object for ${name} {}`,
  };
}

/** A pattern or a constructor. Braces suit every shape of variant. */
function withFields(data: DataType, variant: DataVariant, value: (index: number) => string): string {
  const fields = variant.fields.map((field, index) => `${rustName(field.name)}: ${value(index)}`);
  return `${data.kind === 'enum' ? `Self::${rustName(variant.name)}` : 'Self'} { ${fields.join(', ')} }`;
}

const binding = (index: number): string => `field_${index}`;
const onWire = (index: number): string => `${RUNTIME}::Boundary::into_wire(Clone::clone(${binding(index)}))`;

function boundaryImpl(name: string): string {
  return `impl ${RUNTIME}::Boundary for ${name} {
    type Wire = Self;

    fn from_wire(wire: Self) -> ${RUNTIME}::Fallible<Self> {
        ::std::result::Result::Ok(wire)
    }

    fn into_wire(self) -> Self {
        self
    }
}`;
}

function dynamicImpl(name: string, data: DataType): string {
  const toValue = data.variants.map((variant, place) => {
    const values = variant.fields.map((_, index) => `${RUNTIME}::Dynamic::to_value(&${onWire(index)})`);
    return `${withFields(data, variant, binding)} => ${RUNTIME}::Value::Data(${place}, vec![${values.join(', ')}]),`;
  });
  const fromValue = data.variants.map((variant, place) => {
    const read = (index: number): string => `${RUNTIME}::Boundary::from_wire(${RUNTIME}::argument(fields, ${index})?)?`;
    return `${RUNTIME}::Value::Data(${place}, fields) => ${withFields(data, variant, read)},`;
  });
  return `impl ${RUNTIME}::Dynamic for ${name} {
    fn to_value(&self) -> ${RUNTIME}::Value {
        match self {
            ${toValue.join('\n            ')}
        }
    }

    fn from_value(value: &${RUNTIME}::Value) -> ${RUNTIME}::Fallible<Self> {
        ::std::result::Result::Ok(match value {
            ${fromValue.join('\n            ')}
            other => return ::std::result::Result::Err(other.mismatch("a value of type ${data.name}")),
        })
    }
}`;
}

/** `Fire`, `Hit(1, 2)` or `Loot { gold: 5 }`. */
function textImpl(name: string, data: DataType, initial: string): string {
  const arms = data.variants.map((variant) => {
    const isNamed = variant.shape === 'named';
    const steps = variant.fields.map((field, index) => {
      const before = index > 0 ? ', ' : variant.name + (isNamed ? ' { ' : '(');
      const label = isNamed ? `${field.name}: ` : '';
      return `out.push_str("${before}${label}"); ${RUNTIME}::ToText::write_text(&${onWire(index)}, out); `;
    });
    const last = steps.length === 0 ? variant.name : isNamed ? ' }' : ')';
    return `${withFields(data, variant, binding)} => { ${steps.join('')}out.push_str("${last}"); }`;
  });
  return `impl ${RUNTIME}::ToText for ${name} {
    fn write_text(&self, out: &mut ::std::string::String) {
        match self {
            ${arms.join('\n            ')}
        }
    }

    fn write_default(out: &mut ::std::string::String) {
        ${RUNTIME}::ToText::write_text(&${initial}, out);
    }
}`;
}
