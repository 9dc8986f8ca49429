import { printable } from '../../diagnostics/printable.ts';

export const FONT_FAMILY = 'Helvetica, Arial, "Liberation Sans", sans-serif';

/** Widths in ems, close to Helvetica's. They are estimated so that an SVG, made with no fonts, has the page's layout. */
const WIDTH_CLASSES: readonly (readonly [characters: string, width: number])[] = [
  ["ijl'|", 0.23],
  [' .,:;!/\\[]ftI', 0.28],
  ['r()-"`{}*', 0.35],
  ['cksvxyzJ', 0.5],
  ['ABEFKPSTVXYZ&', 0.67],
  ['CDGHNOQRUw', 0.75],
  ['mM%', 0.85],
  ['W@…', 1],
];
const WIDTHS = new Map(WIDTH_CLASSES.flatMap(([characters, width]) => [...characters].map((it) => [it, width])));
const USUAL_WIDTH = 0.56;
const FIRST_WIDE_CHARACTER = '\u2190';
export const BOLD_WIDENING = 1.08;

function widthOf(character: string): number {
  return WIDTHS.get(character) ?? (character < FIRST_WIDE_CHARACTER ? USUAL_WIDTH : 1);
}

export function textWidth(text: string, size: number): number {
  let width = 0;
  for (const character of text) width += widthOf(character);
  return width * size;
}

/** One line no wider than `room`, with control codes spelt out. */
export function fitText(text: string, size: number, room: number): string {
  // No character is narrower than a fifth of an em.
  const line = printable(text.slice(0, Math.max(1, (5 * room) / size)));
  if (textWidth(line, size) <= room + 0.01) return line;
  let kept = '';
  let width = size;
  for (const character of line) {
    width += widthOf(character) * size;
    if (width > room) break;
    kept += character;
  }
  return `${kept}…`;
}

export function wrapText(text: string, size: number, room: number): string[] {
  return text.split(/\r?\n/).flatMap((paragraph) => {
    const lines: string[] = [];
    let width = Number.POSITIVE_INFINITY;
    for (const word of paragraph.replaceAll('\t', '  ').split(' ')) {
      const added = textWidth(` ${word}`, size);
      if (width + added > room) {
        lines.push(word);
        width = textWidth(word, size);
      } else {
        lines[lines.length - 1] += ` ${word}`;
        width += added;
      }
    }
    return lines.map((line) => fitText(line, size, room));
  });
}
