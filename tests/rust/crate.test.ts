import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { TestProject } from '../support/project.ts';
import { CASES, WORKSPACE } from './cases.ts';

const hasClippy = execaSync('cargo', ['clippy', '--version'], { reject: false }).exitCode === 0;

const RELEASE = ['build', '--release', '--no-cargo'];

function calling(draw: (g: GraphBuilder) => ReturnType<GraphBuilder['node']>) {
  const g = new GraphBuilder();
  g.node('begin_play').next(draw(g));
  return g.save();
}

const saying = (message: string) => calling((g) => g.node('println', { message }));

test.skipIf(!hasClippy)(
  'a crate that stands alone passes clippy',
  async () => {
    const project = new TestProject({ 'pulsar.config.ts': `export default { nodes: ['rules'] };` });
    cpSync(join(WORKSPACE, 'rules'), project.path('rules'), { recursive: true });
    for (const { name, text } of CASES) project.writeClass(name, text);
    expect((await project.json(RELEASE)).ok).toBe(true);
    expect(project.exists('generated/shards')).toBe(false);

    const { stderr, exitCode } = await execa('cargo', ['clippy', '--quiet', '--features', 'headless'], {
      cwd: project.path('generated'),
      reject: false,
    });
    expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
  },
  300_000,
);

test('the runtime depends only on what the nodes need, and on what that implies', async () => {
  const project = new TestProject();
  const dependencies = async () => {
    await project.json(RELEASE);
    return Object.keys(parse(project.read('generated/runtime/Cargo.toml')).dependencies as object);
  };
  project.writeClass('Plain', saying('hello'));
  expect(await dependencies()).toEqual(['pulsar-macros', 'serde_core', 'serde_json']);
  project.writeClass(
    'Dice',
    calling((g) => g.node('println', { message: g.node('random_normal') })),
  );
  expect(await dependencies()).toEqual(['pulsar-macros', 'rand', 'rand_distr', 'serde_core', 'serde_json']);
});

test('two host functions cannot share a method', async () => {
  const project = new TestProject();
  project.writeClass(
    'A',
    calling((g) => g.host('native::sound::play_once', {})),
  );
  project.writeClass(
    'B',
    calling((g) => g.host('native::SoundPlay::once', {})),
  );
  const { exitCode, diagnostics } = await project.json(RELEASE);
  expect(exitCode).toBe(1);
  expect(diagnostics).toMatchObject([
    { code: 'E0801', class: 'B', message: expect.stringContaining('sound_play_once') },
  ]);
});

describe('a sharded project', () => {
  test('rewrites one shard for a new class, and one file for an edit', async () => {
    const project = new TestProject();
    for (let i = 0; i < 100; i++) project.writeClass(`Class${i}`, saying('hello'));
    const written = async () =>
      (await project.json(RELEASE)).written.filter((file: string) => file.endsWith('.rs')).sort();
    await written();
    expect(project.list('generated/shards/*/lib.rs')).toHaveLength(16);

    project.writeClass('Class7', saying('goodbye'));
    expect(await written()).toEqual(['generated/src/classes/class7/events/logic.rs']);

    project.writeClass('Added', saying('hello'));
    const others = (await written()).filter((file: string) => !file.includes('/added/'));
    expect(others).toEqual([
      expect.stringMatching(/^generated\/shards\/\d+\/lib\.rs$/),
      'generated/src/classes/mod.rs',
    ]);
  });
});
