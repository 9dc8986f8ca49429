import { unavailableNode, unknownNode } from '../../diagnostics/catalogue/passes.ts';
import type { Pin } from '../../graph/model.ts';
import { isExecPin } from '../../graph/pins.ts';
import { TEXTURE } from '../../graph/types.ts';
import { STAGES } from '../../nodes/library/shader-stages.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatGraph, FlatNode, Wire } from '../flat-graph.ts';
import { brokenSignature } from '../saved-pins.ts';
import { JUNCTION, makeSignature, type Signature, signatureOf, withPins } from '../signature.ts';

const OLDER_INPUTS: ReadonlyMap<string, ReadonlyMap<string, string>> = new Map([
  ['fragment_output', new Map([['color', 'base_color']])],
]);

const unknownShaderNode = {
  ...unknownNode,
  help: 'Replace the node in the editor (`pulsar nodes <word>` searches the library), or declare it in a `.nodes.wgsl` file.',
};

/** Gives every node its signature. The result lacks the wires that only older graphs have. */
export function resolveShaderNodes(context: ClassContext, graph: FlatGraph): FlatGraph {
  const { findings, environment } = context;
  const { nodes } = environment;
  const byType = new Map<string, Signature>([['reroute', JUNCTION]]);
  for (const { entry } of STAGES) byType.set(entry, makeSignature({ role: 'event', name: entry }));

  const resolve = (node: FlatNode, type: string): Signature => {
    const metadata = nodes.node(type);
    if (metadata?.unavailable === null) {
      byType.set(type, withPins(signatureOf(metadata), { olderInputs: OLDER_INPUTS.get(type) ?? null }));
    } else if (metadata) {
      findings.at(node, undefined, unavailableNode, type, metadata.unavailable);
    } else {
      findings.at(node, undefined, unknownShaderNode, type, context.suggestNode(type));
    }
    return byType.get(type) ?? brokenSignature(node.saved);
  };

  for (const node of graph.nodes) {
    if (node.signature !== JUNCTION || node.port) continue;
    node.signature = byType.get(node.nodeType) ?? resolve(node, node.nodeType);
    if (node.signature.inputs.length > 0) node.inputs = new Array(node.signature.inputs.length);
  }
  return { ...graph, wires: graph.wires.filter((wire) => !isObsolete(wire)) };
}

/** Older graphs ran an exec wire from an event to the output, and gave each texture node a sampler. */
function isObsolete({ source, sourcePin, target, targetPin }: Wire): boolean {
  const isExec = (pins: readonly Pin[], id: string): boolean => pins.some((pin) => pin.id === id && isExecPin(pin));
  if (isExec(source.saved.outputs, sourcePin) || isExec(target.saved.inputs, targetPin)) return true;
  if (source.signature.role === 'event' && targetPin === 'exec') return true;
  const isSampler = targetPin === 'sampler' || targetPin === `${target.node}_sampler`;
  return isSampler && target.signature.inputs.some(({ type }) => type === TEXTURE);
}
