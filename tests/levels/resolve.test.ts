import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { composePoses, IDENTITY, type Triple } from '../../src/assets/levels/poses.ts';
import { build } from '../../src/build/build.ts';
import { loadConfig } from '../../src/config/config.ts';
import { startupLevelOf } from '../../src/run/project-levels.ts';
import { draw, engineProject, graphFile, prefabFile } from '../engine/project-files.ts';
import type { FileContent, TestProject } from '../support/project.ts';
import { component, instance, level, object, role } from './level-files.ts';

const LEVEL = 'maps/main.level';
const RESOLVED = `generated/levels/${LEVEL}/level.json`;
const [NEAR, FAR] = ['5b0e3c1a-7d42-4f6b-9a10-2c8e6d4f7b35', '5b0e3c1a-7d42-4f6b-9a10-2c8e6d4f7b36'];

const door = (speed = 'speed') =>
  draw('Door', (g) => {
    g.variable(speed, 'f32', 1).variable('key', 'i64').variable('twin', 'Entity').variable('way', 'Vec3');
    g.node('begin_play');
  });

function withLevel(content: FileContent, files: Record<string, FileContent> = {}) {
  return engineProject([door()], {
    'pulsar.config.ts': "export default { targets: ['rust'], systems: ['input', 'physics', 'audio'] };",
    'classes/Door.class/prefab.json': prefabFile(
      ['ColliderComponent', NEAR, { radius: 1 }],
      ['ColliderComponent', FAR, { radius: 2, is_trigger: true }],
    ),
    [LEVEL]: content,
    ...files,
  });
}

async function resolved(project: TestProject) {
  expect((await build({ root: project.root })).diagnostics).toEqual([]);
  return JSON.parse(project.read(RESOLVED));
}

async function faults(project: TestProject) {
  const { diagnostics } = await build({ root: project.root, mode: 'check' });
  const lines = project.read(LEVEL).split('\n');
  return diagnostics.map(({ code, line = 0 }) => `${code} ${lines[line - 1]?.trim().replace(/,$/, '')}`);
}

