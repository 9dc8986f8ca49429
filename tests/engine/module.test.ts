import { describe, expect, it } from 'vitest';
import { generateClass, SHAPES } from '../../bench/graphs.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { spell, type Value } from '../reference/values.ts';
import { World } from '../reference/world.ts';
import { LIMIT_SHAPES } from '../support/limit-shapes.ts';
import { native } from './checker/natives.ts';
import { load, play } from './compile.ts';
import { Machine } from './machine.ts';

const MAX = 2n ** 63n - 1n;
const MIN = -(2n ** 63n);

describe('arithmetic', () => {
  it('wraps although the engine checks its own operations', () => {
    const g = new GraphBuilder().variable('max', 'i64', MAX).variable('min', 'i64', MIN);
    const print = (type: string, a: string, b: number) =>
      g.node('println', { message: g.node(type, { a: g.get(a), b }) });
    g.node('begin_play').next(
      print('add', 'max', 1),
      print('subtract', 'min', 1),
      print('multiply', 'max', 2),
      print('divide', 'max', 0),
      print('modulo', 'min', -1),
    );
    const { world } = play(g);
    expect([world.printed, world.errors]).toEqual([[`${MIN}`, `${MAX}`, '-2', '0', '0'], 0]);
  });

  it('needs no native where nothing can overflow', () => {
    const g = new GraphBuilder().variable('n', 'i64', MIN).variable('out', 'i64').variable('many', 'bool');
    const loop = g.node('for_loop', { count: 4 });
    const digit = g.node('modulo', { a: g.node('divide', { a: g.get('n'), b: 10 }), b: 100 });
    const sum = g.node('add', { a: g.node('multiply', { a: loop.out('index'), b: 3 }), b: digit });
    g.node('begin_play').next(loop, g.node('do_n', { n: 3 }), g.set('out', sum));
    const { imports, get } = play(g);
    expect([imports, get('out')]).toEqual([[], -74n]);
  });

  it('computes the floats that JSON cannot hold, and keeps the two zeros apart', () => {
    const g = new GraphBuilder();
    const values = ['NaN', 'inf', '-inf', '0', '-0', '1000000000000000000000', '0.0000001', '9007199254740992'];
    g.node('begin_play').next(...values.map((value) => g.node('print_number', { value })));
    expect(play(g).world.printed).toEqual(values.map((value) => `[DEBUG] Number: ${value}`));
  });

  it('loads a constant or a variable once in a chain, and no constant inside a loop', () => {
    const g = new GraphBuilder().variable('n', 'i64');
    const bump = () => g.set('n', g.node('add', { a: g.get('n'), b: 5 }));
    g.node('begin_play').next(g.node('for_loop', { count: 100 }), bump(), bump(), bump());
    const { machine, get } = play(g);
    expect(get('n')).toBe(1500n);
    // A pass is one load, three calls and stores, and three instructions to count.
    expect(machine.executed).toBeLessThanOrEqual(100 * 10 + 5);
  });
});

