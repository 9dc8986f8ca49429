import { cpSync, statSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { type BuildOptions, build } from '../../src/build/build.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bytecodeFile, classFile, TestProject } from '../support/project.ts';
import {
  announcer,
  broken,
  caller,
  codesOf,
  configOf,
  greeter,
  implementer,
  library,
  projectOf,
  resaved,
  sloppy,
  snapshotOf,
  trait,
} from './classes.ts';

const run = (project: TestProject, options: BuildOptions = {}) => build({ root: project.root, ...options });
const NOTHING_DONE = { ok: true, compiled: [], written: [], removed: [] };

describe('a class', () => {
  test('is compiled once, and again only when its meaning changes', async () => {
    const project = projectOf({ A: greeter(), B: greeter() });
    expect(await run(project)).toMatchObject({
      ok: true,
      compiled: ['A', 'B'],
      written: [bytecodeFile('A'), bytecodeFile('B')],
    });
    expect(await run(project)).toMatchObject({ ...NOTHING_DONE, cached: 2 });
    project.writeClass('A', resaved(greeter()));
    expect(await run(project)).toMatchObject(NOTHING_DONE);
    project.writeClass('A', greeter('changed'));
    expect(await run(project)).toMatchObject({ compiled: ['A'], cached: 1, written: [bytecodeFile('A')] });
    expect(await run(project, { force: true })).toMatchObject({ compiled: ['A', 'B'], written: [] });
  });

  test('is rebuilt after an edit that keeps its size and its time', async () => {
    const project = projectOf({ A: greeter('one') });
    utimesSync(project.path(classFile('A')), 1000, 1000);
    await sleep(60);
    await run(project);
    project.writeClass('A', greeter('two'));
    utimesSync(project.path(classFile('A')), 1000, 1000);
    await run(project);
    expect(project.read(bytecodeFile('A'))).toContain('two');
  });

  test('is rebuilt when only digits that JSON.parse drops have changed', async () => {
    const setting = (value: bigint) => {
      const g = new GraphBuilder().variable('big', 'i64', 0);
      g.node('begin_play').next(g.set('big', value));
      return g.save();
    };
    const project = projectOf({ A: setting(2n ** 60n) });
    await run(project);
    project.writeClass('A', setting(2n ** 60n + 1n));
    expect(await run(project)).toMatchObject({ written: [bytecodeFile('A')] });
  });

  test('follows its prefab', async () => {
    const project = projectOf({ A: sloppy() });
    await run(project);
    const before = project.read(bytecodeFile('A'));
    project.write('assets/blueprints/A.class/prefab.json', { blueprint_class: { variable_defaults: { count: 9 } } });
    expect(await run(project)).toMatchObject({ written: [bytecodeFile('A')] });
    project.remove('assets/blueprints/A.class/prefab.json');
    await run(project);
    expect(project.read(bytecodeFile('A'))).toBe(before);
  });

  test('keeps its last good output while it has errors, and the others build', async () => {
    const project = projectOf({ A: greeter(), B: greeter() });
    await run(project, { targets: ['bytecode', 'rust'] });
    const { [classFile('A')]: _, ...before } = snapshotOf(project);
    project.writeClass('A', broken());
    expect(await run(project, { targets: ['bytecode', 'rust'] })).toMatchObject({
      ok: false,
      written: [],
      removed: [],
    });
    project.remove('.pulsar-cache');
    await run(project, { targets: ['bytecode', 'rust'] });
    expect(project.list()).toEqual(expect.arrayContaining(Object.keys(before)));
    expect(await run(project, { targets: ['bytecode', 'rust'] })).toMatchObject({ written: [], removed: [] });
    project.writeClass('B', greeter('still built'));
    expect(await run(project)).toMatchObject({ ok: false, compiled: ['B'], written: [bytecodeFile('B')] });
  });

  test('has its cached diagnostics replayed at their present lines', async () => {
    const project = projectOf({ A: sloppy() });
    const first = await run(project);
    expect(first.diagnostics).toMatchObject([{ severity: 'warning', class: 'A', node: 'setter' }]);
    expect((await run(project)).diagnostics).toEqual(first.diagnostics);
    project.writeClass('A', `\n\n\n${sloppy()}`);
    expect(await run(project)).toMatchObject({
      compiled: [],
      diagnostics: [{ line: first.diagnostics[0]!.line! + 3 }],
    });
  });
});

describe('a dependency', () => {
  test('on a library macro reaches through nested macros, and no further', async () => {
    const macros = { outer: '@inner', inner: 'one', other: 'other' };
    const project = projectOf(
      { A: caller('macro:outer'), B: caller('macro:other'), C: greeter() },
      { 'libraries/steps.json': library(macros) },
    );
    expect((await run(project)).ok).toBe(true);
    project.write('libraries/steps.json', library({ added: 'new', ...macros, inner: 'two' }));
    expect(await run(project)).toMatchObject({ ok: true, compiled: ['A'] });
    project.write('libraries/steps.json', resaved(project.read('libraries/steps.json')));
    expect(await run(project)).toMatchObject(NOTHING_DONE);
  });

  test('on a name that was not found is met when the name appears', async () => {
    const project = projectOf({ A: caller('macro:later'), B: announcer({ hears: ['Later'] }), C: greeter() });
    expect((await run(project)).diagnostics.map((found) => found.class)).toEqual(['A', 'B']);
    project.write('libraries/steps.json', library({ later: 'here' }));
    project.writeClass('Later', announcer());
    expect(await run(project)).toMatchObject({ ok: true, compiled: ['A', 'B', 'Later'] });
  });

  test('keeps an error in a library macro at its present line', async () => {
    const project = projectOf({ A: caller('macro:outer') }, { 'libraries/steps.json': library({ outer: '@nothing' }) });
    const [first] = (await run(project)).diagnostics;
    expect(first).toMatchObject({ file: 'libraries/steps.json' });
    project.write('libraries/steps.json', `\n\n${library({ outer: '@nothing' })}`);
    expect(await run(project)).toMatchObject({ compiled: [], diagnostics: [{ line: first!.line! + 2 }] });
  });

  test("on an event follows its signature and not its body, also between two classes that use each other's", async () => {
    const project = projectOf({ A: announcer({ hears: ['B'] }), B: announcer({ hears: ['A'] }), C: greeter() });
    expect(await run(project)).toMatchObject({ ok: true, diagnostics: [] });
    project.writeClass('A', announcer({ hears: ['B'], message: 'another body' }));
    expect(await run(project)).toMatchObject({ compiled: ['A'] });
    project.writeClass('A', announcer({ hears: ['B'], type: 'f64' }));
    expect(await run(project)).toMatchObject({ ok: true, compiled: ['A', 'B'] });
  });

  test('gets the same near match from a cold build as from a warm one', async () => {
    const project = projectOf({ A: announcer({ hears: ['Zebr'] }), Zebra: announcer() });
    const cold = await run(project);
    expect(cold.diagnostics[0]!.message).toContain('Zebra.opened');
    expect(await run(project)).toMatchObject({ compiled: [], diagnostics: cold.diagnostics });
  });

  test('on a trait is found anywhere in the project', async () => {
    const file = 'types/traits/Openable.trait.json';
    const project = projectOf({ A: implementer('openable'), B: greeter() }, { [file]: trait('openable', ['open']) });
    expect(await run(project)).toMatchObject({ ok: true });
    project.write(file, trait('openable', ['open', 'close']));
    expect(await run(project)).toMatchObject({ ok: false, compiled: ['A'] });
  });

  test("on a game's node follows its signature and not its body", async () => {
    const source = (type: string, body = '1') =>
      `#[blueprint(type: NodeTypes::fn_)]\npub fn roll() -> ${type} { ${body} }\n`;
    const g = new GraphBuilder();
    g.node('begin_play').next(g.custom('roll', { inputs: { exec: 'exec' } }));
    const project = projectOf(
      { A: g.save(), B: greeter() },
      {
        ...configOf({ nodes: ['nodes'] }),
        'nodes/Cargo.toml': '[package]\nname = "dice"\nversion = "0.1.0"\nedition = "2021"\n',
        'nodes/src/lib.rs': source('i64'),
      },
    );
    expect(await run(project)).toMatchObject({ ok: true });
    project.write('nodes/src/lib.rs', source('i64', '2'));
    expect(await run(project)).toMatchObject(NOTHING_DONE);
    project.write('nodes/src/lib.rs', source('i32'));
    expect(await run(project)).toMatchObject({ ok: true, compiled: ['A'] });
  });

  test('on the options and the config covers what changes code, and not the rest', async () => {
    const project = projectOf({ A: greeter() });
    await run(project);
    project.write('pulsar.config.ts', "export default { cargo: { features: ['x'] } };");
    expect(await run(project)).toMatchObject(NOTHING_DONE);
    project.write('pulsar.config.ts', "export default { capabilities: ['fs'] };");
    expect(await run(project)).toMatchObject({ compiled: ['A'] });
    expect(await run(project, { optimize: false })).toMatchObject({ compiled: ['A'] });
  });
});

describe('outputs', () => {
  test('of two targets stay current side by side, and neither is believed after an edit', async () => {
    const project = projectOf({ A: greeter() });
    await run(project);
    await run(project, { targets: ['rust'] });
    expect(await run(project, { targets: ['bytecode', 'rust'] })).toMatchObject(NOTHING_DONE);
    project.writeClass('A', greeter('edited'));
    await run(project);
    expect(await run(project, { targets: ['rust'] })).toMatchObject({
      written: ['generated/src/classes/a/events/logic.rs'],
    });
  });

  test('are not written by check, and a build after it writes them', async () => {
    const project = projectOf({ A: greeter() });
    expect(await run(project, { mode: 'check', targets: ['bytecode', 'rust'] })).toMatchObject({
      ok: true,
      written: [],
    });
    expect(project.list()).toEqual([classFile('A')]);
    expect(await run(project, { mode: 'check' })).toMatchObject(NOTHING_DONE);
    expect(await run(project)).toMatchObject({ written: [bytecodeFile('A')] });
  });

  test('that are missing or altered are rebuilt, with the present time', async () => {
    const project = projectOf({ A: greeter(), B: greeter() });
    await run(project);
    const before = snapshotOf(project);
    project.remove('assets/blueprints/A.class/events');
    project.write(bytecodeFile('B'), 'altered');
    utimesSync(project.path(bytecodeFile('B')), 1000, 1000);
    await run(project);
    expect(snapshotOf(project)).toEqual(before);
    expect(statSync(project.path(bytecodeFile('B'))).mtimeMs).toBeGreaterThan(1_000_000);
  });

  test.each(['with', 'without'])('of a deleted or renamed class go, %s the cache', async (cache) => {
    const lone = 'assets/blueprints/Lone.json';
    const project = projectOf({ A: greeter(), B: greeter() }, { [lone]: greeter(), 'generated/NOTES.md': 'mine' });
    const both: BuildOptions = { targets: ['bytecode', 'rust'] };
    await run(project, both);
    project.remove(classFile('A'));
    project.rename(lone, 'assets/blueprints/lone.json');
    if (cache === 'without') project.remove('.pulsar-cache');
    await run(project, both);
    const fresh = projectOf(
      { B: greeter() },
      { 'assets/blueprints/lone.json': greeter(), 'generated/NOTES.md': 'mine' },
    );
    await run(fresh, both);
    expect(snapshotOf(project)).toEqual(snapshotOf(fresh));
    expect(project.exists('assets/blueprints/Lone')).toBe(false);
  });

  test('follow `rust.outDir`', async () => {
    const project = projectOf({ A: greeter() });
    await run(project, { targets: ['rust'] });
    project.write('pulsar.config.ts', String.raw`export default { rust: { outDir: 'crates\\scripts' } };`);
    await run(project, { targets: ['rust'] });
    expect(project.exists('generated')).toBe(false);
    expect(project.exists('crates/scripts/src/classes/a/mod.rs')).toBe(true);
  });

  test("of a variant leave the project's alone", async () => {
    const project = projectOf({ A: greeter() });
    const { classes, crateDir } = await run(project, { variant: 'run', targets: ['bytecode', 'rust'] });
    expect(project.list()).toEqual([classFile('A')]);
    expect(statSync(classes[0]!.bytecodeFile).isFile() && statSync(`${crateDir}/Cargo.toml`).isFile()).toBe(true);
  });

  test('are checked by verify, which writes nothing', async () => {
    const project = projectOf({ A: greeter(), B: greeter() });
    await run(project, { release: true, cargo: false });
    project.remove('.pulsar-cache');
    expect(await run(project, { release: true, mode: 'verify' })).toMatchObject({ ok: true });
    project.writeClass('A', greeter('edited'));
    project.remove(classFile('B'));
    const before = snapshotOf(project);
    const result = await run(project, { release: true, mode: 'verify' });
    expect(new Set(codesOf(result))).toEqual(new Set(['E0309']));
    expect(result.diagnostics.map(({ file }) => file)).toEqual(
      expect.arrayContaining([bytecodeFile('A'), bytecodeFile('B'), 'generated/src/classes/b/mod.rs']),
    );
    expect(snapshotOf(project)).toEqual(before);
    expect(project.exists('.pulsar-cache')).toBe(false);
  });
});

describe('the cache', () => {
  test('is a miss when damaged', async () => {
    const project = projectOf({ A: greeter() });
    await run(project);
    const manifest = project.read('.pulsar-cache/manifest');
    for (const damaged of ['', manifest.slice(0, 100), manifest.replace('"failed":false', '"failed":true ')]) {
      project.write('.pulsar-cache/manifest', damaged);
      expect(await run(project)).toMatchObject({ ok: true, compiled: ['A'], written: [] });
    }
  });

  test('answers a build with nothing to do from stamps alone, with the same result', async () => {
    const project = projectOf({ A: sloppy(), B: broken() });
    const { diagnostics } = await run(project);
    await sleep(60);
    await run(project);
    const replayed = await build(project);
    expect(replayed).toMatchObject({ ok: false, compiled: [], cached: 2, diagnostics });
    expect(replayed.timings).not.toHaveProperty('plan');
    expect(await build({ root: project.root, optimize: false })).toMatchObject({ compiled: ['A', 'B'] });
  });

  test.each(['bytecode', 'rust', 'engine', 'markdown'])(
    'plans nothing for %s after no save, or one within a class',
    async (target) => {
      const config = configOf({ plugins: ['pulsar-blueprints/plugins/markdown'], targets: [target] });
      const project = projectOf({ A: sloppy(), B: greeter() }, config);
      const settled = async () => {
        await sleep(60);
        return run(project);
      };
      await run(project);
      await settled();
      expect((await settled()).timings).not.toHaveProperty('lock');

      project.writeClass('A', `\n${sloppy().replace('1.5', '2.5')}`);
      const patched = await settled();
      expect(patched).toMatchObject({ compiled: ['A'], cached: 1 });
      expect(patched.timings).not.toHaveProperty('plan');
      const afterPatch = snapshotOf(project);
      expect(await settled()).toMatchObject({ ...NOTHING_DONE, diagnostics: patched.diagnostics });
      expect(await run(project, { force: true })).toMatchObject({ written: [], diagnostics: patched.diagnostics });
      expect(snapshotOf(project)).toEqual(afterPatch);
    },
  );

  test('holds no absolute path, and serves a copy of the project', async () => {
    const project = projectOf({ 'Tür 1': greeter() });
    await run(project);
    expect(project.read('.pulsar-cache/manifest')).not.toContain(project.root);
    const copy = new TestProject();
    cpSync(project.root, copy.path('a copy é'), { recursive: true });
    expect(await build({ root: copy.path('a copy é') })).toMatchObject({ ...NOTHING_DONE, cached: 1 });
  });

  test('is not poisoned by an edit during a build that is then undone', async () => {
    const project = projectOf({ A: greeter(), B: greeter('original') });
    let edited = false;
    const onProgress = () => {
      if (!edited) project.writeClass('B', greeter('passing'));
      edited = true;
    };
    await run(project, { onProgress });
    expect(project.read(bytecodeFile('B'))).toContain('passing');
    project.writeClass('B', greeter('original'));
    await run(project);
    expect(project.read(bytecodeFile('B'))).toContain('original');
  });
});
