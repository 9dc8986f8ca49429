import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { build } from '../../src/build/build.ts';
import type { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { PULSAR_BIN, TestProject } from '../support/project.ts';
import { copyShared, hasShared, listShared } from '../support/shared.ts';
import { parseModule } from './checker/format.ts';
import { verifyModule } from './checker/verify.ts';
import {
  draw,
  engineProject,
  graphFile,
  moduleFile,
  onAction,
  onComponent,
  outlineOf,
  prefabFile,
  slotReference,
  traitFile,
} from './project-files.ts';

const UUID = '5b0e3c1a-7d42-4f6b-9a10-2c8e6d4f7b35';
const log = (g: GraphBuilder) => g.node('native::log::info', { message: 'x' });
const idle = (name: string, traits?: string[]) => draw(name, (g) => g.node('begin_play'), traits);

async function built(project: TestProject, options: object = {}) {
  const result = await build({ root: project.root, ...options });
  const textOf = (name: string) => {
    verifyModule(parseModule(project.read(moduleFile(name))));
    return project.read(moduleFile(name));
  };
  return {
    ...result,
    found: result.diagnostics.map(({ code, class: owner, file, node }) => [code, owner ?? file, node].join(' ').trim()),
    outline: (name: string) => outlineOf(textOf(name)),
    module: (name: string) => JSON.parse(textOf(name)),
  };
}

describe('the defaults', () => {
  const graph = idle('Any').save();

  it('find the classes where the engine does, from any folder', async () => {
    const found = ['Top.class', 'a/b/Deep.class', 'plugins/P/In.class', 'examples/E.class', 'src/classes/build'];
    const skipped = [
      ...['.x', 'target', 'Content', 'a/build', 'dist', 'plugins/P/examples', 'Top.class'].map(
        (it) => `${it}/No.class`,
      ),
      'assets/blueprints/Plain',
      'src/classes/group/Nested',
    ];
    const project = engineProject([idle('Door')], {
      ...Object.fromEntries([...found, ...skipped].map((folder) => [`${folder}/graph_save.json`, graph])),
      'plugins/P/.git': 'gitdir: elsewhere',
      'plugins/P/src/classes/readme.txt': '',
    });
    const args = [PULSAR_BIN, 'build', '--format', 'json'];
    const { stdout } = await execa(process.execPath, args, { cwd: project.path('plugins/P/src') });
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, compiled: ['Deep', 'Door', 'E', 'In', 'Top', 'build'] });
    expect(project.list('target/pulsar/scripts/*/module.json')).toHaveLength(6);
    expect(project.list('**/bytecode.json')).toEqual([]);

    project.write(graphFile('Door'), draw('Door', (g) => g.node('on_tick')).save());
    expect((await built(project)).compiled).toEqual(['Door']);
  });

  it('hold under a config that leaves them out, and init writes no sources', async () => {
    const project = engineProject([idle('Door')], { 'pulsar.config.ts': "export default { capabilities: ['fs'] };" });
    expect((await built(project)).written).toContain(moduleFile('Door'));
    project.remove('pulsar.config.ts');
    await project.run(['init', '--class', 'Lamp']);
    expect(project.read('pulsar.config.ts')).not.toMatch(/^\s*sources:/m);
    expect((await built(project)).classes.map(({ file }) => file)).toEqual(['Door', 'Lamp'].map(graphFile));
  });

  it('need a mark and a sign, and a build that finds nothing says where it looked', async () => {
    for (const file of ['Pulsar.toml', 'classes/Door.class/class.json']) {
      const project = engineProject([idle('Door')]);
      project.remove(file);
      const { stdout, stderr } = await project.run(['build']);
      expect(stdout + stderr).toContain('Looked in assets/blueprints/**, src/classes/**');
    }
  });
});

