import { expect, it } from 'vitest';
import { emitRustClass } from '../../src/emit/rust/index.ts';
import type { DraftNode, GraphBuilder, Input } from '../../src/nodes/builder/graph-builder.ts';
import { compile, say } from './compile.ts';

/* That no copy is made shows in the generated Rust. That the values are right is for tests/random to show. */

function rustOf(chain: (g: GraphBuilder) => DraftNode[]) {
  const { program } = compile((g) => {
    g.variable('cells', 'Vec<i64>').variable('grid', 'Vec<Vec<i64>>').variable('bags', 'HashMap<i64, Vec<i64>>');
    g.variable('i', 'i64').variable('text', 'String');
    g.node('on_tick').next(...chain(g));
  });
  return emitRustClass(program!).files['events/logic.rs'];
}

const at = (g: GraphBuilder, array: Input, index: Input) => g.node('array_get', { array, index }).out('value');
const raised = (g: GraphBuilder, array: Input, index: Input) =>
  g.node('array_set', { array, index, value: g.node('add', { a: at(g, array, index), b: 1 }) });
const pushed = (g: GraphBuilder, array: Input) => g.node('array_push', { array, item: g.get('i') });
const check = (g: GraphBuilder) => g.node('assert_ne_int', { actual: g.get('i') });

const COPY = /\.clone(d)?\(\)/;

it.each<[string, (g: GraphBuilder) => DraftNode[]]>([
  [
    'an element that is read and written back',
    (g) => {
      const changed = raised(g, g.get('cells'), g.get('i'));
      return [changed, g.set('cells', changed)];
    },
  ],
  [
    'an element of a list of lists',
    (g) => {
      const y = g.node('modulo', { a: g.get('i'), b: 4 });
      const row = raised(g, at(g, g.get('grid'), y), g.get('i'));
      const grid = g.node('array_set', { array: g.get('grid'), index: y, value: row });
      return [row, grid, g.set('grid', grid)];
    },
  ],
  [
    'a list in a map',
    (g) => {
      const bag = pushed(g, g.node('hashmap_get', { map: g.get('bags'), key: 3 }).out('value'));
      return [bag, g.set('bags', g.node('hashmap_insert', { map: g.get('bags'), key: 3, value: bag }))];
    },
  ],
  [
    'a list whose new value is read again',
    (g) => {
      const longer = pushed(g, g.get('cells'));
      return [longer, g.set('cells', longer), say(g, g.node('array_length', { array: longer }))];
    },
  ],
  [
    'a list that is popped',
    (g) => {
      const pop = g.node('array_pop', { array: g.get('cells') });
      return [pop, g.set('cells', pop.out('array')), say(g, pop.out('popped'))];
    },
  ],
  [
    'a list that a macro changes',
    (g) => {
      const grow = g.macro('grow', {
        inputs: { exec: 'exec', list: 'Vec<i64>' },
        outputs: { done: 'exec', list: 'Vec<i64>' },
      });
      const longer = grow.node('array_push', { array: grow.entry.out('list'), item: 1 });
      grow.entry.next(longer, grow.exit.with({ list: longer }));
      const call = g.call(grow, { list: g.get('cells') });
      return [call, g.set('cells', call)];
    },
  ],
  [
    'text that grows by its own length',
    (g) => [
      g.set('text', g.node('string_concat', { a: g.get('text'), b: g.node('string_length', { text: g.get('text') }) })),
    ],
  ],
  [
    'a row that is only looked at',
    (g) => {
      const row = at(g, g.get('grid'), g.get('i'));
      return [g.set('i', g.node('add', { a: g.node('array_length', { array: row }), b: at(g, row, 0) }))];
    },
  ],
])('makes no copy of %s', (_, chain) => {
  expect(rustOf(chain)).not.toMatch(COPY);
});

it('changes a variable only after a node that may fail before the store', () => {
  const rust = rustOf((g) => {
    const longer = pushed(g, g.get('cells'));
    return [longer, check(g), g.set('cells', longer)];
  });
  expect(rust).toMatch(/assert_ne_int.*self\.vars\.cells\.push/s);
  expect(rust).not.toMatch(COPY);
});

it('copies a list whose old value is still read', () => {
  const rust = rustOf((g) => {
    const longer = pushed(g, g.get('cells'));
    return [longer, say(g, longer), say(g, g.get('cells')), g.set('cells', longer)];
  });
  expect(rust).toMatch(COPY);
});
