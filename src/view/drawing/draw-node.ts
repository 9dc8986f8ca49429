import type { Severity } from '../../diagnostics/diagnostic.ts';
import type { Mark } from '../model.ts';
import { centreOf, grow, type Point } from './geometry.ts';
import type { Painter } from './painter.ts';
import {
  FIELD_PADDING,
  fieldWidth,
  GAP,
  HEADER_HEIGHT,
  INSET,
  LABEL_SIZE,
  LITERAL_SIZE,
  type PlacedNode,
  type PlacedPin,
  SWATCH_ROOM,
  TITLE_SIZE,
} from './scene.ts';
import { textWidth } from './text.ts';
import { HEADER_COLOURS, type Theme, withAlpha } from './theme.ts';

/** What is shown on a node besides what its file says. */
export interface NodeState {
  readonly isSelected?: boolean;
  readonly isRunning?: boolean;
  readonly isDimmed?: boolean;
  readonly hasBreakpoint?: boolean;
  readonly fault?: Fault | undefined;
  /** A shading from 0 to 1, for its cost in a profile or for a gap in coverage. */
  readonly heat?: { readonly strength: number; readonly label: string } | undefined;
  /** Values to show beside output pins, by the pin's id. */
  readonly results?: ReadonlyMap<string, string> | undefined;
}

export interface Fault {
  readonly severity: Severity;
  readonly pins: ReadonlySet<string>;
  readonly messages: readonly string[];
}

/** Small text cannot be read, and costs the most to draw. */
export type Detail = 'full' | 'titles' | 'blocks';

const RADIUS = 7;
const WHITE = '#ffffff';
const DIMMED_OPACITY = 0.55;
const MARK_SIGNS: Record<Mark, string> = { added: '+', removed: '−', changed: '~' };
const EXEC_ARROW = [
  [-4.5, -5.5],
  [0.5, -5.5],
  [6, 0],
  [0.5, 5.5],
  [-4.5, 5.5],
] as const;

export class NodeDrawer {
  private readonly painter: Painter;
  private readonly theme: Theme;
  private readonly detail: Detail;
  private readonly scale: number;

  constructor(painter: Painter, theme: Theme, detail: Detail, scale: number) {
    this.painter = painter;
    this.theme = theme;
    this.detail = detail;
    this.scale = scale;
  }

  draw(node: PlacedNode, state: NodeState): void {
    const { painter, theme } = this;
    const { mark, style } = node.view;
    const sign = mark ?? state.fault?.severity;
    const running = state.fault?.severity === 'error' ? theme.signs.error : theme.running;
    const halo = state.isRunning ? running : state.isSelected ? theme.selection : sign && theme.signs[sign];
    const radius = node.shape === 'card' || (node.shape === 'box' && style !== 'signal') ? RADIUS : node.height / 2;
    if (state.heat) this.drawHeat(node, radius, state.heat);
    if (halo) {
      const lineWidth = Math.max(2, 1.5 / this.scale);
      const paint = { fill: withAlpha(halo, 0.2), stroke: halo, lineWidth, isDashed: mark === 'removed' };
      painter.box(grow(node, 3 + lineWidth), radius + 4, paint);
    }
    const opacity = state.isDimmed || mark === 'removed' ? DIMMED_OPACITY : 1;
    painter.group(
      opacity,
      () => describe(node, state),
      () => {
        if (this.detail === 'blocks') painter.box(node, 0, { fill: HEADER_COLOURS[style] });
        else if (node.shape === 'dot') this.drawReroute(node);
        else this.drawBody(node, radius, state);
      },
    );
    if (this.detail === 'blocks') return;
    if (sign) this.drawBadge({ x: node.x + node.width, y: node.y }, mark ? MARK_SIGNS[mark] : '!', theme.signs[sign]);
    if (state.hasBreakpoint) painter.circle(node, 8, { fill: theme.signs.error, stroke: WHITE, lineWidth: 2 });
  }

  private drawHeat(node: PlacedNode, radius: number, { strength, label }: NonNullable<NodeState['heat']>): void {
    const { painter, theme } = this;
    const reach = 6 + 12 * strength;
    painter.box(grow(node, reach), radius + reach, { fill: withAlpha(theme.signs.error, 0.12 + 0.6 * strength) });
    if (this.detail !== 'blocks')
      painter.text(label, { x: node.x, y: node.y - reach - 9 }, { colour: theme.text, size: TITLE_SIZE, isBold: true });
  }

  private drawReroute(node: PlacedNode): void {
    const fill = this.theme.hues[node.pins[0]?.hue ?? 'any'];
    this.painter.circle(centreOf(node), node.width / 2 - 1, { fill, stroke: this.theme.background, lineWidth: 2 });
  }

