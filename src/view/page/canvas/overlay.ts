import { computed } from '@preact/signals';
import { isCalledThrough } from '../../document/wiring.ts';
import type { NodeState } from '../../drawing/draw-node.ts';
import { faultsIn, type Overlay } from '../../drawing/draw-scene.ts';
import type { WireView } from '../../model.ts';
import { showTraced } from '../../replay/replay.ts';
import { shaderFaults } from '../state/preview.ts';
import { faultsByDocument } from '../state/project.ts';
import { replay, stop } from '../state/replay.ts';
import { faults, graph, isOnMap, scene, selected } from '../state/screen.ts';
import { chosen } from '../state/state.ts';
import { hasBreakpoint, moment, runTimeFaults, shownInstance, tracedCopy } from '../state/stepping.ts';

/** Every fault that the graph on screen shows. On the map, each document's faults stand on its box. */
export const shownFaults = computed(() => {
  if (!isOnMap.value) return [...runTimeFaults.value, ...shaderFaults.value, ...faults.value];
  const { id, nodes = [] } = graph.value ?? {};
  return nodes.flatMap(
    (box) =>
      faultsByDocument.value.get(box.id)?.map((found) => ({ ...found, graph: id, node: box.id, calls: [] })) ?? [],
  );
});

/** The node of the graph on screen that the stop is at, or the call that the stop is inside of. */
const runningNode = computed(() => {
  const { instance, node } = stop.value ?? {};
  const copy = tracedCopy.value;
  if (!node || instance !== shownInstance.value || !isCalledThrough(node.calls, copy.calls)) return undefined;
  const shown = node.calls[copy.calls.length] ?? node;
  return shown.graph === copy.graph ? shown.node : undefined;
});

/** What is drawn on the graph besides what its file says. Each node and wire is worked out once, and only if it is in view. */
export const overlay = computed((): Overlay => {
  const faultsByNode = faultsIn(graph.value?.id ?? '', shownFaults.value);
  const [now, copy, running, selection] = [moment.value, tracedCopy.value, runningNode.value, selected.value];
  const nodes = scene.value?.nodesById;
  const canHaveBreakpoints = replay.value !== undefined && chosen('breakpoints').length > 0;

  const values = new Map<WireView, string | undefined>();
  const valueOn = (wire: WireView): string | undefined =>
    values.getOrInsertComputed(wire, () => {
      const value = now?.carried(wire, copy);
      return value === undefined ? undefined : showTraced(value);
    });
  /** What the running node has given that no wire shows, because nothing has read it yet. */
  const resultsOf = (node: string): Map<string, string> => {
    const carrying = graph.value?.wires.filter((wire) => wire.source === node && valueOn(wire) !== undefined) ?? [];
    const unread = nodes
      ?.get(node)
      ?.view.outputs.filter(({ id, hue }) => hue !== 'exec' && !carrying.some((wire) => wire.sourcePin === id));
    return new Map(
      unread?.flatMap(({ id }) => {
        const value = now?.given({ ...copy, node, pin: id });
        return value === undefined ? [] : [[id, showTraced(value)] as const];
      }),
    );
  };

  const states = new Map<string, NodeState>();
  const stateOf = (node: string): NodeState => {
    const style = nodes?.get(node)?.view.style;
    return {
      isSelected: node === selection?.id,
      fault: faultsByNode.get(node),
      isRunning: node === running,
      isDimmed: now !== undefined && style !== 'reroute' && style !== 'boundary' && !now.hasRun({ ...copy, node }),
      hasBreakpoint: canHaveBreakpoints && hasBreakpoint(node),
      results: node === running ? resultsOf(node) : undefined,
    };
  };
  return { stateOf: (node) => states.getOrInsertComputed(node, stateOf), valueOn: now && valueOn };
});
