import { expect, test } from 'vitest';
import { build } from '../../src/build/build.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bytecodeFile, type TestProject } from '../support/project.ts';
import { greeter, projectOf } from './classes.ts';

const run = (project: TestProject) => build({ root: project.root });

function spawner(className: string) {
  const g = new GraphBuilder('Nest');
  g.node('begin_play').next(g.node('native::world::spawn', { class: className }));
  return g.save();
}

test('a class that names another is compiled again when that one comes or goes, and only then', async () => {
  const project = projectOf({ Nest: spawner('Wasp'), Wisp: greeter() });
  const refused = { ok: false, diagnostics: [{ code: 'E0030', message: expect.stringContaining('mean `Wisp`') }] };
  expect(await run(project)).toMatchObject(refused);
  project.writeClass('Wasp', greeter());
  expect(await run(project)).toMatchObject({ ok: true, compiled: ['Nest', 'Wasp'] });
  project.writeClass('Wasp', greeter('changed'));
  project.writeClass('Moth', greeter());
  expect(await run(project)).toMatchObject({ ok: true, compiled: ['Moth', 'Wasp'] });
  project.remove('assets/blueprints/Wasp.class');
  expect(await run(project)).toMatchObject({ ...refused, compiled: ['Nest'] });
});

test('a class can be named by its id', async () => {
  const project = projectOf({ Nest: spawner('7c1e-wasp'), Wasp: greeter() });
  project.write('assets/blueprints/Wasp.class/class.json', { class_id: '7c1e-wasp' });
  expect(await run(project)).toMatchObject({ ok: true, diagnostics: [] });
  project.write('assets/blueprints/Wasp.class/class.json', { class_id: 'another' });
  expect(await run(project)).toMatchObject({ ok: false, diagnostics: [{ code: 'E0030', class: 'Nest' }] });
});

test.each([
  ['warning', [{ code: 'E0030', severity: 'warning' }]],
  ['off', []],
])('an unknown name can be lowered to %s', async (level, diagnostics) => {
  const project = projectOf({ Nest: spawner('FromTheGame') });
  project.write('pulsar.config.ts', `export default { diagnostics: { E0030: '${level}' } };`);
  expect(await run(project)).toMatchObject({ ok: true, diagnostics, written: [bytecodeFile('Nest')] });
});

test("classes that list a host function's pins in different orders all call it in the first one's", async () => {
  const player = (params: Record<string, string>) => {
    const g = new GraphBuilder();
    g.node('begin_play').next(g.host('native::sound::play', { params }, { cue: 'ding', volume: 0.5 }));
    return g.save();
  };
  const cueFirst = player({ cue: 'String', volume: 'f64' });
  const volumeFirst = player({ volume: 'f64', cue: 'String' });
  const codeOfB = async (classes: Record<string, string>) => {
    const clean = projectOf(classes);
    expect(await run(clean)).toMatchObject({ ok: true });
    return clean.read(bytecodeFile('B'));
  };
  const project = projectOf({ A: cueFirst, B: volumeFirst });
  expect(await run(project)).toMatchObject({ ok: true, diagnostics: [] });
  expect(project.read(bytecodeFile('B'))).toBe(await codeOfB({ B: cueFirst }));
  expect(await run(project)).toMatchObject({ compiled: [] });
  project.remove('assets/blueprints/A.class');
  expect(await run(project)).toMatchObject({ ok: true, compiled: ['B'] });
  expect(project.read(bytecodeFile('B'))).toBe(await codeOfB({ B: volumeFirst }));
});
