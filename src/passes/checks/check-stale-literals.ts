import { staleLiteral } from '../../diagnostics/catalogue/passes.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import type { GraphNode, Pin } from '../../graph/model.ts';
import { isExecPin } from '../../graph/pins.ts';
import type { Findings } from '../findings.ts';
import type { FlatGraph, FlatNode } from '../flat-graph.ts';
import { dataPins, inputPosition, positionOf } from '../saved-pins.ts';

/**
 * Reports each literal on an input that a node was saved with, but that its definition no longer has. A property that
 * belongs to no saved pin is a setting or a leftover, and is ignored.
 */
export function checkStaleLiterals({ nodes, wires }: FlatGraph, findings: Findings): void {
  let wiresInto: Map<FlatNode, FlatGraph['wires']> | undefined;
  for (const node of nodes) {
    const { saved, signature } = node;
    if (signature.role === 'broken' || signature.role === 'junction') continue;
    for (const key in saved.properties) {
      if (positionOf(signature.inputs, key) >= 0) continue;
      const pin = pinOfLiteral(saved, key);
      if (!pin || inputPosition(node, pin.id, pin) >= 0) continue;
      // A wire into the pin has been reported already.
      wiresInto ??= Map.groupBy(wires, ({ target }) => target);
      if (wiresInto.get(node)?.some(({ targetPin }) => targetPin === pin.id)) continue;
      const taken = new Set(dataPins(saved.inputs).map((other) => inputPosition(node, other.id, other)));
      const added = signature.inputs.filter((_, position) => !taken.has(position)).map(({ name }) => name);
      const lost = dataPins(saved.inputs).filter((other) => inputPosition(node, other.id, other) < 0);
      reportStaleLiteral(node, pin, lost, added, findings);
    }
  }
}

/** The saved data input that a property is the literal of. */
export function pinOfLiteral(saved: GraphNode, key: string): Pin | undefined {
  const pin = saved.inputs.find(({ id }) => id === key) ?? saved.inputs.find(({ name }) => name === key);
  return pin && !isExecPin(pin) && saved.properties[key] !== null ? pin : undefined;
}

/** `lost` are the saved inputs that the definition lacks, and `added` the inputs that the saved node lacks. */
export function reportStaleLiteral(
  node: FlatNode,
  pin: Pin,
  lost: readonly Pin[],
  added: readonly string[],
  findings: Findings,
): void {
  // If as many pins came as went, they were most likely renamed in place.
  const inSamePlace = added.length === lost.length ? added[lost.indexOf(pin)] : undefined;
  const near = nearMatch(pin.id, added) ?? inSamePlace ?? (added.length === 1 ? added[0] : undefined);
  findings.at(node, pin.id, staleLiteral, node.label, pin.id, near);
}