describe('input actions', () => {
  const walker = draw('Walker', (g) => {
    g.variable('heading', 'Vec2');
    const walk = onAction(g, UUID, 'Walk', 'axis2d').named('walk');
    const steer = g.set('heading', walk.out('Value'));
    walk.on('Triggered', steer).on('Completed', steer);
  });
  const action = (more: object) => ({ 'input/walk.inputaction': { id: UUID, value_type: 'axis2d', ...more } });

  it('give a subscription for each wired output, and are followed by id through a rename', async () => {
    const project = engineProject([walker, idle('Other')], action({}));
    expect((await built(project)).outline('Walker')).toEqual({
      events: [],
      imports: ['Vec2::new'],
      subscriptions: ['input::Walk.completed Self', 'input::Walk.triggered Self'],
    });
    project.rename('input/walk.inputaction', 'keys/2nd stride-fast.inputaction');
    const renamed = await built(project);
    expect([renamed.compiled, renamed.found]).toEqual([['Walker'], []]);
    expect(renamed.outline('Walker').subscriptions[0]).toBe('input::_2ndStrideFast.completed Self');
    const { dependsOn } = await project.json(['explain', 'Walker']);
    expect(dependsOn).toContainEqual({ kind: 'action', name: UUID, found: true, file: expect.stringMatching(/^keys/) });
  });

  it('keep what was saved if the id is lost, and fail on the node if the name is too', async () => {
    const project = engineProject([walker], action({ id: undefined, identifier: ' Walk ' }));
    expect((await built(project)).found).toEqual([]);
    project.write('input/walk.inputaction', '{ "identifier": "Walk",\n "value_type": "axis9d" }');
    const { found, diagnostics } = await built(project);
    expect(found.sort()).toEqual(['E0017 Walker walk', 'W0511 input/walk.inputaction']);
    expect(diagnostics.find(({ code }) => code === 'W0511')).toMatchObject({ line: 2 });
  });

  it('report a wire from a pin that the action no longer gives', async () => {
    const { ok, diagnostics } = await built(engineProject([walker], action({ value_type: 'bool' })));
    expect([ok, diagnostics]).toMatchObject([false, [{ node: 'walk', pin: 'Value' }]]);
  });

  it("include the engine's own, which are not on disk, and follow a wired component", async () => {
    const jumper = draw('Jumper', (g) => {
      const jump = onAction(g, '6c0d3e4a-1b52-4a8f-9d21-0e7f5a3c6b03', 'Stale');
      jump.with({ component_ref: slotReference(g, 'PlayerInputComponent', UUID) }).on('Started', log(g));
      g.listen('input::IA_Look.ongoing', {}).next(log(g));
      g.node('begin_play').next(g.publish('broadcast', 'input::AddMapping', {}, {}));
    });
    const prefab = { 'classes/Jumper.class/prefab.json': prefabFile(['PlayerInputComponent', UUID]) };
    const { found, outline } = await built(engineProject([jumper], prefab));
    expect(found).toEqual([]);
    expect(outline('Jumper').subscriptions).toEqual([
      'input::IA_Jump.started Component',
      'input::IA_Look.ongoing Self',
    ]);
  });

  it.each([
    ['events', 'A=KeyDown,B=Damage', 'have different fields'],
    ['lowering', 'Key=vec2:key', 'from 1 fields'],
    ['lowering', 'Key=f64:code', 'no such field'],
    ['lowering', 'Key=text:key', 'none of'],
  ])('refuse a family whose %s is %s', async (setting, value, says) => {
    const keys = draw('Keys', (g) => {
      const node = g.custom('event::family::keys', { outputs: { A: 'exec', B: 'exec', Key: 'f64' } });
      node.properties.set('events', 'A=KeyDown,B=KeyUp').set('lowering', 'Key=f64:key').set(setting, value);
      node.on('A', log(g)).on('B', log(g));
    });
    const { ok, diagnostics } = await built(engineProject([keys]));
    expect([ok, diagnostics]).toMatchObject([false, [{ message: expect.stringContaining(says) }]]);
  });
});

