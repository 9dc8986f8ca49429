import type { DraftNode, DraftOutput, GraphBuilder, Input } from '../src/nodes/builder/graph-builder.ts';
import { start, type Workload, workload } from './workload.ts';

/* The workloads on collections, text, vectors, events and crowds. `i` counts the passes of a tick's loop. */

const CELLS = 1000;
const SIDE = 32;
const KEYS = 100;

/** Runs the nodes `count` times in each tick, and gives the loop. */
function repeat(g: GraphBuilder, body: (i: DraftOutput) => DraftNode[], ...before: DraftNode[]): DraftNode {
  const loop = g.node('for_loop', { count: g.get('count') });
  return g.node('on_tick').next(...before, loop.on('Body', ...body(loop.out('index'))));
}

const add = (g: GraphBuilder, a: Input, b: Input) => g.node('add', { a, b });
const multiply = (g: GraphBuilder, a: Input, b: Input) => g.node('multiply', { a, b });
const modulo = (g: GraphBuilder, a: Input, b: Input) => g.node('modulo', { a, b });
const increase = (g: GraphBuilder, name: string, by: Input) => g.set(name, add(g, g.get(name), by));
const element = (g: GraphBuilder, array: Input, index: Input) => g.node('array_get', { array, index }).out('value');
const entry = (g: GraphBuilder, map: Input, key: Input) => g.node('hashmap_get', { map, key }).out('value');
const numbers = (length: number) => Array.from({ length }, (_, at) => at);

/** `result += cells[i % 1000]; cells[i % 1000] += 1` */
function cellCounts(): Workload {
  const g = start('CellCounts').variable('cells', 'Vec<i64>', numbers(CELLS).fill(0));
  repeat(g, (i) => {
    const index = modulo(g, i, CELLS);
    const cell = element(g, g.get('cells'), index);
    const changed = g.node('array_set', { array: g.get('cells'), index, value: add(g, cell, 1) });
    return [increase(g, 'result', cell), changed, g.set('cells', changed)];
  });
  return workload('count in a list', g);
}

/** `grid[i % 32][i % 31] += 1`, and after the loop `result += grid[3][3]` */
function nestedGrid(): Workload {
  const g = start('NestedGrid').variable('grid', 'Vec<Vec<i64>>', Array(SIDE).fill(numbers(SIDE).fill(0)));
  const loop = repeat(g, (i) => {
    const [y, x] = [modulo(g, i, SIDE), modulo(g, i, SIDE - 1)];
    const row = element(g, g.get('grid'), y);
    const newRow = g.node('array_set', { array: row, index: x, value: add(g, element(g, row, x), 1) });
    const newGrid = g.node('array_set', { array: g.get('grid'), index: y, value: newRow });
    return [newRow, newGrid, g.set('grid', newGrid)];
  });
  loop.on('completed', increase(g, 'result', element(g, element(g, g.get('grid'), 3), 3)));
  return workload('count in a list of lists', g);
}

/** `key = "item" + i % 100; stock[key] = i; result += stock[key]` */
function joinedKeys(): Workload {
  const g = start('JoinedKeys').variable('stock', 'HashMap<String, i64>');
  repeat(g, (i) => {
    const key = g.node('string_concat', { a: 'item', b: modulo(g, i, KEYS) });
    const changed = g.node('hashmap_insert', { map: g.get('stock'), key, value: i });
    return [g.set('stock', changed), increase(g, 'result', entry(g, g.get('stock'), key))];
  });
  return workload('insert by a joined key, then look it up', g);
}

/** `tally[i % 100 * 7919] += 1`, and after the loop `result += tally[0]` */
function tallies(): Workload {
  const g = start('Tallies').variable('tally', 'HashMap<i64, i64>');
  const loop = repeat(g, (i) => {
    const key = multiply(g, modulo(g, i, KEYS), 7919);
    const value = add(g, entry(g, g.get('tally'), key), 1);
    return [g.set('tally', g.node('hashmap_insert', { map: g.get('tally'), key, value }))];
  });
  loop.on('completed', increase(g, 'result', entry(g, g.get('tally'), 0)));
  return workload('count in a map', g);
}

/** From an empty map, `buckets[i % 100].push(i)`, and after the loop `result += buckets[0].len()` */
function buckets(): Workload {
  const g = start('Buckets').variable('buckets', 'HashMap<i64, Vec<i64>>');
  const fill = (i: DraftOutput) => {
    const key = modulo(g, i, KEYS);
    const longer = g.node('array_push', { array: entry(g, g.get('buckets'), key), item: i });
    return [longer, g.set('buckets', g.node('hashmap_insert', { map: g.get('buckets'), key, value: longer }))];
  };
  const loop = repeat(g, fill, g.set('buckets', g.node('hashmap_new')));
  loop.on('completed', increase(g, 'result', g.node('array_length', { array: entry(g, g.get('buckets'), 0) })));
  return workload('sort into a map of lists', g);
}

