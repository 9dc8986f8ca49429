import type { Subject } from '../../graph/uses.ts';
import type { DocumentKind } from '../model.ts';
import type { Survey } from './survey.ts';

/** A document, a trait or an event on the project map. A document's id is its key. */
export interface MapBox {
  readonly id: string;
  readonly title: string;
  readonly kind: DocumentKind | 'event';
  /** What to look for to list its uses. */
  readonly subject?: Subject | undefined;
}

/** An arrow between two boxes, by their ids. Its verb reads from the tail to the head. */
export interface MapLink {
  readonly from: string;
  readonly to: string;
  readonly verb: 'publishes' | 'is heard by' | 'spawns' | 'lends macros to' | 'is implemented by' | 'is extended by';
}

export interface Relations {
  readonly boxes: readonly MapBox[];
  readonly links: readonly MapLink[];
}

/**
 * How a project's documents are tied together. Each event is a box between the classes that publish it and those that
 * hear it, so that the arrows grow with the sum of the two and not with their product.
 */
export function relationsOf({ outlines, traits }: Survey): Relations {
  const boxes = new Map<string, MapBox>();
  const links = new Map<string, MapLink>();
  const boxOf = (kind: 'event' | 'trait', name: string): string => {
    const id = `${kind} ${name}`;
    return boxes.getOrInsert(id, { id, title: name, kind, subject: { kind, name } }).id;
  };
  const link = (from: string | undefined, verb: MapLink['verb'], to: string | undefined): void => {
    if (from !== undefined && to !== undefined && from !== to) links.set(`${from}\n${to}`, { from, verb, to });
  };

  for (const { key, kind, name } of outlines) {
    boxes.set(key, { id: key, title: name, kind, subject: kind === 'class' ? { kind, name } : undefined });
  }
  for (const trait of traits) {
    const id = boxOf('trait', trait.name);
    for (const parent of trait.extends) link(boxOf('trait', parent), 'is extended by', id);
  }
  const { library: libraries = [], class: classes = [] } = Object.groupBy(outlines, ({ kind }) => kind);
  const libraryOf = new Map(libraries.flatMap(({ key, declares }) => declares.map(({ name }) => [name, key])));
  const classKeys = new Map(classes.map(({ name, key }) => [name, key]));
  const published = new Set(
    classes.flatMap(({ uses }) => uses.flatMap(({ role, name }) => (role === 'publishes' ? name : []))),
  );

  for (const { key, kind, uses } of outlines) {
    for (const { kind: used, name, role } of uses) {
      if (used === 'macro') link(libraryOf.get(name), 'lends macros to', key);
      // What a library's macros publish and spawn is done by the classes that call them.
      if (kind !== 'class') continue;
      if (role === 'implements') link(boxOf('trait', name), 'is implemented by', key);
      if (role === 'spawns') link(key, 'spawns', classKeys.get(name));
      if (role === 'publishes') link(key, 'publishes', boxOf('event', name));
      // A class's own handler also hears its event, which matters only if something publishes it.
      if (role === 'hears' || (role === 'handles' && published.has(name)))
        link(boxOf('event', name), 'is heard by', key);
    }
  }
  return { boxes: [...boxes.values()], links: [...links.values()] };
}
