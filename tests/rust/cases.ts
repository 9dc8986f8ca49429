import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GraphBuilder, type Input } from '../../src/nodes/builder/graph-builder.ts';
import { createNodeProvider } from '../../src/nodes/library/standard.ts';
import { readNodeCrates } from '../../src/nodes/rust/game-crates.ts';

export const WORKSPACE = fileURLToPath(new URL('workspace', import.meta.url));

function readFile(path: string) {
  try {
    return readFileSync(join(WORKSPACE, path), 'utf8');
  } catch {
    return undefined;
  }
}

const nodes = createNodeProvider(
  readNodeCrates({ root: WORKSPACE, folders: ['rules'], outDir: 'generated', readFile }).library,
);

class Graph extends GraphBuilder {
  say = (message: Input) => this.node('println', { message });
  add = (a: Input, b: Input) => this.node('add', { a, b });
  bump = (name: string, by: Input = 1) => this.set(name, this.add(this.get(name), by));
  below = (a: Input, b: Input) => this.node('less_than', { a, b });
  branch = (condition: Input) => this.node('branch', { condition });
  loop = (count: Input) => this.node('for_loop', { count });
  pause = () => this.node('native::wait::next_tick');
  begin = () => this.node('begin_play');
}

export interface Case {
  readonly title: string;
  readonly name: string;
  readonly text: string;
  /** What the game in `workspace` prints for one instance of the class. */
  readonly printed: readonly string[];
}

export const CASES: Case[] = [];

function define(title: string, name: string, draw: (g: Graph) => string[]) {
  const g = new Graph(name, { nodes });
  const printed = draw(g);
  CASES.push({ title, name, text: g.save(), printed });
}

define('operators keep their order and wrap', 'Operators', (g) => {
  g.variable('big', 'i64', 2n ** 63n - 1n)
    .variable('n', 'i64', -7)
    .variable('yes', 'bool', true);
  const n = g.get('n');
  const yes = g.get('yes');
  const not = (value: Input) => g.node('not', { value });
  g.begin().next(
    g.say(g.add(g.get('big'), 1)),
    g.say(g.node('subtract', { a: -5, b: n })),
    g.say(g.node('multiply', { a: g.node('divide', { a: n, b: 2 }), b: g.node('modulo', { a: g.add(n, 20), b: -5 }) })),
    g.say(g.node('divide', { a: 5_000_000_000, b: n })),
    g.say(g.node('and', { a: g.node('or', { a: yes, b: yes }), b: not(g.below(n, 0)) })),
    g.say(g.node('xor', { a: not(g.below(0, n)), b: not(g.node('xor', { a: yes, b: g.below(n, -(2n ** 63n)) })) })),
    g.node('range_switch', { value: n }).on('Negative', g.say('negative')).on('High', g.say('high')),
  );
  return ['-9223372036854775808', '2', '-9', '-714285714', 'false', 'true', 'negative'];
});

define('branches and switches take one way', 'Branches', (g) => {
  g.variable('word', 'String', 'option2').variable('x', 'f64', 'NaN');
  const loop = g.loop(4);
  const index = loop.out('index');
  const equals = (b: number) => g.node('equals', { a: index, b });
  const steps = g.node('sequence');
  steps.on('Then0', g.node('switch_on_int', { value: index }).on('Case1', g.say('one')).on('Case3', g.say('three')));
  steps.on('Then1', g.node('switch_on_int', { value: index }).on('Case2', g.say('two')));
  steps.on('Then2', g.branch(g.below(0, index)).on('False', g.say('zero')));
  const multi = g.node('multi_branch', { condition1: equals(0), condition2: equals(1), condition3: equals(2) });
  steps.on('Then3', multi.on('Branch2', g.say('second')).on('Else', g.say('else')));
  const words = g
    .node('switch_on_string', { value: g.get('word') })
    .on('Option1', g.say('a'))
    .on('Option2', g.say('b'));
  const range = g.node('range_switch', { value: g.get('x') }).on('Extreme', g.say('extreme'));
  g.begin().next(loop.on('Body', steps).on('completed', words).on('completed', range));
  return ['zero', 'one', 'second', 'two', 'three', 'else', 'b', 'extreme'];
});

