import { expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { classFile, TestProject } from '../support/project.ts';

function project() {
  const g = new GraphBuilder('Sum').variable('total', 'i64');
  g.node('begin_play').next(g.set('total', g.node('add', { a: 40, b: 2 })).named('keep'));
  return new TestProject({ [classFile('Sum')]: g.save() });
}

test.each([
  [[], /\$total = 42 +; keep/],
  [['--after', 'lower'], /\$total = add\(40, 2\)/],
  [['--no-optimize'], /\$total = add\(40, 2\)/],
  [['--emit', 'bytecode'], /InitBytes 42 -> \$total/],
  [['--emit', 'rust'], /total = 42;/],
])('inspect %j', async (flags, shown) => {
  const game = project();
  expect(await game.run(['inspect', 'Sum', ...flags])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(shown),
  });
  expect(game.list()).toEqual([classFile('Sum')]);
});

test('inspect names the passes when asked for one that does not exist', async () => {
  const { exitCode, stderr } = await project().run(['inspect', 'Sum', '--after', 'folding']);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('fold-constants');
});
