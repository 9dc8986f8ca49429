import { cpSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/package-files.ts';
import { GEM_SOUND, testClasses, vaultWith } from './classes.ts';

/** Rapier is compiled once for this file, on a machine that may be busy. */
const TIMEOUT = 1_800_000;

/** The runner's profile, so that cargo's output can be shared with it. */
const AS_RUNNER = [
  ...['inherits="release"', 'opt-level=1', 'lto="off"', 'codegen-units=16', 'debug=false', 'incremental=false'].map(
    (setting) => `--config=profile.headless.${setting}`,
  ),
  ...['--profile=headless', '--target=host-tuple', '--quiet'],
];

const floor = { class: 'Floor', position: [0, -0.5, 0] };
const player = { class: 'Player', position: [0, 1, 0] };
const at = (name: string, position: number[]) => ({ expect: { [`${name}.Transform.position`]: position } });

const SCENARIOS = {
  'every node runs': {
    spawn: { all: 'Everything' },
    steps: [{ frames: 3 }, { logged: ['Called them all.'] }],
  },
  'a key that is down from the start is heard': {
    spawn: { floor, player },
    steps: [{ input: { 'Keyboard.KeyW': true } }, { frames: 61 }, at('player', [0, 0.92, -4])],
  },
  'properties are read and written': {
    spawn: { floor, player },
    steps: [
      { set: { 'player.CharacterComponent.walk_speed': 2, 'player.PlayerInputComponent.priority': 3 } },
      { input: { 'Gamepad.LeftStick': [1, 0] } },
      { frames: 61 },
      at('player', [2, 0.92, 0]),
      { expect: { 'player.CharacterControllerComponent.grounded': true, 'floor.ColliderComponent.shape': 'Box' } },
      {
        expect: { 'player.CharacterControllerComponent.radius': 0.35, 'player.PlayerInputComponent.priority': 3 },
        tolerance: 0,
      },
    ],
  },
  'each body hears its own collisions, as an object and by its component': {
    spawn: { floor, low: { class: 'Ball', position: [0, 2, 0] }, high: { class: 'Ball', position: [5, 50, 0] } },
    steps: [
      { frames: 120 },
      { expect: { 'low.own': 1, 'low.heard': 1, 'low.height': 0.5, 'high.own': 0, 'high.heard': 0 } },
    ],
  },
  'a body can be kicked as it is spawned': {
    spawn: { floor, cannon: 'Cannon', target: { class: 'Ball', position: [2.5, 0.5, 0] } },
    steps: [
      { input: { 'Mouse.Left': 1 } },
      { frames: 20 },
      { playing: { [GEM_SOUND]: 0.25 } },
      { loudness: [0.125, 0.125] },
      { frames: 15 },
      { playing: [] },
      { expect: { 'cannon.shots': 1, 'target.own': 2 } },
    ],
  },
  'a save holds keys, motion and sounds': {
    spawn: { floor, player, cannon: { class: 'Cannon', position: [9, 0, 0] } },
    steps: [
      { input: { 'Keyboard.KeyW': 1, 'Mouse.Left': 1 } },
      { frames: 16 },
      { save: 'running' },
      { input: { 'Keyboard.KeyW': 0, 'Mouse.Left': 0 } },
      { frames: 100 },
      { playing: [] },
      { restore: 'running' },
      { playing: [GEM_SOUND] },
      { frames: 45 },
      at('player', [0, 0.92, -4]),
      { expect: { 'cannon.shots': 1 } },
    ],
  },
  'a stub beats a system': {
    spawn: { floor, cannon: 'Cannon', ball: { class: 'Ball', position: [9, 5, 0] } },
    stubs: { 'native::audio::play_at': { returns: 7 } },
    steps: [
      { input: { 'Mouse.Left': 1 } },
      { frames: 2 },
      { called: [['native::audio::play_at', GEM_SOUND, [0, 0, -4]]] },
      { playing: [] },
      { stubs: { 'native::physics::raycast': { returns: [true, null, [0, 0, 0], [0, 1, 0], 42] } } },
      { frames: 1 },
      { expect: { 'ball.height': 42 } },
    ],
  },
};

const scenarioFiles = Object.entries(SCENARIOS).map(([name, scenario]) => [
  `assets/blueprints/${name}.test.json`,
  { dt: 1 / 60, tolerance: 0.01, ...scenario },
]);
const project = vaultWith({ ...testClasses(), ...Object.fromEntries(scenarioFiles) });

test("the example game's scenarios and those above pass on both back ends", { timeout: TIMEOUT }, async () => {
  const { tests, diagnostics } = await project.json(['test', '--backend', 'both']);
  expect(diagnostics).toEqual([]);
  expect(tests.filter(({ ok }) => !ok)).toEqual([]);
  expect(tests).toHaveLength(2 * project.list('**/*.test.json').length);
});

test('a game of its own plays the same on both back ends', { timeout: TIMEOUT }, async () => {
  const game = vaultWith();
  cpSync(packagePath('tests/systems/game'), game.root, { recursive: true });
  expect(await game.json(['build', '--release', '--no-cargo'])).toMatchObject({ ok: true, diagnostics: [] });
  for (const features of ['', 'vm']) {
    const { stdout, stderr } = await execa('cargo', ['run', ...AS_RUNNER, `--features=${features}`], {
      cwd: game.root,
    });
    expect([stdout, stderr]).toEqual(['y 0.92, z -4.00, gem false, peak 0.5', '[INFO] You win!']);
  }
});

test("the systems' Rust unit tests pass", { timeout: TIMEOUT }, async () => {
  const args = ['test', ...AS_RUNNER, '--lib', '--features=input,gamepad,physics,audio,headless', 'systems::'];
  const { exitCode, all } = await execa('cargo', args, { cwd: packagePath('runtime'), all: true, reject: false });
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/test result: ok\. [1-9]\d+ passed/);
});