define('variables of every type start at their defaults', 'Defaults', (g) => {
  const variables = {
    list: ['Vec<String>', ['a', 'b']],
    floats: ['Vec<f64>', [1e21, -0.5, 'inf']],
    map: ['HashMap<String, i64>', { b: 2, a: 1 }],
    set: ['HashSet<i64>', [3, 1]],
    pair: ['(i64, String)', [1, 'x']],
    maybe: ['Option<String>', undefined],
    outcome: ['Result<i64, String>', undefined],
    target: ['Entity', undefined],
  } as const;
  for (const [name, [type, initial]] of Object.entries(variables)) g.variable(name, type, initial);
  g.variable('at', 'Vec3', [0.1, 2, 3])
    .variable('turn', 'Quat')
    .variable('frame', 'Mat4')
    .variable('body', 'Transform');
  const length = g.node('array_length', { array: g.get('set') });
  g.begin().next(...Object.keys(variables).map((name) => g.say(g.get(name))), g.say(length));
  const texts = ['[a, b]', '[1000000000000000000000, -0.5, inf]', '{a: 1, b: 2}', '[1, 3]', '(1, x)'];
  return [...texts, '(false, )', '(false, 0, )', 'Entity(none)', '2'];
});

define('collections are values, and parts default when absent', 'Parts', (g) => {
  g.variable('names', 'Vec<String>', ['a']).variable('copy', 'Vec<String>').variable('text', 'String', 'x');
  const push = g.node('array_push', { array: g.get('names'), item: g.get('text') });
  const pop = g.node('array_pop', { array: g.get('names') });
  const missing = g.node('array_get', { array: g.get('names'), index: 9 });
  const parsed = g.node('string_to_int', { text: g.get('text') });
  g.begin()
    .next(
      g.set('copy', g.get('names')),
      push,
      g.set('names', push),
      pop,
      g.say(pop.out('array')),
      g.say(pop.out('popped')),
    )
    .next(g.say(g.get('names')), g.say(g.get('copy')), g.say(missing.out('present')), g.say(missing.out('value')))
    .next(
      g.say(parsed.out('ok')),
      g.say(parsed.out('value')),
      g.say(g.node('string_to_int', { text: '12' }).out('error')),
    );
  return ['[a]', '(true, x)', '[a, x]', '[a]', 'false', '', 'false', '0', ''];
});

define('an output that has not run is its default, through merges too', 'Merges', (g) => {
  g.variable('items', 'Vec<i64>', [1]);
  const loop = g.loop(2);
  const push = g.node('array_push', { array: g.get('items'), item: loop.out('index') });
  const join = g.say(push);
  join.next(g.say(loop.out('index')));
  const choice = g
    .branch(g.below(0, loop.out('index')))
    .on('True', push, join)
    .on('False', g.say('skipped'), join);
  g.begin().next(loop.on('Body', choice).on('completed', g.say(push)));
  return ['skipped', '[]', '0', '[1, 1]', '1', '[1, 1]'];
});

define('values live across waits, in loops, merges and dispatches', 'Waits', (g) => {
  g.variable('items', 'Vec<String>');
  const greet = g.event('greet', { who: 'String', times: 'i64' });
  const loop = g.loop(greet.out('times'));
  const join = g.say(greet.out('who'));
  join.next(g.pause(), g.say(loop.out('index')));
  const choice = g
    .branch(g.below(0, loop.out('index')))
    .on('True', g.pause(), join)
    .on('False', join);
  greet.next(loop.on('Body', choice).on('completed', g.say('greeted')));
  const push = g.node('array_push', { array: g.get('items'), item: 'a' });
  const once = g.node('array_push', { array: g.get('items'), item: 'b' });
  g.begin().next(
    push,
    once,
    g.node('delay', { milliseconds: 300 }),
    g.say(once),
    g.dispatch('greet', { who: push, times: 2 }),
    g.say(push),
  );
  return ['[b]', '[a]', '0', '[a]', '1', 'greeted', '[a]'];
});

