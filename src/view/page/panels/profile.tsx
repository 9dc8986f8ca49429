import type { JSX } from 'preact';
import { type NodeCost, showMs, speedscopeFile } from '../../../run/profile/profile.ts';
import { costs } from '../canvas/costs.ts';
import { loadedProfile, placeOfCost, profile, showShare } from '../state/profile.ts';
import { go } from '../state/state.ts';
import { Action, Banner, counted } from '../widgets/controls.tsx';
import type { Row } from '../widgets/list.tsx';

export function ProfileBanners(): JSX.Element | null {
  const { value: analysis, error } = loadedProfile.value ?? {};
  if (!analysis) return error === undefined ? null : <Banner kind="error" text={error} />;
  const { frames, ms, samples, worldMs, slowestFrames, outdated } = analysis.profile;
  const slowest = slowestFrames.map(({ frame, ms: time }) => `${frame} (${showMs(time)})`).join(', ');
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([speedscopeFile('pulsar', analysis)], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download: 'profile.speedscope.json' }).click();
  };
  return (
    <>
      <Banner
        text={`Profile of ${counted(frames, 'frame')} in ${showMs(ms)}, from ${counted(samples, 'sample')}; ${showShare(worldMs)} was outside the graphs. Slowest frames: ${slowest}.`}
      >
        <Action onClick={download}>Save for speedscope</Action>
      </Banner>
      {outdated.length > 0 && (
        <Banner
          kind="warning"
          text={`This profile is older than the graph of \`${outdated.join('`, `')}\`, whose nodes are therefore not shaded.`}
        />
      )}
    </>
  );
}

/** The cost of the selected node, or of the selected class on the map. */
export function CostDetails({ id }: { id: string }): JSX.Element | null {
  const cost = costs.value.get(id);
  if (!profile.value || !cost) return null;
  const rows = {
    Calls: cost.calls?.toLocaleString('en') ?? 'not counted',
    Self: `${showMs(cost.self)}, ${showShare(cost.self)}`,
    Total: `${showMs(cost.total)}, ${showShare(cost.total)}`,
  };
  return (
    <div class="cost">
      <h3>Cost</h3>
      {Object.entries(rows).map(([name, value]) => (
        <div key={name} class="pin">
          <span class="name">{name}</span>
          <code class="value">{value}</code>
        </div>
      ))}
    </div>
  );
}

export function costRow(cost: NodeCost): Row {
  const place = placeOfCost(cost);
  const content = (
    <>
      <b class="tag">{showShare(cost.self)}</b>
      <span class="grow">{`${[cost.class, ...cost.through.map(({ node }) => node), cost.node].join(' › ')} (${cost.nodeType})`}</span>
      <span class="faint">
        {[
          `self ${showMs(cost.self)}`,
          `total ${showMs(cost.total)}`,
          cost.calls !== null && counted(cost.calls, 'call'),
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
    </>
  );
  return { content, choose: place && ((): void => go(place)) };
}
