import type { Place } from '../model.ts';
import { button, element } from './dom.ts';
import { type Go, MAP, type Screen } from './screen.ts';

/** From the project down through each macro call to the graph on screen. Going up selects the call. */
export function breadcrumb({ index, place, document, graph }: Screen, go: Go): HTMLElement[] {
  const { calls = [] } = place;
  const titleOf = (id: string): string => document?.graphs.find((it) => it.id === id)?.title ?? id;
  const crumbs: [string, Place | undefined][] = [[index.title, index.hasMap ? MAP : undefined]];
  if (document && graph?.id !== 'main' && calls[0]?.graph !== 'main')
    crumbs.push([document.name, { document: document.key }]);
  for (const [depth, call] of calls.entries()) {
    crumbs.push([titleOf(call.graph), { document: place.document, ...call, calls: calls.slice(0, depth) }]);
  }
  if (document && graph) crumbs.push([graph.library ? `${graph.title} (${graph.library})` : graph.title, undefined]);
  return crumbs.map(([label, target], at) =>
    target && at < crumbs.length - 1 ? button('crumb', () => go(target), label) : element('span', 'crumb', label),
  );
}
