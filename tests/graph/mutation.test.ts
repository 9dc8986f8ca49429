import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { findFault } from '../../src/diagnostics/catalogue/index.ts';
import { type Diagnostic, hasErrors } from '../../src/diagnostics/diagnostic.ts';
import { renderPretty } from '../../src/diagnostics/render-pretty.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { readLibrary } from '../../src/graph/read-library.ts';
import { readTrait } from '../../src/graph/read-trait.ts';
import { parseType } from '../../src/graph/type-parser.ts';
import { findInType } from '../../src/graph/types.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { sharedClasses } from '../support/shared.ts';
import { FORMS, parseKeepingNumbers, type Saved, sampleClass } from './saved-forms.ts';

/** Set PULSAR_SEEDS to try more. */
const runs = { seed: 1, numRuns: Number(process.env.PULSAR_SEEDS ?? 600), endOnFailure: true };

const classes = [
  ...FORMS.filter((form) => form.features.macros).map(
    (form) => form.write(parseKeepingNumbers(sampleClass(form.features))).text,
  ),
  ...FORMS.map((form) => form.write(parseKeepingNumbers(sampleClass({}))).text),
  ...[...sharedClasses('corpus'), ...sharedClasses('cases')].map(({ text }) => text.slice(text.search(/^\{/m))),
];

const ODD_VALUES = [
  ...[null, true, 0, -1, 1.5, 1e308, 2 ** 63, '', ' ', '\x1b[2J', '\ud800', '__proto__', 'constructor', 'main'],
  ...['Execution', 'Vec<', '?', 'reroute', 'macro_entry', 'macro:', 'event::on::', 'native::', 'comp_call::A', 'get_'],
  ...[[], [null], [[1, 2]], {}, { Data: null }, { Array: 'Any' }, { Number: 1 }, { type: 'Array', value: [null] }],
];

function placesIn(value: Saved, places: [Saved, string][] = []) {
  if (typeof value !== 'object' || value === null) return places;
  // What no reader looks at would only water the mutations down.
  for (const key of Object.keys(value).filter((key) => !/^(position|connected_to|comments|pin_type)$/.test(key))) {
    places.push([value, key]);
    placesIn(value[key], places);
  }
  return places;
}

const choice = fc.noBias(fc.nat());
const edits = fc.array(fc.tuple(choice, choice, choice), { minLength: 1, maxLength: 4 });

/** Most edits keep the file's shape, by taking a value from a like-named place, so that they get past the reader. */
function mutate(original: string, changes: [number, number, number][]) {
  const saved = JSON.parse(original);
  const places = placesIn(saved);
  for (const [kind, where, what] of changes) {
    const [parent, key] = places[where % places.length]!;
    const alike = places.filter(([, other]) => other === key);
    const [donor] = alike[what % alike.length]!;
    if (kind % 8 === 0) delete parent[key];
    else parent[key] = structuredClone(kind % 8 < 3 ? ODD_VALUES[what % ODD_VALUES.length] : donor[key]);
  }
  const text = JSON.stringify(saved, null, changes.length % 2);
  const [kind, where, what] = changes[0]!;
  if (kind % 11 !== 0) return text;
  const at = where % text.length;
  return text.slice(0, at) + '{}[]",:\\/\n\0-e'.charAt(what % 14) + text.slice(at + (what % 5));
}

function expectSound(diagnostics: readonly Diagnostic[], text: string) {
  for (const { code, line, message } of diagnostics) {
    expect(findFault(code), code).toBeDefined();
    expect(line, message).toBeGreaterThan(0);
    expect(message).not.toMatch(/undefined|\[object /);
  }
  expect(renderPretty(diagnostics, { readFile: () => text })).not.toMatch(/[^\P{Cc}\n]/u);
}

test('a mutated class compiles, or gets located errors', async () => {
  const property = fc.property(choice, edits, fc.constantFrom('bytecode', 'rust'), (index, changes, target) => {
    const text = mutate(classes[index % classes.length]!, changes);
    const { files, diagnostics } = compileSource(text, { name: 'Sample', target });
    expectSound(diagnostics, text);
    expect(hasErrors(diagnostics) || Object.keys(files).length > 0).toBe(true);
  });
  await fc.assert(property, runs);
});

test('mutated libraries, traits and sidecars are read, or get located errors', async () => {
  const g = new GraphBuilder('tools');
  const macro = g.macro('twice', { inputs: { x: 'i64' }, outputs: { y: 'i64' }, defaults: { x: 1 } });
  macro.exit.with({ y: macro.node('multiply', { a: macro.entry, b: 2 }) });
  const params = [{ name: 'fast', type: { kind: 'Primitive', name: 'bool' } }];
  const trait = { schemaVersion: 1, typeKind: 'trait', name: 'T', methods: [{ name: 'm', signature: { params } }] };
  const vars = JSON.stringify([{ id: 'v', name: 'speed', var_type: 'f32', default_value: '1' }]);
  const prefab = {
    components: [{ slot_id: 's', class_name: 'C' }],
    blueprint_class: { variable_defaults: { speed: 2 } },
  };
  const withSidecars = (vars: string, prefab: string) =>
    readDocument('{"nodes":{},"connections":[]}', {
      name: 'A',
      file: 'a',
      vars: { file: 'vars', text: vars },
      prefab: { file: 'prefab', text: prefab },
    });
  const readers = fc.constantFrom<[string, (text: string) => { diagnostics: Diagnostic[] }]>(
    [g.saveLibrary(), (text) => readLibrary(text, 'a')],
    [JSON.stringify(trait), (text) => readTrait(text, 'a')],
    [vars, (text) => withSidecars(text, '{}')],
    [JSON.stringify(prefab), (text) => withSidecars(vars, text)],
  );
  const property = fc.property(readers, edits, ([original, read], changes) => {
    const text = mutate(original, changes);
    expectSound(read(text).diagnostics, text);
  });
  await fc.assert(property, runs);
});

test('a mutated type is refused with a reason, or has a spelling that reads back', async () => {
  const types = fc.constantFrom(
    'HashMap<String, Vec<(i64, f32)>>',
    "Result<&'a mut [u8; 4], String>",
    'Box<dyn std::any::Any>',
    'Option<(scene::Entity,)>',
    'array<vector3>',
    '&[vec3<f32>]',
  );
  const pieces = fc.constantFrom(..."<>()[],;&?_!'é1T ", '::', '', 'dyn ', 'mut ', 'Vec', 'Vec<'.repeat(70));
  const splices = fc.array(fc.tuple(choice, fc.nat(6), pieces), { maxLength: 4 });
  const property = fc.property(types, splices, (original, changes) => {
    let text: string = original;
    for (const [where, removed, piece] of changes) {
      const at = where % (text.length + 1);
      text = text.slice(0, at) + piece + text.slice(at + removed);
    }
    const type = parseType(text);
    if (typeof type === 'string') expect(type).toMatch(/expected|must|takes|nested/);
    // An opaque type keeps only its path's last segment, which alone may be a keyword, as in `a::dyn`.
    else if (!findInType(type, ({ kind }) => kind === 'opaque')) expect(parseType(type.text), text).toBe(type);
  });
  await fc.assert(property, { ...runs, numRuns: runs.numRuns * 10 });
});
