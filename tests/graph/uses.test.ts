import { expect, test } from 'vitest';
import { readDocument } from '../../src/graph/read-document.ts';
import { readLibrary } from '../../src/graph/read-library.ts';
import { findUses } from '../../src/graph/uses.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';

function usesOf(g: GraphBuilder, library = new GraphBuilder('Shared')) {
  const { macros } = readLibrary(library.saveLibrary(), 'libraries/Shared.json');
  const { document } = readDocument(g.save(), { name: g.name, file: 'a.json' });
  return findUses(
    document!,
    (id) => macros.find((macro) => macro.id === id),
    (type) => standardNodes.node(type)?.params,
  ).map(
    ({ role, kind, name, graph, pin }) =>
      `${role} ${kind} ${name}${graph ? ` in ${graph}` : ''}${pin ? ` by ${pin}` : ''}`,
  );
}

test('each kind of node names its subject', () => {
  const g = new GraphBuilder('Door', { traits: ['usable'] }).variable('open', 'bool');
  const own = g.macro('swing', {});
  g.event('slam-shut');
  g.node('on_tick').next(g.set('open', g.get('open')), g.dispatch('slam-shut'));
  g.listen('Lever.pulled', {});
  g.publish('broadcast', 'Door.slam-shut');
  g.call(own);
  expect(usesOf(g)).toEqual([
    'implements trait usable',
    'handles event Door.slam-shut in main',
    'calls node on_tick in main',
    'reads variable Door.open in main',
    'writes variable Door.open in main',
    'calls event Door.slam-shut in main',
    'hears event Lever.pulled in main',
    'publishes event Door.slam-shut in main',
    'calls macro Door.swing in main',
  ]);
});

test('a literal names a class or an event, unless a wire hides it', () => {
  const g = new GraphBuilder('Nest').declareEvent('hatch-egg');
  g.node('native::world::spawn', { class: 'Chick' });
  g.node('native::world::spawn', { class: 'Hidden' }).with({ class: g.node('make_literal_string') });
  g.publish('to_class', 'Nest.hatch-egg', { class: 'Hen' });
  g.node('native::schedule::call', { function: 'on_hatch_egg' });
  g.node('native::wait::event', { name: 'KeyDown' });
  expect(usesOf(g).filter((use) => use.includes(' by '))).toEqual([
    'spawns class Chick in main by class',
    'addresses class Hen in main by class',
    'schedules event Nest.hatch-egg in main by function',
    'awaits event KeyDown in main by name',
  ]);
});

test("a library's macro uses the variables of the class that reaches it", () => {
  const library = new GraphBuilder('Shared').variable('hp', 'i64');
  const inner = library.macro('inner', {});
  inner.node('add', { a: inner.get('hp') });
  const outer = library.macro('outer', {});
  outer.call(inner);
  const g = new GraphBuilder('Hero').variable('hp', 'i64');
  g.call(outer);
  expect(usesOf(g, library)).toEqual(['calls macro outer in main', 'reads variable Hero.hp in inner']);
});