describe('traits', () => {
  const traits = {
    'types/base.trait.json': traitFile(
      'base',
      {
        on_hover: { defaultBody: '{}' },
        style: { params: { it: { kind: 'Path', path: 'ui::Style' } }, defaultBody: '{}' },
        name: { params: { it: { kind: 'AliasRef', alias: 'u32' } }, defaultBody: '{}' },
      },
      { supertraits: ['usable'] },
    ),
    'types/usable.trait.json': traitFile(
      'usable',
      { on_used: { params: { strength: 'f32' }, defaultBody: ' ' } },
      { supertraits: ['types/base.trait.json'] },
    ),
  };
  const byPath = (g: GraphBuilder) => g.save().replace('implemented_trait_ids', 'implemented_traits');

  it('add their events, which other classes can send, and which follow an edit of the trait', async () => {
    const chest = draw('Chest', (g) => g.listen('Chest.on_used', { strength: 'f64' }).next(log(g)), ['usable']);
    const hand = draw('Hand', (g) => g.node('begin_play').next(g.publish('send', 'Chest.on_hover', {}, {})));
    const project = engineProject([chest, hand, idle('Game', ['pulsar.GameInstance'])], traits);
    const { found, outline } = await built(project);
    expect(found).toEqual([]);
    expect(outline('Chest')).toMatchObject({
      events: ['Chest.on_hover', 'Chest.on_used'],
      subscriptions: ['Chest.on_used Self'],
    });
    expect(outline('Game').events).toEqual(['Game.on_init', 'Game.on_level_loaded', 'Game.on_shutdown']);
    project.write('types/base.trait.json', traitFile('base', {}));
    expect(await built(project)).toMatchObject({ compiled: ['Chest', 'Hand'], found: ['E0017 Hand n2'] });
  });

  it("are met by the engine's rules", async () => {
    const user = (name: string, fill: (g: GraphBuilder) => unknown) =>
      draw(name, (g) => [g.node('begin_play'), fill(g)], ['usable']);
    const pins = { exec: 'exec', any: 'String' };
    const project = engineProject(
      [
        user('Snake', (g) => g.event('On Used', { power: 'i64' })),
        user('Declared', (g) => g.declareEvent('on_used', { list: 'Vec<bool>' })),
        user('Macro', (g) => g.macro('OnUsed', { inputs: pins })),
        user('Missing', () => {}),
        user('Mistyped', (g) => g.event('on_used', { strength: 'String' }).named('x')),
        user('Returning', (g) => g.macro('on_used', { inputs: pins, outputs: pins })),
        user('TooFew', (g) => g.listen('TooFew.on_used', {}).named('x')),
        idle('Unknown', ['gone']),
        idle('Old'),
      ],
      traits,
    );
    project.write(graphFile('Old'), byPath(idle('Old', ['types/usable.trait.json', 'gone.trait.json'])));
    expect((await built(project)).found.sort()).toEqual([
      'E0025 Missing',
      'E0025 Mistyped x',
      'E0025 Returning',
      'E0025 TooFew x',
      'E0510 Unknown',
      'W0012 Old',
      'W0503 Declared',
      'W0510 Old',
    ]);
  });

  it('pass over files that the engine does, and refuse a parameter that no event can carry', async () => {
    const aim = { aim: { params: { at: { kind: 'Path', path: 'glam::Vec3' } }, defaultBody: '{}' } };
    const project = engineProject([idle('Game', ['pulsar.GameInstance']), idle('Gun', ['aims'])], {
      'copy.trait.json': traitFile('pulsar.GameInstance', { required: {} }),
      'headless.trait.json': traitFile('headless', {}, { meta: undefined }),
      'aims.trait.json': traitFile('aims', aim),
    });
    expect((await built(project)).found.sort()).toEqual([
      'E0511 Gun',
      'W0511 headless.trait.json',
      'W0512 copy.trait.json',
    ]);
  });
});

