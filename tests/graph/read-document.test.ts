import { describe, expect, test } from 'vitest';
import type { BlueprintDocument, GraphDescription, Json, Pin } from '../../src/graph/model.ts';
import { isExecPin, readTypeTree, savedTypeText } from '../../src/graph/pins.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { readLibrary } from '../../src/graph/read-library.ts';
import { readTrait } from '../../src/graph/read-trait.ts';
import { parseType } from '../../src/graph/type-parser.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { hasShared, readShared, sharedClasses } from '../support/shared.ts';
import { FORMS, parseKeepingNumbers, RESAVES, type Saved, sampleClass } from './saved-forms.ts';

function read(text: string, vars?: string, prefab?: object) {
  return readDocument(text, {
    name: 'Sample',
    file: 'graph_save.json',
    vars: vars === undefined ? undefined : { file: 'vars_save.json', text: vars },
    prefab: prefab && { file: 'prefab.json', text: JSON.stringify(prefab) },
  });
}

function canonical(typeText: string | undefined) {
  const type = parseType(typeText ?? '');
  return typeof type === 'string' ? type : type.text;
}

function outline({ main, macros, variables, events }: BlueprintDocument) {
  const pins = (list: readonly Pin[]) => Object.fromEntries(list.map((pin) => [pin.id, canonical(savedTypeText(pin))]));
  const graph = ({ id, nodes, connections }: GraphDescription) => ({
    id,
    connections,
    nodes: Object.fromEntries(nodes.map((it) => [it.id, [it.properties, pins(it.inputs), pins(it.outputs)]])),
  });
  return {
    main: graph(main),
    macros: macros.map((it) => [graph(it.graph), [...it.inputs, ...it.outputs].map((pin) => [pin.id, pin.typeText])]),
    variables: variables.map((it) => [it.id, it.name, canonical(it.typeText)]),
    events: events.map((it) => [it.uid, it.name, it.fields]),
  };
}

describe.each(FORMS)('$name', ({ features, write }) => {
  const original = sampleClass(features);
  const { text, vars } = write(parseKeepingNumbers(original));

  test.each(Object.entries(RESAVES))('gives the same model and digits, %s', (_, resave) => {
    const saved = resave(text);
    const { document, diagnostics } = read(saved, vars && resave(vars));
    expect(diagnostics).toEqual([]);
    expect(outline(document!)).toEqual(outline(read(original).document!));

    const { source, path } = document!.main;
    expect(source.spellingMattered).toBe(false);
    const literal = [...path, 'nodes', 'sum', 'properties', 'b'];
    expect(source.numberText(literal)).toBe('-9223372036854775807');
    expect(source.numberText([...path, 'nodes', 'distance', 'properties', 'a', 1])).toBe('2.5');
    expect(source.numberText([...path, 'nodes', 'sum', 'properties', 'absent'])).toBeUndefined();
    expect(source.spellingMattered).toBe(true);
    const { line, column } = source.position(literal);
    expect(saved.split('\n')[line - 1]!.slice(column - 1)).toMatch(/^-9223372036854775807/);

    const count = document!.variables[0]!.defaultValue!;
    expect(count.typedAsText ? count.value : count.source.numberText(count.path)).toBe('9007199254740993');
  });
});

