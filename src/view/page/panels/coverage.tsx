import type { JSX } from 'preact';
import type { CoverageGap } from '../../model.ts';
import { loadedCoverage } from '../state/coverage.ts';
import { classNamed } from '../state/project.ts';
import { go } from '../state/state.ts';
import { Banner, counted } from '../widgets/controls.tsx';
import type { Row } from '../widgets/list.tsx';

export function CoverageBanners(): JSX.Element | null {
  const { value, error } = loadedCoverage.value ?? {};
  if (!value) return error === undefined ? null : <Banner kind="error" text={error} />;
  const { ran, total, outdated } = value;
  return (
    <>
      <Banner
        text={`The scenarios ran ${ran.toLocaleString('en')} of ${counted(total, 'exec node')}. What they missed is shaded.`}
      />
      {outdated.length > 0 && (
        <Banner
          kind="warning"
          text={`The coverage is older than the graph of \`${outdated.join('`, `')}\`, which is left out. Run \`pulsar test --coverage\` again.`}
        />
      )}
    </>
  );
}

export function gapRow({ class: owner, graph, node, text }: CoverageGap): Row {
  const entry = classNamed(owner);
  const content = (
    <>
      <span class="grow">{(graph === 'main' ? [owner, node] : [owner, graph, node]).join(' › ')}</span>
      <span class="faint">{text}</span>
    </>
  );
  return { content, choose: entry && ((): void => go({ document: entry.key, graph, node })) };
}