describe('components', () => {
  it('raise events under the names that the engine gives them, with a payload that is a value object', async () => {
    const hud = draw('Hud', (g) => {
      onComponent(g, 'WidgetComponent', 'WidgetComponent.on_action', { at: 'Vec2', payload: 'WidgetAction' });
      onComponent(g, 'ColliderComponent', 'physics::ColliderComponent.trigger_exit');
      onComponent(g, 'AnimatorComponent', 'AnimatorComponent.montage::a1.lifecycle_ended', { entity: 'Entity' });
      onComponent(g, 'SpriteComponent', 'SpriteComponent.animseq::a2.step').named('unnamed');
      g.listen('physics::JointComponent.joint_broken', {});
    });
    const prefab = prefabFile(['AnimatorComponent', UUID, { montages: ['a.montage'] }]);
    const { found, outline, module } = await built(engineProject([hud], { 'classes/Hud.class/prefab.json': prefab }));
    expect(found).toEqual(['W0004 Hud unnamed']);
    expect(outline('Hud').subscriptions).toEqual([
      'WidgetComponent.on_action Component',
      'animseq::a2.step Component',
      'montage::a1.lifecycle_ended Component',
      'physics::ColliderComponent.trigger_exit Component',
      'physics::JointComponent.joint_broken Self',
    ]);
    const [action, exit] = module('Hud').functions;
    expect(action.params).toEqual(['Vec2', 'WidgetAction'].map((name) => ({ kind: 'object', name })));
    expect(exit.params).toEqual(new Array(3).fill({ kind: 'entity' }));
  });

  it('are found in their slots by an old id', async () => {
    const lamp = draw('Lamp', (g) => {
      const self = slotReference(g, 'LightComponent', 'LightComponent_1').named('slot');
      g.node('begin_play').next(g.host('native::LightComponent::on', { params: { self: 'LightComponent' } }, { self }));
    });
    const prefabPath = 'classes/Lamp.class/prefab.json';
    const project = engineProject([lamp], { [prefabPath]: prefabFile(['LightComponent', 'LightComponent_1']) });
    expect((await built(project)).found).toEqual(['W0514 Lamp slot']);
    project.write(prefabPath, prefabFile(['LightComponent', ` ${UUID} `]));
    expect((await built(project)).ok).toBe(false);
    project.write('classes/Lamp.class/class.json', { class_id: 'Lamp', slot_aliases: { LightComponent_1: UUID } });
    const { found, module } = await built(project);
    expect([found, module('Lamp').variables]).toMatchObject([['W0514 Lamp slot'], [{ name: `__slot:${UUID}` }]]);
  });

  const holder = draw('Holder', (g) => g.variable('a', 'Tint').variable('b', 'Torch').node('begin_play'));
  const kinds = ({ variables }: { variables: { ty: { kind: string } }[] }) => variables.map(({ ty }) => ty.kind);

  it('are told from value types by what any class does with them', async () => {
    const painter = draw('Painter', (g) => {
      g.variable('tint', 'Tint');
      const pins = { inputs: { self: 'Tint', value: 'f64' }, outputs: { self: 'Tint' } };
      const changed = g.custom('native::Tint::set_red', pins, { value: 1 });
      const light = g.host('comp_call::Torch::light', { params: { component_ref: 'Torch' } });
      g.node('begin_play').next(g.set('tint', changed), light);
    });
    const { found, module } = await built(engineProject([holder, painter]));
    expect([found, kinds(module('Holder'))]).toEqual([[], ['object', 'component']]);
    const tint = { ty: { kind: 'object', name: 'Tint' }, inout: true };
    expect(module('Painter').imports).toMatchObject([
      { name: 'Tint::set_red', sig: { params: [tint, { inout: false }], ret: { kind: 'unit' } } },
      { name: 'Torch::light' },
      { name: 'Torch::of' },
    ]);
  });

  const DECLARATIONS = `\ufeff// Generated.
declare function wait(seconds: number): Promise<void>;

/** A component the engine provides. */
interface Tint {
    readonly __pulsar_type: "Tint";
}

declare namespace game_fx {
    /** Not this one:
    function delete_(x: int): void;
     */
    function delete_(class_: string, all: Map<string, int>, at: [number, boolean][]): int;
}
`.replaceAll('\n', '\r\n');

  it("follow the engine's declarations, which a node must not contradict", async () => {
    const right = { class: 'String', all: 'HashMap<String, i32>', at: 'Vec<(f32, bool)>' };
    const caller = (params: Record<string, string>, returns?: string) =>
      draw('Caller', (g) =>
        g.node('begin_play').next(g.host('native::game::fx::delete', { params, returns }).named('x')),
      );
    const project = engineProject([holder, caller({ at: right.at, all: right.all, class: 'String' }, 'u8')]);
    expect(kinds((await built(project)).module('Holder'))).toEqual(['object', 'object']);
    project.write('Pulsar/types/pulsar.d.ts', DECLARATIONS);
    const { found, module } = await built(project);
    expect([found, kinds(module('Holder'))]).toEqual([[], ['component', 'object']]);
    expect(module('Caller').imports[0].sig.params).toMatchObject(
      ['str', 'map', 'list'].map((kind) => ({ ty: { kind } })),
    );

    const faults = async (g: GraphBuilder) => {
      project.write(graphFile('Caller'), g.save());
      return (await built(project)).found;
    };
    expect(await faults(caller({ ...right, class: 'i64' }, 'i64'))).toEqual(['E0512 Caller x']);
    expect(await faults(caller(right))).toEqual(['E0512 Caller x']);
    expect(await faults(caller({ kind: 'String', all: right.all, at: right.at }, 'i64'))).toEqual(['W0513 Caller x']);
  });
});

