import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { classFile, PULSAR_BIN, TestProject } from '../support/project.ts';
import { AWKWARD, awkward, counter, mistyped } from './samples.ts';

const summary = ({ changes }: { changes: { change: string; kind: string; file: string }[] }) =>
  changes.map(({ change, kind, file }) => `${change} ${kind} in ${file}`);

describe('two files', () => {
  const project = () => new TestProject({ 'a.json': counter().save(), 'b.json': counter('done').save() });

  test('as text, as JSON and as a picture', async () => {
    const files = project();
    expect(await files.run(['diff', 'a.json', 'b.json', '--out', 'out/d.svg'])).toMatchObject({
      exitCode: 0,
      stdout: 'b (b.json)\n  main graph\n    ~ literal say.message (println): "counted" -> "done"',
    });
    expect(files.read('out/d.svg')).toMatch(/counted.*done/);
    const { exitCode, changes } = await files.json(['diff', 'a.json', 'b.json', '--exit-code']);
    const at = { file: 'b.json', graph: 'main', node: 'say', nodeType: 'println', pin: 'message' };
    expect(changes).toEqual([{ change: 'changed', kind: 'literal', ...at, before: '"counted"', after: '"done"' }]);
    expect(exitCode).toBe(1);
    expect(await files.json(['diff', 'a.json', 'a.json', '--exit-code'])).toMatchObject({ exitCode: 0, changes: [] });
  });

  test('a missing, broken or foreign file is named', async () => {
    const files = project();
    files.write('cut.json', counter().save().slice(0, 200));
    files.write('list.json', '[]');
    for (const [file, exitCode] of Object.entries({ 'gone.json': 2, 'cut.json': 1, 'list.json': 1 })) {
      const result = await files.run(['diff', 'a.json', file]);
      expect(result).toMatchObject({ exitCode, stdout: '', stderr: expect.stringContaining(file) });
    }
  });

  test("a graph's text cannot drive the terminal", async () => {
    const files = project();
    files.write('b.json', awkward().save());
    const { stdout } = await files.run(['diff', 'a.json', 'b.json']);
    expect(stdout).toContain(AWKWARD.slice(0, 20));
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});

describe('with git', () => {
  function repository() {
    const library = new GraphBuilder('Shared');
    library.macro('noop', { inputs: { x: 'i64' } });
    const project = new TestProject({
      [classFile('Counter')]: counter().save(),
      [classFile('Old one')]: mistyped().save(),
      'libraries/Shared.json': library.saveLibrary(),
      'tsconfig.json': '{}',
      '.gitattributes': '*.json diff=pulsar\n',
    });
    const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
    settings.push(`diff.pulsar.command="${process.execPath}" "${PULSAR_BIN}" diff --`);
    const git = (...args: string[]) =>
      execaSync('git', [...settings.flatMap((it) => ['-c', it]), ...args], { cwd: project.root }).stdout;
    git('init');
    git('add', '.');
    git('commit', '-m', 'First');
    return { project, git };
  }

  test('a revision against the working tree: edited, new and deleted files, sidecars and libraries', async () => {
    const { project, git } = repository();
    expect((await project.run(['diff'])).stdout).toBe('No changes.');
    project.write('assets/blueprints/Counter.class/prefab.json', { components: [{ class_name: 'Light' }] });
    project.writeClass('Née', new GraphBuilder().save());
    project.remove('assets/blueprints/Old one.class');
    project.write('libraries/Shared.json', project.read('libraries/Shared.json').replaceAll('i64', 'f64'));
    project.write('tsconfig.json', '{ /* not a graph */ }');
    const all = summary(await project.json(['diff', 'HEAD']));
    expect(all.filter((line) => !/ (node|wire|pin) /.test(line))).toEqual([
      `added component in ${classFile('Counter')}`,
      `added file in ${classFile('Née')}`,
      `removed file in ${classFile('Old one')}`,
      'changed macro in libraries/Shared.json',
    ]);
    expect(summary(await new TestProject({}, project.path('libraries')).json(['diff']))).toEqual(all);
    expect(summary(await project.json(['diff', 'HEAD', 'Counter']))).toEqual(all.slice(0, 1));
    git('add', '.');
    git('commit', '-m', 'Second');
    expect(summary(await project.json(['diff', 'HEAD~1', 'HEAD']))).toEqual(all);
    expect(await project.run(['diff', 'nowhere'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('`nowhere` is not a file, a git revision or a class'),
    });
  });

  test('a rename is told from a deletion and an addition by what the graphs hold', async () => {
    const { project, git } = repository();
    const greeter = (message: string) => {
      const g = new GraphBuilder();
      g.node('begin_play').next(g.node('println', { message }));
      return g.save();
    };
    project.writeClass('Hello', greeter('hello'));
    git('add', '.');
    git('commit', '-m', 'Second');
    project.remove('assets/blueprints/Hello.class');
    project.writeClass('Goodbye', greeter('goodbye'));
    project.remove('assets/blueprints/Counter.class');
    project.writeClass('Tally', counter('done').save());
    const expected = [
      `added file in ${classFile('Goodbye')}`,
      `removed file in ${classFile('Hello')}`,
      `changed file in ${classFile('Tally')}`,
    ];
    const files = async () => summary(await project.json(['diff'])).filter((line) => line.includes(' file in '));
    expect(await files()).toEqual(expected);
    git('add', '.');
    expect(await files()).toEqual(expected);
    expect(git('diff', '--cached', '--name-status', '--find-renames')).toMatch(/^R\d+\t.*Hello.*Goodbye/m);
    expect(
      git('diff', '--cached', '--find-renames')
        .match(/(?<=^ {2})[-+~] file/gm)
        ?.sort(),
    ).toEqual(['+ file', '- file', '~ file']);
  });

  test('A..B compares two revisions, and A...B what B has changed since it left A', async () => {
    const { project, git } = repository();
    git('branch', '-M', 'trunk');
    git('switch', '-c', 'feature');
    project.writeClass('Counter', counter('done').save());
    git('commit', '-am', 'On the branch');
    git('switch', 'trunk');
    project.write('libraries/Shared.json', project.read('libraries/Shared.json').replaceAll('i64', 'f64'));
    git('commit', '-am', 'On the trunk');
    const files = async (...words: string[]) => [
      ...new Set<string>((await project.json(['diff', ...words])).changes.map(({ file }: { file: string }) => file)),
    ];
    expect(await files('trunk..feature')).toEqual([classFile('Counter'), 'libraries/Shared.json']);
    expect(await files('..feature', 'libraries')).toEqual(['libraries/Shared.json']);
    expect(await files('trunk...feature')).toEqual([classFile('Counter')]);
    expect(await files('feature...')).toEqual(['libraries/Shared.json']);
    expect(await project.run(['diff', 'trunk..nowhere'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('`nowhere`, in'),
    });
  });

  test('as a diff driver: edited, added, deleted, renamed, moved and broken files', () => {
    const { project, git } = repository();
    project.writeClass('Counter', counter('done').save());
    project.writeClass('Added', new GraphBuilder().variable('hp', 'i64', 3).save());
    project.remove('assets/blueprints/Old one.class');
    project.write('tsconfig.json', '<<<<<<< ours\n');
    git('add', '.');
    const output = git('diff', '--cached', '--no-renames');
    expect(output).toContain('~ literal say.message (println): "counted" -> "done"');
    expect(output).toContain(`+ file ${classFile('Added')}\n  + variable hp: i64 = 3`);
    expect(output).toContain(`- file ${classFile('Old one')}\n  main graph\n    - node loop: for_loop`);
    expect(output).toMatch(/tsconfig.json is compared by line[\s\S]*\+<<<<<<< ours/);

    git('commit', '-m', 'Second');
    git('mv', 'assets/blueprints/Counter.class', 'assets/blueprints/Tally.class');
    project.writeClass('Added', new GraphBuilder().variable('hp', 'i64', 3).save(0));
    expect(git('diff', 'HEAD', '--find-renames').split('\n')).toEqual([
      `${classFile('Added')}: only the layout changed`,
      `Tally (${classFile('Tally')})`,
      `  ~ file: ${classFile('Counter')} -> ${classFile('Tally')}`,
    ]);
  });
});
