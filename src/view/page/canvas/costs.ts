import { computed } from '@preact/signals';
import type { Cost } from '../../../run/profile/profile.ts';
import { isCalledThrough } from '../../document/wiring.ts';
import { profile } from '../state/profile.ts';
import { classNamed } from '../state/project.ts';
import { calls, graph, isOnMap, openDocument } from '../state/screen.ts';

/**
 * The cost of each node on screen, or of each class on the map. A macro call's own time is that of the nodes inside it,
 * and a macro that was opened by no call adds up all its copies.
 */
export const costs = computed((): ReadonlyMap<string, Cost> => {
  const { classes = [], nodes = [] } = profile.value ?? {};
  if (isOnMap.value) return new Map(classes.map((cost) => [classNamed(cost.class)?.key ?? '', cost]));
  const { kind, name } = openDocument.value ?? {};
  const found = new Map<string, Cost>();
  const add = (node: string, { calls: count, self, total }: Cost): void => {
    const sum = found.get(node) ?? { calls: null, self: 0, total: 0 };
    found.set(node, {
      calls: count === null ? sum.calls : count + (sum.calls ?? 0),
      self: sum.self + self,
      total: sum.total + total,
    });
  };
  for (const cost of nodes) {
    if (
      (kind !== 'library' && (kind !== 'class' || cost.class !== name)) ||
      !isCalledThrough(cost.through, calls.value)
    )
      continue;
    const call = cost.through.find((it) => it.graph === graph.value?.id);
    if (call) add(call.node, { calls: null, self: cost.self, total: 0 });
    else if (cost.graph === graph.value?.id) add(cost.node, cost);
  }
  return found;
});
