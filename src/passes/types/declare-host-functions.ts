import { hostConflict, suspectHostFunction } from '../../diagnostics/catalogue/passes.ts';
import type { PinOrder } from '../../graph/model.ts';
import { tupleOf, UNIT } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import { hostFunction } from '../../nodes/library/host-function.ts';
import type { Field, NodeMetadata } from '../../nodes/library/metadata.ts';
import { checkDeclaration, declaredOrder } from '../checks/check-declarations.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatGraph, FlatNode } from '../flat-graph.ts';
import { positionOf } from '../saved-pins.ts';
import { describeFields, makeSignature, type Pins, type Signature, sameTypes, withPins } from '../signature.ts';

/** The names under which a component's function is saved with the pin for that component. */
export const RECEIVER_PINS: readonly string[] = ['component_ref', 'self'];
/** Further off than this, a host function's name is more likely meant than mistyped. */
const SUSPECT_EDITS = 2;

interface Declaration {
  readonly metadata: NodeMetadata;
  /** The first node that calls it, and that node's signature before its pins were put in order. */
  readonly node: FlatNode;
  readonly asSaved: Signature;
  readonly order: PinOrder;
}

/**
 * Makes metadata for each host function that the class calls, now that the types of its pins are known. Saved pins
 * come in any order, but a call goes by position. So each node's pins are put in the project's order for that function,
 * or else in that of the class's first node for it. Returns the order in which each first node was saved.
 */
export function declareHostFunctions(context: ClassContext, graph: FlatGraph): Map<string, PinOrder> {
  const { findings, environment } = context;
  const declared = new Map<string, Declaration>();
  const movedOutputs = new Map<FlatNode, readonly Field[]>();
  const callers = graph.nodes.filter((node) => node.signature.role === 'host' && node.reachable);
  for (const node of callers.sort((a, b) => compareBytes(a.id, b.id))) {
    const asSaved = node.signature;
    const { name } = asSaved;
    const native = environment.declaredNative(name.slice('native::'.length));
    let first = declared.get(name);
    if (first?.asSaved === asSaved && isInOrder(asSaved, first.order)) {
      node.signature = first.node.signature;
      if (native) checkDeclaration(node, native, findings);
      continue;
    }
    const saved = orderOf(asSaved);
    const order = first?.order ?? (hasSeveral(saved) ? environment.hostPins?.(name) : undefined) ?? saved;
    const params = asSaved.inputs.filter((field, index) => !isReceiver(field, index));
    putInOrder(node, native ? { ...order, inputs: declaredOrder(params, native) } : order);
    if (native) checkDeclaration(node, native, findings);
    if (node.signature.outputs !== asSaved.outputs) movedOutputs.set(node, asSaved.outputs);
    const own = hostMetadata(node.signature, native === undefined);
    if (!first) {
      first = { metadata: own, node, asSaved, order: orderOf(node.signature) };
      declared.set(name, first);
      const near = native ? undefined : context.suggestNode(name, SUSPECT_EDITS);
      if (near !== undefined) findings.at(node, undefined, suspectHostFunction, name, near);
    }
    const { metadata } = first;
    const agrees = sameTypes(own.params, metadata.params) && spellHostResult(own) === spellHostResult(metadata);
    if (!agrees) findings.at(node, undefined, hostConflict, name, spell(own), first.node.node, spell(metadata));
    const call = { role: 'call', metadata: agrees ? metadata : own, effectful: true } as const;
    node.signature = makeSignature({ ...node.signature, ...call, typeArgs: [] });
  }
  for (const wire of movedOutputs.size > 0 ? graph.wires : []) {
    const read = wire.isExec ? undefined : movedOutputs.get(wire.source)?.[wire.output];
    if (read) wire.output = positionOf(wire.source.signature.outputs, read.name);
  }
  const orders = declared.entries().map(([name, { asSaved }]) => [name, orderOf(asSaved)] as const);
  return new Map(orders.filter(([, order]) => hasSeveral(order)));
}

function hasSeveral({ inputs, outputs }: PinOrder): boolean {
  return inputs.length > 1 || outputs.length > 1;
}

/** The pin for a component always comes first, and output 0 is the tuple of the others, so neither has a place. */
function orderOf({ inputs, outputs }: Pins): PinOrder {
  return {
    inputs: inputs.filter((field, index) => !isReceiver(field, index)).map(({ name }) => name),
    outputs: outputs.slice(1).map(({ name }) => name),
  };
}

function isReceiver({ name }: Field, index: number): boolean {
  return index === 0 && RECEIVER_PINS.includes(name);
}

function isInOrder(signature: Pins, order: PinOrder): boolean {
  const own = orderOf(signature);
  const agree = (side: keyof PinOrder): boolean => own[side].every((name, index) => name === order[side][index]);
  return agree('inputs') && agree('outputs');
}

/** The fields in the order of the names. If they have other names than these, they stay as they are. */
function arranged(fields: readonly Field[], names: readonly string[]): readonly Field[] {
  const found = names.flatMap((name) => fields[positionOf(fields, name)] ?? []);
  return found.length === fields.length ? found : fields;
}

function putInOrder(node: FlatNode, order: PinOrder): void {
  const { signature, inputs: given } = node;
  if (isInOrder(signature, order)) return;
  const receiver = signature.inputs.filter(isReceiver);
  const inputs = [...receiver, ...arranged(signature.inputs.slice(receiver.length), order.inputs)];
  const parts = arranged(signature.outputs.slice(1), order.outputs);
  const outputs = parts.length > 0 ? withWhole(parts) : signature.outputs;
  node.signature = withPins(signature, { inputs, outputs });
  node.inputs = inputs.map((field) => given[signature.inputs.indexOf(field)]);
  for (const [index, input] of node.inputs.entries()) if (input?.kind === 'wire') input.input = index;
}

/** Several outputs are the parts of one tuple, which comes first and has no pin. */
export function withWhole(parts: readonly Field[]): readonly Field[] {
  return parts.length > 1 ? [{ name: '', type: tupleOf(parts.map(({ type }) => type)) }, ...parts] : parts;
}

/** Several outputs are matched by name, so their names are spelt too. */
export function spellHostResult({ returns, outputs }: NodeMetadata): string {
  return outputs.length > 1 ? `(${describeFields(outputs)})` : returns.text;
}

function spell(metadata: NodeMetadata): string {
  return `\`(${describeFields(metadata.params)}) -> ${spellHostResult(metadata)}\``;
}

/** The engine's declarations list no function that writes a parameter back. */
export function hostMetadata(
  { name, inputs, outputs }: Pick<Pins, 'name' | 'inputs' | 'outputs'>,
  mayWriteBack = true,
): NodeMetadata {
  const receiver = inputs.find(isReceiver);
  const asParam = (field: Field): Field => ({ name: 'component', type: field.type });
  // A value's method gives the changed value back under its receiver's name, so that output is renamed with it.
  const isChangedValue = ({ name: pin, type }: Field): boolean =>
    pin === receiver?.name && (type.isValue || type.kind === 'value');
  // A lone output is listed only if it is an in-out parameter, which the engine must know of.
  const isListed = (output: Field, index: number): boolean =>
    index > 0 || (mayWriteBack && inputs.some((input) => input.name === output.name));
  return hostFunction({
    name,
    params: inputs.map((field) => (field === receiver ? asParam(field) : field)),
    returns: outputs[0]?.type ?? UNIT,
    outputs: outputs.filter(isListed).map((output) => (isChangedValue(output) ? asParam(output) : output)),
  });
}
