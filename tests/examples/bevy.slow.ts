import { cpSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/platform/package-files.ts';
import { TestProject } from '../support/project.ts';

const project = new TestProject();
const TURRET = 'assets/blueprints/Turret.class/graph_save.json';

const cargo = (...args: string[]) =>
  execa('cargo', args, { cwd: project.root, env: { CARGO_PROFILE_DEV_DEBUG: 'false' }, all: true });

beforeAll(async () => {
  const filter = (path: string) => !/[\\/](target|generated|\.pulsar-cache)$/.test(path);
  cpSync(packagePath('examples/bevy'), project.root, { recursive: true, filter });
  expect(await project.json(['build'])).toMatchObject({ ok: true, diagnostics: [] });
});

test.each([[[]], [['--no-default-features']]])("the Bevy example's tests pass, with %j", async (features) => {
  const { all } = await cargo('test', ...features);
  expect(all).toContain('4 passed');
  expect(all).not.toContain('warning');
});

test('a running Bevy game takes up an edit, and its turret goes on waiting', async () => {
  // This game plays one frame for each line of its input.
  const byLines = 'std::io::stdin().lines().for_each(|_| { app.update(); println!("frame"); });';
  project.write('src/main.rs', project.read('src/main.rs').replace(/\(0\.\.120\).*/, byLines));
  await cargo('build');
  const game = execa(project.path('target/debug/turrets'), { buffer: false });
  const lines = createInterface(game.stdout)[Symbol.asyncIterator]();
  const play = async (frames: number) => {
    game.stdin.write('\n'.repeat(frames));
    const printed: string[] = [];
    for (let left = frames; left > 0; ) {
      const { value, done } = await lines.next();
      if (done || value === 'frame') left--;
      else printed.push(value);
    }
    return printed;
  };
  expect(await play(3)).toEqual(['Bang']);
  project.write(TURRET, project.read(TURRET).replace('Bang', 'Boom'));
  await project.json(['build']);
  expect(await play(60)).toEqual(['Boom', 'Boom']);
  game.stdin.end();
  await game;
});
