import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { TestProject } from '../support/project.ts';

const OUTPUTS = new Set(['.pulsar-cache', 'events', 'generated', 'target', 'Cargo.lock', 'node_modules']);

/** `paths` maps each place in the project to the place in the repository that it is copied from. */
function copyOf(paths: Record<string, string>) {
  const project = new TestProject();
  for (const [to, from] of Object.entries(paths)) {
    const source = fileURLToPath(new URL(`../../${from}`, import.meta.url));
    cpSync(source, project.path(to), { recursive: true, filter: (path) => !OUTPUTS.has(basename(path)) });
  }
  return project;
}

test('the root config builds the small examples and no others', async () => {
  const project = copyOf({ examples: 'examples', 'pulsar.config.ts': 'pulsar.config.ts' });
  const { compiled, diagnostics } = await project.json(['build']);
  expect(diagnostics).toEqual([]);
  expect(compiled).toEqual(expect.arrayContaining(['Countdown', 'Door', 'Lever', 'Pickup', 'Player']));
  expect(compiled).not.toContain('Director');
});

test("the examples' scenarios pass", async () => {
  // One project, so that cargo builds one runner.
  const project = copyOf({
    '.': 'examples/siege',
    'src/classes': 'examples/blueprints',
    libraries: 'examples/libraries',
  });
  const { exitCode, tests, diagnostics } = await project.json(['test']);
  expect(diagnostics).toEqual([]);
  expect(tests.filter(({ ok }: { ok: boolean }) => !ok)).toEqual([]);
  expect([exitCode, tests.length]).toEqual([0, project.list('**/*.test.json').length]);
});

test('the example game plays the same on the VM and in release, to a win and to a loss', async () => {
  const project = copyOf({ '.': 'examples/siege' });
  const play = async (profile: string) => {
    const game = project.path(`target/${profile}/siege`);
    return { win: (await execa(game, ['3'])).stdout, loss: (await execa(game, ['1'])).stdout };
  };
  expect(await project.json(['build'])).toMatchObject({ ok: true, diagnostics: [] });
  const cargo = await execa('cargo', ['build', '--quiet', '--workspace'], { cwd: project.root });
  expect(cargo.stderr).toBe('');
  const onVm = await play('debug');
  expect(onVm.win).toMatch(/^Wave 1\nWave 2\nWave 3\n.*Won after [\d.]+ s, with walls at 20\.$/s);
  expect(onVm.loss).toMatch(/The keep is breached\nLost after [\d.]+ s, with walls at 0\.$/);

  expect(await project.json(['build', '--release'])).toMatchObject({ ok: true, diagnostics: [] });
  // The release build must not need the bytecode.
  project.remove('assets');
  expect(await play('release')).toEqual(onVm);
});
