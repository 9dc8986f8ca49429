import { diagnose, type Fault } from '../diagnostics/diagnostic.ts';
import type { Findings } from './findings.ts';
import type { FlatNode } from './flat-graph.ts';

/** Reports a cycle at the node with the lowest id, so that the report is the same however the cycle was entered. */
export function reportCycle(
  findings: Findings,
  fault: Fault<[ids: readonly string[]]>,
  cycle: readonly FlatNode[],
  matters: FlatNode,
): void {
  const drawn = cycle.map((node) => node.drawn).filter((node, index, all) => node !== all[index - 1]);
  const first = drawn.reduce((lowest, node) => (node.id < lowest.id ? node : lowest));
  const start = drawn.indexOf(first);
  const ids = [...drawn.slice(start), ...drawn.slice(0, start)].map(({ id }) => id);
  findings.add(diagnose(fault, findings.place(first), ids), [matters]);
}
