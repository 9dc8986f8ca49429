import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { componentsOf } from '../../src/assets/components.ts';
import { readInputAsset } from '../../src/assets/read-system-asset.ts';
import { resolveAssets } from '../../src/assets/resolve-assets.ts';
import { SYSTEM_NAMES } from '../../src/nodes/library/systems.ts';
import { packagePath } from '../../src/platform/package-files.ts';
import { TestProject } from '../support/project.ts';
import { hasShared, listShared, readShared } from '../support/shared.ts';
import { classFiles, GEM_SOUND, prefab, prefabFile, testClasses, vaultWith } from './classes.ts';

const configWith = (...systems: string[]) => `export default ${JSON.stringify({ systems })};`;
const summary = ({ diagnostics }) =>
  diagnostics.map(({ code, file, line, message }) => `${code} ${file}:${line} ${message}`);
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

function resolve(files: Record<string, object | string>) {
  const assets = Object.entries(files).map(([path, content]) =>
    readInputAsset(typeof content === 'string' ? content : JSON.stringify(content, null, 2), path),
  );
  const resolved = resolveAssets(assets, [], ['input']);
  return { ...resolved, mappings: JSON.parse(resolved.text).mappings };
}

const mapOf = (...entries: object[]) => ({ categories: [{ entries }] });
const entry = (id: string, more = {}) => ({ key: 'Keyboard.KeyW', action: { id }, ...more });

describe('input maps', () => {
  test('fill in defaults, and run a chord before what needs it', () => {
    const chord = (id: string) => ({ triggers: [{ type: 'chorded', action: { id } }] });
    const { mappings, diagnostics } = resolve({
      'a.inputaction': { id: 'A', actuation_threshold: 7, triggers: [{ type: 'hold' }] },
      'b.inputaction': { id: 'b', ...chord('c') },
      'c.inputaction': { id: 'c', ...chord('b') },
      'd.inputaction': { id: 'd' },
      'm.inputmap': mapOf(entry('d', { enabled: false }), entry('a', chord('B')), entry('d'), entry('c'), entry('b')),
    });
    expect(diagnostics).toEqual([]);
    expect(mappings[0].actions.map(({ name }) => name)).toEqual(['C', 'B', 'A', 'D']);
    expect(mappings[0].actions[2]).toMatchObject({
      actuation_threshold: 1,
      triggers: [{ type: 'hold', seconds: 0.5, once: false }],
      entries: [{ chords: ['b'], triggers: [] }],
    });
  });

  test('skip what they cannot read, and say where it is', () => {
    const modifiers = [{ type: 'negat' }, { type: 'scale', x: 'big' }, 3, { type: 'clamp' }];
    const resolved = resolve({
      'a.inputaction': { id: 'a' },
      'm.inputmap': mapOf(entry('a', { key: 'Keyboard.Spaec' }), entry('gone'), entry('a', { modifiers })),
    });
    expect(summary(resolved)).toEqual([
      'W0901 m.inputmap:6 This entry is skipped. There is no key `Keyboard.Spaec`. Did you mean `Keyboard.Space`?',
      'W0901 m.inputmap:23 This modifier is skipped. There is no type `negat`. Did you mean `negate`?',
      'W0901 m.inputmap:26 This modifier is skipped. Its `x` must be a number.',
      'W0901 m.inputmap:30 This modifier is skipped. It has no `type`.',
      'W0901 m.inputmap:13 This entry is skipped. No input action has the id `gone`.',
    ]);
    expect(resolved.mappings[0].actions[0].entries).toMatchObject([{ modifiers: [{ type: 'clamp' }] }]);
  });

  test('are the same with a BOM and CRLF', () => {
    const files = { 'a.inputaction': { id: 'a' }, 'm.inputmap': mapOf(entry('a')) };
    const messy = Object.entries(files).map(([path, it]) => [
      path,
      `\uFEFF${JSON.stringify(it, null, 2).replaceAll('\n', '\r\n')}`,
    ]);
    expect(resolve(Object.fromEntries(messy))).toEqual(resolve(files));
  });

  test.skipIf(!hasShared)("that are built in are the engine's own", () => {
    const folder = 'corpus/projects/player-character';
    const paths = ['.inputaction', '.inputmap'].flatMap((suffix) => listShared(folder, suffix));
    const files = paths.map((it) => [it.slice(folder.length + 1), readShared(it)]);
    expect(files).toHaveLength(5);
    expect(resolve({}).mappings).toEqual(resolve(Object.fromEntries(files)).mappings);
  });
});

test("the components' keys are those that the runtime has", () => {
  const source = ['input/layer.rs', 'physics/data.rs', 'audio/emitter.rs']
    .map((file) => readFileSync(packagePath(`runtime/core/src/systems/${file}`), 'utf8'))
    .join('');
  const structs = {
    RigidBody: 'Body',
    CharacterController: 'Controller',
    AudioSource: 'Sound',
    AmbientSound: 'Sound',
    SoundEffect: 'Sound',
  };
  for (const [name, { properties }] of componentsOf(SYSTEM_NAMES)) {
    const short = name.replace('Component', '');
    const body = new RegExp(`^(?:pub struct | {4})${structs[short] ?? short} \\{([^}]*)\\}`, 'm').exec(source)?.[1];
    expect(body?.match(/(?<=^ +(?:pub )?)\w+(?=:)/gm)?.sort(), name).toEqual(Object.keys(properties).sort());
  }
});

