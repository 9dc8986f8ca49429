import { expect, test } from 'vitest';
import type { DraftNode, GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bodyOf, say } from './compile.ts';

const optimised = (chain: (g: GraphBuilder) => DraftNode[], optimize = true) =>
  bodyOf(
    (g) => {
      g.variable('a', 'i64').variable('b', 'i64').variable('list', 'Vec<String>').variable('text', 'String');
      g.node('begin_play').next(...chain(g));
    },
    { optimize },
  );
const square = (g: GraphBuilder) => g.node('multiply', { a: g.get('a'), b: g.get('a') });

test('folds constants, wrapping as the nodes do, and keeps only the branch that is taken', () => {
  const chain = (g: GraphBuilder) => {
    const wrapped = g.node('add', { a: 2n ** 63n - 1n, b: 1 });
    const choice = g.node('branch', { condition: g.node('less_than', { a: wrapped, b: 0 }) });
    return [choice.on('True', say(g, wrapped)).on('False', say(g, 'never'))];
  };
  expect(optimised(chain)).toEqual(['call println("-9223372036854775808")']);
  expect(optimised(chain, false)).toContain('call println("never")');
});

test('keeps a node that has effects or can fail, though nothing needs its value', () => {
  const unneeded = (g: GraphBuilder, value: DraftNode) =>
    g.node('branch', { condition: g.node('and', { a: false, b: g.node('equals', { a: value }) }) });
  const chain = (g: GraphBuilder) => [
    g
      .node('sequence')
      .on('Then0', unneeded(g, g.node('random_int')))
      .on('Then1', unneeded(g, g.node('divide', { a: 1, b: g.get('b') })))
      .on('Then2', unneeded(g, square(g))),
  ];
  expect(optimised(chain)).toEqual(['call random_int()', 'call divide(1, $b)']);
});

test('computes a repeated value once, until something that it reads is written', () => {
  expect(optimised((g) => [g.set('b', square(g)), g.set('a', square(g)), g.set('b', square(g))])).toEqual([
    '%0: i64 = multiply($a, $a)',
    '$b = %0',
    '$a = %0',
    '$b = multiply($a, $a)',
  ]);
});

test.each([
  ['a wait', (g: GraphBuilder) => g.node('native::wait::next_tick').on('exec_out', g.set('b', square(g)))],
  ['a loop', (g: GraphBuilder) => g.node('for_loop', { count: 2 }).on('Body', g.set('a', square(g)))],
])('shares no value across %s', (_, between) => {
  const lines = optimised((g) => [g.set('b', square(g)), between(g)]);
  expect(lines.filter((line) => line.endsWith('= multiply($a, $a)'))).toHaveLength(2);
});

test('moves a list through a push and back into its variable', () => {
  const chain = (g: GraphBuilder) => {
    const push = g.node('array_push', { array: g.get('list'), item: g.get('text') });
    return [push, g.set('list', push.out('result'))];
  };
  expect(optimised(chain)).toEqual(['$list = array_push(move $list, $text) within the limit']);
});

test('moves a text through a long chain', () => {
  const chain = (g: GraphBuilder) => [
    g.set(
      'text',
      [...'abcdef'].reduce((text, b) => g.node('string_concat', { a: text, b }), g.get('text')),
    ),
  ];
  const lines = optimised(chain);
  expect(lines.filter((line) => line.startsWith('limit'))).toEqual([lines[0]]);
  expect(lines[1]).toContain('move $text');
});

test('copies what is read twice at once, or again by a loop', () => {
  const chain = (g: GraphBuilder) => {
    const push = g.node('array_push', { array: g.get('list'), item: 'x' });
    const doubled = g.set('text', g.node('string_concat', { a: g.get('text'), b: g.get('text') }));
    return [doubled, push, g.node('for_loop', { count: 2 }).on('Body', g.set('list', push.out('result')))];
  };
  expect(optimised(chain).filter((line) => !line.startsWith('limit'))).toEqual([
    '%0: String = $text',
    '$text = string_concat(move $text, move %0)',
    '%1: Vec<String> = array_push($list, "x")',
    'for %2 below 2 {',
    '$list = %1',
    '}',
  ]);
});
