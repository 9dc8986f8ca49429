/** Each vertex is a position, a normal, a texture coordinate and a colour, at the locations that materials read them from. */
export const VERTEX_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: 48,
  attributes: [
    { shaderLocation: 0, offset: 0, format: 'float32x3' },
    { shaderLocation: 1, offset: 12, format: 'float32x3' },
    { shaderLocation: 2, offset: 24, format: 'float32x2' },
    { shaderLocation: 3, offset: 32, format: 'float32x4' },
  ],
};

const CAMERA_DISTANCE = 4;
const [NEAR, FAR, FOCAL_LENGTH] = [0.1, 20, 3.4];

/** The matrices `view_proj` and `model`, by columns. The camera looks down the z axis at the origin. */
// biome-ignore format: One column of a matrix to a line.
export const MATRICES: readonly number[] = [
  FOCAL_LENGTH, 0, 0, 0,
  0, FOCAL_LENGTH, 0, 0,
  0, 0, FAR / (NEAR - FAR), -1,
  0, 0, (FAR * (CAMERA_DISTANCE - NEAR)) / (FAR - NEAR), CAMERA_DISTANCE,
  1, 0, 0, 0,
  0, 1, 0, 0,
  0, 0, 1, 0,
  0, 0, 0, 1,
];

type Vector = readonly [x: number, y: number, z: number];

/** Both meshes are fine enough for a vertex stage to bend. */
const DIVISIONS = 32;
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 0],
  [0, 1],
  [1, 1],
] as const;

export function sphere(): Float32Array<ArrayBuffer> {
  return surface((u, v) => {
    const [around, down] = [(u - 0.5) * 2 * Math.PI, v * Math.PI];
    const position = [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)] as const;
    return [position, position];
  });
}

export function plane(): Float32Array<ArrayBuffer> {
  return surface((u, v) => [
    [2 * u - 1, 1 - 2 * v, 0],
    [0, 0, 1],
  ]);
}

function surface(
  pointAt: (u: number, v: number) => readonly [position: Vector, normal: Vector],
): Float32Array<ArrayBuffer> {
  const numbers: number[] = [];
  for (let row = 0; row < DIVISIONS; row++) {
    for (let column = 0; column < DIVISIONS; column++) {
      for (const [right, down] of CORNERS) {
        const [u, v] = [(column + right) / DIVISIONS, (row + down) / DIVISIONS];
        numbers.push(...pointAt(u, v).flat(), u, v, 1, 1, 1, 1);
      }
    }
  }
  return new Float32Array(numbers);
}
