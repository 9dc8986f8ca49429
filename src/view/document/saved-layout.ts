import { isObject } from '../../graph/json-file.ts';
import type { Json } from '../../graph/model.ts';
import { hexColour } from '../drawing/theme.ts';
import type { CommentView } from '../model.ts';

/* The readers do not check layout, so anything may be here. What makes no sense gets a default. */

const FARTHEST = 1e8;
const DEFAULT_COLOUR = '#6b7a99';

function pairOf(saved: unknown, keys: readonly string[]): [number, number] | undefined {
  const parts = Array.isArray(saved) ? saved : isObject(saved) ? keys.map((key) => saved[key]) : [];
  const [first, second] = parts.map((part) =>
    typeof part === 'number' && Math.abs(part) < FARTHEST ? part : undefined,
  );
  return first === undefined || second === undefined ? undefined : [first, second];
}

export function positionOf(saved: Json | undefined): [x: number, y: number] | undefined {
  return pairOf(saved, ['x', 'y']);
}

export function commentOf(saved: Json): CommentView | undefined {
  if (!isObject(saved)) return undefined;
  const [x, y] = pairOf(saved.position, ['x', 'y']) ?? [0, 0];
  const [width, height] = pairOf(saved.size, ['width', 'height']) ?? [300, 120];
  const text = typeof saved.text === 'string' ? saved.text : '';
  return { text, x, y, width: Math.max(width, 60), height: Math.max(height, 30), colour: colourOf(saved.color) };
}

function colourOf(saved: unknown): string {
  const parts = Array.isArray(saved) ? saved.slice(0, 3) : isObject(saved) ? [saved.h, saved.s, saved.l] : [];
  if (parts.length < 3 || !parts.every((part) => typeof part === 'number' && Number.isFinite(part)))
    return DEFAULT_COLOUR;
  return hexColour(Array.isArray(saved) ? parts : fromHsl(parts));
}

/** Each part runs from 0 to 1. */
function fromHsl([hue = 0, saturation = 0, lightness = 0]: number[]): number[] {
  const swing = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((offset) => {
    const sector = (offset + hue * 12) % 12;
    return lightness - swing * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)) || 0;
  });
}