  private drawBody(node: PlacedNode, radius: number, state: NodeState): void {
    const { painter, theme } = this;
    const { x, y, width, height, view } = node;
    const isFull = this.detail === 'full';
    const fill = HEADER_COLOURS[view.style];
    if (isFull)
      painter.box({ x: x - 1, y: y + 2, width: width + 2, height: height + 2 }, radius + 1, { fill: theme.shadow });
    if (node.shape === 'card') {
      painter.box(node, radius, { fill: theme.body, stroke: theme.border, lineWidth: 1 });
      painter.cap({ x, y, width, height: HEADER_HEIGHT }, radius, { fill });
    } else {
      painter.box(node, radius, { fill });
    }
    const middle = y + (node.shape === 'box' ? height : HEADER_HEIGHT) / 2;
    painter.text(node.title, { x: x + INSET, y: middle }, { colour: WHITE, size: TITLE_SIZE, isBold: true });
    if (!isFull) return;
    if (view.macro !== undefined) {
      painter.text('»', { x: x + width - 9, y: middle - 1 }, { colour: WHITE, size: 16, align: 'end' });
    }
    if (view.swatch) this.drawSwatch({ x: x + width - SWATCH_ROOM - 4, y: middle }, view.swatch, WHITE);
    for (const pin of node.pins) {
      if (!pin.view.isSetting) this.drawSocket(pin, state.fault);
      this.drawTexts(pin);
    }
  }

  private drawSocket(pin: PlacedPin, fault: Fault | undefined): void {
    const { painter, theme } = this;
    const { hue } = pin;
    const { id, isCollection, mark } = pin.view;
    const sign = mark ?? (fault?.pins.has(id) ? fault.severity : undefined);
    if (sign)
      painter.circle(pin, 10, { fill: withAlpha(theme.signs[sign], 0.3), stroke: theme.signs[sign], lineWidth: 2 });
    const paint = { fill: pin.isWired ? theme.hues[hue] : theme.body, stroke: theme.hues[hue], lineWidth: 1.6 };
    if (hue === 'exec') painter.polygon(pin, EXEC_ARROW, paint);
    else if (isCollection) painter.box({ x: pin.x - 4.5, y: pin.y - 4.5, width: 9, height: 9 }, 1, paint);
    else painter.circle(pin, 4.5, paint);
  }

  private drawTexts({ x, y, label, literal, before, isInput, view }: PlacedPin): void {
    const { painter, theme } = this;
    if (label) {
      const colour = view.isSetting ? theme.faintText : theme.text;
      const at = { x: isInput ? x + INSET : x - INSET, y };
      painter.text(label, at, { colour, size: LABEL_SIZE, align: isInput ? 'start' : 'end' });
    }
    let left = x + INSET + (label ? textWidth(label, LABEL_SIZE) + GAP : 0);
    const field = (text: string, colour: string, isStruck: boolean): void => {
      const width = fieldWidth(text);
      const stroke = view.mark && colour;
      painter.box({ x: left, y: y - 8.5, width, height: 17 }, 4, { fill: theme.field, stroke, lineWidth: 1 });
      painter.text(text, { x: left + FIELD_PADDING, y }, { colour, size: LITERAL_SIZE });
      if (isStruck) painter.box({ x: left + 3, y: y - 0.5, width: width - 6, height: 1 }, 0, { fill: colour });
      left += width + GAP;
    };
    if (before !== undefined) field(before, theme.signs.removed, true);
    const plain = view.hue === 'any' ? theme.text : theme.hues[view.hue];
    if (literal === undefined) return;
    if (view.swatch) {
      this.drawSwatch({ x: left, y }, view.swatch, theme.faintText);
      left += SWATCH_ROOM;
    }
    field(literal, view.mark ? theme.signs.added : plain, false);
  }

  private drawSwatch({ x, y }: Point, fill: string, stroke: string): void {
    this.painter.box({ x, y: y - 7, width: 14, height: 14 }, 3, { fill, stroke, lineWidth: 1 });
  }

  private drawBadge(at: Point, sign: string, fill: string): void {
    const { background } = this.theme;
    this.painter.circle(at, 10, { fill, stroke: background, lineWidth: 2 });
    this.painter.text(sign, at, { colour: background, size: 14, isBold: true, align: 'middle' });
  }
}

function describe({ view }: PlacedNode, { fault }: NodeState): string {
  const literals = view.inputs.flatMap(({ id, literal }) => (literal === undefined ? [] : `${id} = ${literal}`));
  return [`${view.type} (${view.id})`, ...literals, ...(fault?.messages ?? [])].join('\n');
}
