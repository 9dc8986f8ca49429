import { call, fails, logs, MAX, MIN, type Step, spans, succeeds, table } from './case.ts';

export const random = table({
  random_int: [[spans(-(2 ** 63), 2 ** 63, 2 ** 56)]],
  random_int_range: [
    [-2, 3, spans(-2, 2)],
    [4, 4, 4],
    [MAX, MIN, MAX],
    [MIN, MAX, spans(-(2 ** 63), 2 ** 63, 2 ** 56)],
  ],
  random_float: [[spans(0, 1, 0.01)]],
  random_float_range: [
    [-3, 5, spans(-3, 5, 0.05)],
    [5, -3, 5],
    [-1.5e308, 1.5e308, spans(-1.5e308, 1.5e308, 1e306)],
    [NaN, NaN, NaN],
  ],
  'random_bool coin_flip random_exec_switch': [[spans(0, 1)]],
  random_bool_probability: [
    [0.01, spans(0, 1)],
    [0, spans(0, 0)],
    [NaN, spans(0, 0)],
    [1, spans(1, 1)],
  ],
  random_angle_degrees: [[spans(0, 360, 2)]],
  random_angle_radians: [[spans(0, 2 * Math.PI, 0.05)]],
  random_sign: [[spans(-1, 1)]],
  // The extremes of 5,000 draws lie about 3.7 deviations out.
  random_normal: [
    [100, 10, spans(63, 137, 10)],
    [100, 0, 100],
  ],
  random_color_component: [[spans(0, 255)]],
  random_percentage: [[spans(0, 100)]],
  random_dice: [[spans(1, 6)]],
  random_dice_custom: [
    [20, spans(1, 20)],
    [MIN, 1],
    [MAX, spans(1, 2 ** 63, 2 ** 56)],
  ],
  randexec: [[spans(0, 4)]],
});

/** The world's generator is SplitMix64, and these hold its first three outputs for the seed 11. */
export const ids = table({
  generate_uuid: [['50f5647d-2380-409d-832a-5cd27a6b13a1']],
  generate_short_id: [['a356be30']],
});

/** The headless clock starts as 2026 does. The scenario runs it on to this moment. */
const NOW = Date.UTC(2026, 2, 4, 5, 6, 7, 250);
const SECOND = Math.floor(NOW / 1000);

export const clock: Step[] = [
  call(
    'debug_stack_trace',
    'f',
    logs(...['Current function: f', 'Object: Entity(1)', 'Time: 0.25'].map((line) => `[STACK_TRACE] ${line}`)),
  ),
  { frames: 1, dt: SECOND - Date.UTC(2026, 0) / 1000 },
  ...table({
    unix_timestamp: [[SECOND]],
    'unix_timestamp_ms now generate_timestamp_id': [[NOW]],
    is_past: [
      [SECOND - 1, true],
      [SECOND, false],
    ],
    is_future: [
      [SECOND + 1, true],
      [SECOND, false],
    ],
    current_year: [[2026]],
    current_month: [[3]],
    current_day: [[4]],
    current_hour: [[5]],
    current_minute: [[6]],
    current_second: [[7]],
    sleep_ms: [
      [1, succeeds],
      [-1, fails('out of range')],
    ],
  }),
];

