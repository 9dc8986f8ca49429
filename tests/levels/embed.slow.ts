import { cpSync } from 'node:fs';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/platform/package-files.ts';
import { draw, engineProject } from '../engine/project-files.ts';
import { component, instance, level, object, role } from './level-files.ts';

const TIMEOUT = 600_000;

it('a game of its own loads a level', { timeout: TIMEOUT }, async () => {
  const door = draw('Door', (g) => g.variable('speed', 'f64', 1).node('begin_play'));
  const game = draw('Game', (g) => g.node('begin_play').next(g.node('println', { message: 'started' })));
  const placed = object(
    'Door',
    {},
    instance('Door', { variable_overrides: { speed: 2.5 } }),
    component('Mesh', { a: 1 }),
  );
  const project = engineProject([door, game], {
    'Pulsar/project.json': { game_instance: 'classes/Game.class' },
    'maps/the hall.level': level([placed], { player_start: [0, 1, 0], player_character_blueprint: role('Door') }),
  });
  cpSync(packagePath('tests/levels/game'), project.root, { recursive: true });
  expect(await project.json(['build', '--release', '--no-cargo'])).toMatchObject({ ok: true, diagnostics: [] });
  const { stdout } = await execa('cargo', ['run', '--quiet'], { cwd: project.root });
  expect(stdout.split('\n')).toEqual([
    expect.stringContaining('there is no level `maps/none.level`'),
    'Mesh {"a":1}',
    'started',
    'Some("maps/the hall.level"), speed 2.5, player at [0.0, 1.0, 0.0]',
  ]);
});
