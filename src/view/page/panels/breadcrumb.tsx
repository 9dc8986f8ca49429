import type { JSX } from 'preact';
import type { Place } from '../../model.ts';
import { index } from '../state/project.ts';
import { calls, graph, map, openDocument } from '../state/screen.ts';
import { go, MAP } from '../state/state.ts';

/** From the project down through each macro call to the graph on screen. Going up selects the call. */
export function Breadcrumb(): JSX.Element {
  const [project, document, shown] = [index.value, openDocument.value, graph.value];
  const crumbs: { label: string; place?: Place | undefined }[] = [
    { label: project?.title ?? '', place: project?.hasMap ? MAP : undefined },
  ];
  if (document) {
    const titleOf = (id: string): string => document.graphs.find((it) => it.id === id)?.title ?? id;
    if (shown?.id !== 'main' && calls.value[0]?.graph !== 'main')
      crumbs.push({ label: document.name, place: { document: document.key } });
    for (const [depth, { graph: caller, node }] of calls.value.entries()) {
      crumbs.push({
        label: titleOf(caller),
        place: { document: document.key, graph: caller, node, calls: calls.value.slice(0, depth) },
      });
    }
  }
  if (shown && (document || map.value?.focus))
    crumbs.push({ label: shown.library ? `${shown.title} (${shown.library})` : shown.title });
  return (
    <nav class="breadcrumb grow" aria-label="Path to this graph">
      {crumbs.map(({ label, place }, at) =>
        place && at < crumbs.length - 1 ? (
          <button key={`${at} ${label}`} type="button" class="crumb" onClick={() => go(place)}>
            {label}
          </button>
        ) : (
          <span key={`${at} ${label}`} class="crumb">
            {label}
          </span>
        ),
      )}
    </nav>
  );
}
