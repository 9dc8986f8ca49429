import { describe, expect, test } from 'vitest';
import { build, loadLibrary } from '../../src/index.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { rename } from '../../src/refactor/rename.ts';
import { loadModules } from '../engine/checker/link.ts';
import { play } from '../engine/compile.ts';
import { classFile, TestProject } from '../support/project.ts';
import { PORTABLE_CASES, TYPE_CASES, TYPE_FILES } from './type-cases.ts';

const SPELL_FILE = 'types/Spell.enum/enum.json';
const LOOT_FILE = 'types/structs/loot.struct.json';

/** A project with the type files and traits, and these of the cases' classes. */
async function projectOf(...names: string[]) {
  const project = new TestProject(TYPE_FILES);
  const draw = async (name: string, fill = TYPE_CASES[name].draw) => {
    const g = new GraphBuilder(name, { traits: TYPE_CASES[name]?.traits, library: await loadLibrary(project) });
    fill(g);
    project.writeClass(name, g.save());
  };
  for (const name of names) await draw(name);
  const run = async (target: 'bytecode' | 'engine' = 'bytecode') => {
    const { compiled, diagnostics } = await build({ root: project.root, targets: [target] });
    return { compiled, diagnostics, codes: [...new Set(diagnostics.map(({ code }) => code))].sort() };
  };
  const edit = (file: string, from: string, to: string) => project.write(file, project.read(file).replaceAll(from, to));
  return { project, draw, run, edit };
}

describe('when a type changes', () => {
  test('only its users are compiled again, and a switch that lacks a new variant is a warning', async () => {
    const { project, run } = await projectOf('Enums', 'PayloadAcrossWait', 'Options');
    expect(await run()).toMatchObject({ diagnostics: [] });
    const spell = TYPE_FILES[SPELL_FILE] as { variants?: object[] };
    project.write(SPELL_FILE, { ...spell, variants: [...(spell.variants ?? []), { name: 'Storm' }] });
    const { compiled, diagnostics } = await run();
    expect(compiled).toEqual(['Enums', 'PayloadAcrossWait']);
    // The first switch of `Enums` has a wire on `Default`.
    expect(diagnostics).toMatchObject(
      compiled.map((name) => ({ code: 'W0014', class: name, message: expect.stringContaining('`Storm`') })),
    );
  });

  test('a pin for a field that is gone is an error, even with nothing on it', async () => {
    const { draw, run, edit } = await projectOf();
    await draw('Maker', (g) =>
      g
        .variable('loot', 'Loot')
        .node('begin_play')
        .next(g.set('loot', g.node('make::Loot'))),
    );
    expect((await run()).codes).toEqual([]);
    edit(LOOT_FILE, '"weight"', '"weights"');
    expect((await run()).diagnostics).toMatchObject([
      { code: 'E0031', pin: 'weight', message: expect.stringContaining('`weights`') },
    ]);
  });

  test('its file may come and go', async () => {
    const { project, run } = await projectOf('Enums');
    project.remove(SPELL_FILE);
    expect((await run()).codes).toContain('E0002');
    project.write(SPELL_FILE, `\ufeff${JSON.stringify(TYPE_FILES[SPELL_FILE], null, 1).replaceAll('\n', '\r\n')}`);
    expect(await run()).toMatchObject({ compiled: ['Enums'], diagnostics: [] });
    project.write('unused/Spell.enum.json', TYPE_FILES[SPELL_FILE]);
    expect(await run()).toMatchObject({ compiled: [], codes: ['W0202'] });
  });

  test('one that a graph cannot hold is an error only where it is used', async () => {
    const { run, edit } = await projectOf('Structs', 'Enums');
    edit(LOOT_FILE, '"f32"', '"Mystery"');
    const { diagnostics } = await run();
    expect(new Set(diagnostics.map((found) => found.class))).toEqual(new Set(['Structs']));
    expect(diagnostics.map(({ message }) => message).join()).toContain('there is no type `Mystery`');
  });
});

