import { describe, expect, it } from 'vitest';
import { BOOL, ENTITY, FLOAT, INT, STR, UNIT } from '../reference/values.ts';
import { World } from '../reference/world.ts';
import { hasShared, listShared, readShared } from '../support/shared.ts';
import { loadModules } from './checker/link.ts';
import { native } from './checker/natives.ts';
import { Machine } from './machine.ts';

const list = (name: object) => ({ kind: 'list', name });
const map = (key: object, value: object) => ({ kind: 'map', name: [key, value] });
const TRANSFORM = { kind: 'component', name: 'Transform' };
const RETURN = { Return: { value: null } };
const imported = (name: string, params: object[], ret: object = UNIT) => ({
  name,
  sig: { params: params.map((ty) => ({ ty, inout: false })), ret },
});

// biome-ignore lint/suspicious/noExplicitAny: the tests break the module's shape on purpose
type Draft = Record<string, any>;

const sound = (): Draft => ({
  format_version: 5,
  name: 'Horn',
  constants: [{ Int: 2 }, { Value: { ty: 'Vec2', json: '[1.0,2.0]' } }],
  imports: [imported('std::add', [INT, INT], INT), imported('std::array_length@int', [list(INT)], INT)],
  variables: [
    { name: 'blasts', ty: INT, default: { Int: 1 }, id: 'v1' },
    { name: 'body', ty: TRANSFORM },
  ],
  functions: [
    {
      name: 'on_blow',
      exported: true,
      params: [INT],
      ret: UNIT,
      registers: [INT, FLOAT, BOOL, STR, list(INT), map(STR, INT), { kind: 'tuple', name: [INT, STR] }],
      code: [{ CallNative: { import: 0, args: [0, 0], dst: 0 } }, { StoreVar: { var: 0, src: 0 } }, RETURN],
      debug: { ranges: [{ start: 0, end: 2, loc: {} }], register_sources: [{ register: 0, node: 'n', pin: 'p' }] },
    },
  ],
  events: [{ name: 'Horn.blow', fields: [{ name: 'times', ty: INT }] }],
  subscriptions: [{ event: { Name: 'Horn.blow' }, handler: 0, scope: { Component: 1 } }],
});

const GAME = { objects: ['Socket'], natives: { 'std::burn': { ...native([]), capability: 'fs' } } };

function loadChanged(change: (module: Draft, func: Draft) => unknown) {
  const module = sound();
  change(module, module.functions[0]);
  return loadModules({ Horn: JSON.stringify(module) }, GAME);
}

const emptyFunction = (name: string, ret: object = UNIT) => ({
  name,
  exported: true,
  params: [],
  ret,
  registers: [],
  code: [{ Jump: { target: 0 } }],
});

