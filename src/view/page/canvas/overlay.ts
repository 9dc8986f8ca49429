import { computed } from '@preact/signals';
import { type Direction, isCalledThrough } from '../../document/wiring.ts';
import type { NodeState } from '../../drawing/draw-node.ts';
import { faultsIn, type Overlay } from '../../drawing/draw-scene.ts';
import type { WireView } from '../../model.ts';
import { countWhile, showTraced } from '../../replay/replay.ts';
import { className, findBreakpoint, onNode } from '../state/breakpoints.ts';
import { gapsOnScreen } from '../state/coverage.ts';
import { world } from '../state/live.ts';
import { shaderFaults } from '../state/preview.ts';
import { shareOf, showShare } from '../state/profile.ts';
import { faultsByDocument } from '../state/project.ts';
import { replay, stops } from '../state/replay.ts';
import { isRunning } from '../state/running.ts';
import { faults, graph, isOnMap, scene, selected, wiring } from '../state/screen.ts';
import { chosen } from '../state/state.ts';
import { moment, runningNode, runTimeFaults, tracedCopy } from '../state/stepping.ts';
import { costs } from './costs.ts';

const [UNRUN_STRENGTH, UNTAKEN_STRENGTH] = [0.4, 0.1];
const LEAST_SHOWN_SHARE = 0.001;
/** A wire that fired once stays lit for long enough to be seen. */
const GLOW_FRAMES = 15;

/** Every fault that the graph on screen shows. On the map, each document's faults stand on its box. */
export const shownFaults = computed(() => {
  if (!isOnMap.value) return [...runTimeFaults.value, ...shaderFaults.value, ...faults.value];
  const { id, nodes = [] } = graph.value ?? {};
  return nodes.flatMap(
    (box) =>
      faultsByDocument.value.get(box.id)?.map((found) => ({ ...found, graph: id, node: box.id, calls: [] })) ?? [],
  );
});

/** While a live world runs, the nodes on screen that have run in its last few frames. */
const firedNodes = computed(() => {
  const fired = new Set<string>();
  const [all, copy] = [isRunning.value ? stops.value : [], tracedCopy.value];
  const since = (world.value?.frame ?? 0) - GLOW_FRAMES;
  for (const { node } of all.slice(countWhile(all, ({ frame }) => frame <= since))) {
    const shown =
      node && node.class === className.value && isCalledThrough(node.calls, copy.calls)
        ? (node.calls[copy.calls.length] ?? node)
        : undefined;
    if (shown?.graph === copy.graph) fired.add(shown.node);
  }
  return fired;
});

/** What is drawn on the graph besides what its file says. Each node and wire is worked out once, and only if it is in view. */
export const overlay = computed((): Overlay => {
  const faultsByNode = faultsIn(graph.value?.id ?? '', shownFaults.value);
  const [now, copy, running, selection] = [
    moment.value,
    tracedCopy.value,
    isRunning.value ? undefined : runningNode.value,
    selected.value,
  ];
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

  const [costsByNode, gaps] = [costs.value, gapsOnScreen.value];
  const heatOf = (node: string): NodeState['heat'] => {
    const gap = gaps.get(node);
    if (gap) return { strength: gap.ran ? UNTAKEN_STRENGTH : UNRUN_STRENGTH, label: gap.text };
    // The square root keeps small shares visible beside one node that takes nearly all the time.
    const ms = costsByNode.get(node)?.self ?? 0;
    return shareOf(ms) >= LEAST_SHOWN_SHARE ? { strength: Math.sqrt(shareOf(ms)), label: showShare(ms) } : undefined;
  };

  const states = new Map<string, NodeState>();
  const stateOf = (node: string): NodeState => {
    const style = nodes?.get(node)?.view.style;
    return {
      isSelected: node === selection?.id,
      fault: faultsByNode.get(node),
      heat: heatOf(node),
      isRunning: node === running,
      isDimmed: now !== undefined && style !== 'reroute' && style !== 'boundary' && !now.hasRun({ ...copy, node }),
      hasBreakpoint: canHaveBreakpoints && findBreakpoint(onNode(node)) !== undefined,
      results: node === running ? resultsOf(node) : undefined,
    };
  };
  const fired = firedNodes.value;
  // Reroutes and the ends of a macro do not run, so a wire to one is judged by the nodes beyond it.
  const hasFired = (node: string, pin: string, direction: Direction): boolean =>
    fired.has(node) ||
    wiring.value
      .resolve([{ ...copy, node, pin }], direction)
      .some((it) => it.calls.length < copy.calls.length || fired.has((it.calls[copy.calls.length] ?? it).node));
  const isLit = ({ source, sourcePin, target, targetPin }: WireView): boolean =>
    fired.size > 0 && hasFired(source, sourcePin, 'upstream') && hasFired(target, targetPin, 'downstream');
  return { stateOf: (node) => states.getOrInsertComputed(node, stateOf), valueOn: now && valueOn, isLit };
});
