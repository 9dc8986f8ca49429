import { fails, MAX, MIN, near, prints, succeeds, table } from './case.ts';

const { PI, fround } = Math;

export const logic = table({
  and: [
    [true, true, true],
    [true, false, false],
  ],
  or: [
    [false, true, true],
    [false, false, false],
  ],
  xor: [
    [true, true, false],
    [true, false, true],
  ],
  not: [[false, true]],
  equals: [
    [MAX, MAX, true],
    [MAX, MAX - 1n, false],
  ],
  not_equals: [
    [4, 5, true],
    [4, 4, false],
  ],
  greater_than: [
    [5, 4, true],
    [4, 4, false],
  ],
  less_than: [
    [4, 5, true],
    [4, 4, false],
  ],
  greater_equal: [
    [4, 4, true],
    [3, 4, false],
  ],
  less_equal: [
    [4, 4, true],
    [5, 4, false],
  ],
  is_between: [
    [2, 1, 3, true],
    [3, 1, 3, false],
  ],
  nearly_equal: [
    [1, 1.5, 0.5, true],
    [Infinity, Infinity, 1, false],
  ],
  'select@String': [[true, 'yes', 'no', 'yes']],
  select_bool: [[false, false, true, true]],
  select_number: [[true, 1.5, 2.5, 1.5]],
  select_string: [[false, 'yes', 'no', 'no']],
});

export const arithmetic = table({
  make_literal_i64: [[MIN, MIN]],
  make_literal_i32: [
    [-9, -9],
    [2 ** 31, fails('out of range')],
  ],
  make_literal_u32: [
    [2 ** 32 - 1, 2 ** 32 - 1],
    [-1, fails('out of range')],
  ],
  make_literal_u64: [
    [MAX, MAX],
    [-1, fails('out of range')],
  ],
  make_literal_f32: [[0.3, fround(0.3)]],
  make_literal_f64: [[-0, -0]],
  make_literal_bool: [[true, true]],
  make_literal_string: [['"é"', '"é"']],
  'add add_seconds': [
    [19, 23, 42],
    [MAX, 2, MIN + 1n],
  ],
  'subtract subtract_seconds': [
    [19, 23, -4],
    [MIN, 2, MAX - 1n],
  ],
  multiply: [
    [-6, 7, -42],
    [MAX, 2, -2],
  ],
  divide: [
    [-9, 2, -4],
    [9, 0, 0],
    [MIN, -1, fails('overflows')],
  ],
  modulo: [
    [-9, 4, -1],
    [9, 0, 0],
    [MIN, -1, 0],
  ],
  'abs native::math::abs': [[-2.5, 2.5]],
  'sign native::math::sign': [
    [-0, -1],
    [0, 1],
    [NaN, NaN],
  ],
  'ceil native::math::ceil': [[-1.75, -1]],
  'floor native::math::floor': [[-1.25, -2]],
  negate: [
    [5, -5],
    [MIN, MIN],
  ],
  'truncate_to_int floor_to_int ceil_to_int round_to_int': [
    [NaN, 0],
    [1e19, MAX],
    [-Infinity, MIN],
  ],
  'truncate_to_int ceil_to_int': [[-2.5, -2]],
  'floor_to_int round_to_int': [
    [-2.5, -3],
    [2.25, 2],
  ],
  'round native::math::round': [
    [-4.5, -5],
    [4.25, 4],
  ],
  'power native::math::pow': [[3, 4, near(81)]],
  'sqrt native::math::sqrt': [
    [6.25, 2.5],
    [-4, NaN],
  ],
  'sin native::math::sin': [[PI / 6, near(0.5)]],
  'cos native::math::cos': [[PI / 3, near(0.5)]],
  'tan native::math::tan': [[PI / 4, near(1)]],
  'native::math::asin': [[0.5, near(PI / 6)]],
  'native::math::acos': [[0.5, near(PI / 3)]],
  'native::math::atan': [[1, near(PI / 4)]],
  'native::math::atan2': [[1, -1, near(0.75 * PI)]],
  'native::math::exp': [[1, near(Math.E)]],
  'native::math::ln': [[2, near(Math.LN2)]],
  'native::math::pi': [[PI]],
  'degrees_to_radians native::math::to_radians': [[45, near(PI / 4)]],
  'radians_to_degrees native::math::to_degrees': [[PI / 4, near(45)]],
  angle_difference: [[0.25, 2 * PI, near(-0.25)]],
  'min native::math::min': [
    [3, 2, 2],
    [NaN, 8, 8],
  ],
  'max native::math::max': [
    [3, 2, 3],
    [8, NaN, 8],
  ],
  'clamp clamp_to_range': [
    [9, 1, 4, 4],
    [NaN, 1, 4, NaN],
    [2, 4, 1, fails('cannot clamp')],
    [2, NaN, 4, fails('cannot clamp')],
  ],
  'native::math::clamp native::int::clamp': [
    [0, 1, 4, 1],
    [9, 1, 4, 4],
    [2, 4, 1, 1],
  ],
  'native::int::abs': [
    [-3, 3],
    [MIN, MIN],
  ],
  'native::int::min': [[3, -2, -2]],
  'native::int::max': [[3, -2, 3]],
  'in_range validate_range is_in_range': [
    [4, 1, 4, true],
    [5, 1, 4, false],
  ],
  'lerp ease_lerp native::math::lerp': [[2, 6, 1.5, 8]],
  ease_in: [[0.25, 0.0625]],
  ease_out: [[0.25, 0.4375]],
  map_range: [
    [3, 2, 6, 10, 30, 15],
    [3, 2, 2, 10, 30, 10],
  ],
  smoothstep: [
    [0, 4, 1, 0.15625],
    [0, 4, 9, 1],
  ],
  bounce_value: [[(7 * PI) / 12, 2, near(0.5)]],
  ping_pong: [
    [6, 5, 4],
    [11, 5, 1],
  ],
  bitwise_and: [[0b110, 0b011, 0b010]],
  bitwise_or: [[0b110, 0b011, 0b111]],
  bitwise_xor: [[0b110, 0b011, 0b101]],
  bitwise_not: [[6, -7]],
  bit_shift_left: [
    [3, 2, 12],
    [3, MAX, MIN],
    [3, MIN, 3],
  ],
  bit_shift_right: [
    [-12, 2, -3],
    [-12, MAX, -1],
  ],
  count_bits: [[-2, 63]],
  get_bit: [
    [MIN, 63, 1],
    [-1, 64, 0],
  ],
  set_bit: [
    [1, 3, 9],
    [1, MIN, 1],
  ],
  clear_bit: [
    [9, 3, 1],
    [9, 67, 9],
  ],
  toggle_bit: [
    [9, 0, 8],
    [9, 1, 11],
  ],
  mean: [[3, 8, 5.5]],
  median: [
    [9, 2, 4, 4],
    [NaN, 2, 4, 4],
  ],
  variance: [[3, 9, 9]],
  std_dev: [[3, 9, 3]],
  range: [[3, 9, 6]],
  normalize: [
    [3, 2, 6, 0.25],
    [9, 2, 6, 1],
    [3, 2, 2, 0],
  ],
  denormalize: [
    [0.25, 2, 6, 3],
    [7, 2, 6, 6],
  ],
  percentage: [
    [3, 12, 25],
    [3, 0, 0],
  ],
  from_percentage: [[25, 12, 3]],
  ratio: [
    [9, 2, 4.5],
    [9, 0, 0],
  ],
  proportion: [
    [1, 8, 0.125],
    [9, 8, 1],
  ],
  seconds_to_ms: [[7, 7000]],
  ms_to_seconds: [[-7999, -7]],
  minutes_to_seconds: [[7, 420]],
  hours_to_seconds: [[7, 25_200]],
  days_to_seconds: [[7, 604_800]],
  timestamp_difference: [
    [3, 10, 7],
    [MIN, 0, MIN],
  ],
  // SplitMix64's reference output for the state 0 is 0xe220a8397b1dcdaf.
  shuffle_seed: [[0, BigInt.asIntN(64, 0xe220a8397b1dcdafn)]],
  seeded_random: [[0, 0, Number(0xe220a8397b1dcdafn >> 11n) / 2 ** 53]],
  seeded_random_range: [[0, 0, 10, 20, near(18.833108)]],
  seeded_random_int: [
    [0, 0, 100, 115, 115],
    [0, 0, MIN, MAX, MIN + 0xe220a8397b1dcdafn],
    [0, 0, 4, 3, 4],
  ],
});

