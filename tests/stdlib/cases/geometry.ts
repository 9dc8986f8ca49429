import { fails, near, table } from './case.ts';

const rect = [
  [1, 2],
  [3, 4],
];
const transform = [
  [1, 2, 3],
  [4, 5, 6],
  [7, 8, 9],
];

export const tuples = table({
  'make_vector2 vector2_new': [[1, 0.3, [1, Math.fround(0.3)]]],
  'make_vector3 vector3_new': [[1, 2, 3, [1, 2, 3]]],
  break_vector2: [
    [
      [1, 2],
      [1, 2],
    ],
  ],
  break_vector3: [
    [
      [1, 2, 3],
      [1, 2, 3],
    ],
  ],
  get_vector_x: [[[1, 2], 1]],
  get_vector_y: [[[1, 2], 2]],
  get_vector_z: [[[1, 2, 3], 3]],
  set_vector_x: [[[1, 2], 9, [9, 2]]],
  set_vector_y: [[[1, 2], 9, [1, 9]]],
  vector2_add: [
    [
      [1, 2],
      [10, 20],
      [11, 22],
    ],
  ],
  vector3_add: [
    [
      [1, 2, 3],
      [10, 20, 30],
      [11, 22, 33],
    ],
  ],
  vector2_dot: [[[1, 2], [10, 100], 210]],
  vector3_dot: [[[1, 2, 3], [1, 10, 100], 321]],
  vector3_cross: [
    [
      [1, 2, 3],
      [4, 6, 9],
      [0, 3, -2],
    ],
  ],
  vector2_magnitude: [[[5, 12], 13]],
  vector3_magnitude: [[[2, 3, 6], 7]],
  vector2_normalize: [
    [
      [0, -5],
      [0, -1],
    ],
    [
      [0, 0],
      [0, 0],
    ],
  ],
  vector3_normalize: [[[3, 0, 4], near([0.6, 0, 0.8])]],
  distance2d: [[[1, 1], [6, 13], 13]],
  distance3d: [[[1, 1, 1], [3, 4, 7], 7]],
  'make_color color_new': [[1, 2, 3, 4, [1, 2, 3, 4]]],
  break_color: [
    [
      [1, 2, 3, 4],
      [1, 2, 3, 4],
    ],
  ],
  color_lerp: [[[0, 0, 1, 1], [1, 2, 0, 5], 0.25, [0.25, 0.5, 0.75, 2]]],
  color_eq_approx: [
    [[0, 0, 0, 0], [0, 0, 0, 0.5], 0.5, true],
    [[0, 0, 0, 0], [0, 0, 0, 0.5], 0.25, false],
  ],
  'make_rect rect_new': [[...rect, rect]],
  break_rect: [[rect, rect]],
  rect_contains: [
    [rect, [4, 6], true],
    [rect, [4, 7], false],
  ],
  'make_transform transform_new': [[...transform, transform]],
  break_transform: [[transform, transform]],
});

function vectorCases(type: string, size: number) {
  const of = (...components: number[]) => components.slice(0, size);
  const [a, b] = [of(1, 2, 3, 4), of(5, 7, 9, 11)];
  const long = of(3, 4, 0, 0);
  const axes = [...'xyzw'.slice(0, size)];
  return table(
    {
      new: [[0.3, ...a.slice(1), a.with(0, type === 'DVec3' ? 0.3 : Math.fround(0.3))]],
      ...Object.fromEntries(axes.map((axis, index) => [axis, [[a, index + 1]]])),
      ...Object.fromEntries(axes.map((axis, index) => [`with_${axis}`, [[a, 9, a.with(index, 9)]]])),
      add: [[a, b, of(6, 9, 12, 15)]],
      sub: [[a, b, of(-4, -5, -6, -7)]],
      scale: [[a, 0.5, of(0.5, 1, 1.5, 2)]],
      dot: [[a, of(1, 10, 100, 1000), 4321 % 10 ** size]],
      length: [[long, 5]],
      distance: [[a, of(4, 6, 3, 4), 5]],
      normalize: [
        [long, near(of(0.6, 0.8, 0, 0))],
        [of(0, 0, 0, 0), of(0, 0, 0, 0)],
      ],
      lerp: [[a, b, 0.5, of(3, 4.5, 6, 7.5)]],
      eq: [
        [a, a, true],
        [a, a.with(-1, 0), false],
      ],
      approx_eq: [
        [a, b, 7, true],
        [a, b, 4, false],
      ],
      to_string: [[a.with(0, 0.5), `(${a.with(0, 0.5).join(', ')})`]],
    },
    `native::${type}::`,
  );
}

