export type Triple = readonly [number, number, number];
type Quaternion = readonly [x: number, y: number, z: number, w: number];

export interface Pose {
  readonly position: Triple;
  /** Degrees about x, y and z. They apply in the order z, x, y. */
  readonly rotation: Triple;
  readonly scale: Triple;
}

export const IDENTITY: Pose = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };

const RADIANS = Math.PI / 180;
/** Closer than this to straight up or down, yaw and roll are one rotation. */
const POLE = 1 - 1e-12;
/** Rounding to this many places hides the last bits of a sine, which differ between machines. */
const PLACES = 1e6;

/** A child's pose in world space, from its parent's in world space and its own relative to that. */
export function composePoses(parent: Pose, local: Pose): Pose {
  const isTurned = parent.rotation.some((angle) => angle !== 0);
  const turn = quaternionOf(parent.rotation);
  const scaled = combine(parent.scale, local.position, (a, b) => a * b);
  return {
    position: combine(parent.position, isTurned ? rotate(turn, scaled) : scaled, (a, b) => a + b),
    rotation: isTurned ? anglesOf(multiply(turn, quaternionOf(local.rotation))) : local.rotation,
    scale: combine(parent.scale, local.scale, (a, b) => a * b),
  };
}

function combine(a: Triple, b: Triple, how: (a: number, b: number) => number): Triple {
  return [how(a[0], b[0]), how(a[1], b[1]), how(a[2], b[2])];
}

const rounded = (value: number): number => Math.round(value * PLACES) / PLACES + 0;

function quaternionOf([x, y, z]: Triple): Quaternion {
  const sin = (degrees: number): number => Math.sin((degrees * RADIANS) / 2);
  const cos = (degrees: number): number => Math.cos((degrees * RADIANS) / 2);
  return multiply(multiply([0, sin(y), 0, cos(y)], [sin(x), 0, 0, cos(x)]), [0, 0, sin(z), cos(z)]);
}

function multiply([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

function rotate(turn: Quaternion, vector: Triple): Triple {
  const [x, y, z] = multiply(multiply(turn, [...vector, 0]), [-turn[0], -turn[1], -turn[2], turn[3]]);
  return [rounded(x), rounded(y), rounded(z)];
}

function anglesOf([x, y, z, w]: Quaternion): Triple {
  const degrees = (radians: number): number => rounded(radians / RADIANS);
  const sinOfPitch = 2 * (w * x - y * z);
  if (Math.abs(sinOfPitch) > POLE) {
    return [Math.sign(sinOfPitch) * 90, degrees(Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))), 0];
  }
  const yaw = Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
  const roll = Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z));
  return [degrees(Math.asin(sinOfPitch)), degrees(yaw), degrees(roll)];
}
