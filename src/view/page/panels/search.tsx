import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Hit } from '../../survey/search.ts';
import { resource } from '../state/resources.ts';
import { place } from '../state/screen.ts';
import { counted } from '../widgets/controls.tsx';
import { followHit, hitRow } from '../widgets/hit-row.tsx';
import { List, moveCursor } from '../widgets/list.tsx';

/** Searches the whole project. The results are shown for as long as the focus is in the box or on them. */
export function Search(): JSX.Element {
  const text = useSignal('');
  const cursor = useSignal(0);
  const isOpen = useSignal(false);
  /** Enter was pressed before the results had come. */
  const isImpatient = useSignal(false);

  const query = text.value.trim();
  const { value: found, error } =
    isOpen.value && query ? resource('search', `${place.value?.document ?? ''}\n${query}`) : {};
  const hits = found?.hits ?? [];
  const close = (): void => {
    isOpen.value = isImpatient.value = false;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  };
  const choose = (hit: Hit | undefined): void => {
    if (!hit) return;
    close();
    followHit(hit);
  };
  useEffect(() => {
    if (isImpatient.value && found?.pending === 0) choose(hits[cursor.value]);
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && hits.length > 0) choose(hits[cursor.value]);
    else if (event.key === 'Enter') isImpatient.value = true;
    else if (event.key === 'Home' || event.key === 'End' || !moveCursor(event.key, cursor, hits.length)) return;
    event.preventDefault();
  };
  const onEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    close();
  };
  return (
    <search
      class="search"
      onKeyDown={onEscape}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        isOpen.value = relatedTarget instanceof Node && currentTarget.contains(relatedTarget);
      }}
    >
      <input
        type="search"
        placeholder="Search the project  ( / )"
        aria-label="Search the project"
        aria-controls={hits.length > 0 ? 'hits' : undefined}
        aria-activedescendant={hits.length > 0 ? `hits-${cursor.value}` : undefined}
        value={text}
        onFocus={({ currentTarget }) => {
          isOpen.value = true;
          currentTarget.select();
        }}
        onInput={({ currentTarget }) => {
          [text.value, cursor.value, isImpatient.value] = [currentTarget.value, 0, false];
        }}
        onKeyDown={onKeyDown}
      />
      {isOpen.value && query && (
        <div class="results">
          {hits.length > 0 && (
            <List
              id="hits"
              label="Results"
              rowHeight={28}
              mostRows={12}
              items={hits}
              cursor={cursor}
              rowOf={(hit) => ({ ...hitRow(hit), choose: () => choose(hit) })}
            />
          )}
          <p class="faint" role="status">
            {error ?? (found ? counted(found.total, 'result') : 'Searching…')}
            {found && found.total > hits.length && `, of which these are the best ${hits.length.toLocaleString('en')}`}
            {found && found.pending > 0 && ` so far, with ${counted(found.pending, 'file')} still to read`}
          </p>
        </div>
      )}
    </search>
  );
}
