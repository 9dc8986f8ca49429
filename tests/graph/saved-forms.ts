import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';

/* Writes a class that the builder saved again in each older or foreign form. It shares no code with the readers. */

// biome-ignore lint/suspicious/noExplicitAny: the forms are rewritten as untyped JSON
export type Saved = any;

export interface SavedClass {
  readonly text: string;
  readonly vars?: string;
}

/** Numbers are kept as their text, so that `7.0` and 64-bit integers survive the rewriting. */
export function parseKeepingNumbers(text: string): Saved {
  return JSON.parse(text.replace(/"(?:\\.|[^"\\])*"|-?\d[\d.e+-]*/g, (it) => (it[0] === '"' ? it : `"#${it}#"`)));
}

export function stringifyKeepingNumbers(saved: Saved, indent = 2) {
  return JSON.stringify(saved, null, indent).replace(/"#(-?\d[\d.e+-]*)#"/g, '$1');
}

const isNumber = (value: unknown) => typeof value === 'string' && /^#.*#$/.test(value);

function mapValues(object: Saved, change: (value: Saved) => Saved) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

function typeString({ Data }: Saved): string {
  const wrap = (inner: string, wrapper: string) => (wrapper === 'Ref' ? `& ${inner}` : `${wrapper} < ${inner} >`);
  return Data.wrappers.reduceRight(wrap, Data.is_wildcard ? 'T' : Data.base_type);
}

const ALIASES: Saved = { f64: 'Number', String: 'String', bool: 'Boolean', '(f32, f32, f32)': 'Vector3' };

const TYPES = {
  current: (type: Saved) => type,
  typed: (type: Saved) => (type.Data ? { Typed: type.Data } : type),
  aliases: (type: Saved) => (type.Data ? (ALIASES[typeString(type)] ?? { Typed: type.Data }) : type),
  graphyOld: (type: Saved) =>
    type.Data ? (ALIASES[typeString(type)] ?? { Typed: { type_string: typeString(type) } }) : type,
  graphyNew: (type: Saved) => (type.Data ? { Data: { type_string: typeString(type) } } : 'Exec'),
};

const PINS = {
  flat: (pins: Saved[]) => pins,
  map: (pins: Saved[]) => Object.fromEntries(pins.toReversed().map(({ id, ...pin }) => [id, pin])),
  nested: (pins: Saved[]) => pins.map(({ connected_to, ...pin }) => ({ id: pin.id, pin })),
};

function oneKeyTag(value: Saved) {
  if (Array.isArray(value)) return { Vector3: value };
  return { [isNumber(value) ? 'Number' : typeof value === 'string' ? 'String' : 'Boolean']: value };
}

function typedValue(value: Saved): Saved {
  if (Array.isArray(value)) return { type: 'Array', value: value.map(typedValue) };
  if (isNumber(value)) return { type: value.includes('.') ? 'Float' : 'Int', value };
  return { type: typeof value === 'string' ? 'String' : 'Bool', value };
}

const LITERALS = {
  plain: (properties: Saved) => ({ properties }),
  tagged: (properties: Saved) => ({ properties: mapValues(properties, oneKeyTag) }),
  both: (properties: Saved) => ({ properties, typed_properties: mapValues(properties, typedValue) }),
  typedOnly: (properties: Saved) => ({ properties: {}, typed_properties: mapValues(properties, typedValue) }),
};

type Style = [types: keyof typeof TYPES, pins: keyof typeof PINS, literals: keyof typeof LITERALS];

function restyle(graph: Saved, [types, shape, literals]: Style) {
  const pins = (saved: Saved[]) =>
    PINS[shape](saved.map((pin) => ({ ...pin, data_type: TYPES[types](pin.data_type) })));
  const node = (saved: Saved) => ({
    ...saved,
    ...LITERALS[literals](saved.properties),
    inputs: pins(saved.inputs),
    outputs: pins(saved.outputs),
  });
  return { ...graph, nodes: mapValues(graph.nodes, node) };
}

function asset(version: 1 | 2, ...style: Style) {
  return ({ subgraphs, ...saved }: Saved): SavedClass => ({
    text: stringifyKeepingNumbers({
      ...saved,
      format_version: version,
      main_graph: restyle(saved.main_graph, style),
      [version === 1 ? 'local_macros' : 'subgraphs']: subgraphs.map((it: Saved) => ({
        ...it,
        graph: restyle(it.graph, style),
      })),
      variables: saved.variables.map((it: Saved) => ({ ...it, data_type: TYPES[style[0]](it.data_type) })),
    }),
  });
}

function bare(...style: Style) {
  return (saved: Saved): SavedClass => ({
    text: stringifyKeepingNumbers(restyle(saved.main_graph, style)),
    vars: JSON.stringify(
      saved.variables.map(({ name, data_type, default_value }: Saved) => ({
        name,
        var_type: typeString(data_type),
        default_value,
      })),
    ),
  });
}