describe('types', () => {
  const structured = (base_type: string, ...wrappers: string[]) => ({
    Data: { base_type, wrappers, is_wildcard: base_type === 'wildcard' },
  });

  test.each<[Json, string]>([
    [structured('str', 'Ref'), '&str'],
    [structured('i64', 'Option', 'Vec', 'RefMut'), 'Option<Vec<&mut i64>>'],
    [structured('String, String', 'HashMap'), 'HashMap<String, String>'],
    [structured('wildcard', 'HashMap'), 'HashMap<?, ?>'],
    [structured('wildcard', 'Vec'), 'Vec<?>'],
    [{ Typed: { base_type: 'Result < f32, String >', wrappers: [] } }, 'Result<f32, String>'],
    [{ Typed: { type_string: 'vec3<f32>' } }, 'vec3<f32>'],
    [{ Array: { Array: 'Number' } }, 'Vec<Vec<f64>>'],
    ['Color', '(f32, f32, f32, f32)'],
    ['Object', 'dyn Any'],
    ['Any', '?'],
  ])('%j is %s', (data_type, expected) => {
    expect(canonical(savedTypeText({ id: 'a', data_type }))).toBe(expected);
    expect(isExecPin({ id: 'a', data_type })).toBe(false);
  });

  test.each<Json>(['Execution', 'Exec', structured('EXECUTION'), structured('()'), { Data: { type_string: '( )' } }])(
    '%j is exec',
    (data_type) => expect(isExecPin({ id: 'a', data_type })).toBe(true),
  );

  const primitive = (data: string) => ({ kind: 'Primitive', data });
  test.each<[Json, string]>([
    [primitive('strslice'), '&str'],
    [{ kind: 'Tuple', data: [primitive('f32'), primitive('stringowned')] }, '(f32, String)'],
    [{ kind: 'Array', data: { element: primitive('u8'), len: 4 } }, '[u8; 4]'],
    [{ kind: 'Struct', data: { path: 'glam::Vec3', generics: [] } }, 'Vec3'],
    [{ kind: 'Wrapper', data: { kind: { wrapper: 'Vec' }, inner: { kind: 'Wildcard' } } }, 'Vec<?>'],
    [
      { kind: 'Wrapper', data: { kind: { wrapper: 'HashMap', key: primitive('i64') }, inner: primitive('bool') } },
      'HashMap<i64, bool>',
    ],
    [
      { kind: 'Wrapper', data: { kind: { wrapper: 'Result', error: primitive('i64') }, inner: primitive('bool') } },
      'Result<bool, i64>',
    ],
    [{ kind: 'TraitObject', data: { trait_path: 'Any' } }, 'dyn Any'],
  ])('the tree %j is %s', (tree, expected) => expect(canonical(readTypeTree(tree))).toBe(expected));
});

describe('literals', () => {
  const withNode = (node: Saved) =>
    read(JSON.stringify({ nodes: { n: { id: 'n', node_type: 'x', ...node } }, connections: [] })).document!.main;

  test('enums, structs and assets become plain JSON', () => {
    const fields = { size: { type: 'Int', value: 12 }, tags: { type: 'Array', value: [{ type: 'Null' }] } };
    const graph = withNode({
      typed_properties: {
        mode: { type: 'Enum', value: { type_path: 'Mode', variant: 'Fast' } },
        box: { type: 'Struct', value: { type_path: 'Box', fields } },
        mesh: { type: 'AssetRef', value: { asset_type: 'Mesh', path: 'a.glb' } },
      },
    });
    expect(graph.nodes[0]!.properties).toEqual({ mode: 'Fast', box: { size: 12, tags: [null] }, mesh: 'a.glb' });
    expect(graph.source.numberText(['nodes', 'n', 'properties', 'box', 'size'])).toBe('12');
  });

  test('objects that only look like tags are kept', () => {
    const properties = { a: { Number: 'seven' }, b: { x: 1 }, c: { type: 'Sword', value: 3 }, d: null, e: {} };
    expect(withNode({ properties }).nodes[0]!.properties).toEqual(properties);
  });

  test('pins and properties may be null or absent', () => {
    expect(withNode({ inputs: null }).nodes[0]).toMatchObject({ properties: {}, inputs: [], outputs: [] });
  });
});