describe('a build', () => {
  test('reports bad component data at its line, for the systems that are on', async () => {
    const components = {
      RigidBodyComponent: { mass: -1, body_type: 'dynamic', gravity_scal: 2 },
      ColliderComponent: { shape: 'ConvexHull', center: [0, 0] },
      SoundEffectComponent: { sound_asset: 'assets\\sounds\\Gem.wav' },
      PlayerInputComponent: { mapping: 'assets/input/control.inputmap' },
      LightComponent: { mass: -1 },
    };
    const project = vaultWith(classFiles('Bad', components));
    const { ok, diagnostics } = await project.json(['check']);
    expect([ok, ...new Set(diagnostics.map(({ file }) => file))]).toEqual([false, prefabFile('Bad')]);
    expect(
      diagnostics.map(({ line, code, severity }) => `${line} ${severity === 'error' ? severity : code}`).sort(),
    ).toEqual(['6 error', '7 error', '8 W0902', '14 W0903', '15 error', '24 error', '30 error'].sort());
    project.write('pulsar.config.ts', configWith());
    expect((await project.json(['check'])).diagnostics.filter(({ file }) => file === prefabFile('Bad'))).toEqual([]);
  });

  test('follows the sounds, keys and prefabs that classes name', async () => {
    const project = vaultWith(
      classFiles(
        'Bell',
        {},
        (g) => void g.node('begin_play').next(g.node('native::audio::play', { path: 'bell.OGG' })),
      ),
    );
    const build = () => project.json(['build', '--target', 'rust']);
    expect(codes(await build())).toEqual(['E0030']);
    project.write('bell.OGG', 'never read');
    expect(await build()).toMatchObject({ ok: true, compiled: ['Bell'] });
    project.write(prefabFile('Bell'), prefab({ SoundEffectComponent: { sound_asset: GEM_SOUND, color: 'red' } }));
    await build();
    expect(JSON.parse(project.read('generated/src/assets.json')).prefabs.Bell).toEqual([
      { SoundEffectComponent: { sound_asset: GEM_SOUND } },
    ]);
    expect(await build()).toMatchObject({ ok: true, compiled: [], written: [] });
    project.remove('bell.OGG');
    expect(codes(await build())).toEqual(['E0030']);
  });

  test('sees a saved input map while it watches', async () => {
    const project = vaultWith();
    const watcher = project.start(['build', '--watch', '--format', 'json']);
    try {
      expect(codes(JSON.parse(await watcher.nextLine()))).toEqual([]);
      project.write('assets/input/controls.inputmap', mapOf(entry('gone')));
      expect(codes(JSON.parse(await watcher.nextLine()))).toEqual(['W0901']);
      project.write(prefabFile('Gem'), prefab({ SoundEffectComponent: { sound_asset: 'gone.wav' } }));
      expect(codes(JSON.parse(await watcher.nextLine())).sort()).toEqual(['E0901', 'W0901']);
    } finally {
      await watcher.stop();
    }
  });

  test('depends only on the systems that are on, and leaves the rest to the host', async () => {
    const stop = classFiles('Brake', {}, (g) => void g.node('begin_play').next(g.node('native::physics::sleep')));
    const project = new TestProject(stop);
    const built = async (...systems: string[]) => {
      project.write('pulsar.config.ts', configWith(...systems));
      expect(await project.json(['build', '--target', 'rust'])).toMatchObject({ ok: true, diagnostics: [] });
      const libraries = project
        .read('generated/runtime/Cargo.toml')
        .match(/(?<=dependencies\.)(rapier3d|kira|gilrs|serde)\b/g);
      return [libraries, project.read('generated/src/host.rs').includes('native::physics::sleep')];
    };
    expect(await built()).toEqual([null, true]);
    expect(await built('physics')).toEqual([['rapier3d', 'serde'], false]);
    expect(await built('audio', 'input')).toEqual([['gilrs', 'kira', 'serde'], true]);
  });

  test("for the engine takes the components' nodes, and refuses the rest", async () => {
    const { diagnostics } = await vaultWith(testClasses()).json(['check', '--target', 'engine']);
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    const refused = errors.filter(({ code }) => code === 'E0501').map(({ message }) => message.split('::')[1]);
    expect(new Set(refused)).toEqual(new Set(SYSTEM_NAMES));
    expect(errors.filter(({ code }) => code !== 'E0501')).toMatchObject([{ code: 'E0902', class: 'Gate' }]);
  });
});

test("a scenario's steps are checked before anything is compiled", async () => {
  const steps = [
    { input: { 'Keyboard.W': 1, 'Gamepad.LeftStick': 1, 'Mouse.X': 'far' } },
    { playing: [] },
    { expect: { 'it.PlayerInputComponent.enable': true } },
  ];
  const project = new TestProject({
    ...classFiles('Thing', {}),
    'pulsar.config.ts': configWith('input'),
    'assets/blueprints/a.test.json': { spawn: { it: 'Thing' }, steps },
  });
  const { diagnostics } = await project.json(['test']);
  expect(diagnostics[3].code).toBe('E0903');
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining('`Keyboard.W`'),
    expect.stringContaining('must be `[x, y]`'),
    expect.stringContaining('must be a number or a boolean'),
    "The step `playing` needs `audio` in the config's `systems`.",
    expect.stringContaining('Did you mean `PlayerInputComponent.enabled`?'),
  ]);
});