define('each call of a recursive handler that waits has its own values', 'Recursion', (g) => {
  const down = g.event('down', { n: 'i64' });
  const join = g.say(down.out('n'));
  const deeper = g.dispatch('down', { n: g.add(down.out('n'), -1) });
  down.next(
    g
      .branch(g.below(0, down.out('n')))
      .on('True', g.pause(), deeper, join)
      .on('False', join),
  );
  join.next(g.pause());
  g.begin().next(g.dispatch('down', { n: 2 }), g.say('out'));
  return ['0', '1', '2', 'out'];
});

define('a wait at the very end needs no frame', 'LastWait', (g) => {
  g.begin().next(g.say('before'), g.node('native::wait::event', { name: 'KeyDown' }));
  return ['before'];
});

define('many passes of a loop that may wait do not grow the native stack', 'LongLoop', (g) => {
  g.variable('result', 'i64', 0);
  const loop = g.loop(150_000);
  g.begin().next(loop.on('Body', g.bump('result'), g.branch(g.below(loop.out('index'), 1)).on('True', g.pause())));
  return ['result = 150000'];
});

define('an error makes the loops that it is inside idle', 'BusyLoop', (g) => {
  g.variable('result', 'i64', 0);
  const fail = g.event('fail');
  fail.next(g.pause(), g.node('explode').named('bomb'));
  const body = [g.bump('result'), g.branch(g.below(g.get('result'), 2)).on('True', g.dispatch('fail'))];
  g.node('on_tick').next(g.node('while_loop', { condition: g.below(g.get('result'), 3) }).on('Body', ...body));
  return ['fault in BusyLoop at bomb', 'result = 3'];
});

define('a runaway loop or recursion ends at its node', 'Runaway', (g) => {
  g.variable('result', 'i64', 0).variable('depth', 'i64', 0);
  g.event('again').next(g.bump('depth'), g.dispatch('again').named('inner'));
  const outer = g.loop(2n ** 62n).on('Body', g.loop(999).named('loop').on('Body', g.bump('result')));
  g.begin().next(g.loop(500).on('completed', outer));
  g.node('main').next(g.dispatch('again'));
  g.node('on_tick').next(g.node('do_once').on('Then', g.say(g.get('depth'))));
  return ['fault in Runaway at loop', 'fault in Runaway at inner', '256', 'result = 199300'];
});

define('events reach their scopes', 'Events', (g) => {
  g.declareEvent('ping', { text: 'String', n: 'i64' });
  for (const scope of ['global', 'class'] as const) {
    const heard = g.listen('Events.ping', undefined, scope);
    heard.next(g.say(heard.out('text')));
  }
  g.begin().next(
    g.publish('broadcast', 'Events.ping', { text: 'all', n: 1 }),
    g.publish('to_class', 'Events.ping', { class: 'Events', text: 'ours' }),
    g.publish('send', 'Events.ping').named('nobody'),
  );
  return ['fault in Events at nobody', 'all', 'ours'];
});

define("a game's nodes and types cross the boundary", 'GameNodes', (g) => {
  g.variable('loot', 'Loot', { gold: 3, weight: 0.1, type: 'gem', slots: [1, 2], prices: { a: 1 }, bonus: 5 });
  g.variable('bytes', 'Vec<i64>', [200, 100])
    .variable('n', 'i64', 2)
    .variable('hoard', 'Vec<Loot>')
    .variable('empty', 'Loot');
  const tally = g.node('tally', { bytes: g.get('bytes'), scale: g.get('n') });
  const first = g.node('array_first', { array: g.get('hoard') });
  g.begin().next(
    g.set('loot', g.node('enrich', { loot: g.get('loot'), extra: g.get('n') })),
    g.say(g.node('describe', { loot: g.get('loot'), element: { Ice: { depth: 1.5 } } })),
    g.say(g.node('describe', { loot: first.out('value') })),
    g.say(tally.out('total')),
    g.say(tally.out('half')),
    g.say(g.node('repeated', { item: g.get('bytes'), times: 2 })),
    g.node('ignore', { amount: g.get('n') }),
    g.node('ignore', { amount: g.add(g.get('n'), 254) }).named('wide'),
    g.say('unreached'),
  );
  const described = ['5 0.1 "gem" [1, 2] Some(5) Ice { depth: 1.5 }', '0 0 "" [0, 0] None Plain'];
  return [...described, '300', '1', '[[200, 100], [200, 100]]', 'fault in GameNodes at wide'];
});

