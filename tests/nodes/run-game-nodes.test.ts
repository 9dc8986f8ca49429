import { cpSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { loadLibrary } from '../../src/index.ts';
import { GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';
import { TestProject } from '../support/project.ts';
import { TYPE_CASES, TYPE_FILES } from './type-cases.ts';

const CONFIG = {
  nodes: ['engine-nodes', 'plain-nodes'],
  coercions: { custom: [{ from: 'Gold', to: 'f64', node: 'in_silver', lossless: true }] },
};

interface Case {
  draw(g: GraphBuilder): void;
  /** They follow the first frame. The instance is `it`. */
  steps: object[];
}

const print = (g: GraphBuilder, message: Input) => g.node('println', { message });
const increment = (g: GraphBuilder, name: string) => g.set(name, g.node('add', { a: g.get(name), b: 1 }));

const CASES: Record<string, Case> = {
  PureNodes: {
    draw(g) {
      g.variable('counts', 'HashMap<String, i64>');
      const arrows = g.node('pack_arrows', { arrows: 47 });
      g.node('begin_play').next(
        print(g, arrows.out('stacks')),
        print(g, arrows.out('spare')),
        print(g, g.node('motto').out('value')),
        print(g, g.node('change_after', { gold: 50, price: 20 })),
        print(g, g.node('is_nobody')),
        print(g, g.node('height', { of: [1, 2.5, 3] })),
        print(g, g.node('doubled', { value: arrows.out('spare') })),
        g.set('counts', g.node('tally', { words: ['b', 'a', 'b'] })),
      );
    },
    steps: [
      { printed: ['2', '7', 'Loot first', '28', 'true', '2.5', '14'] },
      { expect: { 'it.counts': { map: Object.entries({ a: 1, b: 2 }) } } },
    ],
  },
  Selectors: {
    draw(g) {
      const offer = g.event('buy', { gold: 'i64' });
      const buy = offer.next(g.node('try_buy', { gold: offer.out('gold'), price: 20 }));
      buy.on('Bought', g.node('delay', { milliseconds: 10 }), print(g, buy)).on('TooPoor', print(g, 'poor'));
      const find = g.event('find', { word: 'String' });
      const found = g.node('find_item', { items: ['a', 'b'], wanted: find.out('word') });
      find.next(found.on('Found', print(g, 'found')).on('Missing', print(g, 'missing')));
    },
    steps: [
      { call: 'buy', on: 'it', fields: { gold: 30 } },
      { call: 'buy', on: 'it', fields: { gold: 21 } },
      { frames: 1 },
      { call: 'find', on: 'it', fields: { word: 'b' } },
      { call: 'find', on: 'it', fields: { word: 'c' } },
      { printed: ['poor', '8', 'found', 'missing'] },
    ],
  },
  Callbacks: {
    draw(g) {
      g.variable('passes', 'i64').variable('tickets', 'i64');
      const outer = g.node('repeat_times', { fired: g.node('add', { a: g.node('next_ticket'), b: 2 }) });
      const inner = g.node('repeat_times', { fired: 2 }).on('Pass', increment(g, 'passes'));
      g.node('begin_play').next(outer.on('Pass', inner).on('Done', g.set('tickets', g.node('next_ticket'))));
    },
    steps: [{ expect: { 'it.passes': 6, 'it.tickets': 2 } }],
  },
  EarlyExits: {
    draw(g) {
      const steps = g.node('sequence');
      for (const [index, middle] of ['2', 'stop', 'x'].entries()) {
        const each = g.node('each_number', { words: ['1', middle, '4'] }).on('Number', print(g, `number ${middle}`));
        const pair = g.node('sequence').on('Then0', each).on('Then1', print(g, each));
        steps.on(`Then${index}`, pair);
      }
      g.node('begin_play').next(steps);
    },
    steps: [
      {
        printed: [
          ...['number 2', 'number 2', 'number 2', '(true, 7, )'],
          ...['number stop', '(true, 1, )'],
          ...['number x', '(false, 0, bad x)'],
        ],
      },
    ],
  },
  Faults: {
    draw(g) {
      g.variable('passes', 'i64').variable('ticks', 'i64');
      g.node('on_tick').next(increment(g, 'ticks'));
      g.event('panic').next(g.node('explode', { fuse: -1 }).named('bomb'), print(g, 'not reached'));
      const fuse = g.node('subtract', { a: 3, b: g.get('passes') });
      g.event('chain').next(
        g.node('forever').on('Again', increment(g, 'passes'), g.node('explode', { fuse }).named('inner')),
      );
      g.event('runaway').next(g.node('forever').named('spin').on('Again', increment(g, 'passes')));
      const announce = g.event('announce', { score: 'i64' });
      announce.next(g.node('announce', { score: announce.out('score') }).on('High', print(g, 'high')));
      const narrow = g.event('narrow', { coins: 'i64' });
      narrow.next(g.node('print_number', { value: g.node('purse', { coins: narrow.out('coins') }) }));
    },
    steps: [
      { call: 'panic', on: 'it' },
      { errors: ['Faults, node bomb (instance it, frame 1): panicked: boom at -1'] },
      { call: 'chain', on: 'it' },
      { errors: ['node inner'] },
      { expect: { 'it.passes': 3 } },
      { call: 'runaway', on: 'it' },
      { errors: ['node spin'] },
      { call: 'announce', on: 'it', fields: { score: 12 } },
      { call: 'announce', on: 'it', fields: { score: -1 } },
      { call: 'narrow', on: 'it', fields: { coins: 2 ** 40 } },
      { errors: ['negative score', 'out of range'] },
      { printed: ['score 12', 'high'] },
      { frames: 1 },
      { expect: { 'it.ticks': 2 } },
    ],
  },
  StructsInAList: {
    draw(g) {
      g.variable('boxes', 'Vec<Bounds>', [{ min: [1, 1, 1], max: [2, 3, 4] }]);
      g.variable('volume', 'f64').variable('last', 'Bounds');
      const push = g.node('array_push', { array: g.get('boxes'), item: g.node('cube', { side: 3 }) });
      g.node('begin_play').next(
        push,
        g.set('boxes', push),
        g.set('volume', g.node('total_volume', { all: g.get('boxes') })),
        g.set('last', g.node('array_last', { array: g.get('boxes') }).out('value')),
        print(g, g.node('array_contains', { array: g.get('boxes'), item: g.node('cube', { side: 3 }) })),
      );
    },
    steps: [{ expect: { 'it.volume': 33, 'it.last': { min: [0, 0, 0], max: [3, 3, 3] } } }, { printed: ['true'] }],
  },
  Literals: {
    draw(g) {
      g.variable('item', 'Item').variable('blank', 'Item').variable('absent', 'Item', { name: 'x' });
      g.variable('none', 'Vec<Item>').variable('effect', 'Effect', { Heal: 7 });
      const sword = { name: 'sword', rarity: 'Junk', weight: 0.25, type: 4 };
      g.node('begin_play').next(
        g.set('item', g.node('upgraded', { item: sword })),
        g.set('absent', g.node('array_first', { array: g.get('none') }).out('value')),
        print(g, g.node('rarity_name')),
        print(g, g.node('strength', { effect: g.get('effect') })),
        print(g, g.node('strength', { effect: { Burn: { per_second: 3, seconds: 4 } } })),
        g.node('switch_on_rarity', { rarity: 'Epic' }).on('Epic', print(g, 'epic')),
      );
    },
    steps: [
      { printed: ['common', '7', '12', 'epic'] },
      {
        expect: {
          'it.item': { name: 'sword+', rarity: 'Epic', weight: 0.5, type: 5 },
          'it.blank': { name: '', rarity: 'Common', weight: 0, type: 0 },
          'it.absent': { name: '', rarity: 'Common', weight: 0, type: 0 },
          'it.effect': { Heal: [7] },
        },
      },
    ],
  },
  Coercions: {
    draw(g) {
      g.variable('rarity', 'Rarity', 'Epic').variable('stars', 'i64').variable('silver', 'f64');
      g.node('begin_play').next(g.set('stars', g.get('rarity')), g.set('silver', g.node('purse', { coins: 3 })));
    },
    steps: [{ expect: { 'it.stars': 2, 'it.silver': 7.5 } }],
  },
  AsyncNodes: {
    draw(g) {
      const found = g.node('find_path', { from: 'gate', steps: 2 });
      g.node('begin_play').next(found, print(g, found), print(g, 'after'));
      g.event('fail').next(g.node('find_path', { from: '', steps: 0 }), print(g, 'never'));
      g.event('hang').next(g.node('never_ends'), print(g, 'never'));
    },
    steps: [
      { printed: ['[gate 0, gate 1]', 'after'] },
      ...[{ call: 'fail', on: 'it' }, { errors: 0 }, { frames: 1 }, { errors: ['nowhere to start'] }],
      { stubs: { find_path: { returns: ['stubbed'] } } },
      ...[{ call: 'begin_play', on: 'it' }, { called: [['find_path', 'gate', 2]] }, { save: 'answered' }],
      ...[{ frames: 1 }, { restore: 'answered' }, { frames: 1 }],
      { printed: ['[stubbed]', 'after', '[stubbed]', 'after'] },
      ...[{ call: 'hang', on: 'it' }, { frames: 2 }, { printed: [] }],
      ...[{ despawn: 'it' }, { frames: 1 }, { printed: ['dropped'] }],
    ],
  },
  GameEvent: {
    draw(g) {
      const opened = g.variable('gold', 'i64').node('chest_opened');
      opened.next(g.set('gold', opened.out('gold')));
    },
    steps: [{ call: 'chest_opened', on: 'it', fields: { gold: 12 } }, { expect: { 'it.gold': 12 } }],
  },
};

let project: TestProject;
let builder: (name: string) => GraphBuilder;

beforeAll(async () => {
  project = new TestProject({ ...TYPE_FILES, 'pulsar.config.ts': `export default ${JSON.stringify(CONFIG)};` });
  cpSync(new URL('workspace', import.meta.url), project.root, { recursive: true });
  const library = await loadLibrary({ root: project.root });
  builder = (name) => new GraphBuilder(name, { library });
  for (const [name, { draw, steps }] of Object.entries(CASES)) {
    const g = builder(name);
    draw(g);
    project.writeClass(name, g.save());
    const scenario = { spawn: { it: name }, budget: 1000, steps: [{ frames: 1 }, ...steps] };
    project.write(`assets/blueprints/${name}.class/${name}.test.json`, scenario);
  }
  for (const [name, { traits, draw, printed, steps = [] }] of Object.entries(TYPE_CASES)) {
    const g = new GraphBuilder(name, { traits, library: await loadLibrary({ root: project.root }) });
    draw(g);
    project.writeClass(name, g.save());
    const scenario = { spawn: { it: name }, steps: [{ frames: 1 }, { printed }, ...steps] };
    project.write(`assets/blueprints/${name}.class/${name}.test.json`, scenario);
  }
});

test("a game's nodes run the same on the VM and natively", async () => {
  const { exitCode, tests, diagnostics } = await project.json(['test', '--backend', 'both']);
  expect(diagnostics).toMatchObject([{ code: 'W0002', class: 'PureNodes' }]);
  expect(tests.filter(({ ok }: { ok: boolean }) => !ok)).toEqual([]);
  expect([exitCode, tests.length]).toEqual([0, 2 * Object.keys({ ...CASES, ...TYPE_CASES }).length]);
});

test("`pulsar nodes` finds the game's nodes beside the standard ones", async () => {
  const { exitCode, nodes } = await project.json(['nodes', 'pack_arrows']);
  expect(exitCode).toBe(0);
  expect(nodes).toMatchObject([
    {
      provider: 'game',
      category: 'Shop',
      inputs: [{ name: 'arrows', type: 'i64' }],
      outputs: [{ name: 'result' }, { name: 'stacks' }, { name: 'spare' }],
    },
  ]);
  expect((await project.run(['nodes', 'add'])).stdout).toMatch(/^add\(a: i64, b: i64\) -> i64 {2}pure, Math\n {4}\w/);
  expect((await project.run(['nodes', 'try_bye'])).stdout).toContain('Did you mean `try_buy`?');
  expect((await project.run(['nodes'])).stdout).toMatch(/\nShop\n {2}pack_arrows.*the game's/);
});

test('a wait beneath a callback is refused, and so is a function that cannot be a node', async () => {
  const g = builder('Waiter');
  g.node('begin_play').next(g.node('forever').on('Again', g.node('delay', { milliseconds: 1 })));
  project.writeClass('Waiter', g.save());
  const source = project.read('plain-nodes/src/lib.rs');
  project.write('plain-nodes/src/lib.rs', `#[blueprint]\nunsafe fn later() {}\n${source.replace('//!', '//')}`);
  const { exitCode, diagnostics } = await project.json(['check']);
  const errors = diagnostics.filter(({ severity }: { severity: string }) => severity === 'error');
  expect(exitCode).toBe(1);
  expect(errors).toMatchObject([
    { class: 'Waiter', message: expect.stringMatching(/wait/) },
    { code: 'E0204', file: 'plain-nodes/src/lib.rs', line: 2 },
  ]);
});