describe('variables', () => {
  it('gives defaults that have no constant in begin_play, unless the level has set the variable', () => {
    const long = Array.from({ length: 40 }, (_, at) => at);
    const g = new GraphBuilder('Bag')
      .variable('long', 'Vec<i64>', long)
      .variable('kept', 'Vec<i64>', [1])
      .variable('pair', '(f64, String)', [1.5, 'x'])
      .variable('prices', 'HashMap<String, i64>', { b: 2, a: 1 })
      .variable('tags', 'HashSet<String>', ['z', 'y'])
      .variable('far', 'f64', 'inf')
      .variable('up', 'Vec3', [0, 1, 0]);
    const world = new World();
    const { variables } = world.spawn('Bag', new Machine(load('Bag', g.save())));
    variables.get('kept')!.value = [7n];
    world.frame(0.125);
    expect([...variables.values()].map(({ value }) => value)).toEqual([
      long.map(BigInt),
      [7n],
      [1.5, 'x'],
      [
        ['a', 1n],
        ['b', 2n],
      ],
      ['y', 'z'],
      Infinity,
      [0, 1, 0],
    ]);
  });

  it("has the editor's names and ids for entry points and hidden state", () => {
    const g = new GraphBuilder('Door').variable('open', 'bool');
    const m = g.macro('once', { inputs: { exec: 'exec' } });
    m.entry.next(m.node('do_once').named('inner'), m.node('println'));
    const kinds = ['gate', 'flip_flop', 'do_n', 'multi_gate', 'while_loop', 'delay', 'retriggerable_delay'];
    const tick = g.node('on_tick').named('a');
    for (const kind of kinds) tick.next(g.node(kind).named(kind), g.node('println'));
    g.event('knock-twice').named('b').next(g.call(m).named('call'));
    g.listen('KeyDown', { key: 'i64' }).named('c');
    g.node('on_end_play').named('d');
    const { functions, variables, subscriptions } = load('Door', g.save());

    const names = functions.map(({ name }) => name);
    expect(names).toEqual(['tick', 'on_knock_twice', 'on_event__KeyDown__global', 'end_play']);
    expect(subscriptions.map(({ event, handler, scope }) => [event.of, names[handler], scope]).sort()).toEqual([
      ['Door.knock-twice', 'on_knock_twice', 'Self'],
      ['KeyDown', 'on_event__KeyDown__global', 'Global'],
    ]);
    const hidden = [
      ['gate_open', 'gate', 'bool'],
      ['flip_flop', 'flip_flop', 'bool'],
      ['do_n', 'do_n', 'int'],
      ['multi_gate_index', 'multi_gate', 'int'],
      ['while_active', 'while_loop', 'bool'],
      ['delay_active', 'delay', 'bool'],
      ['retrigger_active', 'retriggerable_delay', 'bool'],
      ['retrigger_deadline', 'retriggerable_delay', 'float'],
      ['do_once', 'call__inner', 'bool'],
    ].map(([purpose, node, type]) => [`__bp_${purpose}_${node}`, `bp-state:${purpose}:${node}`, type, null]);
    expect(variables[0].name).toBe('open');
    expect(
      variables
        .slice(1)
        .map((each) => [each.name, each.id, spell(each.ty), each.default])
        .sort(),
    ).toEqual([...hidden, ['__bp_delta_time', 'bp-state:delta_time', 'float', null]].sort());
  });

  it('keeps a text as it is', () => {
    const text = 'a"\\\n\u0000\u2028é😀';
    const g = new GraphBuilder().variable(text, 'String');
    g.node('begin_play').next(g.set(text, text).named(text), g.node('println', { message: g.get(text) }));
    expect(play(g).world.printed).toEqual([text]);
  });
});

