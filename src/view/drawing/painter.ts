import type { Box, Curve, Point } from './geometry.ts';

export interface Paint {
  readonly fill?: string | undefined;
  readonly stroke?: string | undefined;
  readonly lineWidth?: number;
  readonly isDashed?: boolean;
}

export interface TextStyle {
  readonly colour: string;
  readonly size: number;
  readonly isBold?: boolean;
  readonly align?: 'start' | 'middle' | 'end';
}

/** The few shapes that a graph is made of. One painter draws on a canvas, and one writes SVG. */
export interface Painter {
  box(box: Box, radius: number, paint: Paint): void;
  /** A box with only its top corners rounded. */
  cap(box: Box, radius: number, paint: Paint): void;
  circle(centre: Point, radius: number, paint: Paint): void;
  /** A closed shape, with its corners relative to `origin`. */
  polygon(origin: Point, corners: readonly (readonly [number, number])[], paint: Paint): void;
  curves(curves: readonly Curve[], paint: Paint): void;
  /** One line, centred on `at.y`. */
  text(text: string, at: Point, style: TextStyle): void;
  /** Draws the parts of one thing. A picture shows `title` when the pointer rests on it. */
  group(opacity: number, title: () => string, draw: () => void): void;
}

export const DASHES: readonly number[] = [7, 5];
/** From the middle of a line of text down to its baseline, in ems. */
export const BASELINE_DROP = 0.35;
