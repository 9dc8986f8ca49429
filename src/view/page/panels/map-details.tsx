import type { JSX } from 'preact';
import type { NodeView } from '../../model.ts';
import { LINK_HUES } from '../../survey/map-layout.ts';
import type { MapLink } from '../../survey/relations.ts';
import { index } from '../state/project.ts';
import { map, relations, scene, select } from '../state/screen.ts';
import { go, listUsesOf, MAP } from '../state/state.ts';
import { Action, Swatch } from '../widgets/controls.tsx';
import { List, type Row } from '../widgets/list.tsx';

/** Each verb as it reads from the head of its arrow. */
const BACKWARDS: Readonly<Record<MapLink['verb'], string>> = {
  publishes: 'is published by',
  'is heard by': 'hears',
  spawns: 'is spawned by',
  'lends macros to': 'uses macros of',
  'is implemented by': 'implements',
  'is extended by': 'extends',
};

const LEGEND: readonly (readonly [MapLink['verb'], string])[] = [
  ['publishes', 'event'],
  ['spawns', 'spawn'],
  ['lends macros to', 'macros'],
  ['is implemented by', 'trait'],
];

/** Every link of a box in words, including those that the map has no room for. */
export function BoxDetails({ node: { id } }: { node: NodeView }): JSX.Element {
  const { boxes = [], links = [] } = relations.value ?? {};
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const subject = byId.get(id)?.subject;
  const own = links
    .filter(({ from, to }) => from === id || to === id)
    .sort((a, b) => Number(a.from === id) - Number(b.from === id));
  const rowOf = ({ from, verb, to }: MapLink): Row => {
    const other = from === id ? to : from;
    const content = (
      <>
        <Swatch colour={`var(--${LINK_HUES[verb]})`} />
        <span class="faint">{from === id ? verb : BACKWARDS[verb]}</span>
        <span class="grow">{byId.get(other)?.title}</span>
      </>
    );
    return {
      content,
      choose: () =>
        scene.value?.nodesById.has(other) ? select(other, true) : go({ ...MAP, graph: other, node: other }),
    };
  };
  return (
    <>
      <div class="actions">
        {index.value?.documents.some(({ key }) => key === id) && (
          <Action onClick={() => go({ document: id })}>Open</Action>
        )}
        {map.value?.focus?.id !== id && (
          <Action onClick={() => go({ ...MAP, graph: id, node: id })}>Show its neighbourhood</Action>
        )}
        {subject && <Action onClick={() => listUsesOf(subject)}>List its uses</Action>}
      </div>
      <h3>
        Links<span class="count">{own.length}</span>
      </h3>
      {own.length > 0 && <List id="links" label="Links" rowHeight={26} mostRows={20} items={own} rowOf={rowOf} />}
    </>
  );
}

export function MapLegend(): JSX.Element {
  return (
    <div class="caption legend">
      {LEGEND.map(([verb, label]) => (
        <span key={label}>
          <span style={{ color: `var(--${LINK_HUES[verb]})` }}>→</span> {label}
        </span>
      ))}
    </div>
  );
}