/** `label = "hp: " + i; result += (label == "hp: 77")` */
function joinedText(): Workload {
  const g = start('JoinedText').variable('label', 'String');
  repeat(g, (i) => {
    const matches = g.node('branch', { condition: g.node('equals', { a: g.get('label'), b: 'hp: 77' }) });
    return [g.set('label', g.node('string_concat', { a: 'hp: ', b: i })), matches.on('True', increase(g, 'result', 1))];
  });
  return workload('join text and a number', g);
}

/** `hit(i, 3)`, where `hit(amount, times)` is `result = (result + amount * times) % 1000003` */
function dispatches(): Workload {
  const g = start('Dispatches');
  const hit = g.event('hit', { amount: 'i64', times: 'i64' });
  const sum = add(g, g.get('result'), multiply(g, hit.out('amount'), hit.out('times')));
  hit.next(g.set('result', modulo(g, sum, 1_000_003)));
  repeat(g, (i) => [g.dispatch('hit', { amount: i, times: 3 })]);
  return workload('dispatch an event with two arguments', g);
}

/** A weight on a spring: `speed += (target - place) * 0.001; place += speed`, and after the loop `result += (x < 1000)` */
function spring(name: string, title: string, type: string, target: number | number[]): Workload {
  const g = start(name).variable('place', type).variable('speed', type).variable('target', type, target);
  const loop = repeat(g, () => {
    const pull = multiply(g, g.node('subtract', { a: g.get('target'), b: g.get('place') }), 0.001);
    return [increase(g, 'speed', pull), increase(g, 'place', g.get('speed'))];
  });
  const x = type === 'Vec3' ? g.node('native::Vec3::x', { v: g.get('place') }) : g.get('place');
  const isNear = g.node('branch', { condition: g.node('less_than', { a: x, b: 1000 }) });
  loop.on('completed', isNear.on('True', increase(g, 'result', 1)));
  return workload(title, g);
}

/** Ten times a tick, over 1,000 scores: `for score in scores { if score > 500 { result += score } }` */
function eachScore(): Workload {
  const g = start('EachScore').variable('scores', 'Vec<i64>', numbers(CELLS));
  const each = g.node('for_each', { array: g.get('scores') });
  const isHigh = g.node('branch', { condition: g.node('greater_than', { a: each.out('element'), b: 500 }) });
  each.on('Body', isHigh.on('True', increase(g, 'result', each.out('element'))));
  g.node('on_tick').next(g.node('for_loop', { count: g.node('divide', { a: g.get('count'), b: CELLS }) }), each);
  return workload('for_each over a list', g);
}

/** Each instance sends ten events a tick to another, which adds them to its `result`. */
function messages(): Workload {
  const g = start('Messages').variable('peer', 'Entity').declareEvent('hello', { from: 'Entity' });
  const self = () => g.node('native::Transform::entity');
  g.node('begin_play').next(g.set('peer', self()), g.publish('broadcast', 'Messages.hello', { from: self() }));
  const hello = g.listen('Messages.hello', undefined, 'global');
  const isOther = g.node('branch', { condition: g.node('not_equals', { a: hello.out('from'), b: self() }) });
  hello.next(isOther).on('True', g.set('peer', hello.out('from')));
  const hurt = g.event('hurt', { amount: 'i64' });
  hurt.next(increase(g, 'result', hurt.out('amount')));
  const loop = g.node('on_tick').next(g.node('for_loop', { count: 10 }));
  loop.next(g.publish('send', 'Messages.hurt', { target: g.get('peer'), amount: loop.out('index') }));
  return workload('100 instances that send events', g, 100);
}

/** Each instance, for ever: wait two frames; `result += 1` */
function waits(): Workload {
  const g = start('Waits');
  const forEver = g.node('for_loop', { count: 1e15 });
  g.node('begin_play').next(forEver, g.node('native::wait::frames', { count: 2 }), increase(g, 'result', 1));
  return workload('10,000 waiting instances', g, 10_000);
}

/** Spawns 100 sparks a tick, and counts them. Each spark despawns itself in its fifth tick. */
function spawning(): Workload {
  const spark = start('Spark').variable('age', 'i64');
  const isOld = spark.node('branch', { condition: spark.node('equals', { a: spark.get('age'), b: 5 }) });
  const despawn = spark.node('native::entity::despawn', { entity: spark.node('native::Transform::entity') });
  spark.node('on_tick').next(increase(spark, 'age', 1), isOld.on('True', despawn));
  const g = start('Spawning');
  const spawn = g.node('native::world::spawn', { class: 'Spark' });
  g.node('on_tick').next(g.node('for_loop', { count: 100 }), spawn, increase(g, 'result', 1));
  return workload('spawn and despawn 100 instances a frame', g, 1, spark);
}

export function gameplay(): Workload[] {
  return [
    ...[cellCounts(), nestedGrid(), joinedKeys(), tallies(), buckets(), joinedText(), dispatches(), eachScore()],
    spring('FloatSpring', 'float loop', 'f64', 100),
    spring('Steering', 'steer with Vec3', 'Vec3', [100, 50, -20]),
    ...[messages(), waits(), spawning()],
  ];
}
