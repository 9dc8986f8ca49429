import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { drawScene, faultsIn } from '../drawing/draw-scene.ts';
import type { Box, Curve, Point } from '../drawing/geometry.ts';
import { BASELINE_DROP, DASHES, type Paint, type Painter, type TextStyle } from '../drawing/painter.ts';
import { buildScene } from '../drawing/scene.ts';
import { FONT_FAMILY, fitText } from '../drawing/text.ts';
import { THEMES, type Theme, type ThemeName } from '../drawing/theme.ts';
import type { GraphView } from '../model.ts';
import { escapeMarkup } from './markup.ts';

/** One part of a picture: a heading, lines of text, and graphs beneath them. */
export interface Sheet {
  readonly title: string;
  readonly notes: readonly { readonly sign: keyof Theme['signs']; readonly text: string }[];
  readonly graphs: readonly GraphView[];
  readonly diagnostics: readonly Diagnostic[];
}

const MARGIN = 40;
const MIN_WIDTH = 760;
const MAX_NOTES = 40;

export function renderSvg(sheets: readonly Sheet[], themeName: ThemeName): string {
  const theme = THEMES[themeName];
  const painter = new SvgPainter();
  const measured = sheets.map((sheet) => ({
    ...sheet,
    graphs: sheet.graphs.map((graph) => ({ ...graph, scene: buildScene(graph) })),
  }));
  const width = measured
    .flatMap(({ graphs }) => graphs)
    .reduce((widest, { scene }) => Math.max(widest, scene.bounds.width), MIN_WIDTH);
  let top = MARGIN / 2;
  const write = (text: string, style: TextStyle): void => {
    painter.text(fitText(text, style.size, width), { x: MARGIN, y: top + style.size }, style);
    top += style.size * 1.6;
  };
  for (const { title, notes, graphs, diagnostics } of measured) {
    write(title, { colour: theme.text, size: 24, isBold: true });
    for (const { sign, text } of notes.slice(0, MAX_NOTES)) write(text, { colour: theme.signs[sign], size: 14 });
    if (notes.length > MAX_NOTES) write(`and ${notes.length - MAX_NOTES} more`, { colour: theme.faintText, size: 14 });
    top += MARGIN / 2;
    for (const { id, title, scene } of graphs) {
      if (id !== 'main') write(`Macro ${title}`, { colour: theme.faintText, size: 18, isBold: true });
      const faults = faultsIn(id, diagnostics);
      const { bounds } = scene;
      top += MARGIN / 4;
      painter.moved({ x: MARGIN - bounds.x, y: top - bounds.y }, () =>
        drawScene(
          painter,
          scene,
          { stateOf: (node) => ({ fault: faults.get(node) }) },
          { theme, area: bounds, scale: 1 },
        ),
      );
      top += bounds.height + MARGIN;
    }
  }
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(top) };
  const root = { xmlns: 'http://www.w3.org/2000/svg', ...size, viewBox: `0 0 ${size.width} ${size.height}` };
  return [
    `<svg${attributes({ ...root, 'font-family': FONT_FAMILY, 'xml:space': 'preserve' })}>`,
    `<rect${attributes({ ...size, fill: theme.background })}/>`,
    painter.parts.join('\n'),
    '</svg>\n',
  ].join('\n');
}

type Attributes = Record<string, string | number | undefined>;

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function attributes(values: Attributes): string {
  let text = '';
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) text += ` ${name}="${typeof value === 'number' ? rounded(value) : escapeMarkup(value)}"`;
  }
  return text;
}

/** Not every program that shows SVG reads a colour of eight digits. */
function colour(name: 'fill' | 'stroke', value: string): Attributes {
  const opacity = value.length > 7 ? Number.parseInt(value.slice(7), 16) / 255 : undefined;
  return { [name]: value.slice(0, 7), [`${name}-opacity`]: opacity };
}

class SvgPainter implements Painter {
  readonly parts: string[] = [];

  box({ x, y, width, height }: Box, radius: number, paint: Paint): void {
    this.shape('rect', { x, y, width, height, rx: radius || undefined }, paint);
  }

  cap({ x, y, width, height }: Box, radius: number, paint: Paint): void {
    const corner = (down: number): string => `a${radius} ${radius} 0 0 1 ${radius} ${down}`;
    const outline = `v${radius - height}${corner(-radius)}h${width - 2 * radius}${corner(radius)}v${height - radius}z`;
    this.shape('path', { d: `M${rounded(x)} ${rounded(y + height)}${outline}` }, paint);
  }

  circle({ x, y }: Point, radius: number, paint: Paint): void {
    this.shape('circle', { cx: x, cy: y, r: radius }, paint);
  }

  polygon({ x, y }: Point, corners: readonly (readonly [number, number])[], paint: Paint): void {
    const points = corners.map(([right, down]) => `${rounded(x + right)},${rounded(y + down)}`).join(' ');
    this.shape('polygon', { points, 'stroke-linejoin': 'round' }, paint);
  }

  curves(curves: readonly Curve[], paint: Paint): void {
    const pieces = curves.map(({ from, to, reach, sag }) => {
      const controls = [from.x + reach, from.y + sag, to.x - reach, to.y + sag, to.x, to.y];
      return `M${rounded(from.x)} ${rounded(from.y)}C${controls.map(rounded).join(' ')}`;
    });
    this.shape('path', { d: pieces.join('') }, paint);
  }

  text(text: string, { x, y }: Point, { colour, size, isBold, align }: TextStyle): void {
    const font = { 'font-size': size, 'font-weight': isBold ? 'bold' : undefined, 'text-anchor': align };
    const place = { x, y: y + size * BASELINE_DROP };
    this.parts.push(`<text${attributes({ ...place, fill: colour, ...font })}>${escapeMarkup(text)}</text>`);
  }

  group(opacity: number, title: () => string, draw: () => void): void {
    this.parts.push(`<g${attributes({ opacity: opacity < 1 ? opacity : undefined })}>`);
    this.parts.push(`<title>${escapeMarkup(title())}</title>`);
    draw();
    this.parts.push('</g>');
  }

  moved({ x, y }: Point, draw: () => void): void {
    this.parts.push(`<g transform="translate(${rounded(x)} ${rounded(y)})">`);
    draw();
    this.parts.push('</g>');
  }

  private shape(tag: string, geometry: Attributes, { fill = 'none', stroke, lineWidth, isDashed }: Paint): void {
    const dashes = isDashed ? DASHES.join(' ') : undefined;
    const outline = stroke && { ...colour('stroke', stroke), 'stroke-width': lineWidth, 'stroke-dasharray': dashes };
    this.parts.push(`<${tag}${attributes({ ...geometry, ...colour('fill', fill), ...outline })}/>`);
  }
}
