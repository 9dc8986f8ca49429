import type { Point } from '../../drawing/geometry.ts';
import { toggleOnSelected } from '../state/breakpoints.ts';
import { position, replay, stops } from '../state/replay.ts';
import { pause, runBack, runOn, stepForward, stepInto, stepOut, stepOver, stepToNextFrame } from '../state/running.ts';
import { open, scene, select, selected } from '../state/screen.ts';
import { goToPosition, stepFrameBack } from '../state/stepping.ts';
import { firstNodeOf, nodeTowards } from './navigation.ts';
import type { Viewport } from './viewport.ts';

const PAN_PIXELS = 120;

type Actions = Readonly<Record<string, () => unknown>>;

/** The keys that work wherever the focus is, unless the element that has it has a use for them. */
export function listenForKeys(viewport: Viewport): void {
  const always: Actions = {
    '/': () => document.querySelector<HTMLElement>('.search input')?.focus(),
    f: () => viewport.fit(),
    '+': () => viewport.zoom(1),
    '=': () => viewport.zoom(1),
    '-': () => viewport.zoom(-1),
    w: () => viewport.pan(0, PAN_PIXELS),
    a: () => viewport.pan(PAN_PIXELS, 0),
    s: () => viewport.pan(0, -PAN_PIXELS),
    d: () => viewport.pan(-PAN_PIXELS, 0),
    ArrowUp: () => moveSelection({ x: 0, y: -1 }),
    ArrowDown: () => moveSelection({ x: 0, y: 1 }),
    ArrowLeft: () => moveSelection({ x: -1, y: 0 }),
    ArrowRight: () => moveSelection({ x: 1, y: 0 }),
    '[': () => moveSelection({ x: -1, y: 0 }),
    ']': () => moveSelection({ x: 1, y: 0 }),
    Escape: () => select(undefined),
    Enter: () => open(selected.value),
  };
  const inReplay: Actions = {
    b: toggleOnSelected,
    p: pause,
    n: stepOver,
    i: stepInto,
    o: stepOut,
    ArrowLeft: () => goToPosition(position.value - 1),
    ArrowRight: stepForward,
    'Shift+ArrowLeft': runBack,
    'Shift+ArrowRight': runOn,
    PageUp: stepFrameBack,
    PageDown: stepToNextFrame,
    Home: () => goToPosition(0),
    End: () => goToPosition(stops.value.length),
  };
  addEventListener('keydown', (event) => {
    const { key, shiftKey, target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || usesKey(target, event)) return;
    const name = key.length === 1 ? key.toLowerCase() : `${shiftKey ? 'Shift+' : ''}${key}`;
    const action = (replay.value && inReplay[name]) || always[name];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function usesKey(target: EventTarget | null, { key, shiftKey }: KeyboardEvent): boolean {
  if (target instanceof HTMLButtonElement) return key === 'Enter';
  if (target instanceof HTMLInputElement && target.type === 'range')
    return key.length > 1 && key !== 'Escape' && !shiftKey;
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
}

function moveSelection(direction: Point): void {
  const current = scene.value;
  const from = current?.nodesById.get(selected.value?.id ?? '');
  const next = current && (from ? nodeTowards(current, from, direction) : firstNodeOf(current));
  if (next) select(next.view.id, true);
}
