import { GRAPH_NODES } from './language.ts';
import type { ReferenceNode } from './nodes.ts';
import {
  defaultOf,
  type Handle,
  NAMED_TYPES,
  RunTimeError,
  type ScriptType,
  scriptType,
  type Value,
} from './values.ts';

/* The structs, enums and traits of the random graphs, and the nodes that follow from types and classes. */

type Fields = Record<string, string>;

export const ENUMS: Record<string, Record<string, Fields>> = {
  Order: { Rest: {}, Move: { 0: 'f64' }, Say: { words: 'String', times: 'i64' } },
};

/** No two fields have one name, so a name is enough to find a field's position. */
export const STRUCTS: Record<string, Fields> = {
  Cargo: { gold: 'i64', label: 'String', items: 'Vec<i64>', order: 'Order' },
  Wagon: { cargo: 'Cargo', note: 'Option<String>', speed: 'f32' },
};

export const TRAITS: Record<string, { supertraits: string[]; methods: Record<string, Fields> }> = {
  'game.Target': { supertraits: [], methods: { mark: {} } },
  'game.Damageable': { supertraits: ['game.Target'], methods: { hurt: { n: 'i64' } } },
};

export const withSupertraits = (ids: string[]): string[] => [
  ...new Set(ids.flatMap((id) => [id, ...withSupertraits(TRAITS[id].supertraits)])),
];

export const FIELD_POSITIONS = Object.fromEntries(
  Object.values(STRUCTS).flatMap((fields) => Object.keys(fields).map((name, at) => [name, at])),
);

/** By node type: the type that is switched on, and the variant and the payload pins of a value. */
export const SWITCHES = new Map<string, { type: ScriptType; open(value: Value[]): [string, Record<string, Value>] }>();

function definePure(name: string, fields: Fields, returns: string, run: (args: Value[]) => Value) {
  const params = Object.entries(fields).map(([name, type]) => ({ name, type }));
  const rounded = (arg: Value, at: number) => (params[at].type === 'f32' ? Math.fround(arg as number) : arg);
  GRAPH_NODES.set(name, { pure: true, params, returns, run: (_, args) => run(args.map(rounded)) });
}

// An enum is the position of its variant, and then the fields of all its variants.
for (const [name, variants] of Object.entries(ENUMS)) {
  const names = Object.keys(variants);
  const pins = names.flatMap((variant) =>
    Object.entries(variants[variant]).map(([field, type]) => ({ variant, field, type })),
  );
  const type = scriptType(`(i64, ${pins.map((pin) => pin.type)})`);
  NAMED_TYPES.set(name, type);
  for (const [position, made] of names.entries()) {
    definePure(`make::${name}::${made}`, variants[made], name, (args) => [
      BigInt(position),
      ...pins.map((pin) => (pin.variant === made ? args.shift()! : defaultOf(scriptType(pin.type)))),
    ]);
  }
  SWITCHES.set(`switch::${name}`, {
    type,
    open([position, ...values]) {
      const held = names[Number(position)];
      const payload = pins.flatMap(({ variant, field }, at) =>
        variant === held ? [[`${held}.${field}`, values[at]]] : [],
      );
      return [held, Object.fromEntries(payload)];
    },
  });
}

for (const [name, fields] of Object.entries(STRUCTS)) {
  NAMED_TYPES.set(name, scriptType(`(${Object.values(fields)})`));
  definePure(`make::${name}`, fields, name, (args) => args);
  definePure(`break::${name}`, { struct: name }, name, ([whole]) => whole);
  for (const [at, [field, type]] of Object.entries(fields).entries()) {
    definePure(`set_field::${name}::${field}`, { struct: name, value: type }, name, ([whole, value]) =>
      (whole as Value[]).with(at, value),
    );
  }
}

// The graphs use only one Option and one Result.
const [OPTION, RESULT] = ['Option<String>', 'Result<i64, String>'];
definePure('make::Option::Some', { value: 'String' }, OPTION, ([value]) => [true, value]);
definePure('make::Option::None', {}, OPTION, () => [false, '']);
definePure('make::Result::Ok', { value: 'i64' }, RESULT, ([value]) => [true, value, '']);
definePure('make::Result::Err', { error: 'String' }, RESULT, ([error]) => [false, 0n, error]);
SWITCHES.set('switch::Option', {
  type: scriptType(OPTION),
  open: ([present, value]) => (present ? ['Some', { value }] : ['None', {}]),
});
SWITCHES.set('switch::Result', {
  type: scriptType(RESULT),
  open: ([ok, value, error]) => (ok ? ['Ok', { value }] : ['Err', { error }]),
});

for (const [what, asking] of [
  ['class', 'class::is'],
  ['trait', 'trait::has'],
]) {
  const name = { name: what, type: 'String' };
  const find: ReferenceNode['run'] = ({ world, self }, [wanted]) =>
    world
      .everyone()
      .filter((each) => world.alive.has(each.entity) && (each.state !== 'ended' || each === self))
      .filter(({ className, script }) => (what === 'class' ? [className] : script.traits)?.includes(wanted as string))
      .map(({ entity }) => ({ entity }));
  GRAPH_NODES.set(`${what}::find_all`, { pure: true, params: [name], returns: 'Vec<Entity>', run: find });
  GRAPH_NODES.set(asking, {
    pure: true,
    params: [{ name: 'entity', type: 'Entity' }, name],
    returns: 'bool',
    run: (site, [asked, wanted]) =>
      (find(site, [wanted]) as Handle[]).some(({ entity }) => entity === (asked as Handle).entity),
  });
}

/** Adds the node that reads a variable from any instance of the class that has not ended. */
export function defineGetter(className: string, variable: string, returns: string) {
  GRAPH_NODES.set(`class::get::${className}::${variable}`, {
    pure: true,
    params: [{ name: 'entity', type: 'Entity' }],
    returns,
    run({ world, self }, [asked]) {
      const found = world.everyone().find(({ entity }) => entity === (asked as Handle).entity);
      if (found?.className !== className || (found.state === 'ended' && found !== self))
        throw new RunTimeError('no such instance');
      return found.variables.get(variable)!.value;
    },
  });
}