describe('control flow', () => {
  it('runs main when begin_play has finished, with or without one', () => {
    const g = new GraphBuilder();
    g.node('main').next(g.node('println', { message: 'main' }));
    expect(play(g).world.printed).toEqual(['main']);
    g.node('begin_play').next(g.node('delay', { milliseconds: 100 }), g.node('println', { message: 'begun' }));
    expect(play(g).world.printed).toEqual(['begun', 'main']);
  });

  it('writes a merged chain once, calls nothing for it, and returns to each place', () => {
    const g = new GraphBuilder();
    const merged = g.node('println', { message: 'merged' }).named('merged');
    const sequence = g.node('sequence');
    g.node('begin_play').next(sequence);
    for (const n of [0, 1, 2]) sequence.on(`Then${n}`, g.node('println', { message: n }), merged);
    const { module, world } = play(g);
    expect(world.printed).toEqual(['0', 'merged', '1', 'merged', '2', 'merged']);
    expect(module.functions).toHaveLength(1);
    expect(module.functions[0].code.filter(({ tag }) => tag === 'CallNative')).toHaveLength(4);
  });

  it('keeps a value from before a loop for every pass, although its register is wanted', () => {
    const g = new GraphBuilder().variable('text', 'String', 'a').variable('n', 'i64', 3);
    const pins = { inputs: { exec: 'exec', value: 'String' }, outputs: { exec_out: 'exec', value: 'String' } };
    const before = g.custom('set_text', pins, { value: g.node('string_concat', { a: g.get('text'), b: 'b' }) });
    const loop = g.node('for_loop', { count: g.get('n') });
    g.node('begin_play').next(
      before,
      loop,
      g.node('println', { message: before }),
      g.node('println', { message: loop.out('index') }),
    );
    for (const optimize of [true, false]) expect(play(g, { optimize }).world.printed.join()).toBe('ab,0,ab,1,ab,2');
  });

  it('points debug ranges at the nodes, through macros', () => {
    const g = new GraphBuilder().variable('n', 'i64');
    const m = g.macro('say', { inputs: { exec: 'exec', n: 'i64' } });
    m.entry.next(m.node('println', { message: m.entry.out('n') }).named('print'));
    g.node('begin_play').next(g.call(m, { n: g.node('add', { a: g.get('n'), b: 1 }).named('sum') }).named('call'));
    const { module, imports } = play(g);
    const [{ code, debug }] = module.functions;
    const calls = code.flatMap(({ tag, of }, at) =>
      tag === 'CallNative' ? [[imports[of.import], debug!.ranges.find(({ end }) => at < end)!.loc.node]] : [],
    );
    expect(calls).toEqual([
      ['std::add', 'sum'],
      ['std::println', 'call__print'],
    ]);
  });

  it('gives a selector its result in an in-out argument', () => {
    const g = new GraphBuilder();
    const roll = g.node('randexec');
    g.node('begin_play').next(roll.on('C', g.node('println', { message: roll.out('result') })));
    const bodies = { 'std::randexec': (args: Value[]) => args.fill(3n) && 2n };
    expect(play(g, { bodies }).world.printed).toEqual(['3']);
  });

  it('waits for frames and events through their natives', () => {
    const g = new GraphBuilder();
    const waits = [g.node('native::wait::next_tick'), g.node('native::wait::event', { name: 'KeyDown' })];
    g.node('begin_play').next(...waits, g.node('random_exec_switch').on('ONE', g.node('println')));
    const game = { natives: { 'std::random_exec_switch': native([], 'i64') } };
    const { imports } = load(g.name, g.save(), { game });
    expect(imports.map(({ name }) => name).slice(0, 3)).toEqual([
      'wait::frames',
      'wait::event',
      'std::random_exec_switch',
    ]);
  });

  it('publishes on each channel', () => {
    const g = new GraphBuilder('Bell').declareEvent('rang', { pitch: 'i64' });
    for (const scope of ['self', 'global', 'class'] as const) {
      const value1 = g.listen('Bell.rang', undefined, scope);
      value1.next(g.node('print_formatted', { format: '{0} {1}', value0: scope, value1 }));
    }
    g.node('begin_play').next(
      g.publish('to_class', 'Bell.rang', { class: 'Bell', pitch: 1 }),
      g.publish('broadcast', 'Bell.rang', { pitch: 2 }),
      g.publish('send', 'Bell.rang', { target: g.node('native::Transform::entity'), pitch: 3 }),
    );
    const { world, imports } = play(g);
    world.frame(0.125);
    expect(world.printed).toEqual(['[DEBUG] class 1', '[DEBUG] global 2', '[DEBUG] self 3']);
    expect(imports).toContain('event::send@Bell.rang');
  });
});

