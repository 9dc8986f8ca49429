import type { Place, ProjectIndex } from '../model.ts';
import { type Child, element } from './dom.ts';
import { faultCard } from './inspector.ts';
import { load } from './resources.ts';
import type { Screen } from './screen.ts';

/** What cannot be loaded gives a screen with no graph, and a notice that says why. */
export async function loadScreen(
  place: Place,
  lastIndex: ProjectIndex | undefined,
): Promise<{ screen?: Screen; notice: Child[]; pending: number }> {
  const index = await load('index').catch(() => lastIndex);
  if (!index) return { notice: [], pending: 0 };
  const blank: Screen = { index, place, document: undefined, graph: undefined, node: undefined };
  const saying = (text: string): Child[] => [element('p', '', text)];
  if (index.documents.length === 0) {
    return {
      screen: blank,
      notice: saying(index.changes ? 'No changes.' : 'This project has no classes yet.'),
      pending: 0,
    };
  }
  try {
    const key = place.document || (index.hasMap ? undefined : index.documents[0]!.key);
    const document = key === undefined ? undefined : await load('document', key);
    const map = document ? undefined : await load('map');
    const graph = map?.graph ?? document?.graphs.find(({ id }) => id === place.graph) ?? document?.graphs[0];
    const isAsAsked = (place.graph ?? graph?.id) === graph?.id;
    const node = isAsAsked ? graph?.nodes.find(({ id }) => id === place.node) : undefined;
    const shown = isAsAsked ? { ...place, document: key ?? '' } : { document: key ?? '' };
    const notice = graph
      ? []
      : [...saying(`${document?.name} cannot be read.`), ...(document?.diagnostics.slice(0, 3).map(faultCard) ?? [])];
    return { screen: { index, place: shown, document, graph, node }, notice, pending: map?.pending ?? 0 };
  } catch (error) {
    return {
      screen: blank,
      notice: saying(`Cannot show ${place.document || 'the map'}. ${(error as Error).message}`),
      pending: 0,
    };
  }
}
