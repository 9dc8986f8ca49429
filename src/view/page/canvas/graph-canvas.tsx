import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { contains, type Point } from '../../drawing/geometry.ts';
import { type PlacedNode, ROW_HEIGHT } from '../../drawing/scene.ts';
import { theme } from '../state/colour-scheme.ts';
import { graph, isOnMap, map, open, openDocument, place, scene, select, selected } from '../state/screen.ts';
import { chosen } from '../state/state.ts';
import { counted, IconButton } from '../widgets/controls.tsx';
import { listenForKeys } from './keys.ts';
import { firstNodeOf } from './navigation.ts';
import { overlay } from './overlay.ts';
import { type Camera, Viewport } from './viewport.ts';

export const SURFACE_ID = 'surface';

/** The graph, with its minimap and the controls of its camera. Each graph keeps the camera that it was left with. */
export function GraphCanvas({ children }: { children: JSX.Element }): JSX.Element {
  const [surface, canvas, minimap] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLCanvasElement>(null),
  ];
  const viewport = useSignal<Viewport>();
  const percent = useSignal(100);
  const cameras = useRef({ shown: '', left: new Map<string, Camera>() });

  useEffect(() => {
    if (!surface.current || !canvas.current || !minimap.current) return;
    const elements = { surface: surface.current, canvas: canvas.current, minimap: minimap.current };
    viewport.value = new Viewport(elements, {
      onSelect: (node) => select(node?.view.id),
      onOpen: (node) => open(node.view),
      onDrawn: ({ scale }) => {
        percent.value = Math.max(1, Math.round(scale * 100));
      },
      describe,
    });
    listenForKeys(viewport.value);
  }, []);

  const selection = scene.value?.nodesById.get(selected.value?.id ?? '');
  useSignalEffect(() => {
    const current = scene.value;
    viewport.value?.show(
      current && { scene: current, overlay: overlay.value, selection: current.nodesById.get(selected.value?.id ?? '') },
      theme.value,
    );
  });

  // This runs after the panels have taken their room, so the camera is aimed within what is left.
  const key = graph.value && `${place.value?.document}\n${graph.value.id}`;
  const target = chosen('reveals') ? selection : undefined;
  useEffect(() => {
    const [view, current] = [viewport.value, scene.value];
    if (!view || !current || key === undefined) return;
    const { shown, left } = cameras.current;
    if (shown !== key) {
      left.set(shown, view.camera);
      cameras.current.shown = key;
      const focus = current.nodesById.get(map.value?.focus?.id ?? '');
      view.restore(left.get(key), focus ?? firstNodeOf(current), isOnMap.value);
    }
    if (target) view.reveal(target);
  }, [viewport.value, key, place.value]);

  const { nodes = [], wires = [] } = graph.value ?? {};
  return (
    <div class="viewport">
      <div
        ref={surface}
        id={SURFACE_ID}
        class="surface"
        role="application"
        aria-label="Graph. Arrow keys go from node to node, W, A, S and D pan, and Enter opens a macro or a class."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The graph has keys of its own.
        tabIndex={0}
      >
        <canvas ref={canvas} />
      </div>
      <p class="spoken" aria-live="polite">
        {selected.value &&
          `${selected.value.title}, ${selected.value.isBox ? selected.value.type : `node ${selected.value.id}`}`}
      </p>
      <canvas ref={minimap} class="minimap" hidden />
      <div class="controls">
        <IconButton icon="minus" label="Zoom out (-)" onClick={() => viewport.value?.zoom(-1)} />
        <span class="zoom">{percent}%</span>
        <IconButton icon="plus" label="Zoom in (+)" onClick={() => viewport.value?.zoom(1)} />
        <IconButton icon="fit" label="Fit the graph (F)" onClick={() => viewport.value?.fit()} />
      </div>
      {openDocument.value && graph.value && (
        <div class="caption">{`${counted(nodes.length, 'node')} · ${counted(wires.length, 'wire')}`}</div>
      )}
      {children}
    </div>
  );
}

/** The tooltip for a point of the graph. */
function describe(at: Point, node: PlacedNode | undefined): string {
  if (!node) return scene.value?.comments.findLast((comment) => contains(comment, at))?.text ?? '';
  const isLeft = at.x < node.x + node.width * 0.7;
  const pin = node.pins.find(({ y, isInput }) => isInput === isLeft && Math.abs(y - at.y) < ROW_HEIGHT / 2)?.view;
  if (!pin?.type) return `${node.view.title} (${node.view.type})`;
  return `${pin.id}: ${pin.type}${pin.literal === undefined ? '' : ` = ${pin.literal}`}`;
}