const mixed = [
  [MAX, -1, true],
  [0, 0, false],
  [42, 999, true],
];

export const assertions = table({
  assert_true: [
    [true, succeeds],
    [false, fails('condition was false')],
  ],
  assert_false: [
    [false, succeeds],
    [true, fails('condition was true')],
  ],
  assert_true_msg: [
    [true, 'alive', succeeds],
    [false, 'alive', fails('Assertion failed: alive')],
  ],
  assert_equals: [
    ['x', 'x', 'why', succeeds],
    ['x', 'y', 'why', fails("'x' != 'y'. why")],
  ],
  assert_eq_int: [
    [3, 3, succeeds],
    [3, 4, fails('actual=3 expected=4')],
  ],
  assert_ne_int: [
    [3, 4, succeeds],
    [3, 3, fails('both values were 3')],
  ],
  'assert_eq_f32 assert_eq_float': [
    [3, 3.25, 0.5, succeeds],
    [3, 3.5, 0.5, fails('diff=0.5')],
  ],
  assert_gt_int: [
    [4, 3, succeeds],
    [3, 3, fails('3 is not > 3')],
  ],
  assert_lt_int: [
    [3, 4, succeeds],
    [3, 3, fails('3 is not < 3')],
  ],
  assert_in_range_int: [
    [4, 3, 4, succeeds],
    [5, 3, 4, fails('5 not in [3, 4]')],
  ],
  make_mixed_vec: [[mixed]],
  mixed_vec_check: [
    [mixed, true],
    [mixed.slice(1), false],
  ],
  mixed_vec_len: [[mixed, 3]],
  mixed_vec_sum: [[mixed.slice(1), 1042]],
});

export const choices = table({
  'branch switch_on_bool': [
    [true, prints('True')],
    [false, prints('False')],
  ],
  multi_branch: [
    [false, true, true, prints('Branch2')],
    [false, false, false, prints('Else')],
  ],
  switch_on_int: [
    [3, prints('Case3')],
    [4, prints('Default')],
  ],
  switch_on_string: [
    ['option2', prints('Option2')],
    ['Option2', prints('Default')],
  ],
  range_switch: [
    [10, prints('Medium')],
    [NaN, prints('Extreme')],
  ],
  string_contains_switch: [['door', 'x', 'oo', 'd', prints('Contains2')]],
  for_loop: [[2, prints('Body', 'Body')]],
  sequence: [[prints('Then0', 'Then1', 'Then2', 'Then3')]],
});