describe('Pulsar/project.json', () => {
  const reader = draw('Reader', (g) => g.node('begin_play').next(g.node('file_write').named('x')));
  const settings = (scripting: object) => ({ 'Pulsar/project.json': { scripting } });

  it.each([
    [null, undefined, 'engine', []],
    [null, undefined, 'bytecode', ['E0023']],
    [null, ['fs'], 'bytecode', []],
    [['fs'], undefined, 'bytecode', []],
    [['fs'], [], 'engine', ['E0023']],
    [['net'], ['fs'], 'engine', ['E0513']],
  ])('allowing %j, under a config with %j, gives for %s %j', async (allowed, capabilities, target, codes) => {
    const project = engineProject([reader], {
      ...settings({ allowed_capabilities: allowed }),
      'pulsar.config.ts': `export default ${JSON.stringify({ capabilities })};`,
    });
    const { diagnostics } = await built(project, { targets: [target] });
    expect(diagnostics.map(({ code }) => code)).toEqual(codes);
  });

  it('is refused at the line of a mistake', async () => {
    const project = engineProject([reader], settings({ allowed_capabilities: 'fs' }));
    expect(await project.json(['build'])).toMatchObject({
      exitCode: 2,
      diagnostics: [{ file: 'Pulsar/project.json', line: 3 }],
    });
  });

  it('sets the budget that a loop is held to', async () => {
    const looper = (name: string, counts: number[], waits = false) =>
      draw(name, (g) => {
        const loops = counts.map((count, at) => g.node('for_loop', { count }).named(`loop${at}`));
        g.node('begin_play').next(...loops, waits ? g.node('native::wait::next_tick') : log(g));
      });
    const classes = [
      looper('Within', [20_000]),
      looper('Over', [30_000]),
      looper('Nested', [200, 200]),
      looper('Waiting', [1_000_000], true),
    ];
    const project = engineProject(classes);
    expect((await built(project)).found).toEqual(['W0515 Nested loop0', 'W0515 Over loop0']);
    const scripting = { shipping: { instruction_budget: 50_000 }, class_budgets: { Over: 1e6, Nested: 1e6 } };
    project.write('Pulsar/project.json', { scripting });
    expect((await built(project)).found).toEqual(['W0515 Within loop0']);
  });

  it('is watched, as are input actions', async () => {
    const listener = draw('Listener', (g) => g.listen('input::Dash.started', {}));
    const project = engineProject([reader, listener]);
    const watcher = project.start(['build', '--watch', '--format', 'json']);
    const codes = async () =>
      JSON.parse(await watcher.nextLine()).diagnostics.map(({ code }: { code: string }) => code);
    try {
      expect(await codes()).toEqual(['E0017']);
      project.write('input/dash.inputaction', {});
      expect(await codes()).toEqual([]);
      project.write('Pulsar/project.json', { scripting: { allowed_capabilities: [] } });
      expect(await codes()).toEqual(['E0513']);
    } finally {
      await watcher.stop();
    }
  });
});

describe.skipIf(!hasShared)("the engine's own projects", () => {
  it.each(listShared('corpus/projects', '/expected.json'))('match %s', async (file) => {
    const project = new TestProject();
    copyShared(file.replace('/expected.json', ''), project.root);
    const { ok, diagnostics } = await build({ root: project.root, optimize: false });
    expect([ok, diagnostics.filter(({ severity }) => severity === 'error')]).toEqual([true, []]);
    const expected = JSON.parse(project.read('expected.json')).classes;
    const texts = project.list('target/pulsar/scripts/*/module.json').map((path) => project.read(path));
    expect(texts).toHaveLength(Object.keys(expected).length);
    for (const text of texts) {
      const module = parseModule(text);
      verifyModule(module);
      const { events, subscriptions, imports, inferredImports, warns } = expected[module.name];
      const outline = outlineOf(text);
      expect({
        ...outline,
        imports: outline.imports.filter((name) => !inferredImports.includes(name)),
        warns: diagnostics.some((found) => found.class === module.name),
      }).toEqual({
        events,
        subscriptions: subscriptions.map(({ event, scope }: Record<string, string>) => `${event} ${scope}`),
        imports,
        warns,
      });
    }
  });
});
