import { GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';

export const print = (g: GraphBuilder, message: Input) => g.node('println', { message });
export const bump = (g: GraphBuilder, name: string, by: Input = 1) =>
  g.set(name, g.node('add', { a: g.get(name), b: by }));
export const self = (g: GraphBuilder) => g.node('native::Transform::entity');

export function draw(name: string, fill: (g: GraphBuilder) => void) {
  const g = new GraphBuilder(name);
  fill(g);
  return g;
}

/** The classes of the example in docs/guide/testing.md. */
export const player = draw('Player', (g) => {
  g.variable('score', 'i64', 0);
  const reward = g.event('reward', { points: 'i64' });
  reward.next(bump(g, 'score', reward.out('points')));
});

export const coin = draw('Coin', (g) => {
  g.variable('worth', 'i64', 10);
  const touch = g.listen('BeginOverlap', { entity: 'Entity', other: 'Entity' });
  touch.next(
    g.publish('send', 'Player.reward', { target: touch.out('other'), points: g.get('worth') }, { points: 'i64' }),
    g.host('native::audio::play', { params: { sound: 'String' } }, { sound: 'chime' }),
    g.node('native::entity::despawn', { entity: touch.out('entity') }),
  );
});

export const VALUE_TYPES = {
  int: 'i64',
  float: 'f64',
  text: 'String',
  friend: 'Entity',
  place: 'Vec3',
  pairs: 'Vec<(i64, String)>',
  tags: 'HashSet<String>',
  prices: 'HashMap<String, i64>',
  maybe: 'Option<f64>',
  outcome: 'Result<i64, String>',
};

export const holder = draw('Holder', (g) => {
  for (const [name, type] of Object.entries(VALUE_TYPES)) g.variable(name, type);
  const store = g.event('store', { value: 'i64' });
  store.next(g.set('int', store.out('value')), print(g, g.get('int')));
});
