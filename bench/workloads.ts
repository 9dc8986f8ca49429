import { type DraftNode, GraphBuilder, type Input } from '../src/nodes/builder/graph-builder.ts';
import { gameplay } from './gameplay.ts';
import { structs } from './structs.ts';
import { start, type Workload, workload } from './workload.ts';

/*
 * Game logic for timing generated Rust and the VM against the same logic in other languages. Each class does its work
 * in `tick`, and keeps a checksum in the int variable `result`, which the other versions must reach too.
 */

/** `for i in 0..count { result = (result * 31 + i) % 1000003 }` */
function arithmetic(): Workload {
  const g = start('Arithmetic');
  const loop = g.node('for_loop', { count: g.get('count') });
  const sum = g.node('add', { a: g.node('multiply', { a: g.get('result'), b: 31 }), b: loop.out('index') });
  g.node('on_tick').next(loop.on('Body', g.set('result', g.node('modulo', { a: sum, b: 1_000_003 }))));
  return workload('arithmetic loop', g);
}

/**
 * On each of `count` passes, by `state`:
 * 0 rests: `energy += 3`, and past 20 goes to 1.
 * 1 chases: `energy -= 2`, `result += energy`, and under 10 goes to 2.
 * 2 attacks: `result += 7`, and goes to 3.
 * 3 flees: `energy = result % 5`, and goes to 0.
 */
function stateMachine(): Workload {
  const g = start('StateMachine').variable('state', 'i64', 0).variable('energy', 'i64', 0);
  const change = (name: string, node: string, b: Input): DraftNode => g.set(name, g.node(node, { a: g.get(name), b }));
  const goWhen = (node: string, b: number, state: number): DraftNode =>
    g.node('branch', { condition: g.node(node, { a: g.get('energy'), b }) }).on('True', g.set('state', state));
  const step = g
    .node('switch_on_int', { value: g.get('state') })
    .on('Case0', change('energy', 'add', 3), goWhen('greater_than', 20, 1))
    .on('Case1', change('energy', 'subtract', 2), change('result', 'add', g.get('energy')), goWhen('less_than', 10, 2))
    .on('Case2', change('result', 'add', 7), g.set('state', 3))
    .on('Case3', g.set('energy', g.node('modulo', { a: g.get('result'), b: 5 })), g.set('state', 0));
  g.node('on_tick').next(g.node('for_loop', { count: g.get('count') }).on('Body', step));
  return workload('state machine', g);
}

/** `items = []; for i in 0..count { items.push(i * 3) }; result += items.len()` */
function listBuilding(): Workload {
  const g = start('ListBuilding').variable('items', 'Vec<i64>');
  const loop = g.node('for_loop', { count: g.get('count') });
  const push = g.node('array_push', {
    array: g.get('items'),
    item: g.node('multiply', { a: loop.out('index'), b: 3 }),
  });
  const length = g.node('array_length', { array: g.get('items') });
  loop.on('Body', push, g.set('items', push));
  loop.on('completed', g.set('result', g.node('add', { a: g.get('result'), b: length })));
  g.node('on_tick').next(g.set('items', g.node('array_new')), loop);
  return workload('list building', g);
}

/**
 * `for i in 0..count { health.heal(i % 4); result += health.points() }`, on the instance's own `Health`. The host keeps
 * one int for each entity, from 0: `heal` sets it to `(points + amount) % 101`. The host functions are
 * `native::Health::heal` and `native::Health::get_points`.
 */
function componentCalls(): Workload {
  const g = start('ComponentCalls');
  const loop = g.node('for_loop', { count: g.get('count') });
  const amount = g.node('modulo', { a: loop.out('index'), b: 4 });
  const heal = g.host('comp_call::Health::heal', { params: { component_ref: 'Health', amount: 'i64' } }, { amount });
  const points = g.host('comp_get_prop::Health::points', {
    params: { component_ref: 'Health' },
    returns: 'i64',
    pure: true,
  });
  g.node('on_tick').next(loop.on('Body', heal, g.set('result', g.node('add', { a: g.get('result'), b: points }))));
  return workload('component calls', g);
}

/** `position = lerp(position, 100.0, dt); cooldown -= 1; if cooldown < 0 { cooldown = 30; result += 1 }` */
function ticking(): Workload {
  const g = new GraphBuilder('Ticking')
    .variable('position', 'f64', 0)
    .variable('cooldown', 'i64', 0)
    .variable('result', 'i64', 0);
  const tick = g.node('on_tick');
  const isReady = g.node('branch', { condition: g.node('less_than', { a: g.get('cooldown'), b: 0 }) });
  tick.next(
    g.set('position', g.node('native::math::lerp', { a: g.get('position'), b: 100, t: tick.out('delta_time') })),
    g.set('cooldown', g.node('subtract', { a: g.get('cooldown'), b: 1 })),
    isReady.on('True', g.set('cooldown', 30), g.set('result', g.node('add', { a: g.get('result'), b: 1 }))),
  );
  return workload('10,000 ticking instances', g, 10_000);
}

export function workloads(): Workload[] {
  return [arithmetic(), stateMachine(), listBuilding(), componentCalls(), ticking(), ...gameplay(), ...structs()];
}
