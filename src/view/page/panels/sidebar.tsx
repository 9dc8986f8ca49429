import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { HEADER_COLOURS } from '../../drawing/theme.ts';
import type { DocumentKind, Place } from '../../model.ts';
import { faultsByDocument, index } from '../state/project.ts';
import { entry, graph, isOnMap, map, openDocument } from '../state/screen.ts';
import { go, MAP, NARROW_WINDOW, update } from '../state/state.ts';
import { Swatch } from '../widgets/controls.tsx';
import { List, type Row } from '../widgets/list.tsx';
import { Declarations } from './declarations.tsx';

type Item =
  | { readonly heading: string; readonly count: number }
  | { readonly label: string; readonly colour: string; readonly place: Place; readonly isCurrent: boolean };

const HEADINGS: readonly (readonly [DocumentKind, string])[] = [
  ['class', 'Classes'],
  ['material', 'Materials'],
  ['library', 'Macro libraries'],
  ['trait', 'Traits'],
];

const items = computed((): Item[] => {
  const { hasMap, documents = [] } = index.value ?? {};
  const byKind = Map.groupBy(documents, ({ kind }) => kind);
  const macros = openDocument.value?.graphs.filter(({ id, library }) => id !== 'main' && !library) ?? [];
  const macroItems = (document: string): Item[] =>
    macros.map((macro) => ({
      label: macro.title,
      colour: HEADER_COLOURS.macro,
      place: { document, graph: macro.id },
      isCurrent: macro === graph.value,
    }));
  const groups = HEADINGS.flatMap(([kind, heading]): Item[] => {
    const entries = byKind.get(kind) ?? [];
    const links = entries.flatMap(({ key, name }): Item[] => {
      const isOpen = key === entry.value?.key;
      const isCurrent = isOpen && !macros.some((macro) => macro === graph.value);
      return [
        { label: name, colour: HEADER_COLOURS[kind], place: { document: key }, isCurrent },
        ...(isOpen ? macroItems(key) : []),
      ];
    });
    return entries.length > 0 ? [{ heading, count: entries.length }, ...links] : [];
  });
  const mapItem = {
    label: 'Project map',
    colour: HEADER_COLOURS.flow,
    place: MAP,
    isCurrent: isOnMap.value && !(map.value?.fitsWhole && map.value.focus),
  };
  return hasMap ? [mapItem, ...groups] : groups;
});

/** The project's documents, and what the open one declares. */
export function Sidebar(): JSX.Element {
  const current = items.value.findIndex((item) => 'place' in item && item.isCurrent);
  return (
    <nav class="sidebar" aria-label="Project">
      {items.value.length > 0 && (
        <List id="documents" label="Documents" rowHeight={26} items={items.value} rowOf={rowOf} revealed={current} />
      )}
      {graph.value && <Declarations />}
    </nav>
  );
}

function rowOf(item: Item): Row {
  if ('heading' in item) {
    return {
      className: 'heading',
      content: (
        <>
          {item.heading}
          <span class="count">{item.count}</span>
        </>
      ),
    };
  }
  const { label, colour, place, isCurrent } = item;
  const isNested = place.graph !== undefined;
  const faults =
    place === MAP
      ? []
      : (faultsByDocument.value.get(place.document)?.filter((found) => !isNested || found.graph === place.graph) ?? []);
  const severity = faults.some((found) => found.severity === 'error') ? 'error' : 'warning';
  const count = faults.filter((found) => found.severity === severity).length;
  const content = (
    <>
      <Swatch colour={colour} shape="chip" />
      <span class="grow">{label}</span>
      {count > 0 && (
        <span class={`badge ${severity}`} title={`${severity}s`}>
          {count}
        </span>
      )}
    </>
  );
  const choose = (): void => {
    go(place);
    if (NARROW_WINDOW.matches) update({ isSidebarOpen: false });
  };
  return { className: isNested ? 'row nested' : 'row', content, isCurrent, choose };
}