export const entities: Step[] = [
  ...table(
    {
      'entity::none': [[null]],
      'entity::is_alive': [
        ['game', true],
        [null, false],
      ],
      'world::find_by_name world::find_by_stable_id': [
        ['game', 'game'],
        ['nobody', null],
      ],
      'game::instance': [['game']],
      'entity::spawn': [['#3']],
      'world::spawn': [
        ['Sprout', 1, 2, 3, '#4'],
        ['Weed', 0, 0, 0, fails('no class `Weed`')],
      ],
      'world::spawn_child': [
        ['game', 'Sprout', 4, 5, 6, '#5'],
        [null, 'Sprout', 0, 0, 0, fails('not alive')],
      ],
      'Transform::position': [['#4', [1, 2, 3]]],
      'game::apply_damage': [
        ['game', 2.5, succeeds],
        [null, 1, fails('none entity')],
      ],
    },
    'native::',
  ),
  ...table({
    'class::is': [
      ['#4', 'Sprout', true],
      ['#3', 'Sprout', false],
      ['#4', 'Weed', fails('no class `Weed`')],
    ],
    'class::find_all': [['Sprout', ['#4', '#5']]],
    'trait::has': [['#4', 'Target', false]],
    'trait::find_all': [['Target', []]],
  }),
  { frames: 2 },
  { printed: ['[DEBUG] Entity(2) 2.5 Entity(1)'] },
  { logged: ['up', 'up'] },
  call('native::profile::mark', 0, 1, succeeds),
  call('native::entity::despawn', '#3', succeeds),
  call('native::world::destroy', '#4', succeeds),
  { alive: { '#3': false, '#4': true } },
  { frames: 2 },
  { alive: { '#4': false } },
  { logged: ['down'] },
  ...table(
    {
      'world::set_view_target': [['game', succeeds]],
      'game::load_level': [['cave', succeeds]],
      'game::set_input_mode': [
        ['ui', succeeds],
        ['Menu', fails('use Game or UI')],
      ],
      'game::quit': [[succeeds]],
    },
    'native::',
  ),
  {
    called: [
      ['native::world::set_view_target', 'game'],
      ['native::game::load_level', 'cave'],
      ['native::game::set_input_mode', 'UI'],
      'native::game::quit',
    ],
  },
];

const noTransform = fails('has no Transform');

export const transforms: Step[] = [
  ...table(
    {
      'of entity': [['game', 'game']],
      exists: [
        ['game', true],
        [null, false],
      ],
      set_position: [
        ['game', [1, 2, 3], succeeds],
        [null, [0, 0, 0], noTransform],
      ],
      translate: [['game', [10, 20, 30], succeeds]],
      set_rotation_degrees: [['game', [0, 90, 0], succeeds]],
      set_scale: [['game', [2, 3, 4], succeeds]],
      position: [
        ['game', [11, 22, 33]],
        ['it', [0, 0, 0]],
        [null, noTransform],
      ],
      rotation_degrees: [['game', [0, 90, 0]]],
      scale: [
        ['game', [2, 3, 4]],
        ['it', [1, 1, 1]],
      ],
    },
    'native::Transform::',
  ),
  { expect: { 'game.Transform.position': [11, 22, 33] } },
];

export const timers: Step[] = [
  ...table(
    {
      set: [
        [0.5, false, 1],
        [0.25, true, 2],
        [0.25, false, 3],
        [-1, false, fails('-1 seconds')],
        [0, true, fails('looping')],
      ],
      clear: [
        [3, true],
        [3, false],
      ],
    },
    'native::timer::',
  ),
  { frames: 3 },
  { printed: ['2', '1', '2'] },
];

export const schedule: Step[] = [
  ...table(
    {
      call: [
        ['on_ping', 0.5, 1],
        ['on_ping', 0.25, 2],
        ['on_pong', 1, fails('on_pong')],
      ],
      restart: [
        ['a', 'on_ping', 0.25, 3],
        ['a', 'on_ping', 0.75, 4],
        ['b', 'on_ping', 0.25, 5],
      ],
      clear: [
        [2, true],
        [2, false],
      ],
      clear_key: [
        ['b', true],
        ['b', false],
      ],
      pending: [
        [3, false],
        [4, true],
      ],
      remaining: [
        [1, 0.5],
        [2, -1],
      ],
    },
    'native::schedule::',
  ),
  { frames: 1 },
  { printed: [] },
  { frames: 2 },
  { printed: ['ping', 'ping'] },
  call('native::schedule::repeat', 'on_ping', 0.125, 6),
  { frames: 2 },
  { printed: ['ping', 'ping', 'ping', 'ping'] },
];
