import { computed } from '@preact/signals';
import { faultsOf } from '../../document/faults.ts';
import { callsInside, Wiring } from '../../document/wiring.ts';
import { buildScene } from '../../drawing/scene.ts';
import type { GraphView, NodeView, Place, Site } from '../../model.ts';
import { layOutMap } from '../../survey/map-layout.ts';
import { busiestBox, fitsOneMap, neighbourhoodOf } from '../../survey/neighbourhood.ts';
import { loadedProfile, placeOfCost } from './profile.ts';
import { index } from './project.ts';
import { isWaitingForTrace, placeOfStop, stop } from './replay.ts';
import { resource } from './resources.ts';
import { chosen, go, MAP, update } from './state.ts';

/* What is on screen, worked out from the state. Each value is computed again only when what it reads has changed. */

/** Undefined while the page cannot yet know where to start. */
export const place = computed((): Place | undefined => {
  const project = index.value;
  if (!project) return undefined;
  const wanted = chosen('place');
  if (wanted && (wanted.document !== '' || project.hasMap)) return wanted;
  const { value: analysis, error } = loadedProfile.value ?? { error: '' };
  if (isWaitingForTrace.value || (!analysis && error === undefined)) return undefined;
  const [hottest] = project.start === undefined ? (analysis?.profile.nodes ?? []) : [];
  const start = project.start ?? (project.hasMap ? undefined : project.documents[0]?.key);
  return (
    placeOfStop(stop.value) ?? (hottest && placeOfCost(hottest)) ?? (start === undefined ? MAP : { document: start })
  );
});

const documentKey = computed(() => place.value?.document);
const graphId = computed(() => place.value?.graph);

export const isOnMap = computed(() => documentKey.value === '' && index.value?.hasMap === true);
export const entry = computed(() => index.value?.documents.find(({ key }) => key === documentKey.value));
const entryKey = computed(() => entry.value?.key);
export const loadedDocument = computed(() =>
  entryKey.value === undefined ? {} : resource('document', entryKey.value),
);
export const openDocument = computed(() => loadedDocument.value.value);

export const relations = computed(() => (isOnMap.value ? resource('map').value : undefined));

/** The whole map, or the neighbourhood of one box if that was asked for or the whole is too large. */
export const map = computed(() => {
  const all = relations.value;
  if (!all || all.pending > 0) return undefined;
  const isWhole = fitsOneMap(all);
  const asked = all.boxes.find(({ id }) => id === graphId.value);
  const focus = asked ?? (isWhole ? undefined : busiestBox(all));
  const part = focus ? neighbourhoodOf(all, focus.id) : { ...all, hidden: 0 };
  const graph = layOutMap(part, focus?.id ?? 'main', focus ? `Around ${focus.title}` : 'Project');
  return { graph, focus, hidden: part.hidden, fitsWhole: isWhole };
});

export const graph = computed((): GraphView | undefined => {
  const { graphs = [] } = openDocument.value ?? {};
  return map.value?.graph ?? graphs.find(({ id }) => id === graphId.value) ?? graphs[0];
});

export const scene = computed(() => graph.value && buildScene(graph.value));
export const wiring = computed(() => new Wiring(openDocument.value?.graphs ?? []));

/** False if the place names a macro that is gone, so that the document's first graph stands in for it. */
const isAsAsked = computed(() => isOnMap.value || (graphId.value ?? graph.value?.id) === graph.value?.id);

/** The macro calls that led to the graph on screen. */
export const calls = computed(() => (isAsAsked.value && place.value?.calls) || []);

export const selected = computed((): NodeView | undefined => {
  const id = isAsAsked.value ? place.value?.node : undefined;
  return id === undefined ? undefined : scene.value?.nodesById.get(id)?.view;
});

export const faults = computed(() =>
  openDocument.value ? faultsOf(openDocument.value, index.value?.diagnostics ?? []) : [],
);

export function siteOnScreen(node: string): Site {
  return { calls: calls.value, graph: graph.value?.id ?? 'main', node };
}

export function select(node: string | undefined, reveals = false): void {
  if (place.value)
    update({ place: { document: place.value.document, graph: graph.value?.id, calls: calls.value, node }, reveals });
}

/** Where a macro call or a box of the map leads. */
export function placeInside({ id, macro, isBox }: NodeView): Place | undefined {
  if (isBox) return index.value?.documents.some(({ key }) => key === id) ? { document: id } : { ...MAP, graph: id };
  const { key, graphs } = openDocument.value ?? {};
  if (key === undefined || !graphs?.some((it) => it.id === macro)) return undefined;
  return { document: key, graph: macro, calls: callsInside(siteOnScreen(id)) };
}

export function open(node: NodeView | undefined): void {
  const inside = node && placeInside(node);
  if (inside) go(inside);
}
