import { describe, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { announcer, broken, caller, greeter, library, projectOf, sloppy } from '../build/classes.ts';
import { bytecodeFile, classFile, TestProject } from '../support/project.ts';

describe('build and check', () => {
  test('print one line of JSON and nothing else, and exit 1 for an error in a graph', async () => {
    const project = projectOf({ Bad: broken(), Good: greeter() });
    const { exitCode, stdout, stderr } = await project.run(['build', '--format', 'json']);
    expect({ exitCode, stderr, lines: stdout.split('\n').length }).toEqual({ exitCode: 1, stderr: '', lines: 1 });
    const diagnostic = {
      severity: 'error',
      file: classFile('Bad'),
      class: 'Bad',
      graph: 'main',
      node: 'n2',
      line: expect.any(Number),
    };
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      compiled: ['Bad', 'Good'],
      cached: 0,
      written: [bytecodeFile('Good')],
      removed: [],
      diagnostics: [diagnostic],
    });
    expect(await project.json(['check'])).toMatchObject({ exitCode: 1, diagnostics: [diagnostic] });
  });

  test('end with a one-line summary, after diagnostics that cannot drive the terminal', async () => {
    const project = projectOf({ 'A\u001b[2J': sloppy() });
    const { exitCode, stdout, stderr } = await project.run(['build']);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^Built 1 class in .*: compiled A.*, 0 cached, 1 file written, 1 warning\.$/);
    expect(stderr).toMatch(/graph_save\.json:\d+:\d+/);
    expect(stdout + stderr).not.toContain('\u001b');
    expect((await project.run(['build', '--force', '--timings'])).stdout).toMatch(/^compile +[\d.]+ ms$/m);
  });

  test('fail on warnings when told to, and speak to CI systems in paths from the repository', async () => {
    const project = new TestProject({ '.git/HEAD': '', [`game/${classFile('A')}`]: sloppy() });
    const github = await project.run(['--root', 'game', 'check', '--deny-warnings', '--format', 'github']);
    expect(github).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining(`::error file=game/${classFile('A')},line=`),
    });
    const sarif = await project.run(['build', '--root=game', '--format=sarif']);
    expect(sarif.exitCode).toBe(0);
    expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject([{ level: 'warning' }]);
  });

  test('find the project from a folder inside it, or from its config', async () => {
    const project = projectOf({ A: greeter() }, { 'tools/other.ts': "export default { sources: ['../assets'] };" });
    const inside = new TestProject({}, project.path('assets/blueprints/A.class'));
    expect(await inside.json(['build'])).toMatchObject({ written: [bytecodeFile('A')] });
    expect(await project.json(['check', '--config', 'tools/other.ts'])).toMatchObject({ compiled: ['A'] });
  });
});

describe('wrong usage', () => {
  test.each([
    [['biuld'], 'Did you mean build?'],
    [[], 'Name a command'],
    [['build', '--relase'], 'relase'],
    [['build', 'Door'], 'Door'],
    [['build', '--target', 'wasm'], 'one of bytecode, rust'],
    [['build', '--jobs', '0'], '--jobs'],
    [['build', '--root'], '--root needs a value'],
    [['build', '--root', 'nowhere'], 'nowhere'],
    [['explain'], 'pulsar explain --help'],
  ])('%j exits 2', async (args, message) => {
    expect(await new TestProject().run(args)).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('a config that throws exits 2 with its place and no stack trace', async () => {
    const project = new TestProject({ 'pulsar.config.ts': "throw new Error('no licence');" });
    const { exitCode, stdout, stderr } = await project.run(['build', '--format', 'json']);
    expect(exitCode).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, diagnostics: [{ code: 'E0301' }] });
    expect(stderr).toContain('pulsar.config.ts:1');
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

test('help gives examples, and completion knows commands and flags', async () => {
  const project = new TestProject();
  expect(await project.run(['build', '--help'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('pulsar build --watch'),
  });
  expect((await project.run(['completion'])).stdout).toContain('--get-yargs-completions');
  expect((await project.run(['--get-yargs-completions', 'pulsar', ''])).stdout).toMatch(/^check/m);
  expect((await project.run(['--get-yargs-completions', 'pulsar', 'build', '--'])).stdout).toContain('--deny-warnings');
});

test('explain knows built-in nodes and events', async () => {
  const g = new GraphBuilder('Keys');
  g.listen('KeyDown', { key: 'i64' }).next(g.node('native::wait::event', { name: 'Damage' }), g.node('println'));
  const project = projectOf({ Keys: g.save() });
  await project.run(['build']);
  expect(await project.run(['explain', 'Keys'])).toMatchObject({
    exitCode: 0,
    stdout: expect.not.stringContaining('not exist'),
  });
  expect((await project.run(['explain', 'println'])).stdout).toMatch(/^println\(message/);
  expect((await project.run(['explain', 'Damage'])).stdout).toMatch(/^Damage\(target: Entity, .*`self` scope/);
});

test('explain says why a class was compiled, what it uses and who uses it, or what a code means', async () => {
  const classes = { Door: announcer(), Guard: announcer({ hears: ['Door'] }), Walker: caller('macro:step') };
  const project = projectOf(classes, { 'libraries/steps.json': library({ step: 'one' }) });
  await project.run(['build']);
  project.write('libraries/steps.json', library({ step: 'two' }));
  await project.run(['build']);
  const { stdout } = await project.run(['explain', 'Walker']);
  expect(stdout).toContain('because the macro `step` changed');
  expect(stdout).toContain('the macro step, in libraries/steps.json');
  expect(await project.json(['explain', 'Door'])).toMatchObject({
    dependents: [{ class: 'Guard', events: ['Door.opened'] }],
  });
  expect(await project.run(['explain', 'Dor'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('`Door`?'),
  });
  expect((await project.run(['explain', 'E0305'])).stdout).toMatch(/^E0305: Two classes.*What to do: Rename/s);
});

test('clean removes our outputs and the cache, and nothing else', async () => {
  const project = projectOf(
    { A: greeter() },
    { 'assets/blueprints/Lone.json': greeter(), 'assets/blueprints/A.class/events/notes.txt': 'mine' },
  );
  const before = project.list();
  await project.run(['build', '--release', '--no-cargo']);
  project.write('generated/src/mine.rs', '');
  expect((await project.json(['clean'])).removed).toContain(bytecodeFile('A'));
  expect(project.list()).toEqual([...before, 'generated/src/mine.rs']);
  expect(project.exists('.pulsar-cache')).toBe(false);
});
