import * as fc from 'fast-check';
import { safeParse } from 'valibot';
import { describe, expect, it } from 'vitest';
import { standaloneEnvironment } from '../../src/compiler/compile-source.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { parseType } from '../../src/graph/type-parser.ts';
import type { Type } from '../../src/graph/types.ts';
import type { DataType } from '../../src/nodes/library/metadata.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import { DEFAULT_COMPILE_OPTIONS } from '../../src/passes/environment.ts';
import { compileProgram } from '../../src/passes/pipeline.ts';
import { readScenario } from '../../src/run/scenario/read-scenario.ts';
import { ValueReader } from '../../src/run/scenario/read-value.ts';
import type { Classes } from '../../src/run/scenario/scenario.ts';
import { ScenarioFile } from '../../src/run/scenario/scenario-file.ts';
import { SCENARIO } from '../../src/run/scenario/scenario-schema.ts';
import { matches, showValue } from '../../src/run/values.ts';
import { draw, holder } from './classes.ts';

const caller = draw('Caller', (g) => g.node('begin_play').next(g.host('native::ui::ask', { returns: 'i64' })));

const programs = new Map(
  [holder, caller].map((graph) => {
    const { document } = readDocument(graph.save(), { name: graph.name, file: 'graph_save.json' });
    return [graph.name, compileProgram(document!, standaloneEnvironment(), DEFAULT_COMPILE_OPTIONS).program];
  }),
);

const classes: Classes = {
  names: [...programs.keys(), 'Broken'],
  program: (name) => programs.get(name) ?? null,
  event: () => undefined,
  eventNames: () => [],
  node: (name) => standardNodes.node(name),
  dataType: () => undefined,
};

const read = (text: string) => readScenario(text, 'a.test.json', classes);
const withStep = (step: string) => `{\n"spawn": {"it": "Holder"},\n"steps": [\n${step}\n]}`;

describe('a mistake is one error, at its line', () => {
  it.each([
    ['{"frame": 1}', 'E0401', 'Did you mean `frames`?'],
    ['{"frames": 1, "to": "it"}', 'E0401', 'A `frames` step has no key `to`'],
    ['{"frames": 1, "end": true}', 'E0402', 'both `frames` and `end`'],
    ['{}', 'E0402', 'does nothing'],
    ['{"expect": {"it.txet": ""}}', 'E0403', 'Did you mean `text`?'],
    ['{"expect": {"ti.text": ""}}', 'E0403', 'no instance called `ti`'],
    ['{"set": {"it.friend": "itt"}}', 'E0403', 'Did you mean `it`?'],
    ['{"publish": "KeyDwon"}', 'E0403', 'Did you mean `KeyDown`?'],
    ['{"publish": "KeyDown", "fields": {"kye": 1}}', 'E0403', 'Did you mean `key`?'],
    ['{"call": "stor", "on": "it"}', 'E0403', 'Did you mean `store`?'],
    ['{"stubs": {"native::ui::aks": {}}}', 'E0403', 'Did you mean `native::ui::ask`?'],
    ['{"spawn": {"b": "Holdre"}}', 'E0403', 'Did you mean `Holder`?'],
    ['{"spawn": {"b": "Broken"}}', 'E0404', '`Broken` has errors'],
    ['{"spawn": {"it": "Holder"}}', 'E0405', 'spawned already'],
    ['{"frames": -1}', 'E01', 'a whole number, 0 or more'],
    ['{"set": {"it.int": 1.5}}', 'E01', 'fits 64 bits'],
    ['{"set": {"it.int": 9223372036854775808}}', 'E01', 'fits 64 bits'],
    ['{"set": {"it.place": [1, 2]}}', 'E01', 'a list of 3 values'],
  ])('%s', (step, code, message) => {
    expect(read(withStep(step))).toMatchObject({
      scenario: null,
      diagnostics: [{ code: expect.stringContaining(code), line: 4, message: expect.stringContaining(message) }],
    });
  });

  it.each(['../out.txt', '/etc/out.txt', 'a\\..\\b', ''])('the file %j would not be inside the folder', (path) => {
    const { diagnostics } = read(JSON.stringify({ spawn: {}, steps: [], files: { [path]: 'text' } }));
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining('relative path') }]);
  });
});

it('keeps all 64 bits of a plain number', () => {
  const { scenario } = read(withStep('{"set": {"it.int": 9007199254740993}}'));
  expect(scenario!.steps[1]).toMatchObject({ command: { value: { int: '9007199254740993' } } });
});

