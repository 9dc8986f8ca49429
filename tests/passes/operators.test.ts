import { describe, expect, it } from 'vitest';
import { GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';
import { play } from '../engine/compile.ts';
import { compile, say } from './compile.ts';

/* How operators and collections get their types. What they then compute on each back end is in tests/random. */

function withVariables(g: GraphBuilder) {
  g.variable('int', 'i64', 7).variable('float', 'f64', 0.5).variable('text', 'String', 'b');
  g.variable('vector', 'Vec3', [1, 2, 3]).variable('floats', 'Vec<f64>', [1.5, 2.5]);
  return g.variable('rows', 'Vec<Vec<f64>>', [[0.25]]).variable('prices', 'HashMap<i64, f64>', { 10: 1.5, 9: 2 });
}

type Formula = (g: GraphBuilder) => Input;

function printed(draw: (g: GraphBuilder) => unknown) {
  const g = withVariables(new GraphBuilder('Test'));
  draw(g);
  return play(g).world.printed;
}

const textOf = (formula: Formula) => printed((g) => g.node('begin_play').next(say(g, formula(g))))[0];

function faultsOf(formula: Formula) {
  const { diagnostics } = compile((g) =>
    withVariables(g)
      .node('begin_play')
      .next(say(g, formula(g))),
  );
  return diagnostics.map(({ code, pin }) => `${code} ${pin}`);
}

const first = (g: GraphBuilder, array: Input) => g.node('array_get', { array }).out('value');

describe('an operator', () => {
  it.each<[string, Formula, string]>([
    ['stays an int with ints wired', (g) => g.node('divide', { a: g.get('int'), b: 2 }), '3'],
    ['stays an int whatever reads it', (g) => g.node('abs', { value: g.node('divide', { a: 7, b: 2 }) }), '3'],
    ['is a float with one float wired', (g) => g.node('divide', { a: g.get('int'), b: g.get('float') }), '14'],
    ['then reads its literal as a float', (g) => g.node('add', { a: g.get('float'), b: 0.25 }), '0.75'],
    ['divides a float by zero', (g) => g.node('divide', { a: g.get('float'), b: 0 }), 'inf'],
    ['passes its type on', (g) => g.node('divide', { a: g.node('add', { a: g.get('float'), b: 1 }), b: 2 }), '0.75'],
    ['takes it from a nested list', (g) => g.node('add', { a: first(g, first(g, g.get('rows'))), b: 1 }), '1.25'],
    [
      'takes it through `select`',
      (g) => {
        const chosen = g.node('select', {
          condition: true,
          a: g.get('int'),
          b: g.node('negate', { value: g.get('float') }),
        });
        return g.node('divide', { a: chosen, b: 2 });
      },
      '3.5',
    ],
    [
      'takes it through a macro, for each call',
      (g) => {
        const half = g.macro('half', { inputs: { x: '?' }, outputs: { y: '?' } });
        half.exit.with({ y: half.node('divide', { a: half.entry.out('x'), b: 2 }) });
        return g.node('string_concat', {
          a: g.call(half, { x: g.get('int') }),
          b: g.call(half, { x: g.get('float') }),
        });
      },
      '30.25',
    ],
    [
      'scales a vector',
      (g) => g.node('native::Vec3::y', { v: g.node('multiply', { a: 1.5, b: g.get('vector') }) }),
      '3',
    ],
    [
      'takes a vector as a tuple',
      (g) => g.node('multiply', { a: g.node('make_vector3', { x: 1 }), b: [2, 2, 2] }),
      '(2, 0, 0)',
    ],
    ['orders text by its bytes', (g) => g.node('less_than', { a: g.get('text'), b: 'C' }), 'false'],
    ['compares lists', (g) => g.node('equals', { a: g.get('floats'), b: [1.5, 2.5] }), 'true'],
  ])('%s', (_, formula, expected) => expect(textOf(formula)).toBe(expected));

  it.each<[string, Formula, string]>([
    [
      'adding a float to a vector',
      (g) => g.node('native::Vec3::x', { v: g.node('add', { a: g.get('vector'), b: g.get('float') }) }),
      'b',
    ],
    ['adding text', (g) => g.node('add', { a: g.get('text') }), 'a'],
    ['comparing text with an int', (g) => g.node('equals', { a: g.get('text'), b: g.get('int') }), 'a'],
    ['ordering vectors', (g) => g.node('less_than', { a: g.get('vector') }), 'a'],
  ])('refuses %s', (_, formula, pin) => expect(faultsOf(formula)).toEqual([`E0001 ${pin}`]));

  it('takes its type along a very long chain of generic nodes', () => {
    const chain: Formula = (g) => {
      let value = g.get('float');
      for (let link = 0; link < 5000; link++)
        value = g.node('add', { a: g.node('select', { condition: true, a: value }), b: 0.5 });
      return value;
    };
    expect(faultsOf(chain)).toEqual([]);
  });
});

describe('a map', () => {
  const insert = (g: GraphBuilder, map: Input, key: Input, value: Input) =>
    g.node('hashmap_insert', { map, key, value });

  it('holds Strings if nothing says otherwise', () => {
    expect(textOf((g) => insert(g, insert(g, g.node('hashmap_new'), g.get('int'), 1), 10, 2))).toBe('{10: 2, 7: 1}');
  });

  it('has the types of a variable that it comes from', () => {
    expect(textOf((g) => insert(g, g.get('prices'), g.get('int'), 1))).toBe('{7: 1, 9: 2, 10: 1.5}');
  });

  it('holds what comes in if its reader needs more than a String', () => {
    const stored: Formula = (g) =>
      g.node('hashmap_get', { map: insert(g, g.node('hashmap_new'), 'k', g.get('float')), key: 'k' }).out('value');
    expect(textOf((g) => g.node('add', { a: stored(g), b: 1 }))).toBe('1.5');
  });
});

describe('for_each', () => {
  it('walks a list as it was when the loop began', () => {
    const lines = printed((g) => {
      const loop = g.node('begin_play').next(g.node('for_each', { array: g.get('floats') }));
      const longer = g.node('array_push', { array: g.get('floats'), item: loop.out('index') });
      loop
        .on('Body', longer, g.set('floats', longer), say(g, loop.out('element')))
        .on('Completed', say(g, g.get('floats')));
    });
    expect(lines).toEqual(['1.5', '2.5', '[1.5, 2.5, 0, 1]']);
  });

  it('walks a map in the order of its keys, and keeps the entry that stopped it', () => {
    const lines = printed((g) => {
      const loop = g.node('begin_play').next(g.node('for_each', { array: g.get('prices') }));
      loop.with({ stop: g.node('greater_than', { a: loop.out('value'), b: 1.75 }) });
      loop.on('Body', say(g, loop.out('value'))).on('Completed', say(g, loop.out('key')));
    });
    expect(lines).toEqual(['2', '9']);
  });
});

it("notes what the editor's own compiler would refuse", () => {
  const { program } = compile((g) => {
    g.variable('float', 'f64').variable('prices', 'HashMap<i64, f64>');
    const loop = g.node('begin_play').next(g.node('for_each', { array: g.get('prices') }));
    const count = g.node('add', { a: g.node('hashmap_len', { map: g.get('prices') }), b: 1 });
    loop.on('Body', say(g, g.node('multiply', { a: g.get('float'), b: count })));
  });
  expect(program!.beyondEditor.map(({ what }) => what).sort()).toEqual([
    '`hashmap_len` on anything but Strings',
    '`multiply` on anything but ints',
    'the node `for_each`',
    'the variable `prices`, which is a `HashMap<i64, f64>`',
  ]);
});