describe('sidecars', () => {
  const text = new GraphBuilder().variable('speed', 'f64', 1).variable('name', 'String', 'a').save();

  test("the graph's own variables win, and vars_save.json is then not even parsed", () => {
    const { document, diagnostics } = read(text, '{broken');
    expect(diagnostics).toEqual([]);
    expect(document!.variables.map(({ name }) => name)).toEqual(['speed', 'name']);
  });

  test('a prefab gives slots and overrides defaults', () => {
    const { document } = read(text, undefined, {
      components: [{ slot_id: 's1', class_name: 'Light' }, { class_name: 'Mesh' }],
      blueprint_class: { variable_defaults: { speed: 2.5 } },
    });
    expect(document!.slots).toMatchObject([
      { id: 's1', component: 'Light' },
      { id: '', component: 'Mesh' },
    ]);
    const [speed, name] = document!.variables.map((it) => it.defaultValue!);
    expect([speed!.value, speed!.typedAsText, speed!.source.file]).toEqual([2.5, false, 'prefab.json']);
    expect([name!.value, name!.typedAsText]).toEqual(['a', true]);
  });
});

test('trait ids take priority over trait paths', () => {
  const saved = JSON.parse(new GraphBuilder().save());
  saved.blueprint_metadata.implemented_traits = ['types/A.trait.json'];
  expect(read(JSON.stringify(saved)).document!.traits).toEqual(['types/A.trait.json']);
  saved.blueprint_metadata.implemented_trait_ids = ['id-1'];
  expect(read(JSON.stringify(saved)).document!.traits).toEqual(['id-1']);
});

test('a library keeps its sound macros when another is damaged', () => {
  const g = new GraphBuilder('tools');
  for (const id of ['first', 'second']) g.macro(id, { inputs: { x: 'i64' } });
  const saved = JSON.parse(g.saveLibrary());
  saved.subgraphs[0].graph.connections = 3;
  const { macros, diagnostics } = readLibrary(JSON.stringify(saved), 'tools.json');
  expect(macros.map(({ id }) => id)).toEqual(['second']);
  expect(diagnostics).toMatchObject([{ code: 'E0108', graph: 'first', file: 'tools.json' }]);
  expect(readLibrary(g.save(), 'class.json').isLibrary).toBe(false);
});

test('traits are read in both forms', () => {
  const params = [
    { name: 'fast', type: { kind: 'Primitive', name: 'bool' } },
    { name: 'by', type: { kind: 'Path', path: 'scene::Entity' } },
  ];
  const methods = [
    { name: 'open', signature: { params } },
    { name: 'close', signature: { params: [] }, defaultBody: '{}' },
  ];
  const current = {
    schemaVersion: 1,
    typeKind: 'trait',
    id: 't1',
    name: 'Openable',
    displayName: 'Openable',
    meta: {},
    methods,
  };
  expect(readTrait(JSON.stringify(current), 'a.trait.json').trait).toMatchObject({
    id: 't1',
    methods: [
      { params: [{ typeText: 'bool' }, { name: 'by', typeText: 'scene::Entity' }], hasDefault: false },
      { name: 'close', hasDefault: true },
    ],
  });
  expect(readTrait(JSON.stringify({ display_name: 'Old', methods }), 'a.trait.json').trait!.name).toBe('Old');
});

describe.skipIf(!hasShared)("the engine's own files", () => {
  test('every class is read without a diagnostic', () => {
    const classes = sharedClasses('corpus');
    expect(classes.length).toBeGreaterThan(30);
    for (const { text, ...options } of classes) {
      const { document, diagnostics } = readDocument(text, options);
      expect(diagnostics).toEqual([]);
      expect(document!.main.nodes.length).toBeGreaterThan(0);
    }
  });

  test('the library, the trait and the debug dump are told apart', () => {
    const library = readShared('corpus/older/libraries/std/math.json');
    const trait = readShared('corpus/advanced/traits/AdvInteractable.trait.json');
    expect(readLibrary(library, 'math.json')).toMatchObject({ macros: { length: 2 }, diagnostics: [] });
    expect(readTrait(trait, 'a.trait.json').trait!.methods).toHaveLength(2);
    const dump = readShared('corpus/older/debug-dump/blueprint_graph_debug.json');
    expect([library, trait, dump].map((text) => read(text).isGraph)).toEqual([false, false, false]);
  });
});
