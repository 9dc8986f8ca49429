import { expect, it } from 'vitest';
import { TestProject } from '../support/project.ts';
import { copyShared, hasShared } from '../support/shared.ts';
import { component, level, object } from './level-files.ts';

/** Rapier is compiled for this file unless another has left it in the shared cache. */
const TIMEOUT = 1_800_000;

const FLOOR = level(
  [
    object(
      'Floor',
      { transform: { position: [0, -0.5, 0] } },
      component('ColliderComponent', { half_extents: [50, 0.5, 50] }),
    ),
  ],
  {
    player_start: [0, 1, 0],
    player_character_blueprint: 'plugins/Gameplay/classes/PlayerCharacter.class/graph_save.json',
  },
);

/** Half the capsule's height, and its skin. */
const STANDING = 0.92;
const at = (height: number, z: number) => ({ expect: { 'player.Transform.position': [0, height, z] } });
const hold = (keys: Record<string, number>, frames: number) => [{ input: keys }, { frames }];
const grounded = (value: boolean) => ({ expect: { 'player.CharacterControllerComponent.grounded': value } });

/** A handler's writes move the character in the next frame, so each second of walking takes 61. */
const SCENARIOS = {
  stands: [{ frames: 300 }, at(STANDING, 0), grounded(true)],
  walks: [
    ...hold({ 'Keyboard.KeyW': 1 }, 61),
    at(STANDING, -4),
    ...hold({ 'Keyboard.KeyW': 0 }, 60),
    at(STANDING, -4.067),
  ],
  sprints: [...hold({ 'Keyboard.KeyW': 1, 'Keyboard.ShiftLeft': 1 }, 61), at(STANDING, -7)],
  jumps: [
    ...hold({ 'Keyboard.Space': 1 }, 31),
    at(STANDING + 1.23, 0),
    grounded(false),
    { frames: 35 },
    at(STANDING, 0),
  ],
};

it.skipIf(!hasShared)(
  "the engine's own character stands, walks, sprints and jumps, on both back ends",
  async () => {
    const project = new TestProject();
    copyShared('corpus/projects/player-character', project.root);
    project.write('scenes/default.level', FLOOR);
    // With all three systems, the runtime is the one that the other slow tests compile.
    project.write('pulsar.config.ts', "export default { systems: ['input', 'physics', 'audio'] };");
    for (const [name, steps] of Object.entries(SCENARIOS)) {
      const scenario = {
        level: 'scenes/default.level',
        dt: 1 / 60,
        tolerance: 0.02,
        steps: [{ frames: 30 }, ...steps],
      };
      project.write(`${name}.test.json`, scenario);
    }
    const { tests, diagnostics } = await project.json(['test', '--backend', 'both']);
    expect(diagnostics).toEqual([]);
    expect(tests).toEqual(new Array(8).fill(expect.objectContaining({ failures: [] })));
  },
  TIMEOUT,
);
