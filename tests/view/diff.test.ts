import { describe, expect, test } from 'vitest';
import { readDocument } from '../../src/graph/read-document.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { describeChange, SIGNS } from '../../src/view/diff/change.ts';
import { compareContent } from '../../src/view/diff/compare.ts';
import { mergedDeclarations, mergedGraphs } from '../../src/view/diff/picture.ts';
import { overlaps } from '../../src/view/drawing/geometry.ts';
import { buildScene } from '../../src/view/drawing/scene.ts';
import { FORMS, parseKeepingNumbers, RESAVES, type Saved, sampleClass } from '../graph/saved-forms.ts';
import { counter } from './samples.ts';

function read(text: string, vars?: string) {
  const sidecar = vars === undefined ? undefined : { file: 'vars_save.json', text: vars };
  const { document, diagnostics } = readDocument(text, { name: 'A', file: 'a.json', vars: sidecar });
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return document!;
}

function edited(edit: (saved: Saved) => void, text = counter().save()) {
  const saved = JSON.parse(text);
  edit(saved);
  return JSON.stringify(saved);
}

const lines = (before: string, after: string) =>
  compareContent(read(before), read(after)).map((change) => `${SIGNS[change.change]} ${describeChange(change)}`);

describe('what means nothing is no change', () => {
  test('positions, comment boxes, and the order of nodes and wires', () => {
    const moved = edited(({ main_graph: graph }) => {
      for (const node of Object.values<Saved>(graph.nodes)) node.position = { x: 1, y: 2 };
      graph.nodes = Object.fromEntries(Object.entries(graph.nodes).reverse());
      graph.connections.reverse();
      graph.comments = [];
    });
    expect(lines(counter().save(), moved)).toEqual([]);
  });

  test.each(FORMS)('the form: $name', ({ features, write }) => {
    const text = sampleClass(features);
    const other = write(parseKeepingNumbers(text));
    expect(compareContent(read(text), read(other.text, other.vars))).toEqual([]);
  });

  test.each(Object.entries(RESAVES))('a re-save: %s', (_, resave) => {
    expect(lines(counter().save(), resave(counter().save()))).toEqual([]);
  });
});

describe('each change is one entry', () => {
  const cases: Record<string, (saved: Saved) => unknown> = {
    '~ literal say.message (println): "counted" -> "done"': (s) => {
      s.main_graph.nodes.say.properties.message = 'done';
    },
    '- literal say.message (println): "counted"': (s) => delete s.main_graph.nodes.say.properties.message,
    '~ literal product.b (multiply): 2 -> 3': (s) => {
      s.subgraphs[0].graph.nodes.product.properties.b = 3;
    },
    '+ node again: println (message = "counted")': (s) => {
      s.main_graph.nodes.again = { ...s.main_graph.nodes.say, id: 'again' };
    },
    '~ node say: println (message = "counted") -> log_warn (message = "counted")': (s) => {
      s.main_graph.nodes.say.node_type = 'log_warn';
    },
    '- wire store.exec_out -> say.exec': (s) => {
      s.main_graph.connections = s.main_graph.connections.filter((wire: Saved) => wire.target_node !== 'say');
    },
    '+ output pin start.extra (begin_play): bool': (s) =>
      s.main_graph.nodes.start.outputs.push({ id: 'extra', data_type: 'bool' }),
    '~ variable count: i64 = 21 -> i64 = 22': (s) => {
      s.variables[0].default_value = '22';
    },
    '~ variable total: count i64 = 21 -> total i64 = 21': (s) => {
      s.variables[0].name = 'total';
    },
    '- variable count: i64 = 21': (s) => s.variables.pop(),
    '+ event hit: (damage: f64)': (s) =>
      s.local_events.push({ uid: 'e1', name: 'hit', fields: [{ name: 'damage', type_name: 'f64' }] }),
    '+ trait usable': (s) => s.blueprint_metadata.implemented_trait_ids.push('usable'),
    '~ macro twice: (x: i64) gives (y: i64) -> (x: i64 = 4) gives (y: i64)': (s) => {
      s.subgraphs[0].interface.inputs[0].default_value = '4';
    },
  };
  test.each(Object.entries(cases))('%s', (expected, edit) => {
    expect(lines(counter().save(), edited(edit))).toEqual([expected]);
  });

  test('the last digit of a 64-bit integer', () => {
    const holding = (count: bigint) => {
      const g = new GraphBuilder();
      g.node('for_loop', { count }).named('loop');
      return g.save();
    };
    expect(lines(holding(9007199254740992n), holding(9007199254740993n))).toEqual([
      '~ literal loop.count (for_loop): 9007199254740992 -> 9007199254740993',
    ]);
  });

  test('the order in which one output fires its wires', () => {
    const g = new GraphBuilder();
    const start = g.node('begin_play').named('start');
    for (const id of ['a', 'b']) start.next(g.node('println').named(id));
    const swapped = edited((saved) => saved.main_graph.connections.reverse(), g.save());
    expect(lines(g.save(), swapped)).toEqual([
      '~ order of the wires from start.Body: a.exec, b.exec -> b.exec, a.exec',
    ]);
  });
});

test('the picture marks each change, and keeps a removed node clear of the one in its place', () => {
  const before = read(counter().save());
  const after = read(counter().save().replaceAll('"say"', '"shout"').replace('"b": 2', '"b": 3'));
  const changes = compareContent(before, after);
  const [main, twice] = mergedGraphs({ file: 'a.json', name: 'A', kind: 'class', before, after, changes });
  const marked = <Part extends { mark?: string }>(parts: readonly Part[]) => parts.filter(({ mark }) => mark);
  expect(marked(main!.nodes).map(({ id, mark }) => `${id} ${mark}`)).toEqual(['say removed', 'shout added']);
  expect(marked(main!.wires).map(({ target, mark }) => `${target} ${mark}`)).toEqual(['say removed', 'shout added']);
  expect(marked(marked(twice!.nodes)[0]!.inputs)).toMatchObject([{ id: 'b', before: '2', literal: '3' }]);
  const { nodesById } = buildScene(main!);
  expect(overlaps(nodesById.get('say')!, nodesById.get('shout')!)).toBe(false);
});

test("changed declarations are marked, and so are a macro's pins on its boundary", () => {
  const before = read(edited((saved) => saved.variables.push({ ...saved.variables[0], id: 'old', name: 'old' })));
  const after = read(
    edited((saved) => {
      saved.variables[0].default_value = '22';
      saved.local_events.push({ uid: 'e1', name: 'hit', fields: [] });
      saved.subgraphs[0].interface.inputs[0].default_value = '4';
    }),
  );
  const diff = {
    file: 'a.json',
    name: 'A',
    kind: 'class',
    before,
    after,
    changes: compareContent(before, after),
  } as const;
  expect(mergedDeclarations(diff)).toMatchObject([
    { name: 'count', mark: 'changed', before: 'i64 = 21', detail: 'i64 = 22' },
    { name: 'hit', mark: 'added' },
    { name: 'twice', mark: 'changed' },
    { name: 'old', mark: 'removed' },
  ]);
  const marked = mergedGraphs(diff).flatMap(({ nodes }) => nodes.filter(({ mark }) => mark));
  expect(marked).toMatchObject([{ type: 'macro_entry', outputs: [{ id: 'x', mark: 'changed' }] }]);
});
