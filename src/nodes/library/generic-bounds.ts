import { BOOL, ENTITY, FLOAT, INT, makeType, STRING, type Type, VALUE_TYPE_LENGTHS } from '../../graph/types.ts';
import type { DataType } from './metadata.ts';

/*
 * The bounds that a generic node may have. The VM is built before it knows any class, so it calls such a node with one
 * type that stands for all. If that type cannot meet a bound, the node is built for each simple type that does, and
 * takes no others.
 */

const MET_BY_THE_STAND_IN: ReadonlySet<string> = new Set([
  ...['Clone', 'Debug', 'PartialEq', 'PartialOrd', 'Eq', 'Ord', 'TotalOrder'],
  ...['Send', 'Sync', 'Sized', 'Unpin'],
]);

const EVERY_TYPE = ['Clone', 'Debug', 'PartialEq', 'Send', 'Sync', 'Sized', 'Unpin', 'Default', 'ToText'];
const SHOWN = [...EVERY_TYPE, 'Display', 'ToString'];
const KEY = ['PartialOrd', 'Eq', 'Ord', 'Hash'];
const ARITHMETIC = [
  'Add',
  'Sub',
  'Mul',
  'Div',
  'Rem',
  'Neg',
  'AddAssign',
  'SubAssign',
  'MulAssign',
  'DivAssign',
  'Sum',
];

const SIMPLE_TYPES: readonly (readonly [type: Type, bounds: readonly string[]])[] = [
  [INT, [...SHOWN, ...KEY, 'Copy', ...ARITHMETIC]],
  [FLOAT, [...SHOWN, 'PartialOrd', 'Copy', ...ARITHMETIC]],
  [BOOL, [...SHOWN, ...KEY, 'Copy']],
  [STRING, [...SHOWN, ...KEY]],
  [ENTITY, [...SHOWN, ...KEY, 'Copy']],
  ...[...VALUE_TYPE_LENGTHS.keys()].map((name) => [makeType('value', name), [...SHOWN, 'Copy']] as const),
];

export function isSupportedBound(bound: string): boolean {
  return SIMPLE_TYPES.some(([, met]) => met.includes(bound));
}

/** Whether only `exactTypesFor` these bounds can be the parameter. */
export function needsExactType(bounds: readonly string[]): boolean {
  return !bounds.every((bound) => MET_BY_THE_STAND_IN.has(bound));
}

/** The types that a node is built for, one by one. `Debug` asks for them too, since the stand-in prints less exactly. */
export function exactTypesFor(bounds: readonly string[], dataTypes: readonly Pick<DataType, 'name'>[]): Type[] {
  if (!needsExactType(bounds) && !bounds.includes('Debug')) return [];
  const candidates = [...SIMPLE_TYPES, ...dataTypes.map(({ name }) => [makeType('data', name), EVERY_TYPE] as const)];
  return candidates.filter(([, met]) => bounds.every((bound) => met.includes(bound))).map(([type]) => type);
}