const identity = [0, 0, 0, 1];
const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

const quaternions = table(
  {
    new: [[1, 2, 3, 4, [1, 2, 3, 4]]],
    identity: [[identity]],
    from_axis_angle: [
      [[0, 0, 5], Math.PI / 2, near(quarterTurn)],
      [[0, 0, 0], 1, identity],
    ],
    ...Object.fromEntries([...'xyzw'].map((axis, index) => [axis, [[[1, 2, 3, 4], index + 1]]])),
    normalize: [
      [[0, 0, 3, 3], near(quarterTurn)],
      [[0, 0, 0, 0], identity],
    ],
    inverse: [
      [
        [0.5, 0.5, 0.5, 0.5],
        [-0.5, -0.5, -0.5, 0.5],
      ],
    ],
    mul: [[[1, 0, 0, 0], [0, 1, 0, 0], near([0, 0, 1, 0])]],
    rotate: [[quarterTurn, [1, 0, 0], near([0, 1, 0])]],
    eq: [
      [identity, identity, true],
      [identity, [0, 0, 0, -1], false],
    ],
    same_rotation: [
      [identity, [0, 0, 0, -1], 0.001, true],
      [identity, quarterTurn, 0.001, false],
    ],
    to_string: [[identity, '(0, 0, 0, 1)']],
  },
  'native::Quat::',
);

const matrix = (scale: number, ...translation: number[]) =>
  [
    [scale, 0, 0, 0],
    [0, scale, 0, 0],
    [0, 0, scale, 0],
    [...translation, 1],
  ].flat();
const [unit, doubling, moving] = [matrix(1, 0, 0, 0), matrix(2, 0, 0, 0), matrix(1, 1, 2, 3)];

const matrices = table(
  {
    identity: [[unit]],
    from_translation: [[[1, 2, 3], moving]],
    from_scale_rotation_translation: [[[2, 2, 2], identity, [1, 2, 3], matrix(2, 1, 2, 3)]],
    mul: [[doubling, moving, matrix(2, 2, 4, 6)]],
    inverse: [[matrix(2, 2, 4, 6), near(matrix(0.5, -1, -2, -3))]],
    transform_point: [[matrix(2, 1, 2, 3), [1, 1, 1], [3, 4, 5]]],
    element: [
      [moving, 3, 1, 2],
      [moving, 0, 4, fails('column 0, row 4')],
      [moving, -1, 0, fails('no element')],
    ],
    eq: [
      [unit, unit, true],
      [unit, moving, false],
    ],
    approx_eq: [
      [unit, moving, 3, true],
      [unit, moving, 2, false],
    ],
    to_string: [[moving, `(${moving.join(', ')})`]],
  },
  'native::Mat4::',
);

export const values = [
  ...vectorCases('Vec2', 2),
  ...vectorCases('Vec3', 3),
  ...vectorCases('Vec4', 4),
  ...vectorCases('DVec3', 3),
  ...table({
    'native::Vec3::cross': [
      [
        [1, 2, 3],
        [4, 6, 9],
        [0, 3, -2],
      ],
    ],
  }),
  ...quaternions,
  ...matrices,
];