define("a game's flow nodes choose and repeat", 'Templates', (g) => {
  g.variable('text', 'String', 'a b c').variable('result', 'i64', 0);
  const parity = g
    .node('parity', { number: g.get('result') })
    .on('Even', g.say('even'))
    .on('Odd', g.say('odd'));
  const words = g
    .node('each_word', { text: g.get('text') })
    .on('Word', g.set('text', 'gone'), g.bump('result'), parity);
  g.begin().next(words.on('Done', g.say(g.get('text')), g.node('explode').named('bomb')));
  return ['odd', 'even', 'odd', 'gone', 'fault in Templates at bomb', 'result = 3'];
});

define('host functions are typed methods, which may fail or panic', 'Hosted', (g) => {
  const play = (name: Input) =>
    g.host('native::audio::play', { params: { name: 'String', type: 'f32' } }, { name, type: 0.1 });
  const loot = g.host('comp_get_prop::Chest::loot', {
    params: { component_ref: 'Chest' },
    returns: 'Loot',
    pure: true,
  });
  const clash = g.host('native::set::pose', { returns: 'Vec<i32>' });
  g.begin().next(clash, g.pause(), play(clash), g.say(g.node('describe', { loot })), play('missing').named('fails'));
  g.node('main').next(play('cursed').named('panics'));
  return ['playing [4, 5] at 0.1', '7 0 "" [0, 0] None Plain', 'fault in Hosted at fails', 'fault in Hosted at panics'];
});

const AWKWARD = [
  'type',
  'Self',
  'My Var',
  'my_var',
  'my_var_2',
  '体力',
  'é',
  'e',
  '2nd',
  '_',
  'cx',
  'stack',
  'do_once_first',
];

define('no name collides', 'Names', (g) => {
  AWKWARD.forEach((name, index) => void g.variable(name, 'i64', index));
  const fields = Object.fromEntries(AWKWARD.map((name) => [name, 'i64']));
  const handler = g.event('finish', fields);
  handler.next(g.pause(), ...AWKWARD.map((name) => g.say(handler.out(name))));
  g.event('Finish').next(g.say('other'));
  const args = Object.fromEntries(AWKWARD.map((name) => [name, g.get(name)]));
  g.begin().next(g.dispatch('Finish'), g.node('do_once').named('first').on('Then', g.dispatch('finish', args)));
  return ['other', ...AWKWARD.map((_, index) => `${index}`)];
});

define("users' text stays text", 'Text', (g) => {
  const text = '"); std::process::exit(1); // \\ {} \u202e \0 😀';
  g.event('a\n```\u2066').next(g.say('event'));
  g.begin()
    .named('*/\r\nloop {}\u202e')
    .next(g.say(text).named('"\nloop {}'), g.say('\ud800'), g.dispatch('a\n```\u2066'));
  return [text, '\ufffd', 'event'];
});

for (const name of ['Vec', 'std', 'lib', 'mod', 'Self', 'Frame', 'My Door', 'MyDoor', 'my_door', '9 lives', 'Ü 门']) {
  define(`a class may be called ${name}`, name, (g) => {
    g.variable('items', 'Vec<String>', [name]);
    g.begin().next(g.pause(), g.say(g.get('items')));
    return [`[${name}]`];
  });
}

define('a class may be empty', 'Empty', () => []);