describe('the checker', () => {
  it('accepts the module that the other tests break', () => {
    expect(loadChanged(() => {}).Horn.functions).toHaveLength(1);
  });

  it.skipIf(!hasShared)("accepts the engine's own modules, which the interpreter then runs", () => {
    const files = listShared('corpus/engine-modules', '/module.json');
    const modules = loadModules(Object.fromEntries(files.map((file) => [file.split('/').at(-2), readShared(file)])));
    const world = new World();
    const rules = world.spawn('GameRules', new Machine(modules.GameRules));
    const spawner = world.spawn('Spawner', new Machine(modules.Spawner, { 'world::spawn': () => ({ entity: 9 }) }));
    for (let frame = 0; frame < 3; frame++) world.frame(0.125);
    expect([rules.variables.get('ticks')!.value, spawner.variables.get('pings')!.value]).toEqual([3n, 1n]);
  });

  it.each([
    ['not JSON', '{"format', '\ufeff{"format'],
    ['not JSON', '{"format', '/**/{"format'],
    ['lone surrogate', '"blasts"', '"\\ud800"'],
    ['repeated key', '"name":"Horn"', '"name":"Horn","name":"Horn"'],
    ['missing key', '"ret":{"kind":"unit"},', ''],
    ['expected an integer', '{"Int":2}', '{"Int":2.0}'],
    ['expected an integer', '{"Int":2}', '{"Int":-0}'],
    ['integer out of range', '{"Int":2}', '{"Int":9223372036854775808}'],
    ['integer out of range', '"src":0', '"src":65536'],
    ['finite number', '{"Int":2}', '{"Float":null}'],
    ['one known tag', '{"Int":2}', '{"Int":2,"Bool":true}'],
    ['unknown word', '"kind":"str"', '"kind":"string"'],
  ])('refuses to parse: %s (%s to %s)', (rule, from, to) => {
    expect(() => loadModules({ Horn: JSON.stringify(sound()).replace(from, to) })).toThrow(rule);
  });

  const broken: [string, (module: Draft, func: Draft) => unknown][] = [
    ['format version', (m) => Object.assign(m, { format_version: 6 })],
    ['format version', (m) => Object.assign(m, { format_version: 0 })],
    ['repeated function name', (m, f) => m.functions.push(f)],
    ['repeated import name', (m) => m.imports.push(m.imports[0])],
    ['repeated variable name', (m) => m.variables.push({ name: 'blasts', ty: INT })],
    ['variable id', (m) => m.variables.push({ name: 'more', ty: INT, id: 'v1' })],
    ['variable id', (m) => m.variables.push({ name: 'more', ty: INT, id: '' })],
    ['type of default', (m) => m.variables.push({ name: 'more', ty: FLOAT, default: { Int: 1 } })],
    ['map key', (m) => m.variables.push({ name: 'more', ty: list(map(FLOAT, INT)) })],
    ['map key', (m) => m.imports.push(imported('std::odd', [map(ENTITY, INT)]))],
    ['map key', (_, f) => f.registers.push(map(FLOAT, INT))],
    ['too many registers', (_, f) => Object.assign(f, { registers: Array(65_537).fill(INT) })],
    ['begin with the parameters', (_, f) => f.registers.unshift(BOOL)],
    ['last instruction', (_, f) => f.code.pop()],
    ['last instruction', (_, f) => f.code.splice(0)],
    ['last instruction', (_, f) => f.code.push(JSON.parse('{"Branch":{"cond":2,"then":0,"otherwise":0}}'))],
    ['debug range', (_, f) => f.debug.ranges.push({ start: 1, end: 3, loc: {} })],
    ['debug range', (_, f) => f.debug.ranges.push({ start: 2, end: 2, loc: {} })],
    ['debug range', (_, f) => f.debug.ranges.push({ start: 2, end: 4, loc: {} })],
    ['debug register', (_, f) => f.debug.register_sources.push({ register: 7, node: 'n', pin: 'p' })],
    ['blank event name', (m) => m.events.push({ name: ' ' })],
    ['repeated event name', (m) => m.events.push(m.events[0])],
    ['repeated field name', (m) => m.events[0].fields.push({ name: 'times', ty: INT })],
    ['event field type', (m) => m.events[0].fields.push({ name: 'all', ty: list(INT) })],
    ['handler out of range', (m) => m.subscriptions.push({ event: { Name: 'KeyDown' }, handler: 1 })],
    ['handler returns a value', (m) => m.functions.unshift(emptyFunction('first', INT))],
    [
      'handler parameter type',
      (m) => m.functions.unshift({ ...emptyFunction('first'), params: [list(INT)], registers: [list(INT)] }),
    ],
    ['component scope', (m) => Object.assign(m.subscriptions[0], { scope: { Component: 0 } })],
    ['blank subscription', (m) => m.subscriptions.push({ event: { Name: '' }, handler: 0 })],
    ['handler does not fit its event', (m) => m.events[0].fields.pop()],

    ['event declared differently', (m) => m.events.push({ name: 'KeyDown' })],
    ['no native', (m) => m.imports.push(imported('std::unheard_of', []))],
    ['no native', (m) => m.imports.push(imported('std::add@int', [INT, INT], INT))],
    ['capability', (m) => m.imports.push(imported('std::burn', []))],
    ['signature of', (m) => m.imports.push(imported('std::divide', [INT, FLOAT], INT))],
    ['signature of', (m) => m.imports.push(imported('std::divide', [INT, INT]))],
    ['signature of', (m) => Object.assign(m.imports[0].sig.params[0], { inout: true })],
    ['signature of', (m) => m.imports.push(imported('std::array_push@int', [list(INT), STR], list(INT)))],
    ['signature of', (m) => m.imports.push(imported('event::send@Horn.blow', [STR, INT]))],
    ['signature of', (m) => m.imports.push(imported('event::emit@Horn.blow', [STR, list(INT)]))],
    [
      'cannot be compared or printed',
      (_, f) => {
        f.registers.push(list({ kind: 'object', name: 'Socket' }));
        f.code.unshift({ Unary: { op: 'ToStr', dst: 3, src: 7 } });
      },
    ],
    ['component', (_, f) => f.registers.push({ kind: 'component', name: 'Bellows' })],
    ['object', (m) => m.variables.push({ name: 'more', ty: { kind: 'object', name: 'Vec5' } })],
    ['does not decode', (m) => m.constants.push({ Value: { ty: 'Vec3', json: '[1,2]' } })],
    ['unknown event', (m) => m.subscriptions.push({ event: { Name: 'Drum.beat' }, handler: 0 })],
    ['handler does not fit the event', (m) => m.subscriptions.push({ event: { Name: 'Hit' }, handler: 0 })],
    ['entry point', (m) => m.functions.push(emptyFunction('tick'))],
    ['entry point', (m) => m.functions.push(emptyFunction('begin_play', INT))],
    ['name of the module', (m) => Object.assign(m, { name: 'Drum' })],
  ];
  it.each(broken)('refuses a module for: %s (%#)', (rule, change) => {
    expect(() => loadChanged(change)).toThrow(rule);
  });

  // Registers: 0 int, 1 float, 2 bool, 3 str, 4 list, 5 map, 6 tuple.
  const operation = (op: unknown, dst: number, ...args: number[]) => JSON.stringify({ Collection: { op, dst, args } });
  it.each([
    ['{"Const":{"dst":0,"index":0}}', '{"Const":{"dst":1,"index":0}}'],
    ['{"Const":{"dst":0,"index":0}}', '{"Const":{"dst":0,"index":2}}'],
    ['{"Move":{"dst":0,"src":0}}', '{"Move":{"dst":1,"src":0}}'],
    ['{"Move":{"dst":0,"src":0}}', '{"Move":{"dst":0,"src":7}}'],
    ['{"Unary":{"op":"Neg","dst":1,"src":1}}', '{"Unary":{"op":"Neg","dst":2,"src":2}}'],
    ['{"Unary":{"op":"FloatToInt","dst":0,"src":1}}', '{"Unary":{"op":"IntToFloat","dst":0,"src":1}}'],
    ['{"Binary":{"op":"Add","dst":3,"a":3,"b":3}}', '{"Binary":{"op":"Sub","dst":3,"a":3,"b":3}}'],
    ['{"Binary":{"op":"Lt","dst":2,"a":0,"b":0}}', '{"Binary":{"op":"Lt","dst":2,"a":0,"b":1}}'],
    ['{"Binary":{"op":"Eq","dst":2,"a":4,"b":4}}', '{"Binary":{"op":"Le","dst":2,"a":4,"b":4}}'],
    ['{"Binary":{"op":"Or","dst":2,"a":2,"b":2}}', '{"Binary":{"op":"Or","dst":2,"a":0,"b":0}}'],
    ['{"Jump":{"target":3}}', '{"Jump":{"target":4}}'],
    ['{"Branch":{"cond":2,"then":0,"otherwise":1}}', '{"Branch":{"cond":0,"then":0,"otherwise":1}}'],
    ['{"Branch":{"cond":2,"then":0,"otherwise":1}}', '{"Branch":{"cond":2,"then":0,"otherwise":4}}'],
    ['{"Call":{"func":0,"args":[0]}}', '{"Call":{"func":0,"args":[]}}'],
    ['{"Call":{"func":0,"args":[0]}}', '{"Call":{"func":0,"args":[0],"dst":0}}'],
    ['{"Call":{"func":0,"args":[0]}}', '{"Call":{"func":1,"args":[0]}}'],
    ['{"CallNative":{"import":1,"args":[4]}}', '{"CallNative":{"import":1,"args":[5]}}'],
    ['{"CallNative":{"import":1,"args":[4]}}', '{"CallNative":{"import":2,"args":[4]}}'],
    ['{"LoadVar":{"dst":0,"var":0}}', '{"LoadVar":{"dst":0,"var":1}}'],
    ['{"StoreVar":{"var":0,"src":0}}', '{"StoreVar":{"var":2,"src":0}}'],
    ['{"Now":{"dst":1}}', '{"SelfEntity":{"dst":1}}'],
    ['{"Wait":{"seconds":1}}', '{"Wait":{"seconds":0}}'],
    ['{"Return":{}}', '{"Return":{"value":0}}'],
    [operation('MakeList', 4, 0, 0), operation('MakeList', 4, 0, 1)],
    [operation('MakeMap', 5, 3, 0), operation('MakeMap', 5, 3)],
    [operation('MakeTuple', 6, 0, 3), operation('MakeTuple', 6, 3, 0)],
    [operation('ListInsert', 4, 4, 0, 0), operation('ListPush', 4, 4, 3)],
    [operation('MapGet', 0, 5, 3), operation('MapGet', 0, 4, 0)],
    [operation({ TupleGet: 1 }, 3, 6), operation({ TupleGet: 2 }, 3, 6)],
  ])('takes %s but not %s', (right, wrong) => {
    loadChanged((_, f) => f.code.unshift(JSON.parse(right)));
    expect(() => loadChanged((_, f) => f.code.unshift(JSON.parse(wrong)))).toThrow(/types of|out of range/);
  });
});
