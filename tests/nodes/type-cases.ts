import type { GraphBuilder, Input } from '../../src/nodes/builder/graph-builder.ts';

/* Classes that use the game's own types, other classes and traits. Each prints what it finds. */

const primitive = (name: string) => ({ kind: 'Primitive', name });
const field = (name: string, type: object) => ({ name, type });
const typeFile = (typeKind: string, name: string, rest: object) => ({ schemaVersion: 1, typeKind, name, ...rest });
const method = (name: string, params: Record<string, string> = {}) => ({
  name,
  params: Object.entries(params).map(([name, type]) => ({ name, type })),
});

export const TYPE_FILES = {
  'types/structs/loot.struct.json': typeFile('struct', 'loot', {
    fields: [
      field('gold', primitive('i64')),
      field('weight', primitive('f32')),
      field('names', { kind: 'AliasRef', alias: 'Names' }),
      field('spell', { kind: 'Path', path: 'Spell' }),
    ],
  }),
  'types/Spell.enum/enum.json': typeFile('enum', 'Spell', {
    variants: [
      { name: 'Fizzle' },
      { name: 'Shout', payload: primitive('String') },
      { name: 'Bolt', payload: [field('power', primitive('i64')), field('range', primitive('f64'))] },
    ],
  }),
  'types/Names/alias.json': typeFile('alias', 'Names', {
    ast: { nodeKind: 'Constructor', name: 'Vec', params: [{ nodeKind: 'Primitive', name: 'String' }] },
  }),
  'traits/target.trait.json': { id: 'game.Target', name: 'Target', methods: [method('mark')] },
  'traits/damageable.trait.json': {
    id: 'game.Damageable',
    name: 'Damageable',
    supertraits: ['game.Target'],
    methods: [method('hurt', { amount: 'i64' })],
  },
};

export interface TypeCase {
  readonly traits?: string[];
  draw(g: GraphBuilder): void;
  /** What the first frame prints. */
  readonly printed: string[];
  /** The steps of a scenario after that. The instance is `it`. */
  readonly steps?: object[];
}

const print = (g: GraphBuilder, message: Input) => g.node('println', { message });
const self = (g: GraphBuilder) => g.node('native::Transform::entity');

