import { describe, expect, test } from 'vitest';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { NameIndex } from '../../src/diagnostics/name-index.ts';
import { type DraftNode, GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { hasShared, readShared } from '../support/shared.ts';
import { bodyOf, compile, type Draw, type Setup, say } from './compile.ts';

const EXEC = { inputs: { exec: 'exec' }, outputs: { exec_out: 'exec' } };
const withInputs = (inputs: Record<string, string>) => ({ ...EXEC, inputs: { exec: 'exec', ...inputs } });
const found = (draw: Draw, setup?: Setup) =>
  compile(draw, setup).diagnostics.map(({ code, pin, message }) =>
    [code, pin, /mean `(.*)`/.exec(message)?.[1]].filter(Boolean).join(' '),
  );
const started = (make: (g: GraphBuilder) => DraftNode | DraftNode[]) => (g: GraphBuilder) =>
  g.node('begin_play').next(...[make(g)].flat());

describe('a literal on an input that is gone', () => {
  const oldCall = (g: GraphBuilder, inputs: Record<string, unknown>) => {
    const macro = g.macro('hurt', withInputs({ who: 'String', damage: 'i64' }));
    macro.entry.next(say(macro, macro.entry.out('damage')));
    return g.custom('macro:hurt', withInputs({ who: 'String', amount: 'i64' }), inputs as never);
  };

  test("is an error on a macro's call", () => {
    expect(found(started((g) => oldCall(g, { amount: 25, who: 'me' })))).toEqual(['E0029 amount damage']);
  });

  test('is an error on a node that publishes an event', () => {
    const draw = started((g) =>
      g.declareEvent('hit', { damage: 'i64' }).publish('broadcast', 'Test.hit', { amount: 2 }, { amount: 'i64' }),
    );
    expect(found(draw)).toEqual(['E0029 amount damage']);
  });

  test('is an error on a shader node', () => {
    const g = new GraphBuilder('Wave');
    const wave = g.custom('sin', { inputs: { phase: 'f32' }, outputs: { result: 'f32' } }, { phase: 1 });
    g.custom('fragment_output', { inputs: { roughness: 'f32' } }, { roughness: wave });
    const { diagnostics } = compileSource(g.save(), { name: 'Wave', target: 'wgsl' });
    expect(diagnostics).toContainEqual(expect.objectContaining({ node: wave.id, pin: 'phase' }));
  });

  test('names the new pin of each of several', () => {
    const draw = started((g) =>
      say(
        g,
        g.custom('add', { inputs: { left: 'i64', right: 'i64' }, outputs: { result: 'i64' } }, { left: 1, right: 2 }),
      ),
    );
    expect(found(draw)).toEqual(['E0029 left a', 'E0029 right b']);
  });

  test('is reported once if the pin is also wired, and not at all if it has no literal', () => {
    const wired = (g: GraphBuilder) => oldCall(g, { amount: 25 }).with({ amount: g.node('add') });
    expect(found(started(wired))).toEqual(['E0005 amount']);
    expect(found(started((g) => oldCall(g, {})))).toEqual([]);
  });

  test('differs from a leftover property, and from a pin under an older spelling', () => {
    const draw = started((g) => {
      const print = g.custom('println', withInputs({ _message: 'String' }), { _message: 'a' });
      print.properties.set('text', 'left over');
      return print;
    });
    expect(found(draw)).toEqual([]);
  });

  test.skipIf(!hasShared)('is found in MacroInputRenamed', () => {
    const text = readShared('faults/broken/MacroInputRenamed.class/graph_save.json');
    const { diagnostics } = compileSource(text, { name: 'MacroInputRenamed' });
    expect(diagnostics).toMatchObject([{ code: 'E0029', node: 'n1', message: expect.stringContaining('`damage`') }]);
  });
});

describe('a literal that names something', () => {
  const project: Setup = { environment: { hasClass: (name) => name === 'Enemy', names: () => ['Enemy'] } };
  const withHeal = (make: (g: GraphBuilder) => DraftNode) =>
    started((g) => {
      g.event('heal');
      return make(g);
    });

  test.each<[string, (g: GraphBuilder, name: string) => DraftNode, string, string]>([
    ['class', (g, name) => g.node('native::world::spawn_child', { class: name }), 'Enemy', 'Enmey'],
    ['class', (g, name) => g.publish('to_class', 'Test.heal', { class: name }), 'Enemy', 'enemy'],
    [
      'class',
      (g, value) => g.node('native::world::spawn', { class: g.node('make_literal_string', { value }) }),
      'Enemy',
      'Enemi',
    ],
    ['name', (g, name) => g.node('native::wait::event', { name }), 'Test.heal', 'Test.haal'],
    ['name', (g, name) => g.node('native::wait::event', { name }), 'KeyDown', 'KeyDwn'],
    ['function', (g, name) => g.node('native::schedule::call', { function: name }), 'on_heal', 'on_hael'],
    ['function', (g, name) => g.node('native::schedule::repeat', { function: name }), 'heal', 'heel'],
  ])('is checked on the pin %s', (pin, make, right, wrong) => {
    const findingsFor = (name: string) =>
      found(
        withHeal((g) => make(g, name)),
        project,
      );
    expect([findingsFor(right), findingsFor(wrong)]).toEqual([[], [`E0030 ${pin} ${right}`]]);
  });

  test('is checked through a macro', () => {
    const draw = started((g) => {
      const macro = g.macro('make', withInputs({ what: 'String' }));
      macro.entry.next(macro.node('native::world::spawn', { class: macro.entry.out('what') }));
      return g.call(macro, { what: 'Enmey' });
    });
    expect(found(draw, project)).toEqual(['E0030 class Enemy']);
  });
});

test('each of very many misspelt names still gets its suggestion', () => {
  const names = Array.from({ length: 5000 }, (_, at) => `${(at * 7919).toString(36)}_speed_${at}`);
  const index = new NameIndex(names);
  expect(names.map((name) => index.nearest(name.replace('speed', 'sped')))).toEqual(names);
  expect(names.map((name) => index.nearest(`#${name}`))).toEqual(names);
});

describe("a host function's pins in another order", () => {
  const aim = (g: GraphBuilder, inputs: string[], outputs: string[]) => {
    const floats = (names: string[]) => Object.fromEntries(names.map((name) => [name, 'f64']));
    const pins = { inputs: { exec: 'exec', ...floats(inputs) }, outputs: { exec_out: 'exec', ...floats(outputs) } };
    const node = g.custom('native::ui::aim', pins, { yaw: 1, pitch: 2 });
    return [node, g.node('print_number', { value: node.out('y') })];
  };
  const calls = (n: number) => [`%${n}: (f64, f64) = call native::ui::aim(1, 2)`, `call print_number(%${n}.1)`];

  test("follow the class's first node", () => {
    const draw = started((g) => [...aim(g, ['yaw', 'pitch'], ['x', 'y']), ...aim(g, ['pitch', 'yaw'], ['y', 'x'])]);
    expect(bodyOf(draw)).toEqual([...calls(0), ...calls(1)]);
  });

  test("follow the project's order", () => {
    const environment = { hostPins: () => ({ inputs: ['yaw', 'pitch'], outputs: ['x', 'y'] }) };
    const draw = started((g) => aim(g, ['pitch', 'yaw'], ['y', 'x']));
    expect(bodyOf(draw, { environment })).toEqual(calls(0));
  });
});

describe("a send to a spawn's result", () => {
  const send = (g: GraphBuilder, target: DraftNode) => g.publish('send', 'Test.wake', { target });
  const warnings = (rest: (g: GraphBuilder, spawn: DraftNode) => DraftNode[]) =>
    found(
      started((g) => {
        g.variable('pet', 'Entity').variable('flag', 'bool').declareEvent('wake');
        const spawn = g.node('native::world::spawn', { class: 'Pet' });
        return [spawn, ...rest(g, spawn)];
      }),
    );
  const maybe = (g: GraphBuilder, first: DraftNode, then: DraftNode) =>
    g
      .node('sequence')
      .on('Then0', g.node('branch', { condition: g.get('flag') }).on('True', first))
      .on('Then1', then);

  test.each<[string, Parameters<typeof warnings>[0]]>([
    ['at once', (g, spawn) => [send(g, spawn)]],
    ['through a variable', (g, spawn) => [g.set('pet', spawn), send(g, g.get('pet'))]],
    ['if only some paths wait', (g, spawn) => [maybe(g, g.node('native::wait::next_tick'), send(g, spawn))]],
    [
      'through a merge',
      (g, spawn) => {
        const merge = send(g, spawn);
        return [maybe(g, merge, merge)];
      },
    ],
    [
      'through a dispatch',
      (g, spawn) => {
        const greet = g.event('greet', { who: 'Entity' });
        greet.next(send(g, greet));
        return [g.dispatch('greet', { who: spawn })];
      },
    ],
  ])('is a warning %s', (_, rest) => {
    expect(warnings(rest)).toEqual(['W0013 target']);
  });

  test.each<[string, Parameters<typeof warnings>[0]]>([
    ['after a wait', (g, spawn) => [g.node('native::wait::next_tick'), send(g, spawn)]],
    ['after a delay', (g, spawn) => [g.set('pet', spawn), g.node('delay'), send(g, g.get('pet'))]],
    [
      'once the variable holds another entity',
      (g, spawn) => [g.set('pet', spawn), g.set('pet', g.node('native::game::instance')), send(g, g.get('pet'))],
    ],
  ])('is fine %s', (_, rest) => {
    expect(warnings(rest)).toEqual([]);
  });
});
