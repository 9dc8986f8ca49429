export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** A cubic curve that is horizontal at both ends. It runs rightwards there, or leftwards if `reach` is negative. */
export interface Curve {
  readonly from: Point;
  readonly to: Point;
  /** How far its control points are from its ends. */
  readonly reach: number;
  /** How far below its ends they are. A wire that runs straight back would otherwise hide behind its nodes. */
  readonly sag: number;
}

export function curveBetween(from: Point, to: Point): Curve {
  const across = to.x - from.x;
  const down = Math.abs(to.y - from.y);
  const reach = Math.max(Math.abs(across) / 2, Math.min(down / 2, 70), across < 0 ? 70 : 0);
  return { from, to, reach: Math.min(reach, across < 0 ? 200 : 320), sag: across < 0 && down < 50 ? 90 : 0 };
}

/** Joins the points of a route. Each curve stays within the box that its two ends span. */
export function curvesAlong(route: readonly Point[]): Curve[] {
  return route.flatMap((to, index) => {
    const from = route[index - 1];
    return from ? { from, to, reach: (to.x - from.x) / 2, sag: 0 } : [];
  });
}

export function boundsOfCurve({ from, to, reach, sag }: Curve): Box {
  const x = Math.min(from.x, to.x, to.x - reach);
  const width = Math.max(from.x, from.x + reach, to.x) - x;
  return { x, y: Math.min(from.y, to.y), width, height: Math.abs(to.y - from.y) + sag };
}

export function middleOf({ from, to, sag }: Curve): Point {
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + 0.75 * sag };
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function enclose(boxes: readonly Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
