import { expect, test } from 'vitest';
import { nearMatch } from '../../src/diagnostics/near-match.ts';

test.each([
  ['mian', 'main'],
  ['TRUE', 'True'],
  ['pritnln', 'println'],
  ['print_strng', 'print_string'],
  ['Open', undefined],
  ['x', undefined],
  ['teleport', undefined],
])('%s suggests %s', (name, expected) => {
  expect(nearMatch(name, ['Then', 'True', 'a', 'main', 'print_string', 'println'])).toBe(expected);
});

test('a tie does not depend on the order of the candidates', () => {
  expect([nearMatch('Then', ['Then1', 'Then0']), nearMatch('Then', ['Then0', 'Then1'])]).toEqual(['Then0', 'Then0']);
});