describe('components and host functions', () => {
  const natives = {
    'Light::of': native(['Entity'], 'Light&'),
    'Light::get_power': native(['Light&'], 'f64'),
    'Light::set_power': native(['Light&', 'f64']),
    'Light::blink': native(['Light&', 'i64'], 'bool'),
    'dice::roll': native(['inout i64', 'i64'], 'String'),
    'dice::turn': native(['inout i64']),
  };
  const game = { natives, components: ['Light'], events: { 'Light.burnt': [] } };
  const slotOf = (g: GraphBuilder) => {
    const node = g.custom('get_component_ref::Light', { outputs: { component: 'Light' } });
    node.properties.set('slot_id', 'lamp');
    return node;
  };

  it('imports properties and methods, and reads a slot from its variable', () => {
    const g = new GraphBuilder();
    const power = g.host('comp_get_prop::Light::power', {
      params: { component_ref: 'Light' },
      returns: 'f64',
      pure: true,
    });
    const inputs = { component_ref: slotOf(g), value: power };
    g.node('begin_play').next(
      g.host('comp_set_prop::Light::power', { params: { component_ref: 'Light', value: 'f64' } }, inputs),
      g.host('comp_call::Light::blink', { params: { component_ref: 'Light', times: 'i64' }, returns: 'bool' }),
    );
    const { imports, variables } = load(g.name, g.save(), { game });
    expect(imports.map(({ name }) => name).sort()).toEqual(Object.keys(natives).slice(0, 4).sort());
    expect(variables).toMatchObject([{ name: '__slot:lamp', id: 'bp-slot:lamp', ty: { name: 'Light' } }]);
  });

  it.each([
    ['__component:Light', () => undefined],
    ['__slot:lamp', slotOf],
    ['spare', (g: GraphBuilder) => g.get('spare')],
  ])("hears a component's event through %s", (name, source) => {
    const g = new GraphBuilder().variable('spare', 'Light').declareEvent('burnt');
    const handler = g.custom('event::on_component::Light.burnt', {
      inputs: { component_ref: 'Light' },
      outputs: { Body: 'exec' },
    });
    handler.properties.set('component_type', 'Light');
    source(g)?.out().to(handler, 'component_ref');
    const { subscriptions, variables } = load(g.name, g.save(), { game });
    expect(variables[(subscriptions[0].scope as { of: number }).of].name).toBe(name);
  });

  it('gives an in-out parameter a copy', () => {
    const g = new GraphBuilder().variable('seed', 'i64', 10);
    const [exec, exec_out, state] = ['exec', 'exec', 'i64'];
    const roll = g.custom(
      'native::dice::roll',
      { inputs: { exec, state, step: 'i64' }, outputs: { exec_out, result: 'String', state } },
      { state: g.get('seed'), step: 5 },
    );
    const turn = g.custom(
      'native::dice::turn',
      { inputs: { exec, state }, outputs: { exec_out, state } },
      { state: 5 },
    );
    const shown = [roll.out('result'), roll.out('state'), g.get('seed'), turn.out('state')];
    g.node('begin_play').next(roll, turn, ...shown.map((message) => g.node('println', { message })));
    const bodies = {
      'dice::roll': (args: Value[]) => `was ${args.splice(0, 1, (args[0] as bigint) + (args[1] as bigint))}`,
      'dice::turn': (args: Value[]) => args.fill(-1n) && null,
    };
    expect(play(g, { game, bodies }).world.printed).toEqual(['was 10', '15', '10', '-1']);
  });
});

describe('large classes', () => {
  it.each(Object.values(LIMIT_SHAPES))('gives the right value in few registers: %o', (shape) => {
    const { name, text, expected } = shape.name.endsWith('Chain') ? shape(10_000) : shape();
    const module = load(name, text);
    const world = new World();
    const { variables } = world.spawn(name, new Machine(module));
    world.frame(0.125);
    expect([variables.get('result')!.value, world.errors]).toEqual([expected, 0]);
    expect(module.functions[0].registers.length).toBeLessThan(200);
  });

  it.each(SHAPES)('translates a class of the %s shape', (shape) => {
    expect(load('Big', generateClass({ nodes: 600, shape, name: 'Big' })).functions.length).toBeGreaterThan(1);
  });
});
