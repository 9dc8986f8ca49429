import { lostPin, uncoveredVariants } from '../../diagnostics/catalogue/game-types.ts';
import { unknownNode } from '../../diagnostics/catalogue/passes.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { nodesDerivedFrom, sourceTypeOf } from '../../nodes/library/derived.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { Findings } from '../findings.ts';
import type { FlatGraph, FlatNode } from '../flat-graph.ts';
import { dataPins, positionOf } from '../saved-pins.ts';
import { declaredPins, makeSignature, type Signature, signatureOf, withPins } from '../signature.ts';

/** Resolves a node that makes, breaks, changes or switches on a type. It returns undefined for one that it reported. */
export function resolveDerivedNode(
  context: ClassContext,
  node: FlatNode,
  name: string,
): Signature | 'unknown' | undefined {
  const data = sourceTypeOf(name, context.dataType);
  if (!data) return 'unknown';
  const nodes = nodesDerivedFrom(data);
  const metadata = nodes.get(name);
  if (!metadata) {
    const near = context.suggest(`nodes for ${data.name}`, name, () => nodes.keys());
    context.findings.at(node, undefined, unknownNode, name, near);
    return undefined;
  }
  context.beyondEditor(node, `the node \`${name}\``);
  return signatureFor(metadata);
}

function signatureFor(metadata: NodeMetadata): Signature {
  const { derived, outputs, returns } = metadata;
  if (derived?.operation === 'switch') {
    return makeSignature({ role: 'match', ...declaredPins(metadata), outputs, data: derived.data });
  }
  const call = signatureOf(metadata);
  // The whole struct has no pin on a break node, so that a field may be called `result`.
  return derived?.operation === 'break' ? withPins(call, { outputs: [{ name: '', type: returns }, ...outputs] }) : call;
}

/**
 * Holds the saved pins of each derived node to its type as that is now. A pin for a field or a variant that is gone is
 * an error, even with nothing on it. A variant that a switch was saved without is a warning, unless `Default` takes it.
 */
export function checkDerivedPins(nodes: Iterable<FlatNode>, { wires }: FlatGraph, findings: Findings): void {
  let wired: Set<string> | undefined;
  const isWired = (node: FlatNode, pin: string): boolean => {
    wired ??= new Set(
      wires.flatMap((wire) => [`${wire.source.id}\0${wire.sourcePin}`, `${wire.target.id}\0${wire.targetPin}`]),
    );
    return wired.has(`${node.id}\0${pin}`);
  };
  for (const node of nodes) {
    const { signature, saved } = node;
    if (signature.role !== 'match' && !(signature.role === 'call' && signature.metadata.derived)) continue;
    const { inputs, outputs, execOutputs } = signature;
    const lostInputs = dataPins(saved.inputs).filter(({ id }) => positionOf(inputs, id) < 0);
    const lostOutputs = (execOutputs ? saved.outputs : dataPins(saved.outputs)).filter(
      ({ id }) => positionOf(outputs, id) < 0 && !execOutputs?.includes(id),
    );
    for (const { id } of [...lostInputs, ...lostOutputs]) {
      // A wire or a value on the pin has been reported already.
      if (isWired(node, id) || (saved.properties[id] ?? null) !== null) continue;
      const present = [...[...inputs, ...outputs].map(({ name }) => name), ...(execOutputs ?? [])];
      findings.at(node, id, lostPin, node.label, id, nearMatch(id, present));
    }
    if (signature.role !== 'match' || isWired(node, execOutputs?.at(-1) ?? '')) continue;
    const isCovered = (variant: string): boolean =>
      saved.outputs.some(({ id }) => id === variant) || isWired(node, variant);
    const missed = signature.data.variants.map(({ name }) => name).filter((variant) => !isCovered(variant));
    if (missed.length > 0) findings.at(node, undefined, uncoveredVariants, node.label, missed);
  }
}
