import { makeType, type Type, UNIT } from '../../graph/types.ts';
import { type DataType, type DataVariant, type Field, type NodeMetadata, PLAIN_NODE } from './metadata.ts';

/* The nodes that follow from a struct or an enum, so that the game has no code to write for them. */

const DERIVED_NAME = /^(?:make|break|set_field|switch)::([^:]+)/;

const generic = (name: string): Type => makeType('generic', name);
const holding = (name: string, type: Type): DataVariant => ({ name, shape: 'tuple', fields: [{ name: '0', type }] });

/** An Option and a Result are made and switched on as the game's own enums are. */
export const OPTION: DataType = {
  name: 'Option',
  kind: 'enum',
  rustPath: 'Option',
  variants: [holding('Some', generic('T')), { name: 'None', shape: 'unit', fields: [] }],
  defaultVariant: 1,
};

export const RESULT: DataType = {
  name: 'Result',
  kind: 'enum',
  rustPath: 'Result',
  variants: [holding('Ok', generic('T')), holding('Err', generic('E'))],
  defaultVariant: 1,
};

export const BUILT_IN_ENUMS: readonly DataType[] = [OPTION, RESULT];

/** The declaration behind a type that has variants, if it is one. */
export function declarationOf(type: Type, lookUp: (name: string) => DataType | undefined): DataType | undefined {
  if (type.kind === 'data') return lookUp(type.name);
  return type.kind === 'option' ? OPTION : type.kind === 'result' ? RESULT : undefined;
}

/** The type that a node's name says it is derived from. */
export function sourceTypeOf(nodeName: string, lookUp: (name: string) => DataType | undefined): DataType | undefined {
  const [, name] = DERIVED_NAME.exec(nodeName) ?? [];
  return name === undefined ? undefined : (BUILT_IN_ENUMS.find((data) => data.name === name) ?? lookUp(name));
}

const derived = new WeakMap<DataType, ReadonlyMap<string, NodeMetadata>>();

/** A type's nodes by name. Each is the same object every time. */
export function nodesDerivedFrom(data: DataType): ReadonlyMap<string, NodeMetadata> {
  return derived.getOrInsertComputed(data, () => {
    const nodes = data.kind === 'struct' ? data.variants.flatMap((only) => structNodes(data, only)) : enumNodes(data);
    return new Map(nodes.map((node) => [node.name, node]));
  });
}

function typeOf(data: DataType): Type {
  if (data === OPTION) return makeType('option', data.name, [generic('T')]);
  return data === RESULT ? makeType('result', data.name, [generic('T'), generic('E')]) : makeType('data', data.name);
}

function common(data: DataType): Omit<NodeMetadata, 'name'> {
  return {
    ...PLAIN_NODE,
    category: 'Types',
    generics: typeOf(data).args.map(({ name }) => ({ name, bounds: [] })),
    rust: { path: data.rustPath, takesContext: false, feature: null },
  };
}

function structNodes(data: DataType, variant: DataVariant): NodeMetadata[] {
  const type = typeOf(data);
  const whole = { name: 'struct', type };
  const setters = variant.fields.map(
    ({ name, type: fieldType }, field): NodeMetadata => ({
      ...common(data),
      name: `set_field::${data.name}::${name}`,
      doc: `A copy of the ${data.name} with another \`${name}\`.`,
      params: [whole, { name: 'value', type: fieldType }],
      returns: type,
      derived: { operation: 'set', data, field },
    }),
  );
  const make: NodeMetadata = {
    ...common(data),
    name: `make::${data.name}`,
    doc: `Makes a value of the struct ${data.name} from its fields.`,
    params: variant.fields,
    returns: type,
    derived: { operation: 'make', data, variant: 0 },
  };
  const split: NodeMetadata = {
    ...common(data),
    name: `break::${data.name}`,
    doc: `The fields of the ${data.name}.`,
    params: [whole],
    returns: type,
    outputs: variant.fields,
    rust: null,
    derived: { operation: 'break', data },
  };
  return [make, split, ...setters];
}

function enumNodes(data: DataType): NodeMetadata[] {
  const type = typeOf(data);
  const makers = data.variants.map(
    (variant, index): NodeMetadata => ({
      ...common(data),
      name: `make::${data.name}::${variant.name}`,
      doc: `Makes the variant ${variant.name} of ${data.name}.`,
      params: BUILT_IN_ENUMS.includes(data) ? payloadPins(data, variant) : variant.fields,
      returns: type,
      derived: { operation: 'make', data, variant: index },
    }),
  );
  const names = data.variants.map(({ name }) => name);
  const otherwise = names.includes('Default') ? '_' : 'Default';
  const choose: NodeMetadata = {
    ...common(data),
    name: `switch::${data.name}`,
    kind: 'control_flow',
    doc: `Fires the output of the value's variant, with its payload on pins. If that has no wire, it fires \`${otherwise}\`.`,
    params: [{ name: 'value', type }],
    returns: UNIT,
    outputs: data.variants.flatMap((variant) => payloadPins(data, variant)),
    execOutputs: [...names, otherwise],
    rust: null,
    derived: { operation: 'switch', data },
  };
  return [...makers, choose];
}

/** A switch's outputs for one variant: `Heal.0` or `Burn.seconds`, or an Option's or a Result's `value` or `error`. */
function payloadPins(data: DataType, { name: variant, fields }: DataVariant): Field[] {
  const builtIn = variant === 'Err' ? 'error' : 'value';
  return fields.map(({ name, type }) => ({
    name: BUILT_IN_ENUMS.includes(data) ? builtIn : `${variant}.${name}`,
    type,
  }));
}
