import type { Box, Curve, Point } from '../../drawing/geometry.ts';
import { BASELINE_DROP, DASHES, type Paint, type Painter, type TextStyle } from '../../drawing/painter.ts';
import { FONT_FAMILY } from '../../drawing/text.ts';

export class CanvasPainter implements Painter {
  private font = '';
  private readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
    context.lineJoin = 'round';
  }

  box({ x, y, width, height }: Box, radius: number, paint: Paint): void {
    const { context } = this;
    if (radius === 0 && paint.fill && !paint.stroke) {
      context.fillStyle = paint.fill;
      context.fillRect(x, y, width, height);
      return;
    }
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    this.finish(paint);
  }

  cap({ x, y, width, height }: Box, radius: number, paint: Paint): void {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, [radius, radius, 0, 0]);
    this.finish(paint);
  }

  circle({ x, y }: Point, radius: number, paint: Paint): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.finish(paint);
  }

  polygon({ x, y }: Point, corners: readonly (readonly [number, number])[], paint: Paint): void {
    this.context.beginPath();
    for (const [right, down] of corners) this.context.lineTo(x + right, y + down);
    this.context.closePath();
    this.finish(paint);
  }

  /** One path that spans the screen is far slower to fill than many small ones. */
  curves(curves: readonly Curve[], paint: Paint): void {
    const { context } = this;
    this.takePen(paint);
    for (const { from, to, reach, sag } of curves) {
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.bezierCurveTo(from.x + reach, from.y + sag, to.x - reach, to.y + sag, to.x, to.y);
      context.stroke();
    }
  }

  text(text: string, { x, y }: Point, { colour, size, isBold, align = 'start' }: TextStyle): void {
    const { context } = this;
    const font = `${isBold ? 'bold ' : ''}${size}px ${FONT_FAMILY}`;
    if (font !== this.font) context.font = this.font = font;
    context.fillStyle = colour;
    context.textAlign = align === 'middle' ? 'center' : align;
    context.fillText(text, x, y + size * BASELINE_DROP);
  }

  group(opacity: number, _title: () => string, draw: () => void): void {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }

  private finish(paint: Paint): void {
    if (paint.fill) {
      this.context.fillStyle = paint.fill;
      this.context.fill();
    }
    if (paint.stroke) {
      this.takePen(paint);
      this.context.stroke();
    }
  }

  private takePen({ stroke = '', lineWidth = 1, isDashed }: Paint): void {
    this.context.strokeStyle = stroke;
    this.context.lineWidth = lineWidth;
    this.context.setLineDash(isDashed ? DASHES : []);
  }
}
