import { beforeAll, expect, test } from 'vitest';
import type { Profile } from '../../src/run/profile/profile.ts';
import { classFile, TestProject } from '../support/project.ts';
import { smith } from './smith.ts';

const FRAMES = 300;
let project: TestProject;

beforeAll(() => {
  project = new TestProject({ [classFile('Smith')]: smith().save() });
});

test.each(['vm', 'native'])('finds the hot node and counts its calls: %s', { timeout: 600_000 }, async (backend) => {
  const result = await project.json(['run', '--profile', '--frames', `${FRAMES}`, '--backend', backend]);
  expect(result).toMatchObject({ diagnostics: [], ok: true, variables: { Smith: { ticks: FRAMES } } });
  expect(result.variables.Smith.bar).toMatch(/^c{10000}$/);
  const { frames, ms, nodes, handlers, classes, slowestFrames }: Profile = result.profile;
  const node = (id: string) => nodes.find((it) => it.node === id)!;
  expect(frames).toBe(FRAMES);
  expect(nodes[0]).toMatchObject({ node: 'hot', calls: 4 * FRAMES, through: [{ node: 'strike' }] });
  expect(node('hot').self).toBeGreaterThan(0.6 * ms);
  expect(['count', 'send', 'loop'].map((id) => node(id).calls)).toEqual([FRAMES, FRAMES, FRAMES]);
  for (const outer of ['strike', 'loop', 'send']) {
    expect(node(outer).total).toBeGreaterThanOrEqual(0.999 * node('hot').self);
    expect(node(outer).self).toBeLessThan(0.2 * ms);
  }
  expect(handlers[0]).toMatchObject({ handler: expect.stringContaining('forge'), calls: FRAMES });
  expect(classes.map((it) => it.class)).toEqual(['Smith']);
  expect(slowestFrames).toHaveLength(5);

  const { shared, profiles } = JSON.parse(project.read(result.profile.speedscope));
  const { samples, weights } = profiles[0];
  const heaviest: number[] = samples[weights.indexOf(Math.max(...weights))];
  expect(shared.frames[heaviest.at(-1)!].name).toContain('string_replace');
  expect(weights.reduce((sum: number, weight: number) => sum + weight)).toBeCloseTo(ms);
});

test('prints the tables, and says when there are too few samples', { timeout: 600_000 }, async () => {
  const { stdout } = await project.run(['run', '--profile', '--frames', '0']);
  expect(stdout).toMatch(/too few to trust.*Class.*Handler.*Node.*pulsar graph --profile/s);
});

test('refuses a file that is no profile, and a profile of a traced run', async () => {
  expect((await project.run(['graph', '--profile', project.path(classFile('Smith'))])).stderr).toContain(
    'is not a profile',
  );
  expect((await project.run(['run', '--profile', '--trace'])).stderr).toContain('cannot be used with');
});
