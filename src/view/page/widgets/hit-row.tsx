import { HEADER_COLOURS } from '../../drawing/theme.ts';
import type { Hit } from '../../survey/search.ts';
import { go, listUsesOf } from '../state/state.ts';
import { Swatch } from './controls.tsx';
import type { Row } from './list.tsx';

export function followHit({ leadsTo }: Hit): void {
  if ('document' in leadsTo) go(leadsTo);
  else listUsesOf(leadsTo);
}

export function hitRow(hit: Hit): Row {
  const content = (
    <>
      <Swatch colour={HEADER_COLOURS[hit.style]} shape="chip" />
      <span class="name">{hit.label}</span>
      <span class="faint grow">{hit.detail}</span>
    </>
  );
  return { content, choose: () => followHit(hit) };
}
