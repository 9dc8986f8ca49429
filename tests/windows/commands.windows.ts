import { cpSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { announcer, caller, codesOf, configOf, greeter, library, snapshotOf } from '../build/classes.ts';
import { bytecodeFile, classFile, TestProject } from '../support/project.ts';
import { SECOND_DRIVE, WindowsProject } from './windows-project.ts';

const ALL_TARGETS = configOf({ targets: ['bytecode', 'rust', 'engine'] });
const CLASSES = { [classFile('Porte dérobée')]: announcer(), [classFile('Key')]: greeter() };

test('a build gives the same bytes as on Linux, then has nothing to do, and clean undoes it', async () => {
  const files = { ...ALL_TARGETS, ...CLASSES };
  const [windows, linux] = [new WindowsProject(files), new TestProject(files)];
  for (const project of [windows, linux]) {
    cpSync('examples/materials', project.path('assets/materials'), { recursive: true });
    expect(await project.json(['build', '--jobs', '2'])).toMatchObject({ ok: true, diagnostics: [] });
  }
  expect(snapshotOf(windows)).toEqual(snapshotOf(linux));
  expect(await windows.json(['build'])).toMatchObject({ ok: true, compiled: [], written: [] });
  for (const project of [windows, linux]) expect(await project.run(['clean'])).toMatchObject({ exitCode: 0 });
  expect(windows.list()).toEqual(linux.list());
  expect(windows.exists('generated')).toBe(false);
});

test('outputs that git checked out with CRLF are neither stale nor foreign', async () => {
  const project = new WindowsProject({ ...ALL_TARGETS, ...CLASSES });
  await project.json(['build']);
  for (const file of project.list().filter((path) => !path.startsWith('target/'))) {
    project.write(file, project.read(file).replaceAll('\n', '\r\n'));
  }
  project.remove('.pulsar-cache');
  const verify = ['build', '--verify', '--target', 'bytecode', '--target', 'rust'];
  expect(await project.json(verify)).toMatchObject({ ok: true, diagnostics: [] });
  project.writeClass('Key', greeter('edited'));
  expect(await project.json(['build'])).toMatchObject({ ok: true, diagnostics: [] });
  expect(project.read('generated/src/classes/key/events/logic.rs')).toContain('edited');
});

test('a library may be on another drive', async () => {
  const drive = new TestProject({ 'Shared libs/Steps.json': library({ step: 'first' }) }, SECOND_DRIVE);
  const project = new WindowsProject({
    ...configOf({ libraries: ['D:\\Shared libs'], targets: ['bytecode', 'rust'] }),
    [classFile('Walker')]: caller('macro:step'),
  });
  expect(await project.json(['build'])).toMatchObject({ ok: true, diagnostics: [] });
  await using watcher = project.watch();
  await watcher.next({ ok: true, compiled: [] });
  drive.write('Shared libs/Steps.json', library({ step: 'second' }));
  await watcher.next({ ok: true, compiled: ['Walker'] });
  expect(project.read(bytecodeFile('Walker'))).toContain('second');
});

test('the watcher follows saves, new classes, and a rename by letter case alone', async () => {
  const project = new WindowsProject({ ...configOf({ targets: ['bytecode', 'rust'] }), ...CLASSES });
  await using watcher = project.watch();
  await watcher.next({ ok: true, compiled: ['Key', 'Porte dérobée'] });
  project.writeClass('Key', greeter('saved'));
  await watcher.next({ ok: true, compiled: ['Key'] });
  expect(project.read(bytecodeFile('Key'))).toContain('saved');
  project.writeClass('Chest', greeter());
  await watcher.next({ ok: true, compiled: ['Chest'] });
  project.rename('assets/blueprints/Key.class', 'assets/blueprints/KEY.class');
  await watcher.next({ ok: true, compiled: ['KEY'] });
  expect(project.exists(bytecodeFile('KEY'))).toBe(true);
  expect(project.read('generated/src/classes/key/events/logic.rs')).toContain('saved');
});

test('an output that another program holds is named, the rest are built, and the watcher tries again', async () => {
  const project = new WindowsProject(CLASSES);
  await project.json(['build']);
  const holder = project.node([
    '-e',
    "fs.openSync(process.argv[1], fs.constants.UV_FS_O_EXLOCK ?? 0x10000000); console.log('held'); setInterval(() => {}, 1000)",
    bytecodeFile('Key'),
  ]);
  await expect.poll(holder.stdout).toBe('held');
  for (const name of ['Key', 'Porte dérobée']) project.writeClass(name, greeter('edited'));
  const { ok, diagnostics } = await project.json(['build']);
  expect([ok, diagnostics]).toMatchObject([
    false,
    [{ code: 'E0313', message: expect.stringContaining('another program') }],
  ]);
  expect(project.read(bytecodeFile('Porte dérobée'))).toContain('edited');

  await using watcher = project.watch();
  await watcher.next({ ok: false });
  holder.child.kill('SIGKILL');
  await watcher.next({ ok: true });
  expect(project.read(bytecodeFile('Key'))).toContain('edited');
});

test('no output of a class has a name that Windows reserves', async () => {
  const project = new WindowsProject({ ...ALL_TARGETS, 'assets/blueprints/Aux_.class/graph_save.json': greeter() });
  expect(codesOf(await project.json(['build']))).toEqual([]);
  const names = readdirSync(project.root, { recursive: true, withFileTypes: true }).map(({ name }) => name);
  expect(names.filter((name) => /^(aux|con|nul|prn)(\.|$)/i.test(name))).toEqual([]);
});

test.each([[['build', '--release']], [['run']], [['test']]])('%j says that cargo is missing', async (args) => {
  const project = new WindowsProject();
  await project.run(['init', '--class', 'Door']);
  expect(await project.run(args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('rustup.rs') });
});

test('merge and rename edit graphs that were saved with CRLF, and keep their line ends', async () => {
  const saved = (text: string) => text.replaceAll('\n', '\r\n');
  const project = new WindowsProject({
    'base.json': saved(announcer()),
    'theirs.json': saved(announcer({ message: 'creaks' })),
    [classFile('Porte')]: saved(announcer({ type: 'f64' })),
  });
  const merge = await project.run(['merge', 'base.json', classFile('Porte').replaceAll('/', '\\'), 'theirs.json']);
  expect(merge).toMatchObject({ exitCode: 0 });
  expect(project.read(classFile('Porte'))).toBe(saved(announcer({ type: 'f64', message: 'creaks' })));
  expect(await project.run(['rename', 'Porte.opened', 'ouverte'])).toMatchObject({ exitCode: 0 });
  expect(project.read(classFile('Porte'))).toContain('ouverte');
  expect(project.read(classFile('Porte'))).not.toMatch(/[^\r]\n/);
  expect(await project.json(['build'])).toMatchObject({ ok: true, diagnostics: [] });
});

test('Nx infers the targets of a project', async () => {
  const project = new WindowsProject({
    'package.json': { name: 'studio', private: true },
    'nx.json': { plugins: ['pulsar-blueprints/plugin'] },
    'games/jeu de rôle/pulsar.config.ts': 'export default {};',
    'games/jeu de rôle/project.json': { name: 'rpg' },
    [`games/jeu de rôle/${classFile('Key')}`]: greeter(),
  });
  // Nx's own native code cannot list a folder under Wine, so the plugin is called as Nx would call it.
  const infer = `const { createNodes: [, create] } = await import('pulsar-blueprints/plugin');
    const context = { workspaceRoot: process.cwd(), nxJsonConfiguration: {} };
    console.log(JSON.stringify(await create(['games/jeu de rôle/pulsar.config.ts'], {}, context)));`;
  const { stdout, stderr } = await project.node(['--input-type=module', '-e', infer]).ended;
  expect(stdout, stderr).toMatch(/^\[/);
  const { targets } = JSON.parse(stdout)[0][1].projects['games/jeu de rôle'];
  expect(targets.build).toMatchObject({ options: { cwd: 'games/jeu de rôle' } });
  expect(JSON.stringify([targets.build.inputs, targets.build.outputs])).not.toContain('\\\\');
});
