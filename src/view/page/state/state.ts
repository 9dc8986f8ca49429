import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Subject } from '../../../graph/uses.ts';
import type { Place } from '../../model.ts';
import { type Address, readAddress, writeAddress } from './address.ts';

export type DockTab = 'Uses' | 'Profile' | 'Missed' | 'Output' | 'World' | 'Breakpoints' | 'Problems' | 'Changes';

/** All that the user has chosen. Everything on screen is drawn from this and from the resources. */
export interface State extends Address {
  /** Whether the camera goes to the place's node. A node that was clicked is in view already. */
  readonly reveals: boolean;
  readonly isSidebarOpen: boolean;
  readonly dockTab: DockTab | undefined;
  readonly isDockFolded: boolean;
  /** The title of the listing of code to prefer. */
  readonly listing: string | undefined;
  readonly isPreviewPaused: boolean;
  /** The values that the user has given to materials' parameters, to see them in the preview. */
  readonly parameters: ReadonlyMap<string, readonly number[]>;
  /** Something that has just happened and that the user should know of. Going elsewhere clears it. */
  readonly message: string | undefined;
}

export const MAP: Place = { document: '' };
/** In a window this narrow the sidebar starts closed, and closes again once it has been used. */
export const NARROW_WINDOW = matchMedia('(max-width: 900px)');
/** Browsers ignore a page that rewrites its address too often, as a held key or a dragged slider would. */
const ADDRESS_PAUSE_MS = 110;

const state = signal<State>({
  ...readAddress(location.hash),
  reveals: true,
  isSidebarOpen: !NARROW_WINDOW.matches,
  dockTab: undefined,
  isDockFolded: false,
  listing: undefined,
  isPreviewPaused: matchMedia('(prefers-reduced-motion)').matches,
  parameters: new Map(),
  message: undefined,
});

const fields = new Map<keyof State, ReadonlySignal<unknown>>();

/** Reads one field of the state. Whatever reads it is drawn or computed again when that field changes. */
export function chosen<Field extends keyof State>(field: Field): State[Field] {
  void fields.getOrInsertComputed(field, () => computed(() => state.value[field])).value;
  return state.peek()[field];
}

let lastWritten = 0;
let lateWrite = 0;

function keepAddress(method: 'pushState' | 'replaceState'): void {
  clearTimeout(lateWrite);
  const address = writeAddress(state.peek());
  if (address === (location.hash || '#')) return;
  if (method === 'replaceState' && performance.now() - lastWritten < ADDRESS_PAUSE_MS) {
    lateWrite = setTimeout(() => keepAddress(method), ADDRESS_PAUSE_MS);
    return;
  }
  lastWritten = performance.now();
  history[method](null, '', address);
}

export function update(change: Partial<State>): void {
  state.value = { ...state.peek(), ...change };
  keepAddress('replaceState');
}

/** Shows a place and brings its node into view. Back returns from it if it is in another graph. */
export function go(place: Place): void {
  const before = state.peek();
  const isElsewhere =
    before.place?.document !== place.document || (before.place.graph ?? 'main') !== (place.graph ?? 'main');
  // A write that is still waiting belongs to the entry that is being left.
  if (isElsewhere) history.replaceState(null, '', writeAddress(before));
  state.value = { ...before, place, reveals: true, message: undefined };
  keepAddress(isElsewhere ? 'pushState' : 'replaceState');
}

export function listUsesOf(uses: Subject): void {
  update({ uses, dockTab: 'Uses', isDockFolded: false });
}

export function followHistory(): void {
  addEventListener('popstate', () => {
    clearTimeout(lateWrite);
    const { breakpoints, passesErrors } = state.peek();
    update({ ...readAddress(location.hash), breakpoints, passesErrors, reveals: true, message: undefined });
  });
  NARROW_WINDOW.addEventListener('change', ({ matches }) => update({ isSidebarOpen: !matches }));
}