describe('a level', () => {
  it('is resolved to classes, values and components', async () => {
    const overrides = {
      variable_overrides: { speed: 2, key: 'BIG', twin: 'second', way: [0, 1, 0] },
      component_overrides: { old: { __removed: true }, [FAR]: { radius: 3 } },
    };
    const saved = level(
      [
        object('first', {}, instance('Renamed', { class: 'door-id', ...overrides }), component('Mesh', { file: 'a' })),
        object('second', { parent: 'first' }, component('RigidBodyComponent', { mass: 1 })),
      ],
      { game_mode_blueprint: role('Door').replaceAll('/', '\\'), gravity: [0, -1, 0] },
      { components: { second: [component('ColliderComponent', { shape: 'Sphere' })] } },
    );
    const text = `\ufeff${JSON.stringify(saved, null, 1).replace('"BIG"', '9007199254740993').replaceAll('\n', '\r\n')}`;
    const project = withLevel(text);
    project.write('classes/Door.class/class.json', { class_id: 'door-id', slot_aliases: { old: NEAR } });
    expect(await resolved(project)).toEqual({
      game_mode: 'Door',
      gravity: [0, -1, 0],
      objects: [
        {
          id: 'first',
          name: 'first',
          class: 'Door',
          variables: [
            ['key', expect.any(Number)],
            ['speed', { float: '2' }],
            ['way', ['0', '1', '0'].map((float) => ({ float }))],
          ],
          references: [['twin', 1]],
          prefab: [{ ColliderComponent: { enabled: false } }, { ColliderComponent: { radius: 3, is_trigger: true } }],
          for_host: [['Mesh', '{"file":"a"}']],
        },
        { id: 'second', name: 'second', parent: 0, components: [{ ColliderComponent: { shape: 'Sphere' } }] },
      ],
    });
    expect(project.read(RESOLVED)).toContain('["key",9007199254740993]');
  });

  it('has poses relative to the parent from version 2.2 on', async () => {
    const pose = { position: [1, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2] };
    const child = async (version: unknown, placed: object) => {
      const objects = [object('a', placed), object('b', { ...placed, parent: 'a' })];
      return (await resolved(withLevel(level(objects, {}, { version })))).objects[1];
    };
    const composed = { position: [1, 0, -2], rotation: [0, 180, 0], scale: [4, 4, 4] };
    expect(await child('2.2', { transform: pose })).toMatchObject(composed);
    expect(await child('2.1', { transform: pose })).toMatchObject(pose);
    expect(await child(1, pose)).toMatchObject(pose);
  });

  it('turns a point through two parents as it does through their sum', () => {
    const angle = fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(-90, 0, 90));
    const turned = fc.tuple(angle, angle, angle).map((rotation: Triple) => ({ ...IDENTITY, rotation }));
    const point = { ...IDENTITY, position: [1, 2, 3] as const };
    const agree = fc.property(turned, turned, (outer, inner) => {
      const stepwise = composePoses(outer, composePoses(inner, point)).position;
      const atOnce = composePoses(composePoses(outer, inner), point).position;
      expect(atOnce).toEqual(stepwise.map((part) => expect.closeTo(part, 4)));
    });
    return fc.assert(agree, { seed: 1, numRuns: 500 });
  });

  it('has each fault reported at its line', async () => {
    const overrides = { variable_overrides: { sped: 1, key: 'x', twin: 'nobody' }, component_overrides: { gone: {} } };
    const objects = [
      object('a', { parent: 'b' }, instance('Dor')),
      object('b', {}, instance('Door', overrides), component('RigidBodyComponent', { mass: 'heavy' })),
      object('b', { transform: { scale: [1] } }),
    ];
    const project = withLevel(level(objects, { game_state_blueprint: role('Gone') }));
    expect((await faults(project)).sort()).toEqual([
      'E0007 "key": "x"',
      'E0108 "mass": "heavy"',
      'E0108 "scale": [',
      'E0111 "id": "b"',
      'E0520 "class_name": "Dor"',
      `E0520 "game_state_blueprint": "${role('Gone')}"`,
      'E0521 "sped": 1',
      'E0522 "parent": "b"',
      'E0522 "twin": "nobody"',
      'W0520 "gone": {}',
    ]);
  });

  it('may name the classes that only the engine has', async () => {
    const objects = [object('a', {}, instance('Typed')), object('b', {}, instance('PlayerCharacter'))];
    const settings = { game_mode_blueprint: 'plugins/Modes/classes/Race.class/graph_save.json' };
    const project = withLevel(level(objects, settings), { 'scripts/Typed.class/class.ts': '' });
    expect(await faults(project)).toEqual([]);
    project.remove('scripts');
    expect(await faults(project)).toEqual(['E0520 "class_name": "Typed"']);
  });

  it('follows its classes, its sounds and the config, and its output goes with it', async () => {
    const speaker = component('AudioSourceComponent', { sound_asset: 'hum.wav' });
    const placed = instance('Door', {
      variable_overrides: { speed: 2 },
      component_overrides: { [FAR]: { height: 1 } },
    });
    const project = withLevel(level([object('a', {}, placed, speaker)]), { 'hum.wav': '' });
    await resolved(project);
    expect(await build({ root: project.root })).toMatchObject({ compiled: [], cached: 1, written: [] });

    project.write(graphFile('Door'), door('pace').save());
    expect(await faults(project)).toEqual(['E0521 "speed": 2']);
    project.write(graphFile('Door'), door().save());
    project.write('classes/Door.class/prefab.json', prefabFile(['ColliderComponent', FAR, { radius: 5 }]));
    expect((await resolved(project)).objects[0].prefab).toEqual([{ ColliderComponent: { radius: 5, height: 1 } }]);
    project.remove('hum.wav');
    expect(await faults(project)).toEqual([expect.stringContaining('"sound_asset": "hum.wav"')]);
    project.write('pulsar.config.ts', "export default { targets: ['rust'] };");
    expect((await resolved(project)).objects[0].for_host).toHaveLength(1);

    project.remove(LEVEL);
    expect((await build({ root: project.root })).removed).toContain(RESOLVED);
    expect(project.read('generated/src/levels.rs')).not.toContain(LEVEL);
  });
});

it('the startup level is the first that the engine would take', async () => {
  const project = engineProject([door()], { 'scenes/default.level': {}, 'maps/a.level': {} });
  const startup = async () => startupLevelOf(await loadConfig({ root: project.root }));
  expect(await startup()).toBe('scenes/default.level');
  project.write('.pulsar/project/project.toml', 'default_map = "maps/a.level"');
  expect(await startup()).toBe('maps/a.level');
  project.write('Pulsar/project.json', { startup_level: 'maps\\b.level' });
  expect(await startup()).toBe('maps/b.level');
  project.write('Pulsar/project.json', { startup_level: '' });
  await expect(startup()).rejects.toThrow('starts with no level');
});

it('init turns on the systems that prefabs and levels use', async () => {
  const project = engineProject([door()], {
    'classes/Door.class/prefab.json': prefabFile(['PlayerInputComponent', NEAR], ['CameraComponent', FAR]),
    [LEVEL]: level([object('floor', {}, component('ColliderComponent'))]),
  });
  await project.run(['init']);
  expect(project.read('pulsar.config.ts')).toContain("systems: ['input', 'physics'],");
});
