import type { Diagnostic, MacroCall } from '../../diagnostics/diagnostic.ts';
import type { WireView } from '../model.ts';
import { type Detail, type Fault, NodeDrawer, type NodeState } from './draw-node.ts';
import { type Box, grow, middleOf, overlaps, type Point } from './geometry.ts';
import type { Paint, Painter } from './painter.ts';
import {
  COMMENT_LEADING,
  COMMENT_PADDING,
  fieldWidth,
  LITERAL_SIZE,
  type PlacedComment,
  type PlacedWire,
  type Scene,
} from './scene.ts';
import { fitText } from './text.ts';
import { type Theme, withAlpha } from './theme.ts';

export interface Overlay {
  stateOf(node: string): NodeState;
  /** The value to show on a wire. */
  valueOn?(wire: WireView): string | undefined;
  /** Whether execution has just passed along an exec wire. */
  isLit?(wire: WireView): boolean;
}

export interface Viewing {
  readonly theme: Theme;
  /** Nothing outside it is drawn. */
  readonly area: Box;
  /** Pixels to one unit of the graph. */
  readonly scale: number;
}

/** How far halos, badges and values reach beyond what they belong to. */
const OVERHANG = 80;
const ARROWHEAD = 10;
const WIDEST_VALUE = 130;
/** From afar, a comment shows only its first line, this large. */
const HEADING_SIZE = 44;

export function drawScene(painter: Painter, scene: Scene, overlay: Overlay, { theme, area, scale }: Viewing): void {
  const visible = grow(area, OVERHANG);
  const detail: Detail = scale >= 0.28 ? 'full' : scale >= 0.15 ? 'titles' : 'blocks';
  for (const comment of scene.comments) if (overlaps(comment, visible)) drawComment(painter, comment, theme, detail);

  const wires = scene.wires.filter(({ bounds }) => overlaps(bounds, visible));
  const batches = new Map<string, { paint: Paint; wires: PlacedWire[] }>();
  for (const wire of wires) {
    const { mark, source, target } = wire.view;
    const ends = [overlay.stateOf(source), overlay.stateOf(target)];
    const isDimmed = ends.some((end) => end.isDimmed);
    const isLit = wire.hue === 'exec' && overlay.isLit?.(wire.view) === true;
    const isBold = mark !== undefined || isLit || (!isDimmed && ends.some((end) => end.isSelected));
    const key = `${mark ?? wire.hue} ${isBold} ${isDimmed} ${isLit}`;
    if (batches.get(key)?.wires.push(wire)) continue;
    const colour = mark ? theme.signs[mark] : isLit ? theme.running : theme.hues[wire.hue];
    const stroke = withAlpha(colour, isBold ? 1 : isDimmed ? 0.3 : 0.85);
    const width = (wire.hue === 'exec' ? 2.6 : 1.8) + (isBold ? 1.2 : 0);
    const lineWidth = Math.max(width, (isBold ? 1.5 : 0.6) / scale);
    batches.set(key, { paint: { stroke, lineWidth, isDashed: mark === 'removed' }, wires: [wire] });
  }
  for (const { wires, paint } of batches.values()) {
    painter.curves(
      wires.flatMap(({ curves }) => curves),
      paint,
    );
    for (const wire of wires) drawArrowhead(painter, wire, paint.stroke);
  }

  const drawer = new NodeDrawer(painter, theme, detail, scale);
  const nodes = scene.nodes.filter((node) => overlaps(node, visible));
  for (const node of nodes) drawer.draw(node, overlay.stateOf(node.view.id));

  if (detail !== 'full' || !overlay.valueOn) return;
  for (const {
    view,
    hue,
    curves: [curve],
  } of wires) {
    const value = hue === 'exec' ? undefined : overlay.valueOn(view);
    if (curve && value !== undefined) drawValue(painter, value, () => middleOf(curve), theme.hues[hue], theme);
  }
  for (const { view, pins } of nodes) {
    const { results } = overlay.stateOf(view.id);
    for (const { x, y, isInput, view: pin } of results ? pins : []) {
      const value = isInput ? undefined : results?.get(pin.id);
      if (value !== undefined)
        drawValue(painter, value, (width) => ({ x: x + 9 + width / 2, y }), theme.running, theme);
    }
  }
}

function drawArrowhead(painter: Painter, { view, curves }: PlacedWire, fill: string | undefined): void {
  const last = curves.at(-1);
  if (!view.arrow || !last) return;
  const back = last.to.x > last.from.x ? -ARROWHEAD : ARROWHEAD;
  painter.polygon(
    last.to,
    [
      [0, 0],
      [back, -ARROWHEAD / 2],
      [back, ARROWHEAD / 2],
    ],
    { fill },
  );
}

function drawComment(painter: Painter, comment: PlacedComment, theme: Theme, detail: Detail): void {
  const { x, y, colour, lines, size } = comment;
  painter.box(comment, 8, { fill: withAlpha(colour, 0.13), stroke: withAlpha(colour, 0.55), lineWidth: 1.2 });
  if (detail !== 'full') {
    const large = Math.min(comment.height / 2, HEADING_SIZE);
    const at = { x: x + COMMENT_PADDING, y: y + large * 0.8 };
    const heading = fitText(lines[0] ?? '', large, comment.width - 2 * COMMENT_PADDING);
    if (detail === 'titles') painter.text(heading, at, { colour: theme.faintText, size: large });
    return;
  }
  for (const [row, line] of lines.entries()) {
    const at = { x: x + COMMENT_PADDING, y: y + COMMENT_PADDING / 2 + (row + 0.65) * size * COMMENT_LEADING };
    if (line) painter.text(line, at, { colour: row === 0 ? theme.text : theme.faintText, size });
  }
}

/** `centre` is given the width of the label. */
function drawValue(
  painter: Painter,
  value: string,
  centre: (width: number) => Point,
  fill: string,
  theme: Theme,
): void {
  const text = fitText(value, LITERAL_SIZE, WIDEST_VALUE);
  const width = fieldWidth(text) + 6;
  const at = centre(width);
  painter.box({ x: at.x - width / 2, y: at.y - 10, width, height: 20 }, 10, { fill });
  painter.text(text, at, { colour: theme.background, size: LITERAL_SIZE, isBold: true, align: 'middle' });
}

/** The faults of one graph by node. One inside a macro also marks the call that led to it. */
export function faultsIn(graph: string, diagnostics: readonly Diagnostic[]): Map<string, Fault> {
  const faults = new Map<string, { severity: Fault['severity']; pins: Set<string>; messages: string[] }>();
  for (const diagnostic of diagnostics) {
    const { severity, code, message, pin, calls = [] } = diagnostic;
    const places: Partial<MacroCall>[] = [diagnostic, ...calls];
    for (const place of places) {
      if (place.node === undefined || (place.graph ?? 'main') !== graph) continue;
      const fault = faults.get(place.node) ?? { severity, pins: new Set(), messages: [] };
      faults.set(place.node, fault);
      if (severity === 'error') fault.severity = severity;
      if (pin !== undefined && place === diagnostic) fault.pins.add(pin);
      fault.messages.push(`${code}: ${message}`);
    }
  }
  return faults;
}