test("a class is held to another's variables as they are now", async () => {
  const { run, edit } = await projectOf('Goblin', 'Flag', 'Hunter');
  expect((await run()).codes).toEqual([]);
  edit(classFile('Goblin'), 'health', 'healt');
  const { compiled, diagnostics } = await run();
  expect(compiled).not.toContain('Flag');
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ code: 'E0032', class: 'Hunter', message: expect.stringContaining('`healt`') }),
  );
});

test('a rename follows a class and its variables into the nodes of other classes', async () => {
  const { project, run } = await projectOf('Goblin', 'Flag', 'Hunter');
  const before = project.read(classFile('Hunter'));
  const renameTo = (subject: string, name: string) => rename({ root: project.root, subject, name, dryRun: false });
  await renameTo('Goblin.health', 'vigour');
  await renameTo('Goblin', 'Orc');
  expect((await run()).codes).toEqual([]);
  expect(project.read(classFile('Hunter'))).not.toMatch(/Goblin|health/);
  await renameTo('Orc.vigour', 'health');
  await renameTo('Orc', 'Goblin');
  expect(project.read(classFile('Hunter'))).toBe(before);
});

test('a payload cannot be read where its variant did not fire', async () => {
  const { draw, run } = await projectOf();
  await draw('Hasty', (g) => {
    const choose = g.node('begin_play').next(g.node('switch::Spell'));
    choose.on('Bolt', g.node('println', { message: choose.out('Shout.0') }));
  });
  expect((await run()).diagnostics).toMatchObject([{ class: 'Hasty', pin: 'message' }]);
});

test('a builder knows the host functions and events of the project', async () => {
  const { project, draw } = await projectOf('Goblin');
  await draw('Bell', (g) => g.node('begin_play').next(g.host('native::bell::ring', { params: { times: 'i64' } })));
  const g = new GraphBuilder('New', { library: await loadLibrary(project) });
  expect([...g.node('native::bell::ring').inputs.keys()]).toEqual(['exec', 'times']);
  expect([...g.publish('send', 'Goblin.hurt').inputs.keys()]).toEqual(['exec', 'target', 'amount']);
  expect([...g.listen('KeyDown').outputs.keys()]).toEqual(['Body', 'key']);
  expect(() => g.node('class::get::Goblin::mana')).toThrow('There is no node');
});

describe('in the engine', async () => {
  test.each(Object.entries(PORTABLE_CASES))('%s prints what it does elsewhere', async (name, { draw, printed }) => {
    const { nodes } = await loadLibrary(new TestProject(TYPE_FILES));
    for (const optimize of [true, false]) {
      const g = new GraphBuilder(name, { nodes });
      draw(g);
      expect(play(g, { nodes, optimize }).world.printed).toEqual(printed);
    }
  });

  test("a trait's method is sent as the event of each class that has the trait, also of one that comes later", async () => {
    const { project, draw, run } = await projectOf('Goblin');
    await draw('Scout', (g) => g.node('begin_play').next(g.publish('send', 'game.Target.mark')));
    const modules = () =>
      Object.fromEntries(
        project.list('**/module.json').map((file) => [JSON.parse(project.read(file)).name, project.read(file)]),
      );
    const sent = () => {
      const text = modules().Scout;
      return JSON.parse(text).imports.map(({ name }) => name);
    };
    await draw('Goblin', (g) => [g.event('hurt', { amount: 'i64' }), g.event('mark')]);
    expect((await run('engine')).codes).toEqual(['W0504']);
    expect(sent()).toEqual(['event::send@Goblin.mark']);
    await draw('Flag');
    await run('engine');
    expect(sent()).toEqual(['event::send@Flag.mark', 'event::send@Goblin.mark']);
    expect(Object.keys(loadModules(modules()))).toHaveLength(3);
  });

  test('what a module cannot say is reported', async () => {
    const { draw, run, edit } = await projectOf('Goblin');
    edit(LOOT_FILE, '"i64"', '"u8"');
    await draw('Narrow', (g) => {
      const loot = g.node('make::Loot', { gold: g.variable('gold', 'i64').get('gold') });
      g.node('begin_play').next(g.variable('loot', 'Loot').set('loot', loot));
    });
    expect((await run('engine')).codes).toEqual(['E0501', 'W0504', 'W0505']);
  });
});
