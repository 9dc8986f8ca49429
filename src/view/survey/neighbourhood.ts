import type { MapBox, MapLink, Relations } from './relations.ts';

/** Past these, a map is too dense to read and too slow to lay out, so only a part of it is drawn. */
const MOST_BOXES = 80;
const MOST_LINKS = 140;
/** How many of the classes on the far side of each event a neighbourhood shows. */
const MOST_BEYOND_AN_EVENT = 6;

export function fitsOneMap({ boxes, links }: Relations): boolean {
  return boxes.length <= MOST_BOXES && links.length <= MOST_LINKS;
}

/** The class with the most links, which is where to start in a project that is too large for one map. */
export function busiestBox({ boxes, links }: Relations): MapBox | undefined {
  const degrees = new Map<string, number>();
  for (const { from, to } of links) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const rank = ({ id, kind }: MapBox): number => (kind === 'class' ? (degrees.get(id) ?? 0) : -1);
  return boxes.reduce((best, box) => (best && rank(best) >= rank(box) ? best : box), boxes[0]);
}

/**
 * One box with all that is linked to it. Beyond each event that it publishes come the classes that hear it, and before
 * each that it hears the classes that publish it. `hidden` counts the links that were left out to keep it readable.
 */
export function neighbourhoodOf({ boxes, links }: Relations, focus: string): Relations & { readonly hidden: number } {
  const leaving = Map.groupBy(links, ({ from }) => from);
  const arriving = Map.groupBy(links, ({ to }) => to);
  const kept = new Set<MapLink>();
  const wanted = new Set<MapLink>();
  const keep = (candidates: readonly MapLink[] = [], most: number): MapLink[] => {
    const taken = candidates.slice(0, Math.max(0, Math.min(most, MOST_BOXES - kept.size)));
    for (const link of candidates) wanted.add(link);
    for (const link of taken) kept.add(link);
    return taken;
  };
  const outgoing = keep(leaving.get(focus), MOST_BOXES / 4);
  const incoming = keep(arriving.get(focus), MOST_BOXES / 4);
  for (const { verb, to } of outgoing) if (verb === 'publishes') keep(leaving.get(to), MOST_BEYOND_AN_EVENT);
  for (const { verb, from } of incoming) if (verb === 'is heard by') keep(arriving.get(from), MOST_BEYOND_AN_EVENT);

  const shown = new Set([focus, ...[...kept].flatMap(({ from, to }) => [from, to])]);
  return { boxes: boxes.filter(({ id }) => shown.has(id)), links: [...kept], hidden: wanted.size - kept.size };
}

/** Cuts a large project into small maps that between them hold every link: one for each event, library, trait or spawner. */
export function splitByHub({ boxes, links }: Relations): (Relations & { readonly hub: MapBox })[] {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const byHub = Map.groupBy(links, ({ verb, from, to }) => (verb === 'publishes' ? to : from));
  return boxes.flatMap((hub) => {
    const own = byHub.get(hub.id) ?? [];
    const ids = new Set(own.flatMap(({ from, to }) => [from, to]));
    return own.length > 0 ? { hub, boxes: [...ids].flatMap((id) => byId.get(id) ?? []), links: own } : [];
  });
}
