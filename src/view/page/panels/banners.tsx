import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Replay } from '../../replay/replay.ts';
import { IS_LIVE } from '../state/live.ts';
import { index } from '../state/project.ts';
import {
  changedClasses,
  hasNewerTrace,
  loadChosenTrace,
  loadFollowedTrace,
  replay,
  stop,
  traceError,
} from '../state/replay.ts';
import { map, openDocument, relations, wiring } from '../state/screen.ts';
import { chosen, go, MAP } from '../state/state.ts';
import { goToStop } from '../state/stepping.ts';
import { Action, Banner, counted } from '../widgets/controls.tsx';
import { CoverageBanners } from './coverage.tsx';
import { ProfileBanners } from './profile.tsx';
import { WorldBanner } from './world.tsx';

const MOST_NAMES = 4;

/** The lines above the graph, which say what it is and where it may mislead. */
export function Banners(): JSX.Element {
  const message = chosen('message');
  const failure = index.value?.failure;
  return (
    <div class="banners" role="status">
      {failure && <Banner kind="error" text={failure} />}
      {message && <Banner text={message} />}
      {traceError.value && <Banner kind="error" text={traceError.value} />}
      <WorldBanner />
      {replay.value && <TraceBanners replay={replay.value} />}
      <ProfileBanners />
      <CoverageBanners />
      <NeighbourhoodBanner />
    </div>
  );
}

/** The open class, if it lacks a node that the trace ran. That shows an edit even where a trace has no revisions. */
const mismatchedClass = computed(() => {
  const { kind, name, graphs = [] } = openDocument.value ?? {};
  const own =
    kind === 'class' && graphs.length > 0 ? replay.value?.trace.nodes.filter((node) => node.class === name) : [];
  return own?.some((node) => wiring.value.nodeAt(node)?.type !== node.nodeType) ? name : undefined;
});

function TraceBanners({ replay: { trace, output, stops } }: { replay: Replay }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const isScenario = trace.title.endsWith('.json');
  const failures = output.filter(({ kind }) => kind === 'failure');
  const failure = failures.find((it) => it.stop === stop.value?.index) ?? failures[0];
  const outcome =
    !isScenario || !trace.failures
      ? ''
      : failure
        ? `, which had ${counted(failures.length, 'failure')}`
        : ', which passed';
  const changed = [
    ...new Set([...changedClasses.value, ...(trace.revisions ? [] : [mismatchedClass.value ?? []].flat())]),
  ];
  const names =
    changed
      .slice(0, MOST_NAMES)
      .map((name) => `\`${name}\``)
      .join(', ') + (changed.length > MOST_NAMES ? ' and others' : '');
  const command = isScenario ? `pulsar test ${trace.title} --trace` : 'pulsar run --trace';
  return (
    <>
      {!IS_LIVE && (
        <Banner text={`Replay of ${isScenario ? 'the scenario' : 'a run of'} \`${trace.title}\`${outcome}.`}>
          <Action onClick={() => picker.current?.click()}>Open another trace…</Action>
          <input
            ref={picker}
            type="file"
            accept=".json"
            hidden
            onChange={({ currentTarget: { files } }) => files?.[0] && loadChosenTrace(files[0])}
          />
        </Banner>
      )}
      {failure && (
        <Banner kind="error" text={failure.text}>
          <Action onClick={() => goToStop(stops[failure.stop])}>Go to the failure</Action>
        </Banner>
      )}
      {changed.length > 0 && !IS_LIVE && (
        <Banner
          kind="warning"
          text={`This trace is older than the graph of ${names}, so its values may not match what is drawn. Record it again with \`${command}\`.`}
        />
      )}
      {hasNewerTrace.value && (
        <Banner kind="warning" text="A newer trace has been recorded.">
          <Action onClick={loadFollowedTrace}>Load the new trace</Action>
        </Banner>
      )}
      {trace.truncated && (
        <Banner
          kind="warning"
          text={
            IS_LIVE
              ? 'The last frame ran more nodes than can be recorded, so its end is missing.'
              : `This trace was cut short at its limit, in frame ${trace.steps.at(-1)?.frame}. The run went on, and nothing later was recorded.`
          }
        />
      )}
    </>
  );
}

function NeighbourhoodBanner(): JSX.Element | null {
  const { focus, hidden = 0, fitsWhole } = map.value ?? {};
  if (!focus) return null;
  const size = fitsWhole
    ? ''
    : `The project has ${counted(relations.value?.boxes.length ?? 0, 'part')}, too many for one map. `;
  const rest = hidden > 0 ? ` ${counted(hidden, 'link')} did not fit: select a box to list all of its links.` : '';
  return (
    <Banner text={`${size}This is the neighbourhood of \`${focus.title}\`.${rest}`}>
      {fitsWhole && <Action onClick={() => go({ ...MAP, node: focus.id })}>Show the whole map</Action>}
    </Banner>
  );
}
