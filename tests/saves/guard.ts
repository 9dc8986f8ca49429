import { GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';
import { print, self } from '../run/classes.ts';

/** The ways in which a later version of the class differs. */
export interface Patch {
  readonly name?: string;
  readonly word?: string;
  readonly lapsType?: string;
  readonly addsVariable?: boolean;
  readonly delayId?: string;
  readonly dispatchId?: string;
  readonly readsSpeed?: boolean;
}

/**
 * A guard that walks two laps of two posts. While it waits it holds two loops, a dispatch, a merge, a parameter, a
 * random number, and two outputs that the optimiser could fold or drop. The kept save depends on these node ids.
 */
export function guard(patch: Patch = {}) {
  const g = new GraphBuilder(patch.name ?? 'Guard');
  if (patch.addsVariable) g.variable('mood', 'String', 'calm');
  g.variable('laps', patch.lapsType ?? 'i64', 0).variable('friend', 'Entity');
  g.variable('rank', 'i64').variable('roll', 'i64').variable('secret', 'i64');
  const say = (...parts: Input[]) =>
    print(
      g,
      parts.reduce((a, b) => g.node('string_concat', { a, b })),
    );

  const set = (name: string, value: Input) => {
    const setter = g.set(name, value).named(name);
    setter.outputs.set('value', 'i64');
    return setter;
  };

  const walk = g.event('walk', { route: 'String', speed: 'f64' }).named('walk');
  const rank = set('rank', 3);
  const roll = set('roll', g.node('modulo', { a: g.node('random_int'), b: 1000 }));
  const secret = set('secret', g.get('rank'));
  const post = g.node('for_loop', { count: 2 }).named('post');
  const rest = g.node('delay', { milliseconds: 1000 }).named(patch.delayId ?? 'rest');
  const parts = [
    patch.word ?? 'at',
    ' ',
    walk.out('route'),
    post.out('index'),
    ' ',
    rank,
    ' ',
    roll,
    ' ',
    g.get('friend'),
  ];
  const extras = [patch.readsSpeed && walk.out('speed'), patch.addsVariable && g.get('mood')].filter((it) => !!it);
  const never = g.node('branch', { condition: false }).on('True', print(g, secret));
  rest.next(say(...parts, ...(extras as Input[])), never);
  const early = g.node('branch', { condition: g.node('less_than', { a: g.get('rank'), b: 0 }) }).named('early');
  walk.next(rank, roll, secret, early.on('True', rest));
  secret.next(post.on('Body', rest));

  const lap = g.node('for_loop', { count: 2 }).named('lap');
  const route = g.node('string_concat', { a: lap.out('index'), b: '.' });
  const go = g.dispatch('walk', { route, speed: 1.5 }).named(patch.dispatchId ?? 'go');
  lap.on('Body', go, g.set('laps', lap.out('index')), print(g, 'lap'));
  g.node('begin_play')
    .named('start')
    .next(g.set('friend', self(g)), lap);
  return g.save();
}