function blueprintDocument(saved: Saved): SavedClass {
  const typedDefault = ({ data_type, default_value }: Saved) => {
    if (default_value == null) return { type: 'Null' };
    return typedValue(typeString(data_type) === 'String' ? default_value : parseKeepingNumbers(default_value));
  };
  const pin = (it: Saved) => ({
    id: it.id,
    name: it.name,
    ty: it.data_type.Data ? { kind: 'Primitive', data: typeString(it.data_type) } : { kind: 'Wildcard' },
    default_value: typedDefault(it),
  });
  const graph = (it: Saved) => restyle(it, ['graphyNew', 'nested', 'both']);
  const macros = saved.subgraphs.map((it: Saved) => [
    `macro:${it.id}`,
    { ...graph(it.graph), kind: 'macro', interface: mapValues(it.interface, (pins) => pins.map(pin)) },
  ]);
  const text = stringifyKeepingNumbers({
    format_version: 2,
    entry_graph: 'main',
    graphs: { main: { ...graph(saved.main_graph), kind: 'event_graph' }, ...Object.fromEntries(macros) },
    variables: saved.variables.map((it: Saved) => ({
      id: it.id,
      name: it.name,
      type_string: typeString(it.data_type),
      default_value: typedDefault(it),
    })),
  });
  return { text: text.replace(/"macro_(entry|exit)"/g, '"subgraph_$1"') };
}

export function reverseKeys(saved: Saved): Saved {
  if (Array.isArray(saved)) return saved.map(reverseKeys);
  if (typeof saved !== 'object' || saved === null) return saved;
  return Object.fromEntries(Object.entries(mapValues(saved, reverseKeys)).reverse());
}

/** What a form can hold besides a main graph and variables. */
export interface Features {
  readonly macros?: boolean;
  readonly events?: boolean;
}

const ALL = { macros: true, events: true };

export const FORMS: { name: string; features: Features; write: (saved: Saved) => SavedClass }[] = [
  { name: 'editor 2', features: ALL, write: asset(2, 'current', 'flat', 'plain') },
  { name: 'editor 2, pins in a map', features: ALL, write: asset(2, 'current', 'map', 'plain') },
  { name: 'editor 1', features: ALL, write: asset(1, 'current', 'flat', 'plain') },
  { name: 'editor 1, Typed and tags', features: ALL, write: asset(1, 'typed', 'flat', 'tagged') },
  { name: 'editor 1, aliases', features: ALL, write: asset(1, 'aliases', 'map', 'tagged') },
  { name: 'material encoding', features: ALL, write: asset(1, 'graphyOld', 'nested', 'tagged') },
  { name: 'bare, pins in a list', features: {}, write: bare('typed', 'flat', 'tagged') },
  { name: 'bare, pins in a map', features: {}, write: bare('aliases', 'map', 'tagged') },
  { name: 'Graphy, old', features: {}, write: bare('graphyOld', 'nested', 'tagged') },
  { name: 'Graphy, in between', features: {}, write: bare('graphyOld', 'nested', 'plain') },
  { name: 'Graphy, new', features: {}, write: bare('graphyNew', 'nested', 'both') },
  { name: 'Graphy, typed literals only', features: {}, write: bare('graphyNew', 'nested', 'typedOnly') },
  { name: 'BlueprintDocument', features: { macros: true }, write: blueprintDocument },
];

/** Changes to a file's text that mean nothing. */
export const RESAVES: Record<string, (text: string) => string> = {
  'as written': (text) => text,
  'header, BOM and CRLF': (text) => `\uFEFF// Saved {today}\n\n  // "at" noon\n${text}`.replaceAll('\n', '\r\n'),
  minified: (text) => stringifyKeepingNumbers(parseKeepingNumbers(text), 0),
  'keys reversed': (text) => stringifyKeepingNumbers(reverseKeys(parseKeepingNumbers(text))),
};

/** A class with each kind of literal whose reading differs between the forms. */
export function sampleClass({ macros, events }: Features) {
  const g = new GraphBuilder('Sample')
    .variable('count', 'i64', 9007199254740993n)
    .variable('speed', 'f64', 2.5)
    .variable('open', 'bool', true)
    .variable('label', 'String', '42');
  const branch = g.node('branch', { condition: g.node('and', { a: g.get('open'), b: true }) });
  const sequence = g.node('sequence');
  const sum = g.node('add', { a: g.get('count'), b: -9223372036854775807n });
  g.node('begin_play').next(g.set('count', sum).named('store'), branch);
  sum.named('sum');
  branch
    .on('True', g.node('print_string', { message: 'né "quoted" \\ {[' }), sequence)
    .on('False', g.node('println', { message: g.get('label') }), sequence);
  const distance = g.node('distance3d', { a: [1, 2.5, 3], b: [0, 0, -1] }).named('distance');
  sequence.on('Then0', g.set('speed', g.node('max', { a: g.get('speed'), b: distance })));
  sequence.on('Then1', g.node('delay', { milliseconds: 250 }), g.set('open', false));
  g.node('on_tick').next(g.node('println', { message: 7 }));
  g.node('on_tick').next(g.node('println', { message: g.get('speed') }));
  if (macros) {
    const pins = {
      inputs: { exec: 'exec', by: 'i64' },
      outputs: { exec: 'exec' },
      defaults: { by: 9007199254740995n },
    };
    const m = g.macro('bump', pins);
    m.entry.next(m.set('count', m.node('add', { a: m.get('count'), b: m.entry })), m.exit);
    sequence.on('Then2', g.call(m), g.call(m, { by: 2 }));
  }
  if (events) {
    const handler = g.event('hit', { who: 'String', amount: 'i64' });
    handler.next(g.set('label', handler.out('who')), g.set('count', handler.out('amount')));
    sequence.on('Then3', g.dispatch('hit', { who: 'Ada', amount: 3 }));
  }
  return g.save();
}
