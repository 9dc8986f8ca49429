import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { needsEngineTarget } from '../../src/config/engine-project.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { sourceHashOf, startEngineHasher, storeKeyOf } from '../../src/targets/engine/hashes.ts';
import { bytecodeFile, classFile, type FileContent, TestProject } from '../support/project.ts';
import { loadModules } from './checker/link.ts';

await startEngineHasher();

const STORE = 'target/pulsar/scripts';
const BUILD = ['build', '--target', 'engine'];
/** Longer than the pause after which the watcher looks at the whole project. */
const QUIET_MS = 1500;
const NONE = Buffer.alloc(0);

function saying(message: string, indent = 2) {
  const g = new GraphBuilder();
  g.node('begin_play').next(g.node('println', { message }));
  return g.save(indent);
}

const idFile = (name: string) => `assets/blueprints/${name}.class/class.json`;
const filesOf = (key: string, store = STORE) =>
  ['language', 'module.json', 'source.json'].map((name) => `${store}/${key}/${name}`);
const idOf = (project: TestProject, name: string): string => JSON.parse(project.read(idFile(name))).class_id;
const codesOf = ({ diagnostics }: { diagnostics: { code: string; class: string }[] }) =>
  diagnostics.map((found) => `${found.code} ${found.class}`);

const withDoor = (more: Record<string, FileContent> = {}) =>
  new TestProject({ [classFile('Door')]: saying('open'), [idFile('Door')]: { class_id: 'door' }, ...more });

it('hashes as the engine does', () => {
  expect(sourceHashOf([NONE, NONE, NONE])).toBe('10e45c7ce2292320743df94ee4c78a2a');
  expect(sourceHashOf([Buffer.from('{}'), NONE, NONE])).toBe('fa5460d26257296b5f54c1fbdcb1dd52');
  expect(storeKeyOf('name:Door')).toBe('id-12f225a767109f098111208097ce9086');
  expect(['A-z_9', 'x'.repeat(65), '../up'].map((id) => storeKeyOf(id).length)).toEqual([5, 35, 35]);
});

