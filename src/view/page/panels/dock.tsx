import type { JSX } from 'preact';
import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';
import type { ChangeView } from '../../model.ts';
import { countWhile, type OutputLine } from '../../replay/replay.ts';
import { subjectKey } from '../../resources.ts';
import type { Hit } from '../../survey/search.ts';
import { coverage } from '../state/coverage.ts';
import { IS_LIVE, world } from '../state/live.ts';
import { profile } from '../state/profile.ts';
import { index, placeOfFault } from '../state/project.ts';
import { output, replay, stop } from '../state/replay.ts';
import { resource } from '../state/resources.ts';
import { graph, place } from '../state/screen.ts';
import { chosen, type DockTab, go, update } from '../state/state.ts';
import { goToStop } from '../state/stepping.ts';
import { IconButton, Prose, Tab } from '../widgets/controls.tsx';
import { hitRow } from '../widgets/hit-row.tsx';
import { List, type Row } from '../widgets/list.tsx';
import { Breakpoints } from './breakpoints.tsx';
import { gapRow } from './coverage.tsx';
import { costRow } from './profile.tsx';
import { WorldSheet } from './world.tsx';

interface Panel {
  readonly tab: DockTab;
  readonly title: string;
  readonly count: string;
  readonly list: JSX.Element | undefined;
}

function panelOf<Item>(tab: DockTab, items: readonly Item[], rowOf: (item: Item) => Row, revealed?: number): Panel {
  const list = (
    <List
      key={tab}
      id="findings"
      label={tab}
      rowHeight={24}
      mostRows={6}
      items={items}
      rowOf={rowOf}
      revealed={revealed}
    />
  );
  return { tab, title: tab, count: items.length.toLocaleString('en'), list: items.length > 0 ? list : undefined };
}

/** The lists beneath the graph: uses, a profile, a trace's output, a live world, breakpoints, and problems or a diff's changes. */
export function Dock(): JSX.Element | null {
  const project = index.value;
  if (!project) return null;
  const panels: Panel[] = [];
  const subject = chosen('uses');
  if (subject) {
    const uses = resource('uses', subjectKey(subject)).value;
    const panel = panelOf('Uses', uses?.hits ?? [], usageRow);
    panels.push({ ...panel, title: `Uses of ${subject.name}`, count: uses?.pending === 0 ? panel.count : 'looking…' });
  }
  if (profile.value) panels.push(panelOf('Profile', profile.value.nodes, costRow));
  if (coverage.value) panels.push(panelOf('Missed', coverage.value.gaps, gapRow));
  if (replay.value) {
    const now = stop.value?.index ?? 0;
    panels.push(panelOf('Output', output.value, outputRow, countWhile(output.value, (line) => line.stop <= now) - 1));
    if (IS_LIVE)
      panels.push({ tab: 'World', title: 'World', count: `frame ${world.value?.frame ?? 0}`, list: <WorldSheet /> });
    panels.push({
      tab: 'Breakpoints',
      title: 'Breakpoints',
      count: `${chosen('breakpoints').length}`,
      list: <Breakpoints />,
    });
  }
  if (project.changes) panels.push(panelOf('Changes', project.changes, changeRow));
  else
    panels.push({
      ...panelOf('Problems', project.diagnostics ?? [], problemRow),
      ...(!project.diagnostics && { count: 'checking…' }),
    });

  const shown = panels.find(({ tab }) => tab === chosen('dockTab')) ?? panels[0];
  const isFolded = chosen('isDockFolded');
  return (
    <section class="dock" aria-label="Lists">
      <div class="tabs">
        {panels.map(({ tab, title, count }) => (
          <Tab
            key={tab}
            isCurrent={tab === shown?.tab}
            onClick={() => update({ dockTab: tab, isDockFolded: tab === shown?.tab && !isFolded })}
          >
            {title}
            <span class="count">{count}</span>
          </Tab>
        ))}
        {shown?.tab === 'Uses' && (
          <IconButton icon="close" label="Close the list of uses" onClick={() => update({ uses: undefined })} />
        )}
      </div>
      {!isFolded && shown?.list}
    </section>
  );
}

function taggedRow(
  className: string,
  tag: string,
  text: JSX.Element | string,
  where: string,
): Pick<Row, 'className' | 'content'> {
  const content = (
    <>
      <b class="tag">{tag}</b>
      <span class="grow">{text}</span>
      <span class="faint name where">{where}</span>
    </>
  );
  return { className: `row ${className}`, content };
}

function usageRow(hit: Hit): Row {
  const { leadsTo } = hit;
  const isCurrent =
    'document' in leadsTo &&
    leadsTo.document === place.value?.document &&
    leadsTo.graph === graph.value?.id &&
    leadsTo.node === place.value.node;
  return { ...hitRow(hit), isCurrent };
}

function problemRow(found: Diagnostic): Row {
  const where = [found.class ?? found.file, found.node, found.pin].filter(Boolean).join(' › ');
  const choose = (): void => {
    const target = placeOfFault(found);
    if (target) go(target);
  };
  return {
    ...taggedRow(found.severity, found.code, <Prose text={found.message} />, where),
    title: found.message,
    choose,
  };
}

function changeRow(change: ChangeView): Row {
  const where = index.value?.documents.find(({ key }) => key === change.document)?.name ?? '';
  return { ...taggedRow(change.mark, change.mark, change.text, where), title: change.text, choose: () => go(change) };
}

function outputRow({ kind, text, frame, instance, stop: at }: OutputLine): Row {
  const where = [replay.value?.trace.instances[instance ?? -1]?.name, `frame ${frame}`].filter(Boolean).join(' · ');
  const className = at > (stop.value?.index ?? 0) ? 'ahead' : kind === 'failure' ? 'error' : kind;
  return { ...taggedRow(className, kind, text, where), title: text, choose: () => goToStop(replay.value?.stops[at]) };
}