/** These run in the engine too. */
export const PORTABLE_CASES: Record<string, TypeCase> = {
  Structs: {
    draw(g) {
      g.variable('loot', 'Loot', { gold: 5, names: ['axe'] })
        .variable('spare', 'Loot')
        .variable('half', 'f64', 0.1);
      const parts = g.node('break::Loot', { struct: g.get('loot') });
      const richer = g.node('add', { a: parts.out('gold'), b: 2 });
      const made = g.node('make::Loot', { gold: richer, weight: g.get('half'), names: parts.out('names') });
      const madeParts = g.node('break::Loot', { struct: made });
      g.node('begin_play').next(
        g.set('loot', g.node('set_field::Loot::gold', { struct: g.get('loot'), value: richer })),
        print(g, parts.out('gold')),
        print(g, madeParts.out('weight')),
        g.set('spare', g.node('set_field::Loot::names', { struct: made, value: ['a', 'b'] })),
        print(g, g.node('array_length', { array: g.node('break::Loot', { struct: g.get('spare') }).out('names') })),
        print(
          g,
          g.node('add', { a: madeParts.out('gold'), b: g.node('array_length', { array: madeParts.out('names') }) }),
        ),
      );
    },
    printed: ['7', '0.10000000149011612', '2', '10'],
  },
  Fields: {
    draw(g) {
      g.variable('loot', 'Loot', { gold: 5, names: ['axe'] });
      const loot = () => g.node('break::Loot', { struct: g.get('loot') });
      const keep = (value: Input) => g.set('loot', g.node('set_field::Loot::names', { struct: g.get('loot'), value }));
      const count = () => g.node('array_length', { array: loot().out('names') });
      const longer = g.node('array_push', { array: loot().out('names'), item: loot().out('gold') });
      const first = () => g.node('array_get', { array: loot().out('names'), index: 0 }).out('value');
      const renamed = g.node('array_set', {
        array: loot().out('names'),
        index: 0,
        value: g.node('string_concat', { a: first(), b: count() }),
      });
      g.node('begin_play').next(
        longer,
        keep(longer),
        renamed,
        keep(renamed),
        print(g, first()),
        keep([]),
        print(g, count()),
        print(g, loot().out('gold')),
      );
    },
    printed: ['axe2', '0', '5'],
  },
  Enums: {
    draw(g) {
      g.variable('spell', 'Spell');
      const choose = g.node('switch::Spell', { value: g.get('spell') });
      const after = print(g, 'cast');
      g.event('cast').next(choose);
      choose.on('Shout', g.set('spell', 'Fizzle'), print(g, choose.out('Shout.0')), after);
      choose.on('Bolt', print(g, choose.out('Bolt.range')), print(g, choose.out('Bolt.power')), after);
      choose.on('Default', print(g, 'nothing'), after);
      g.node('begin_play').next(
        g.dispatch('cast'),
        g.set('spell', g.node('make::Spell::Bolt', { power: 3, range: 1.5 })),
        g.dispatch('cast'),
        g.set('spell', g.node('make::Spell::Shout', { 0: 'boo' })),
        g.dispatch('cast'),
        g.node('switch::Spell', { value: { Bolt: { power: 1 } } }).on('Bolt', print(g, 'literal')),
      );
    },
    printed: ['nothing', 'cast', '1.5', '3', 'cast', 'boo', 'cast', 'literal'],
  },
  Options: {
    draw(g) {
      g.variable('maybe', 'Option<String>').variable('outcome', 'Result<i64, String>');
      const maybe = g.node('switch::Option', { value: g.get('maybe') });
      maybe.on('Some', print(g, maybe.out('value'))).on('None', print(g, 'none'));
      const outcome = g.node('switch::Result', { value: g.get('outcome') });
      outcome.on('Ok', print(g, outcome.out('value'))).on('Err', print(g, outcome.out('error')));
      const isEmpty = g.node('switch::Option', { value: g.get('maybe') }).on('None', print(g, 'empty'));
      g.event('show').next(g.node('sequence').on('Then0', maybe).on('Then1', outcome).on('Then2', isEmpty));
      g.node('begin_play').next(
        g.set('maybe', g.node('make::Option::Some', { value: 'some' })),
        g.set('outcome', g.node('make::Result::Ok', { value: 4 })),
        g.dispatch('show'),
        g.set('maybe', g.node('make::Option::None')),
        g.set('outcome', g.node('make::Result::Err', { error: 'why' })),
        g.dispatch('show'),
      );
    },
    printed: ['some', '4', 'none', 'why', 'empty'],
  },
  PayloadAcrossWait: {
    draw(g) {
      g.variable('spell', 'Spell', { Shout: 'echo' });
      const choose = g.node('switch::Spell', { value: g.get('spell') });
      const shout = choose.out('Shout.0');
      const wait = () => g.node('native::wait::frames', { count: 1 });
      g.node('begin_play').next(choose);
      choose.on('Shout', print(g, shout), g.set('spell', 'Fizzle'), wait(), wait(), print(g, shout));
      choose.on('Bolt', wait(), print(g, choose.out('Bolt.power')));
    },
    printed: ['echo'],
    steps: [{ frames: 2 }, { printed: ['echo'] }],
  },
};