describe('pulsar build --target engine', () => {
  it('writes the three files, and hashes the raw bytes', async () => {
    const graph = Buffer.from(`\ufeff// saved\r\n${saying('open')}`);
    const prefab = Buffer.from('{"components":[]}');
    const project = withDoor({ [classFile('Door')]: graph, 'assets/blueprints/Door.class/prefab.json': prefab });
    expect(await project.json(BUILD)).toMatchObject({ exitCode: 0, compiled: ['Door'] });
    expect(project.list(`${STORE}/**`)).toEqual(filesOf('door'));
    expect(project.read(`${STORE}/door/language`)).toBe('blueprint');
    expect(loadModules({ Door: project.read(`${STORE}/door/module.json`) }).Door.functions).toHaveLength(1);
    expect(JSON.parse(project.read(`${STORE}/door/source.json`))).toEqual({
      class_id: 'door',
      class_name: 'Door',
      source_dir: 'assets/blueprints/Door.class',
      language: 'blueprint',
      source_hash: sourceHashOf([graph, NONE, prefab]),
    });
    expect(project.exists(bytecodeFile('Door'))).toBe(false);
  });

  it('rewrites only what a change calls for, and restores what was altered', async () => {
    const project = withDoor();
    await project.json(BUILD);
    expect(await project.json(BUILD)).toMatchObject({ compiled: [], written: [] });
    project.writeClass('Door', saying('open', 0));
    expect(await project.json(BUILD)).toMatchObject({ compiled: [], written: [`${STORE}/door/source.json`] });
    for (const file of filesOf('door')) project.write(file, 'the editor was here');
    expect(await project.json([...BUILD, '--verify'])).toMatchObject({ exitCode: 1 });
    expect(await project.json(BUILD)).toMatchObject({ written: filesOf('door') });
    expect(await project.json([...BUILD, '--verify'])).toMatchObject({ exitCode: 0 });
  });

  it('derives a missing id from the name, keeps the other keys, and never changes an id', async () => {
    const others = '{\n  "slot_aliases": { "a": "b" },\n  "serial": 12345678901234567890\n}\n';
    const project = new TestProject({ [classFile('Door')]: saying('open'), [idFile('Door')]: others });
    const twin = new TestProject({ [classFile('Door')]: saying('other'), 'assets/blueprints/notes.json': {} });
    const before = twin.list();
    expect(await twin.json(['check', '--target', 'engine'])).toMatchObject({ exitCode: 0 });
    expect(await twin.json([...BUILD, '--verify'])).toMatchObject({ exitCode: 1 });
    expect(twin.list()).toEqual(before);

    await Promise.all([project.json(BUILD), twin.json(BUILD)]);
    const id = idOf(project, 'Door');
    expect(id).toMatch(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
    expect(twin.list('assets/**')).toEqual([...before, idFile('Door')].sort());
    expect(idOf(twin, 'Door')).toBe(id);
    expect(project.read(idFile('Door'))).toContain('"serial": 12345678901234567890');
    expect(JSON.parse(project.read(idFile('Door'))).slot_aliases).toEqual({ a: 'b' });

    project.rename('assets/blueprints/Door.class', 'assets/blueprints/Gate.class');
    project.writeClass('Door', saying('new'));
    expect(await project.json(BUILD)).toMatchObject({ exitCode: 0 });
    expect(idOf(project, 'Gate')).toBe(id);
    expect(JSON.parse(project.read(`${STORE}/${id}/module.json`)).name).toBe('Gate');
    expect(project.list(`${STORE}/**`)).toEqual([...filesOf(id), ...filesOf(idOf(project, 'Door'))].sort());
  });

  it('keeps the last good module through a broken graph, a damaged id and a copied folder', async () => {
    const project = withDoor();
    await project.json(BUILD);
    const contents = () => project.list(`${STORE}/**`).map((file) => [file, project.read(file)]);
    const good = contents();
    project.writeClass('Door', '{"main_graph":');
    expect(await project.json(BUILD)).toMatchObject({ exitCode: 1, written: [], removed: [] });

    project.writeClass('Door', saying('changed'));
    for (const damaged of ['{"class_id": "do', '{"class_id": 7}', '[]']) {
      project.write(idFile('Door'), damaged);
      expect(await project.json(BUILD)).toMatchObject({ exitCode: 1, diagnostics: [{ file: idFile('Door') }] });
      expect(project.read(idFile('Door'))).toBe(damaged);
    }
    project.write(idFile('Door'), { class_id: 'door' });
    project.write(idFile('Copy'), { class_id: 'door' });
    project.writeClass('Copy', saying('copy'));
    expect(codesOf(await project.json(BUILD))).toEqual(['E0506 Copy', 'E0506 Door']);
    expect(contents()).toEqual(good);
  });

  it("removes orphans even without the cache, and cleans, leaving the editor's files and the ids", async () => {
    const foreign = `${STORE}/typescript-class/module.json`;
    const project = withDoor({ [classFile('Bell')]: saying('ring'), [foreign]: {} });
    await project.json(BUILD);
    const bell = idOf(project, 'Bell');
    project.remove('assets/blueprints/Bell.class');
    project.write(idFile('Door'), { class_id: 'name:Door' });
    project.remove('.pulsar-cache');
    expect(await project.json(BUILD)).toMatchObject({ removed: [...filesOf(bell), ...filesOf('door')].sort() });
    expect(project.list(`${STORE}/**`)).toEqual([...filesOf(storeKeyOf('name:Door')), foreign]);
    await project.run(['clean']);
    expect(project.list()).toEqual([idFile('Door'), classFile('Door'), foreign]);
  });

  it('writes into the store of the engine project that holds the class', async () => {
    const project = new TestProject({
      'pulsar.config.ts': "export default { sources: ['*/**'], targets: ['engine'] };",
      'one/src/classes/Door/graph_save.json': saying('open'),
      'one/src/classes/Door/class.json': { class_id: 'door' },
      'two/Cargo.toml': '',
      'two/deep/Bell.class/graph_save.json': saying('ring'),
      'two/deep/Bell.class/class.json': { class_id: 'bell' },
    });
    await project.json(['build']);
    expect(project.list('**/scripts/**')).toEqual([
      ...filesOf('door', `one/${STORE}`),
      ...filesOf('bell', `two/${STORE}`),
    ]);
    expect(JSON.parse(project.read(`two/${STORE}/bell/source.json`)).source_dir).toBe('deep/Bell.class');
  });

  it('reports on the node what the engine lacks, in builds of this target only', async () => {
    const g = new GraphBuilder();
    g.node('begin_play').next(g.node('println', { message: g.node('format_iso').named('iso') }));
    const project = withDoor({ [classFile('Door')]: g.save() });
    const warning = { code: 'W0501', file: classFile('Door'), node: 'iso', line: expect.any(Number) };
    expect(await project.json(BUILD)).toMatchObject({ exitCode: 0, diagnostics: [warning] });
    expect(await project.json(BUILD)).toMatchObject({ compiled: [], diagnostics: [warning] });
    expect(await project.json(['build'])).toMatchObject({ diagnostics: [] });
  });
});

it('follows saves and ids, but not an engine that deletes bytecode and overwrites modules', async () => {
  const project = withDoor({ [classFile('Bell')]: saying('ring') });
  const watcher = project.start([...BUILD, '--target', 'bytecode', '--watch', '--format', 'json']);
  const nextBuild = async () => JSON.parse(await watcher.nextLine());
  const module = `${STORE}/door/module.json`;
  try {
    await nextBuild();
    project.writeClass('Door', saying('ajar'));
    expect(await nextBuild()).toMatchObject({
      compiled: ['Door'],
      written: expect.arrayContaining(filesOf('door').slice(1)),
    });

    project.write(idFile('Bell'), { class_id: 'bell' });
    while (!project.exists(`${STORE}/bell/source.json`)) await nextBuild();

    // Plays an engine that undoes every build at once. Only the looks that the saves above have earned may follow.
    const bytecodeFolder = 'assets/blueprints/Door.class/events/.build';
    let builds = 0;
    do {
      // In one step, since a removal file by file would race with the watcher's own write.
      if (project.exists(bytecodeFolder)) project.rename(bytecodeFolder, `.deleted/${builds}`);
      project.write(module, '{}');
      expect(++builds).toBeLessThan(8);
    } while (await Promise.race([nextBuild().catch(() => false), sleep(QUIET_MS, false)]));
  } finally {
    await watcher.stop();
  }
});

it.each<[boolean, Record<string, FileContent>]>([
  [
    false,
    { [classFile('Door')]: '{}', [bytecodeFile('Door')]: '{}', 'Cargo.toml': '[package]', 'docs/class.json': {} },
  ],
  [true, { [idFile('Door')]: { class_id: 'door' } }],
  [true, { 'src/classes/Door/events/.build/module.json': {} }],
  [true, { [`${STORE}/door/language`]: 'blueprint' }],
  [true, { 'Cargo.lock': 'name = "pulsar_script_vm"' }],
])('tells whether a repo needs the target: %s for %j', (expected, files) => {
  expect(needsEngineTarget(new TestProject(files).root)).toBe(expected);
});
