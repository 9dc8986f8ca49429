import { expect, it } from 'vitest';
import { caseOfSeed, type Kind } from './cases.ts';

const WANTED: Record<Kind, string[]> = {
  Flow: [
    ...['branch', 'switch_on_bool', 'multi_branch', 'switch_on_int', 'switch_on_string', 'range_switch'],
    ...['string_contains_switch', 'sequence', 'for_loop', 'while_loop', 'gate', 'multi_gate', 'flip_flop'],
    ...['do_once', 'do_n', 'delay', 'retriggerable_delay', 'array_push', 'set_words'],
    ...['nested macro', 'nested dispatch', 'endless recursion', 'error', 'output read before its node ran'],
  ],
  Formulas: [
    'for_each',
    'loop left early',
    'select',
    'negate',
    'round_to_int',
    'hashset_insert',
    'set_cube',
    'set_heading',
    'array_set',
    'array_pop',
    'hashmap_insert',
    'string_concat',
    'lerp',
    'set_grid',
    'delay',
    'error',
  ],
  Types: [
    ...['make::Cargo', 'break::Wagon', 'set_field::Cargo::items', 'make::Order::Say', 'make::Option::None'],
    ...['make::Result::Err', 'switch::Order', 'switch::Option', 'switch::Result', 'output read before its node ran'],
  ],
  Classes: [
    'class::is',
    'class::find_all',
    'trait::has',
    'trait::find_all',
    'event::send::game.Damageable.mark',
    'error',
  ],
  World: [
    ...['native::world::spawn', 'native::world::destroy', 'native::timer::set', 'native::wait::frames', 'error'],
    ...['despawned while it waits', 'despawned before it started', 'event for a despawned instance', 'long heartbeat'],
  ],
};

it.each(Object.keys(WANTED) as Kind[])('%s reaches its hard cases within a few seeds', (kind) => {
  let missing = new Set(WANTED[kind]);
  for (let seed = 1; seed <= 60 && missing.size > 0; seed++) missing = missing.difference(caseOfSeed(kind, seed).seen);
  expect([...missing]).toEqual([]);
});

it.each(Object.keys(WANTED) as Kind[])('%s gives the same case for the same seed', (kind) => {
  expect(caseOfSeed(kind, 7)).toEqual(caseOfSeed(kind, 7));
  expect(caseOfSeed(kind, 7).recipe).not.toEqual(caseOfSeed(kind, 8).recipe);
});