/** Other classes are drawn after those that they use. */
export const TYPE_CASES: Record<string, TypeCase> = {
  ...PORTABLE_CASES,
  CrateTypes: {
    draw(g) {
      g.variable('kind', 'i64', 7).variable('item', 'Item');
      const parts = g.node('break::Item', { struct: g.get('item') });
      const rest = print(g, parts.out('name'));
      const item = g.node('make::Item', { name: 'axe', rarity: g.node('make::Rarity::Epic'), type: g.get('kind') });
      const heal = g.node('switch::Effect', { value: g.node('make::Effect::Heal', { 0: g.get('kind') }) });
      g.node('begin_play').next(
        g.set('item', g.node('set_field::Item::weight', { struct: item, value: 2.5 })),
        print(g, parts.out('weight')),
        print(g, parts.out('type')),
        g
          .node('switch::Rarity', { value: parts.out('rarity') })
          .on('Epic', g.node('sequence').on('Then0', print(g, 'epic')).on('Then1', rest)),
      );
      rest.next(
        print(g, g.node('break::Gold', { struct: g.node('purse', { coins: 3 }) }).out('0')),
        heal.on('Heal', print(g, heal.out('Heal.0'))),
      );
      g.event('overflow').next(g.set('kind', 300), g.set('item', item), print(g, 'not reached'));
    },
    printed: ['2.5', '7', 'epic', 'axe', '3', '7'],
    steps: [{ call: 'overflow', on: 'it' }, { printed: [] }, { errors: 1 }],
  },
  Goblin: {
    traits: ['game.Damageable'],
    draw(g) {
      g.variable('health', 'i64', 10).variable('loot', 'Loot');
      const hurt = g.event('hurt', { amount: 'i64' });
      const own = g.node('class::get::Goblin::health', { entity: self(g) });
      hurt.next(g.set('health', g.node('subtract', { a: g.get('health'), b: hurt.out('amount') })), print(g, own));
      g.event('mark').next(print(g, 'goblin marked'));
      g.node('begin_play').next(print(g, g.get('health')));
    },
    printed: ['10'],
  },
  Flag: {
    traits: ['game.Target'],
    draw: (g) => g.listen('Flag.mark').next(print(g, 'flag marked')),
    printed: [],
  },
  Hunter: {
    draw(g) {
      g.variable('goblin', 'Entity').variable('flag', 'Entity');
      const count = (type: string, inputs: Record<string, Input>) =>
        g.node('array_length', { array: g.node(type, inputs) });
      const health = () => g.node('class::get::Goblin::health', { entity: g.get('goblin') });
      const goblin = g.node('class::spawn::Goblin', { set_health: 30, set_loot: g.node('make::Loot', { gold: 9 }) });
      const flag = g.node('class::spawn::Flag');
      const loot = g.node('class::get::Goblin::loot', { entity: g.get('goblin') });
      g.node('begin_play').next(
        ...[
          goblin,
          g.set('goblin', goblin),
          flag,
          g.set('flag', flag),
          g.node('class::spawn_child::Goblin', { parent: flag }),
        ],
        print(g, health()),
        print(g, g.node('class::is', { entity: flag, class: 'Goblin' })),
        print(g, g.node('trait::has', { entity: goblin, trait: 'Target' })),
        print(g, count('class::find_all', { class: 'Goblin' })),
        print(g, count('trait::find_all', { trait: 'game.Target' })),
      );
      g.event('attack').next(
        ...['goblin', 'flag'].flatMap((target) => [
          g.publish('send', 'game.Damageable.hurt', { target: g.get(target), amount: 4 }),
          g.node('event::send::game.Target.mark', { target: g.get(target) }),
        ]),
      );
      g.event('look').next(print(g, health()), print(g, g.node('break::Loot', { struct: loot }).out('gold')));
      g.event('mistake').next(print(g, g.node('class::get::Goblin::health', { entity: g.get('flag') })));
    },
    printed: ['30', 'false', 'true', '2', '3'],
    steps: [
      { frames: 1 },
      { printed: ['30', '10'] },
      { call: 'attack', on: 'it' },
      { frames: 1 },
      { call: 'look', on: 'it' },
      { printed: ['26', 'goblin marked', 'flag marked', '26', '9'] },
      { call: 'mistake', on: 'it' },
      { errors: 1 },
    ],
  },
};
