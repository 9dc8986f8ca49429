import { expect, it } from 'vitest';
import { caseOfSeed } from './cases.ts';

it('runs every flow node and every hard case within a few seeds', () => {
  const seen = new Set(Array.from({ length: 60 }, (_, at) => [...caseOfSeed(at + 1).seen]).flat());
  const wanted = [
    ...['branch', 'switch_on_bool', 'multi_branch', 'switch_on_int', 'switch_on_string', 'range_switch'],
    ...['string_contains_switch', 'sequence', 'for_loop', 'while_loop', 'gate', 'multi_gate', 'flip_flop'],
    ...['do_once', 'do_n', 'delay', 'retriggerable_delay', 'array_push', 'set_words'],
    ...['nested macro', 'nested dispatch', 'endless recursion', 'error', 'output read before its node ran'],
  ];
  expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
});

it('gives the same case for the same seed', () => {
  expect(caseOfSeed(7)).toEqual(caseOfSeed(7));
  expect(caseOfSeed(7).recipe).not.toEqual(caseOfSeed(8).recipe);
});