it('spawns in the order written, whatever the names', () => {
  const { scenario } = read(
    '{"spawn": {"b": "Holder", "2": "Holder", "__proto__": "Holder", "1": "Holder"}, "steps": []}',
  );
  expect(scenario!.steps).toMatchObject(['b', '2', '__proto__', '1'].map((name) => ({ name })));
});

it("reads a game's types as it shows them", () => {
  const typeOf = (text: string) => parseType(text, { isDataType: (name) => name === 'Loot' }) as Type;
  const loot: DataType = {
    name: 'Loot',
    kind: 'enum',
    rustPath: 'game::Loot',
    defaultVariant: 0,
    variants: [
      { name: 'Nothing', shape: 'unit', fields: [] },
      { name: 'Gems', shape: 'tuple', fields: [{ name: '0', type: typeOf('u8') }] },
      { name: 'Gold', shape: 'named', fields: [{ name: 'weight', type: typeOf('f32') }] },
    ],
  };
  const file = new ScenarioFile('["Nothing", {"Gems": [3]}, {"Gold": {"weight": 0.1}}]', 'a.test.json');
  const value = new ValueReader(file, new Map(), () => loot).read({ value: file.root, path: [] }, typeOf('Vec<Loot>'));
  const shown = showValue(value, typeOf('Vec<Loot>'), () => loot);
  expect(shown).toEqual(['Nothing', { Gems: [3] }, { Gold: { weight: Math.fround(0.1) } }]);
});

it.each([
  ['0.30000000000000004', '0.3', 0, false],
  ['0.30000000000000004', '0.3', 1e-9, true],
  ['NaN', 'NaN', 0, true],
  ['NaN', '1', 1e300, false],
  ['inf', 'inf', 0, true],
  ['-0.0', '0', 0, false],
  ['-0.0', '0', 1e-9, true],
  ['0.0', '-0', 0, false],
])('compares the float %s with %s, within %d', (actual, expected, tolerance, same) => {
  expect(matches([{ float: actual }], [{ float: expected }], tolerance)).toBe(same);
});

describe('mutated scenarios', () => {
  const original = {
    spawn: { it: { class: 'Holder', variables: { int: { int: '5' } }, position: [1, 2, 3] }, other: 'Caller' },
    seed: 7,
    files: { 'a/b.txt': 'text' },
    stubs: { 'native::ui::ask': [{ returns: 1 }, { fails: 'no' }] },
    steps: [
      { frames: 1, dt: 0.5 },
      { publish: 'Damage', to: 'it', fields: { amount: { float: 'inf' }, instigator: 'other' } },
      { publish: 'KeyDown', to_class: 'Holder' },
      { call: 'store', on: 'it', fields: { value: 1 } },
      { set: { 'it.prices': { map: [['a', 1]] }, 'it.tags': { set: ['a'] }, 'it.maybe': { some: 1 } } },
      { expect: { 'it.pairs': [[1, 'a']], 'it.outcome': { ok: 1 }, 'it.Transform.scale': [1, 1, 1] }, tolerance: 1 },
      ...[{ called: [['native::game::load_level', 'a'], 'native::ui::ask'] }, { alive: { it: true } }],
      ...[{ printed: ['a'] }, { errors: ['a'] }, { despawn: 'it' }, { end: true }],
    ],
  };
  const text = JSON.stringify(original, null, 1);
  const tokens = text.match(/"[^"]*"|[\w.]+|\s+|./g)!;
  const places = tokens.flatMap((token, index) => (/^["\w]/.test(token) ? index : []));
  const replacement = fc.oneof(
    fc.constantFrom(...places.map((index) => tokens[index]!), '"__proto__"', '"constructor"', '1e999', '[]', '{}', ''),
    fc.json({ maxDepth: 2 }),
  );

  it('start from one that is valid', () => {
    expect(read(text).diagnostics).toEqual([]);
    expect(safeParse(SCENARIO, original).issues).toBeUndefined();
  });

  it('are read, or refused with a place', async () => {
    const edits = fc.array(fc.tuple(fc.constantFrom(...places), replacement), { minLength: 1, maxLength: 3 });
    const property = fc.property(edits, (changes) => {
      const mutated = [...tokens];
      for (const [index, token] of changes) mutated[index] = token;
      const { scenario, diagnostics } = read(mutated.join(''));
      expect(scenario === null).toBe(diagnostics.length > 0);
      for (const { line, message } of diagnostics) expect([line! > 0, message.length > 0]).toEqual([true, true]);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.PULSAR_SEEDS ?? 2000) });
  });
});
